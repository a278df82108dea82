; What lasts only as long as a statement: a direct command, and the results of CHR$ and STR$. They
; all live in the edit line, which is otherwise empty while a program runs.
;
; On the original machine each CHR$ puts two bytes in the edit line until the statement ends, and
; so moves the whole display file up and down again. Here the bytes are only counted, as owed. They
; are really taken only when a program could see the difference: before PEEK, POKE and USR.

; Takes the bytes that are owed, if there is room to do so.
; Destroys:  BC and the alternate registers
; Stack:     12
PAYMENT_STACK   equ 14
pay_for_characters:
        ld a,(FLAGS)
        and OWED_MASK
        ret z
        ld bc,0
        ld a,PAYMENT_STACK
        call have_room
        ret nc
        push de
        push hl
        ld hl,FLAGS
        ld a,(hl)
        and OWED_MASK
        ld c,a
        xor (hl)
        ld (hl),a
        srl c
        srl c
        ld hl,(D_FILE)
        ld a,low D_FILE
        call open_gap
        pop hl
        pop de
        ret

; Clears away what a statement has left, owed or taken.
; Destroys:  BC, HL
; Stack:     10
tidy_up:
        ld hl,FLAGS
        ld a,(hl)
        and ~(1 << EFFECTS | 1 << DIRECT | OWED_MASK) & $FF
        ld (hl),a
empty_edit_line:
        ld hl,(D_FILE)
        ld bc,(E_LINE)
        or a
        sbc hl,bc
        ret z
        push de
        ld d,b
        ld e,c
        ld b,h
        ld c,l
        ex de,hl
        ld a,low D_FILE
        call close_gap
        pop de
        ret
