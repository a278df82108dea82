; What the keys mean. The scan itself is part of the picture, in picture.asm.
;
; The 40 keys are eight half-rows of five. Each half-row is driven by one of the address lines A8 to
; A15, and its keys pull down bits 0 to 4 of the port.

; The code of each key, five to a half-row, from the outside of the keyboard inwards.
        org $006C
key_table:
        db             LETTER+'Z', LETTER+'X', LETTER+'C', LETTER+'V'   ; SHIFT has no entry
        db LETTER+'A', LETTER+'S', LETTER+'D', LETTER+'F', LETTER+'G'
        db LETTER+'Q', LETTER+'W', LETTER+'E', LETTER+'R', LETTER+'T'
        db DIGIT+'1',  DIGIT+'2',  DIGIT+'3',  DIGIT+'4',  DIGIT+'5'
        db DIGIT+'0',  DIGIT+'9',  DIGIT+'8',  DIGIT+'7',  DIGIT+'6'
        db LETTER+'P', LETTER+'O', LETTER+'I', LETTER+'U', LETTER+'Y'
        db NL,         LETTER+'L', LETTER+'K', LETTER+'J', LETTER+'H'
        db SPACE,      FULL_STOP,  LETTER+'M', LETTER+'N', LETTER+'B'
shifted_key_table:
        db             COLON,      T_SEMICOLON, QUESTION_MARK, T_DIVIDE
        db $09,        $08,        $06,        $07,        $0B          ; graphics
        db $02,        $03,        $04,        $05,        $0A
        db T_NOT,      T_AND,      T_THEN,     T_TO,       KEY_LEFT
        db KEY_RUBOUT, KEY_HOME,   KEY_RIGHT,  KEY_UP,     KEY_DOWN
        db T_TIMES,    T_CLOSE,    T_OPEN,     DOLLAR,     QUOTE
        db KEY_EDIT,   T_EQUALS,   T_PLUS,     T_MINUS,    T_POWER
        db POUND,      T_COMMA,    T_GREATER,  T_LESS,     T_OR

; Turns a key word into a code. At the K cursor a letter gives its keyword.
; In:        BC = key word, as from wait_for_key
; Out:       Z and A = code; NZ if several keys are down
; Destroys:  BC, DE, HL
; Stack:     2
decode_key:
        ld hl,key_table - 1
        sra b
        jr c,.unshifted
        ld hl,shifted_key_table - 1
.unshifted:
        ld a,b
        call .find_zero
        ret nz
        add hl,de               ; the column
        ld a,c
        call .find_zero
        ret nz
        ld b,5
.add_row:
        add hl,de
        djnz .add_row
        ld a,(hl)
        sub LETTER_A
        cp LETTERS
        ld a,(hl)
        jr nc,.done
        bit KEYWORDS,(iy+O_FLAGS)
        jr z,.done
        add a,FIRST_KEYWORD - LETTER_A
.done:
        cp a
        ret

; DE = the number of the lowest 0 bit in A; Z if it is the only one.
.find_zero:
        cpl
        ld de,-1
.next_bit:
        inc de
        srl a
        jr nc,.next_bit
        ret
