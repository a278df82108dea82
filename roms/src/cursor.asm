; Which cursor to show: K, where the next letter key gives a keyword, or L.

; Sets KEYWORDS if the cursor stands where a statement starts: after the line number, or after the
; THEN of an IF.
; Destroys:  DE
; Stack:     2
choose_cursor:
        res KEYWORDS,(iy+O_FLAGS)
        bit ANSWERING,(iy+O_FLAGX)
        ret nz
        ld de,(E_LINE)
        call skip_spaces
        dec de
.digit:
        inc de
        ld a,(de)
        sub DIGIT_0
        cp 10
        jr c,.digit
.statement:
        call skip_spaces
        cp CURSOR
        jr z,.keywords
        cp T_IF
        ret nz
.condition:
        call .next
        ret z
        cp QUOTE
        jr z,.string
        cp T_THEN
        jr nz,.condition
        inc de
        jr .statement
.string:
        call .next
        ret z
        cp QUOTE
        jr nz,.string
        jr .condition
.keywords:
        set KEYWORDS,(iy+O_FLAGS)
        ret

; A = the next byte; Z if it is the cursor, which must come before the line ends.
.next:
        inc de
        ld a,(de)
        cp CURSOR
        ret
