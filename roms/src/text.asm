; Spelling out numbers and tokens. Each routine takes the print state and fails as put_code does.

; Puts a line number, right-aligned in four columns.
; In:        HL
; Destroys:  BC, HL
; Stack:     4
put_line_number:
        call count_digits
        cp 4
        jr nc,put_digits.four   ; even above 9999
        ld b,a
        ld c,a
.pad:
        ld a,SPACE
        call put_code
        ret nz
        inc b
        bit 2,b
        jr z,.pad
        ld a,c
        jr put_digits

; Puts a signed number.
; In:        HL
; Destroys:  BC, HL
; Stack:     4
put_number:
        bit 7,h
        jr z,.magnitude
        ld a,MINUS_SIGN
        call put_code
        ret nz
        call negate
.magnitude:
        call count_digits

; Puts HL as A digits.
put_digits:
        dec a
        jr z,.one
        dec a
        jr z,.two
        dec a
        jr z,.three
        dec a
        jr z,.four
        ld bc,-10000
        call .digit
        ret nz
.four:
        ld bc,-1000
        call .digit
        ret nz
.three:
        ld bc,-100
        call .digit
        ret nz
.two:
        ld bc,-10
        call .digit
        ret nz
.one:
        ld a,l
        add a,DIGIT_0
        jp put_code
.digit:
        ld a,DIGIT_0 - 1
.subtract:
        inc a
        add hl,bc
        jr c,.subtract
        sbc hl,bc
        jp put_code

; Counts the digits of HL, taken as unsigned.
; Out:       A
; Stack:     0
count_digits:
        ld a,h
        or a
        jr nz,.large
        ld a,l
        cp 10
        ld a,1
        ret c
        ld a,l
        cp 100
        ld a,3
        sbc a,0
        ret
.large:
        ld a,l
        sub low 1000
        ld a,h
        sbc a,high 1000
        ld a,3
        ret c
        ld a,l
        sub low 10000
        ld a,h
        sbc a,high 10000
        ld a,5
        sbc a,0
        ret

; Puts a code that has no shape: a token, or a question mark if it is not even that. A word gets a
; space after it, and one before it unless SPACED says that there is no need.
; In:        A
; Destroys:  BC, HL
; Stack:     2
put_token:
        exx
        dec hl                  ; the margin for tokens
        dec hl
        exx
        ld c,a
        sub FIRST_TOKEN
        ld l,QUESTION_MARK
        jr c,.symbol
        add a,a
        add a,low spellings
        ld l,a
        adc a,high spellings
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,h
        or a
        jr nz,.word
.symbol:
        res SPACED,(iy+O_FLAGS)
        ld a,c
        cp T_POWER
        ld a,l
        jr nz,.last
        call put_code
        ret nz
        jr .last
.word:
        bit SPACED,(iy+O_FLAGS)
        set SPACED,(iy+O_FLAGS)
        jr nz,.letter
.space:
        ld a,SPACE
.put:
        call put_code
        ret nz
.letter:
        ld a,(hl)
        inc hl
        cp ' '
        jr z,.space
        jr c,.last              ; the 0 that ends a word is also SPACE
        add a,LETTER
        jr .put
.last:
        call put_code
        exx
        inc hl
        inc hl
        exx
        ret

; For each token from FIRST_TOKEN, the code of its symbol or the address of its word.
spellings:
        dw QUOTE, .then, .to, SEMICOLON, COMMA, RIGHT_BRACKET, LEFT_BRACKET, .not
        dw MINUS_SIGN, PLUS_SIGN, ASTERISK, SLASH, .and, .or, ASTERISK
        dw EQUALS_SIGN, GREATER_SIGN, LESS_SIGN
        dw .list, .return, .cls, .dim, .save, .for, .go_to, .poke, .input, .randomise, .let
        dw QUESTION_MARK, QUESTION_MARK, .next, .print, QUESTION_MARK, .new, .run, .stop
        dw .continue, .if, .go_sub, .load, .clear, .rem, QUESTION_MARK
        assert $ - spellings == 2 * (256 - FIRST_TOKEN)
.then:          db "THEN", 0
.to:            db "TO", 0
.not:           db "NOT", 0
.and:           db "AND", 0
.or:            db "OR", 0
.list:          db "LIST", 0
.return:        db "RETURN", 0
.cls:           db "CLS", 0
.dim:           db "DIM", 0
.save:          db "SAVE", 0
.for:           db "FOR", 0
.go_to:         db "GO TO", 0
.poke:          db "POKE", 0
.input:         db "INPUT", 0
.randomise:     db "RANDOMISE", 0
.let:           db "LET", 0
.next:          db "NEXT", 0
.print:         db "PRINT", 0
.new:           db "NEW", 0
.run:           db "RUN", 0
.stop:          db "STOP", 0
.continue:      db "CONTINUE", 0
.if:            db "IF", 0
.go_sub:        db "GO SUB", 0
.load:          db "LOAD", 0
.clear:         db "CLEAR", 0
.rem:           db "REM", 0
