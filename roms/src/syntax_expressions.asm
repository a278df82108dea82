; The part of the syntax check that deals with expressions. See syntax.asm.

; Checks an expression that must be a number.
; Destroys:  BC, HL
check_numeric:
        call check_expression
        dec b
        ret nz
        jp fault

; Checks an expression, or the part of one whose operators bind tighter than priority C.
; Out:       B = its type
; Destroys:  C, HL
check_expression:
        ld c,0
.above:
        rst can_nest
        jp nc,out_of_stack
        ld a,(de)
        cp QUOTE
        jr z,.string
        cp T_OPEN
        jr z,.brackets
        ld l,NEGATE_PRIORITY
        ld b,NUMERIC
        cp T_MINUS
        jr z,.right_operand
        ld l,NOT_PRIORITY
        cp T_NOT
        jr z,.right_operand
        sub DIGIT_0
        cp 10
        jr nc,.name
        call read_number
        call c,fault
        jr .operator
.name:
        call check_target
        jr .operator
.brackets:
        call check_brackets
        jr .operator
.string:
        call next_byte
        cp NL
        jp z,fault
        cp QUOTE
        jr nz,.string
        inc de
        ld b,STRING

.operator:
        call pass_spaces
        sub T_MINUS
        cp FIRST_KEYWORD - T_MINUS
        ret nc
        add a,low .priorities
        ld l,a
        adc a,high .priorities
        sub l
        ld h,a
        ld l,(hl)
        ld a,c
        cp l
        ret nc
        bit 0,b
        jr z,.right_operand
        ld a,l
        cp COMPARE_PRIORITY
        call nz,fault
.right_operand:                 ; of priority L, and of the same type as the left one
        push bc
        ld c,l
        call next_token
        call .above
        ld a,b
        pop bc
        cp b
        call nz,fault
        ld b,NUMERIC
        jr .operator

.priorities:
        db 6, 6, 8, 7, 3, 2, 10                                 ; - + * / AND OR **
        db COMPARE_PRIORITY, COMPARE_PRIORITY, COMPARE_PRIORITY ; = > <
NOT_PRIORITY    equ 4
COMPARE_PRIORITY equ 5
NEGATE_PRIORITY equ 9

; Checks a variable, an array element or a function. Like the original, this lets a function be
; the target of LET or INPUT, and a string be a subscript.
; Out:       B = its type
; Destroys:  HL
check_target:
        ld b,NUMERIC
        ld a,(de)
        sub LETTER_A
        cp LETTERS
        jp nc,fault
        ld h,d
        ld l,e
.name:
        call next_byte
        sub DIGIT_0
        cp NAME_CODES
        jr nc,.name_ended
        ld b,1                  ; more than one character
        jr .name
.name_ended:
        ld a,(de)
        cp DOLLAR
        jr z,.qualified
        cp T_OPEN
        jr nz,.number
.qualified:
        dec b
        jr z,check_function
        cp T_OPEN
        jr z,.element
.string:
        ld b,STRING
        jp next_token
.element:
        call check_brackets
.number:
        ld b,NUMERIC
        jp pass_spaces

; The rest of check_target, for a long name at HL that goes on with a bracket or a dollar.
check_function:
        push hl
        ld hl,.names
.try:
        pop de
        push de
        ld a,(de)
.compare:
        cp DOLLAR
        jr nz,.as_ascii
        ld a,'$' + LETTER
.as_ascii:
        sub LETTER
        jr z,.differs           ; T_LESS, which must not pass for the 0 after a name
        cp (hl)
        jr nz,.differs
        inc hl
        call next_byte
        jr .compare
.differs:
        ld a,(de)
        xor T_OPEN
        or (hl)
        jr z,.found
        xor a
.skip:
        cp (hl)
        inc hl
        jr nz,.skip
        inc hl
        inc hl
        cp (hl)
        jr nz,.try
        pop de                  ; no such function: the fault is the name
        call fault
.pass_name:
        call next_byte
        cp DOLLAR
        jr z,check_target.string
        cp T_OPEN
        jr nz,.pass_name
        jr check_target.element
.found:
        inc hl
        ex (sp),hl
        call check_brackets
        pop hl
        ld a,b
        cp (hl)
        call nz,fault
        inc hl
        ld b,(hl)
        ret
.names:                         ; then the types of the argument and of the result
        db "PEEK", 0, NUMERIC, NUMERIC
        db "CHR$", 0, NUMERIC, STRING
        db "CODE", 0, STRING, NUMERIC
        db "TL$", 0, STRING, STRING
        db "STR$", 0, NUMERIC, STRING
        db "ABS", 0, NUMERIC, NUMERIC
        db "USR", 0, NUMERIC, NUMERIC
        db "RND", 0, NUMERIC, NUMERIC
        db 0

; Checks an expression in brackets, the first of which is at DE.
; Out:       B = its type
; Destroys:  HL
check_brackets:
        push bc
        call next_token
        call check_expression
        pop hl
        ld c,l
        ld a,T_CLOSE
        jp expect
