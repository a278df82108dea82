; Making arrays, and finding their elements.

; Appends a zeroed array, or records report 4. A second one of the same name is never found.
; In:        A = its letter; C = the highest subscript; 6 bytes of stack in use
; Destroys:  both sets of registers
; Stack:     14
create_array:
        and LETTER_MASK
        or (ARRAY_NAME + LETTER_A) & ~LETTER_MASK
        ld e,a
        ld l,c
        ld h,0
        push hl
        inc hl
        inc hl
        add hl,hl               ; the name, the highest subscript and element 0 make 4 more
        ld b,h
        ld c,l
        ld a,VARIABLE_MARGIN - 8
        call create_variable
        pop hl
        ret nc
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        dec bc
        dec bc
        dec bc
        ld d,h
        ld e,l
        inc de
        ldir
        ret

; Finds an array element. If the statement has failed already, its report becomes 3.
; In:        C = the array's letter; HL = the subscript
; Out:       Z and HL = the element's address; or NZ, HL kept, and report 2 or 3 is recorded
; Destroys:  BC
; Stack:     4
find_element:
        ld a,(ERR_NR)
        inc a
        or h
        jr nz,.out_of_range
        push hl
        ld a,c
        add a,ARRAY_NAME
        call find_variable
        pop bc
        jr nz,.missing
        ld a,(hl)
        cp c
        jr c,.too_high
        inc hl
        add hl,bc
        add hl,bc
        xor a
        ret
.missing:
        ld a,NOT_FOUND
        ld h,b
        ld l,c
        jr .fail
.too_high:
        ld h,b
        ld l,c
.out_of_range:
        ld a,BAD_SUBSCRIPT
.fail:
        ld (ERR_NR),a
        or a
        ret

; Appends a zeroed array for machine code, and empties the edit line.
; In:        C = the highest subscript; DEST points at the array's letter
; Out:       HL = the byte after the array; or report 4 is recorded
; Destroys:  BC, DE and their alternates, HL'
; Stack:     16
        org $0CD3
append_array:
        ld hl,(CH_ADD)
        ld de,(VARS)
        or a
        sbc hl,de
        jr c,.text_is_safe
        ld hl,.no_more_text     ; the rest of a direct command is about to go
        ld (CH_ADD),hl
.text_is_safe:
        ld hl,(DEST)
        ld a,(hl)
        call create_array
        call empty_edit_line
        jp end_of_variables
.no_more_text:
        db NL
