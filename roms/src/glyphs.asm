; The shapes of the 64 characters: eight bytes each, top line first, 1 for black. The board reads
; them itself, from the page that I points at, while the processor executes the display file.

        org $0E00
glyphs:
        db $00,$00,$00,$00,$00,$00,$00,$00      ; 00 space
        db $00,$14,$14,$00,$00,$00,$00,$00      ; 01 quote
        db $F0,$F0,$F0,$F0,$F0,$F0,$F0,$F0      ; 02 left half
        db $00,$00,$00,$00,$FF,$FF,$FF,$FF      ; 03 bottom half
        db $F0,$F0,$F0,$F0,$00,$00,$00,$00      ; 04 top left quarter
        db $0F,$0F,$0F,$0F,$00,$00,$00,$00      ; 05 top right quarter
        db $00,$00,$00,$00,$F0,$F0,$F0,$F0      ; 06 bottom left quarter
        db $00,$00,$00,$00,$0F,$0F,$0F,$0F      ; 07 bottom right quarter
        db $0F,$0F,$0F,$0F,$F0,$F0,$F0,$F0      ; 08 top right and bottom left quarters
        db $AA,$55,$AA,$55,$AA,$55,$AA,$55      ; 09 grey
        db $00,$00,$00,$00,$AA,$55,$AA,$55      ; 0A grey bottom half
        db $AA,$55,$AA,$55,$00,$00,$00,$00      ; 0B grey top half
        db $00,$1E,$21,$78,$20,$20,$7F,$00      ; 0C pound
        db $00,$08,$3E,$48,$3E,$09,$3E,$08      ; 0D dollar
        db $00,$00,$00,$08,$00,$00,$08,$00      ; 0E colon
        db $00,$3E,$41,$06,$08,$00,$08,$00      ; 0F question mark
        db $00,$04,$08,$08,$08,$08,$04,$00      ; 10 left bracket
        db $00,$10,$08,$08,$08,$08,$10,$00      ; 11 right bracket
        db $00,$00,$00,$00,$3E,$00,$00,$00      ; 12 minus
        db $00,$00,$08,$08,$3E,$08,$08,$00      ; 13 plus
        db $00,$00,$2A,$1C,$08,$1C,$2A,$00      ; 14 asterisk
        db $00,$00,$02,$04,$08,$10,$20,$00      ; 15 slash
        db $00,$00,$00,$3E,$00,$3E,$00,$00      ; 16 equals
        db $00,$00,$10,$08,$04,$08,$10,$00      ; 17 greater than
        db $00,$00,$04,$08,$10,$08,$04,$00      ; 18 less than
        db $00,$00,$08,$00,$00,$08,$08,$10      ; 19 semicolon
        db $00,$00,$00,$00,$00,$08,$08,$10      ; 1A comma
        db $00,$00,$00,$00,$00,$0C,$0C,$00      ; 1B full stop
        db $00,$1C,$22,$41,$41,$22,$1C,$00      ; 1C digit 0
        db $00,$0C,$14,$04,$04,$04,$1E,$00      ; 1D digit 1
        db $00,$3E,$41,$01,$3E,$40,$7F,$00      ; 1E digit 2
        db $00,$3E,$41,$06,$01,$41,$3E,$00      ; 1F digit 3
        db $00,$0C,$14,$24,$44,$7F,$04,$00      ; 20 digit 4
        db $00,$7F,$40,$7E,$01,$41,$3E,$00      ; 21 digit 5
        db $00,$3E,$40,$7E,$41,$41,$3E,$00      ; 22 digit 6
        db $00,$7F,$01,$02,$04,$08,$08,$00      ; 23 digit 7
        db $00,$3E,$41,$3E,$41,$41,$3E,$00      ; 24 digit 8
        db $00,$3E,$41,$41,$3F,$01,$3E,$00      ; 25 digit 9
        db $00,$3E,$41,$41,$7F,$41,$41,$00      ; 26 letter A
        db $00,$7E,$41,$7E,$41,$41,$7E,$00      ; 27 letter B
        db $00,$1E,$21,$40,$40,$21,$1E,$00      ; 28 letter C
        db $00,$7C,$42,$41,$41,$42,$7C,$00      ; 29 letter D
        db $00,$7F,$40,$7C,$40,$40,$7F,$00      ; 2A letter E
        db $00,$7F,$40,$7C,$40,$40,$40,$00      ; 2B letter F
        db $00,$1E,$21,$40,$47,$21,$1E,$00      ; 2C letter G
        db $00,$41,$41,$7F,$41,$41,$41,$00      ; 2D letter H
        db $00,$3E,$08,$08,$08,$08,$3E,$00      ; 2E letter I
        db $00,$02,$02,$02,$42,$22,$1C,$00      ; 2F letter J
        db $00,$42,$44,$78,$44,$42,$41,$00      ; 30 letter K
        db $00,$40,$40,$40,$40,$40,$7F,$00      ; 31 letter L
        db $00,$41,$63,$55,$49,$41,$41,$00      ; 32 letter M
        db $00,$61,$51,$49,$45,$43,$41,$00      ; 33 letter N
        db $00,$3E,$41,$41,$41,$41,$3E,$00      ; 34 letter O
        db $00,$7E,$41,$41,$7E,$40,$40,$00      ; 35 letter P
        db $00,$3E,$41,$41,$49,$45,$3E,$00      ; 36 letter Q
        db $00,$7E,$41,$41,$7E,$44,$42,$00      ; 37 letter R
        db $00,$3E,$40,$3E,$01,$41,$3E,$00      ; 38 letter S
        db $00,$7F,$08,$08,$08,$08,$08,$00      ; 39 letter T
        db $00,$41,$41,$41,$41,$41,$3E,$00      ; 3A letter U
        db $00,$41,$41,$41,$22,$14,$08,$00      ; 3B letter V
        db $00,$41,$41,$41,$49,$55,$22,$00      ; 3C letter W
        db $00,$21,$12,$0C,$0C,$12,$21,$00      ; 3D letter X
        db $00,$41,$22,$1C,$08,$08,$08,$00      ; 3E letter Y
        db $00,$7F,$02,$04,$08,$10,$7F,$00      ; 3F letter Z
        assert $ - glyphs == 64 * 8
