; Switching on, which is also NEW.

; Starts the editor on whatever program is in memory. Jumped to.
        org $0203
after_load:
        jp editor

TEST_PATTERN    equ $55         ; neither the 0 put at 4000h nor the FFh of an empty bus

; Measures and clears RAM, and starts the editor with no program. Jumped to.
power_on:
        ; RAM ends where a byte will not hold a value, or turns out to be 4000h over again.
        ld hl,RAM
        ld (hl),l
.next_page:
        inc h
        jp m,.measured          ; 8000h
        ld a,TEST_PATTERN
        ld (hl),a
        cp (hl)
        jr nz,.measured
        ld a,(RAM)
        or a
        jr z,.next_page
.measured:
        ld sp,hl                ; from now on only SP knows where RAM ends
        ld a,h
        ld de,-RAM - 1
        add hl,de
        ld b,h
        ld c,l
        ld hl,RAM
        ld de,RAM + 1
        ld (hl),l
        ldir

        rla                     ; ERR_NR starts as FFh, but as 0 with 16K
        ccf
        sbc a,a
        ld (ERR_NR),a
        ld hl,END_MARKER << 8
        push hl
        ld hl,PROGRAM
        ld (VARS),hl
        ld (hl),VARIABLES_END
        inc hl
        ld (E_LINE),hl
        jp editor
