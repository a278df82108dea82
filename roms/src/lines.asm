; Finding program lines. A line does not hold its length, so the only way on is to look for its NL.

; Finds the first line numbered DE or more, from the start or (at .from) from the line at HL.
; Out:       HL = that line, or the end of the program; Z if its number is DE
; Destroys:  BC
; Stack:     0
find_line:
        ld hl,PROGRAM
.from:
        ld a,(hl)
        cp END_OF_PROGRAM
        jr nc,.ended
        cp d
        inc hl
        jr c,.pass
        jr nz,.found
        ld a,(hl)
        cp e
        jr nc,.found
.pass:
        inc hl
        ld a,NL
        ld b,a                  ; more than any line's length
        cpir
        jp .from
.found:
        dec hl
        ret
.ended:
        or a
        ret

; Finds the first line numbered DE or more, or else the last line.
; Out:       HL = that line, which is the end of the program only if there is no program
; Destroys:  BC
; Stack:     4
line_or_last:
        call find_line
        ld a,(hl)
        cp END_OF_PROGRAM
        ret c

; Finds the line before the first one numbered DE or more, or else the first line.
; Out:       as line_or_last
; Destroys:  BC
; Stack:     4
line_before:
        ld hl,PROGRAM
        push hl
.next:
        ld a,(hl)
        cp END_OF_PROGRAM
        jr nc,.found
        inc hl
        ld a,(hl)
        dec hl
        sub e
        ld a,(hl)
        sbc a,d
        jr nc,.found
        pop bc
        push hl
        call next_line
        jr .next
.found:
        pop hl
        ret

; Moves HL from a line to the next.
; Destroys:  BC
; Stack:     0
next_line:
        inc hl
        inc hl
        ld a,NL
        ld b,a
        cpir
        ret

; Out:       BC = the size of the line at HL
; Destroys:  DE
; Stack:     2
line_size:
        ld d,h
        ld e,l
        call next_line
        or a
        sbc hl,de
        ld b,h
        ld c,l
        ex de,hl
        ret

; Out:       DE = the number of the line at HL, or 0 at the end of the program
; Stack:     0
line_number:
        ld de,0
        ld a,(hl)
        cp END_OF_PROGRAM
        ret nc
        ld d,a
        inc hl
        ld e,(hl)
        dec hl
        ret
