; Evaluating expressions.
;
; HL is the last value computed: a signed number, or the address of a string that ends in QUOTE.
; The evaluator goes back and forth between two states, `operand` and `operator`.
;
; An operator that must wait is pushed as its left operand and the address of its routine, in
; operators.asm. So RET applies the latest operator, or, if none is left, returns to the caller: the
; end of an expression is just RET, over and over. The two kinds of address are told apart by one
; bit, as every caller is in the upper 4K of the ROM and the operators are in the lower.
;
; In 1+2*3-4, with the top of the stack on the right:
;   read    HL   stack
;   1+      1    caller  1 apply_plus
;   2*      2    caller  1 apply_plus  2 apply_times        * binds tighter than +, so it waits too
;   3-      7    caller                                     - does not: RET, and RET again
;           7    caller  7 apply_minus
;   4 NL    3                                               RET, and RET to the caller

CALLER_BIT      equ 4           ; of the high byte
        assert INTERPRETER == $100 << CALLER_BIT && OPERATORS < INTERPRETER

; Evaluates the argument of RUN, LIST or RANDOMISE, which may be left out.
evaluate_or_zero:
        ld hl,0
        call skip_spaces
        cp NL
        jr nz,expression
        ret

; Evaluates the expression at DE. A variable that is missing takes the last value computed, which
; is 0 for `evaluate` and HL for `expression`.
; Out:       HL = its value; carry if it is a string; DE = the first byte after it and any spaces
; Destroys:  BC and the alternate registers
; Stack:     4 for a variable, and 4 for each waiting operator, 2 for each open bracket, 4 for each
;            function and 6 for each subscript
evaluate:
        ld hl,0
expression:
operand:
        ld a,(de)
        inc de
        cp CHARACTERS
        jr nc,prefix
        cp LETTER_A
        jr c,constant

        ld c,a                  ; a name
        ld a,(de)
        cp T_OPEN
        jp z,element
        dec a                   ; a space ends a name, as a token or NL does
        cp CHARACTERS - 1
        jp c,longer_name
        push hl
        ld a,c
        add a,NUMBER_NAME
        call find_variable
read_variable:                  ; with the last value on the stack
        jr nz,variable_missing
        pop bc
read_value:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a

; Goes on after a number.
operator:
        ld a,(de)
        cp T_MINUS
        jr nc,.binary
        or a
        ret nz
        inc de
        jr operator
.binary:
        ld c,a
        ld b,high OPERATORS
        ld a,(bc)               ; the low byte of its routine
        pop bc                  ; what is waiting
        push bc
        bit CALLER_BIT,b
        jr nz,.wait
        ld b,a                  ; the one that is waiting goes first, unless this binds tighter
        ld a,c
        or PRIORITY_SIZE - 1
        cp b
        ret nc
        ld a,b
.wait_if_room:
        rst can_nest
        jr nc,.no_room
.wait:
        push hl
        ld c,a
        ld b,high OPERATORS
        push bc
        inc de
        jp operand
.no_room:
        ld a,NO_ROOM
        jp record_error

variable_missing:
        pop hl
        ld a,NOT_FOUND
; Records the report in A, and goes on with whatever HL holds.
operand_failed:
        call record_error
        jr operator

; An operand that starts with a code below the letters, which is in A.
constant:
        sub DIGIT_0
        jr c,.not_digit
        ld l,a
        ld h,0
.digit:
        ld a,(de)
        sub DIGIT_0
        cp 10
        jr nc,operator
        inc de
        add hl,hl
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        ld b,0
        ld c,a
        add hl,bc
        jp .digit
.not_digit:
        add a,DIGIT_0
        jr z,operand            ; a space
        dec a
        jr nz,no_operand
        ld h,d
        ld l,e
        call skip_string
        jr after_string

; An operand that starts with a token, which is in A.
prefix:
        cp T_OPEN
        jr nz,.unary
        rst can_nest
        jr nc,brackets_too_deep
        call expression
        inc de                  ; the closing bracket
        jp nc,operator
        jr after_string
.unary:
        ld bc,apply_negate
        cp T_MINUS
        jr z,.wait
        ld bc,apply_not
        cp T_NOT
        jr nz,no_operand
.wait:
        rst can_nest
        jr nc,.no_room
        push bc
        jp operand
.no_room:
        ld a,NO_ROOM
        call record_error
        jp operand

; Only a line that was never checked comes here.
no_operand:
        dec de
        or a
        ret

; Gives report 4 for brackets that the stack has no room to enter. DE is inside them.
brackets_too_deep:
        call skip_brackets
        ld a,NO_ROOM
        jr operand_failed

; Goes on after a string, which can only be compared.
after_string:
        call skip_spaces
        pop bc
        push bc
        bit CALLER_BIT,b
        jr nz,.not_compared_yet
        ld a,c
        cp low string_operators
        ret nc
.not_compared_yet:
        ld a,(de)
        sub T_EQUALS
        cp T_LESS + 1 - T_EQUALS
        ccf
        ret c
        ld c,a
        add a,a
        add a,c
        add a,low string_operators
        jp operator.wait_if_room

; An array element. C is the letter, and DE is at the bracket.
;
; The original machine evaluates the subscript twice. That shows only if it has effects, as RND
; does, so only then is it done here.
element:
        inc de
        rst can_nest
        jr nc,brackets_too_deep
        push bc
        push de
        call expression
        pop bc
        bit EFFECTS,(iy+O_FLAGS)
        jr nz,.again
.evaluated:
        inc de
        pop bc
        call find_element
        jp z,read_value
        jp operator
.again:
        ld d,b
        ld e,c
        call expression
        jr .evaluated

; A string variable, a long name or a function. C is the first letter, and DE is after it.
longer_name:
        push hl
        cp DOLLAR - 1
        jr z,.string
        ld h,d
        ld l,e
        call skip_name
        cp T_OPEN
        jp z,function
        cp DOLLAR
        jp z,string_function
        ex de,hl
        call find_long_name
        jp z,read_variable
        call skip_name
        jp variable_missing
.string:
        inc de
        ld a,c
        add a,STRING_NAME
        call find_variable
        pop bc
        jr z,after_string
        ld h,b
        ld l,c
        ld a,NOT_FOUND
        call record_error
        jr after_string
