; Finding and making variables. They are kept oldest first; layout.asm has the form of each kind.

; Finds a variable by its first byte. A FOR variable answers to NUMBER_NAME too.
; In:        A = the first byte
; Out:       Z and HL = the byte after it; or NZ
; Destroys:  BC
; Stack:     0
;
; Doubling a first byte puts bit 7 in the carry, and the rest of the kind in the top two bits:
;               no carry        carry
;   C0h and up  number          FOR variable
;   80h and up  long name
;   40h and up                  array
;   02h and up                  string; 0 is the end
DOUBLED_NUMBER  equ $C0
DOUBLED_ARRAY   equ $40
find_variable:
        add a,a
        ld c,a
        ld hl,(VARS)
.next:                          ; with C still doubled, goes on from the variable at HL
        ld a,(hl)
        inc hl
        add a,a
        jr nc,.number
.loop_array_or_string:
        cp c
        ret z
        cp DOUBLED_NUMBER
        jr c,.array_or_string
        inc hl
        inc hl
        inc hl
        inc hl
.pass_value:
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        add a,a
        jr c,.loop_array_or_string
.number:
        cp c
        ret z
        cp DOUBLED_NUMBER
        jp nc,.pass_value
.pass_name:
        bit LAST_OF_NAME,(hl)
        inc hl
        jr z,.pass_name
        jp .pass_value
.array_or_string:
        cp DOUBLED_ARRAY
        jr c,.string
        ld a,c
        ld c,(hl)
        ld b,0
        add hl,bc
        add hl,bc
        inc hl
        ld c,a
        jp .pass_value
.string:
        sub 1                   ; VARIABLES_END has become 0
        ret c
        ld a,QUOTE
.pass_text:
        cp (hl)
        inc hl
        jp nz,.pass_text
        jp .next

; Finds a number with a name of several characters.
; In:        C = the first letter; DE = the second character, in the text
; Out:       Z, HL = its value and DE = the byte after the name; or NZ, DE kept
; Destroys:  BC
; Stack:     2
find_long_name:
        ld a,c
        add a,LONG_NAME
        call find_variable
.candidate:
        ret nz
        push de
.compare:
        ld a,(de)
        inc de
        xor (hl)
        inc hl
        jr z,.compare
        cp 1 << LAST_OF_NAME
        jr nz,.another
        ld a,(de)               ; its whole name matches, but the one in the text may go on
        sub DIGIT_0
        cp NAME_CODES
        jr c,.another
        pop bc
        xor a
        ret
.another:
        pop de
        dec hl
        call find_variable.pass_name
        jr .candidate

; Appends a variable, of which only the first byte is filled in. That moves the edit line, from
; which the caller may have something still to copy.
; In:        E = the first byte; BC = the whole size; HL = any address; A = margin, as for need_room
; Out:       carry, DE = the second byte, HL = where its byte is now; or report 4 is recorded
; Destroys:  the alternate registers
; Stack:     12
create_variable:
        sub 2
        call need_room
        ret nc
        push de
        push hl
        call end_of_variables
        ld a,low E_LINE
        call open_gap
        ex de,hl
        pop hl
        or a
        sbc hl,de
        add hl,de
        jr c,.not_moved
        add hl,bc
.not_moved:
        ex (sp),hl
        ld a,l
        ld (de),a
        inc de
        pop hl
        scf
        ret

; Deletes all the variables.
; Destroys:  BC, HL
; Stack:     10
clear_variables:
        push de
        call end_of_variables
        ld (hl),VARIABLES_END
        ld de,(VARS)
        or a
        sbc hl,de
        ld b,h
        ld c,l
        ex de,hl
        ld a,low E_LINE
        call close_gap
        pop de
        ret
