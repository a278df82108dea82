; LET, and the storing of values that it shares with INPUT.

; LET target = expression. The target is passed over at first, as its subscript is evaluated
; after the value.
do_let:
        ld a,(de)
        or a
        call z,skip_spaces
        ld (DEST),de
        push de
        inc de
.find_equals:
        ld a,(de)
        inc de
        cp T_EQUALS
        jr nz,.more_target
        call evaluate
        ex de,hl
        ex (sp),hl
        ex de,hl
        call assign
        pop de
        jp end_statement
.more_target:
        cp NL
        jr c,.find_equals
        jr z,.never_checked
        call skip_brackets
        jr .find_equals
.never_checked:
        pop de
        jp end_statement

ASSIGN_DEPTH    equ 6           ; stack in use in assign: the end marker, DE and the return address

; Stores a value, unless the statement has failed.
; In:        HL = the value; DE = the target, in the text
; Destroys:  both sets of registers
; Stack:     4; 16 to create a variable; 6 more than its subscript for an array element
assign:
        ld a,(ERR_NR)
        inc a
        ret nz
        push hl
        ld a,(de)
        inc de
        ld c,a
        ld a,(de)
        cp T_OPEN
        jr z,.element
        dec a                   ; a space ends a name, as a token or NL does
        cp CHARACTERS - 1
        jr c,.longer_name
        ld a,c
        add a,NUMBER_NAME
        ld e,a
        call find_variable
        jr nz,.new_number
.store:
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        ret

.new_number:
        ld bc,3
        ld a,VARIABLE_MARGIN - ASSIGN_DEPTH - 2
        call create_variable
        ex de,hl
        jr c,.store
.abandon:
        pop bc
        ret

.element:
        push bc
        inc de
        call expression
        pop bc
        call find_element
        jr z,.store
        jr .abandon

.longer_name:
        cp DOLLAR - 1
        jr z,assign_string
        push de
        call skip_name
        pop de
        cp T_OPEN
        jr z,.abandon           ; a function, which the syntax check lets by
        cp DOLLAR
        jr z,.abandon
        call find_long_name
        jr z,.store

        ld h,d
        ld l,e
        call skip_name
        ex de,hl
        or a
        sbc hl,de
        ld b,h
        ld c,l
        inc bc                  ; the first letter and the value
        inc bc
        inc bc
        ex de,hl
        dec hl
        ld a,(hl)
        inc hl
        add a,LONG_NAME
        ld e,a
        ld a,VARIABLE_MARGIN - ASSIGN_DEPTH - 2
        call create_variable
        jr nc,.abandon
        dec bc
        dec bc
        dec bc
        ldir
        ex de,hl
        dec hl
        set LAST_OF_NAME,(hl)
        inc hl
        jr .store

; The rest of assign, for a string. The new value is appended before the old one is deleted, since
; it may be a part of it.
; In:        C = the letter; the string's address on the stack
assign_string:
        ld a,c
        add a,STRING_NAME
        ld e,a
        call find_variable
        ld d,REPLACE_MARGIN - ASSIGN_DEPTH - 2
        jr z,.found
        ld d,VARIABLE_MARGIN - ASSIGN_DEPTH - 2
        ld hl,0
.found:
        ex (sp),hl
        call string_size
        ld a,d
        call create_variable
        jr nc,.delete_old       ; even so
        dec bc
        ldir
.delete_old:
        pop hl
        ld a,h
        or a
        ret z
        call string_size
        dec hl
        ld a,low E_LINE
        jp close_gap
