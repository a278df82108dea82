; Making room, and testing that there is any.
;
; No variable holds the top of RAM, so room is measured up to the stack pointer. A caller therefore
; passes its margin (see layout.asm) less the bytes of stack that it has in use, counting the end
; marker but not the GO SUB stack.

; Tests for room to take BC bytes, and records report 4 if there is none.
; In:        A = margin, less the stack in use
; Out:       carry if there is room
; Destroys:  the alternate registers
; Stack:     4
need_room:
        sub 2
        call have_room
        ret c
        ld a,NO_ROOM
        jp record_error

; The same, with no report.
; Stack:     2
have_room:
        push bc
        exx
        pop de
        ld hl,(DF_END)
        add hl,de
        ex de,hl
        ld bc,(COLUMN)
        exx

; Completes the print state with the room that there is for codes.
; In:        A = margin, less the stack in use; DE', B'
; Out:       HL'; carry if it is 1 or more
; Stack:     0
measure_room:
        exx
        ld l,a
        ld a,(FLAGS)
        and OWED_MASK
        rrca                    ; two bytes each
        rrca
        add a,l
        ld l,b
        ld h,0
        add hl,de
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        dec hl                  ; this routine's return address
        dec hl
        or a
        sbc hl,sp
        ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        inc hl
        exx
        ret

; Opens a gap of BC bytes at HL, by moving up everything from there to DF_END.
; In:        A = the low byte of the first pointer that must follow: VARS, E_LINE or D_FILE
; Destroys:  DE
; Stack:     6
open_gap:
        push bc
        push hl
        call move_pointers
        ld h,d
        ld l,e
        or a
        sbc hl,bc               ; the old end
        pop bc
        push bc
        push hl
        sbc hl,bc
        ld b,h
        ld c,l
        pop hl
        dec hl
        dec de
        lddr
        pop hl
        pop bc
        ret

; Deletes BC bytes at HL, by moving down everything from there to DF_END.
; In:        A, as for open_gap
; Destroys:  BC, DE
; Stack:     6
close_gap:
        push hl
        push bc
        ld hl,0
        or a
        sbc hl,bc
        ld b,h
        ld c,l
        call move_pointers
        pop bc
        pop hl
        push hl
        ex de,hl
        or a
        sbc hl,de
        push hl                 ; how much lies above
        ld h,d
        ld l,e
        add hl,bc
        pop bc
        ldir
        pop hl
        ret

; Adds BC to each pointer from the one at 4000h + A up to DF_END.
; Out:       DE = DF_END
; Destroys:  HL
; Stack:     0
move_pointers:
        ld l,a
        ld h,high RAM
.next:
        ld a,(hl)
        add a,c
        ld (hl),a
        ld e,a
        inc l
        ld a,(hl)
        adc a,b
        ld (hl),a
        ld d,a
        inc l
        ld a,l
        cp low (DF_END + 2)
        jr nz,.next
        ret
