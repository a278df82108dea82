; Moving DE over parts of a statement without evaluating them.

; Moves DE past any spaces.
; Out:       A = (DE)
; Stack:     0
skip_spaces:
        ld a,(de)
        or a
        ret nz
        inc de
        jr skip_spaces

; Moves DE past any letters and digits.
; Out:       A = (DE)
; Stack:     0
skip_name:
        dec de
.next:
        inc de
        ld a,(de)
        cp CHARACTERS
        ret nc
        cp DIGIT_0
        jp nc,.next
        ret

; Moves DE from inside a string to the byte after it.
; Stack:     0
skip_string:
        ld a,(de)
        inc de
        dec a
        jp nz,skip_string
        ret

; Moves DE from just inside a bracket to the byte after the one that closes it.
; Destroys:  BC
; Stack:     2
skip_brackets:
        ld bc,0
.deeper:
        inc bc
.next:
        ld a,(de)
        inc de
        cp QUOTE
        jr z,.string
        cp NL
        jp c,.next
        jr z,.unclosed
        cp T_OPEN
        jr z,.deeper
        cp T_CLOSE
        jr nz,.next
        dec bc
        ld a,b
        or c
        jr nz,.next
        ret
.string:
        call skip_string
        jr .next
.unclosed:
        dec de
        ret
