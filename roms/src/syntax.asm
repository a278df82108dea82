; The syntax check, which runs after every key. Only lines that pass it can be stored or run, so
; the interpreter checks nothing. It also chooses the cursor: K where a statement starts, else L.
;
; Throughout, DE is the next byte of the edit line and never rests on the cursor, which may stand
; anywhere, even inside a name. A part of the grammar is entered with DE past any spaces, and leaves
; it so. Only the first fault is noted, but the check goes on as if what was wanted had been there,
; so that the THEN of a faulty IF can still bring the K cursor.

NUMERIC         equ 0           ; the types, kept in B
STRING          equ 1

; Checks the edit line.
; Out:       X_PTR = the first fault, or 0; KEYWORDS; carry if it gave up for lack of stack
; Destroys:  both sets of registers
; Stack:     10, and 4 for each waiting operator, 6 for a bracket, 10 for a function or subscript
check_line:
        ld (CHECKER_SP),sp
        res KEYWORDS,(iy+O_FLAGS)
        ld hl,0
        ld (X_PTR),hl
        ld de,(E_LINE)
        call pass_spaces
        bit ANSWERING,(iy+O_FLAGX)
        jr nz,check_answer
        call read_number
        ld bc,-LAST_LINE - 1
        add hl,bc
        call c,fault
        call pass_spaces
        ld bc,0

; Checks the statement at DE, and makes the cursor K if it stands just before that.
; In:        BC = where the spaces before the statement begin, or lower for the first on the line
check_statement:
        ld hl,(P_PTR)
        or a
        sbc hl,bc
        jr c,.cursor_chosen
        add hl,bc
        sbc hl,de
        jr nc,.cursor_chosen
        set KEYWORDS,(iy+O_FLAGS)
.cursor_chosen:
        ld a,(de)
        cp NL
        ret z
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
        or a
        jp (hl)

; The grammar. Each of these ends the check, by returning with no carry to check_line's caller.
check_answer:
        bit WANTS_NUMBER,(iy+O_FLAGX)
        jr nz,check_argument
        jr check_string

check_let:
        call check_target
        ld a,T_EQUALS
        call expect_separator
        dec b
        jr nz,check_argument
check_string:
        call check_expression
        dec b
        jr nz,fault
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
        call expect_separator
        call check_numeric
        ld a,T_TO
        call expect_separator
        jr check_argument

check_optional:
        cp NL
        ret z
check_argument:
        call check_numeric
check_end:
        ld a,(de)
        cp NL
        ret z

; Notes a fault at DE, unless there is one already.
; Out:       no carry
; Stack:     0
fault:
        ld a,(X_PTR + 1)
        or a
        ret nz
        ld (X_PTR),de
check_rem:
        ret

; Ends the check from any depth. Jumped to.
out_of_stack:
        ld sp,(CHECKER_SP)
        call fault
        scf
        ret

check_if:
        call check_numeric
        ld a,(de)
        cp T_THEN
        jr nz,fault
        ld b,d
        ld c,e
        call next_token
        jp check_statement

check_dim:
        call check_letter
        ld a,T_OPEN
        call expect_separator
        call check_numeric
        ld a,T_CLOSE
        call expect_separator
        jr check_end

check_poke:
        call check_numeric
        ld a,T_COMMA
        call expect_separator
        call check_expression   ; of either type, as on the original
        jr check_end

check_print:
        cp NL
        ret z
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

; What follows each keyword. Each is entered with A = (DE) and no carry.
grammars:
        dw check_optional, check_end, check_end, check_dim      ; LIST RETURN CLS DIM
        dw check_end, check_for, check_argument, check_poke     ; SAVE FOR GO TO POKE
        dw check_input, check_optional, check_let, fault        ; INPUT RANDOMISE LET ?
        dw fault, check_next, check_print, fault                ; ? NEXT PRINT ?
        dw check_end, check_optional, check_end, check_end      ; NEW RUN STOP CONTINUE
        dw check_if, check_argument, check_end, check_end       ; IF GO SUB LOAD CLEAR
        dw check_rem, fault                                     ; REM ?

; Passes the token in A, which must be next, between two parts of a statement. A THEN in its place
; is a fault, but as on the original it turns any cursor further on to K.
; Destroys:  HL
; Stack:     0
expect_separator:
        ld h,a
        ld a,(de)
        cp T_THEN
        ld a,h
        jr nz,expect
        ld hl,(P_PTR)
        sbc hl,de
        jr c,expect
        set KEYWORDS,(iy+O_FLAGS)

; Passes the token in A, which must be next.
; Stack:     0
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
        cp LETTERS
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
TOO_LARGE       equ $0D00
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
        cp high TOO_LARGE       ; from here on ten times is too much, and might not even fit
        ld a,b
        jr c,.times_ten
        ld hl,TOO_LARGE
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
