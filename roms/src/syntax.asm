; The syntax check, which runs after every key. Only lines that pass it can be stored or run, so
; the interpreter checks nothing.
;
; Throughout, DE is the next byte of the edit line and never rests on the cursor, which may stand
; anywhere, even inside a name. A part of the grammar is entered with DE past any spaces, and leaves
; it so. The first fault ends the check, at whatever depth: see fault.

NUMERIC         equ 0           ; the types, kept in B
STRING          equ 1

; Checks the edit line.
; Out:       X_PTR = the first fault, or 0; carry if the fault is only a lack of stack
; Destroys:  both sets of registers
; Stack:     10, and 4 for each operator or bracket left open
check_line:
        ld (CHECKER_SP),sp
        ld de,(E_LINE)
        rst can_nest
        jr nc,out_of_stack
        call pass_spaces
        bit ANSWERING,(iy+O_FLAGX)
        jr nz,check_answer
        call read_number
        jr c,fault
        ld bc,-LAST_LINE - 1
        add hl,bc
        jr c,fault
        call pass_spaces
check_statement:
        ld a,(de)
        cp NL
        jr z,no_fault
        ld c,a
        call next_token
        ld a,c
        sub FIRST_KEYWORD
        jr c,fault
        add a,a
        ld c,a
        ld b,0
        ld hl,grammars
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(de)
        jp (hl)

check_answer:
        bit WANTS_NUMBER,(iy+O_FLAGX)
        jr nz,check_argument
        ld b,STRING
        jr check_value

check_let:
        call check_target
        ld a,T_EQUALS
        call expect
check_value:                    ; of the type in B, and last on the line
        call check_type
        jr check_end

check_input:
        call check_target
        jr check_end

check_next:
        call check_letter
        jr check_end

check_for:
        call check_letter
        ld a,T_EQUALS
        call expect
        call check_numeric
        ld a,T_TO
        call expect
        jr check_argument

check_optional:
        cp NL
        jr z,no_fault
check_argument:
        call check_numeric
check_end:
        ld a,(de)
        cp NL
        jr nz,fault
no_fault:
        ld de,0

; Ends the check, with the fault at DE. Jumped to.
fault:
        or a
.leave:
        ld (X_PTR),de
        ld sp,(CHECKER_SP)
        ret
out_of_stack:
        scf
        jr fault.leave

check_if:
        call check_numeric
        ld a,T_THEN
        call expect
        jr check_statement

check_dim:
        call check_letter
        ld a,T_OPEN
        call expect
        call check_numeric
        ld a,T_CLOSE
        call expect
        jr check_end

check_poke:
        call check_numeric
        ld a,T_COMMA
        call expect
        call check_expression   ; of either type, as on the original
        jr check_end

check_print:
        cp NL
        jr z,no_fault
        call .is_separator
        jr z,.separator
        call check_expression
        ld a,(de)
        call .is_separator
        jr nz,check_end
.separator:
        call next_token
        jr check_print
.is_separator:
        cp T_SEMICOLON
        ret z
        cp T_COMMA
        ret

; What follows each keyword. Each is entered with A = (DE).
grammars:
        dw check_optional, check_end, check_end, check_dim      ; LIST RETURN CLS DIM
        dw check_end, check_for, check_argument, check_poke     ; SAVE FOR GO TO POKE
        dw check_input, check_optional, check_let, fault        ; INPUT RANDOMISE LET ?
        dw fault, check_next, check_print, fault                ; ? NEXT PRINT ?
        dw check_end, check_optional, check_end, check_end      ; NEW RUN STOP CONTINUE
        dw check_if, check_argument, check_end, check_end       ; IF GO SUB LOAD CLEAR
        dw no_fault, fault                                      ; REM ?

; Checks an expression of the type in B, or a numeric one.
; Destroys:  BC, HL
check_type:
        dec b
        jr nz,check_numeric
        call check_expression
        dec b
        ret z
        jp fault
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
        jp c,fault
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
        bit 0,b
        jr z,.suits_type
        ld a,l
        cp COMPARE_PRIORITY
        jp nz,fault
.suits_type:
        ld a,c
        cp l
        ret nc
.right_operand:                 ; of priority L, and of the same type as the left one
        push bc
        ld c,l
        call next_token
        call .above
        ld a,b
        pop bc
        cp b
        jp nz,fault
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
        ld a,(de)
        sub LETTER_A
        cp 26
        jp nc,fault
        ld h,d
        ld l,e
        ld b,0
.name:
        call next_byte
        sub DIGIT_0
        cp 10 + 26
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
        jp fault
.found:
        inc hl
        ex (sp),hl
        call check_brackets
        pop hl
        ld a,b
        cp (hl)
        jp nz,fault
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

; Passes the token in A, which must be next.
expect:
        ex de,hl
        cp (hl)
        ex de,hl
        jr z,next_token
        jp fault

; Passes the single letter that must be next.
check_letter:
        ld a,(de)
        sub LETTER_A
        cp 26
        jp nc,fault

; Moves DE on by one byte (next_token) or none (pass_spaces), then past any spaces.
; Out:       A = (DE)
; Stack:     0
next_token:
        inc de
pass_spaces:
        ld a,(de)
        or a
        jr z,next_token
        cp CURSOR
        jr z,next_token
        ret

; Moves DE on by one byte.
; Out:       A = (DE)
; Stack:     0
next_byte:
        inc de
        ld a,(de)
        cp CURSOR
        jr z,next_byte
        ret

; Passes any digits at DE.
; Out:       HL = their value, 0 if there are none; carry if it is over 32767
; Stack:     2
read_number:
        ld hl,0
        ld a,(de)
.digit:
        sub DIGIT_0
        cp 10
        jr nc,.ended
        push bc
        ld b,a
        ld a,h
        cp high 3328            ; from here on ten times is too much, and might not even fit
        ld a,b
        jr c,.times_ten
        ld hl,3328
.times_ten:
        add hl,hl
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        ld b,0
        ld c,a
        add hl,bc
        pop bc
        call next_byte
        jr .digit
.ended:
        ld a,h
        rla
        ret
