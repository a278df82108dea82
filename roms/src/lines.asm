; Finding and storing program lines. A line does not hold its length, so the only way on is to look
; for its NL.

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

; Measures the line at HL.
; Out:       BC = its size, with its number and NL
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

; Reads the number of the line at HL.
; Out:       DE, which is 0 at the end of the program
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

; Puts a line into the program in place of any with its number, and starts the editor afresh.
; If there is no room the line is dropped, and the old one has gone too. Jumped to.
; In:        HL = its number; DE = its text, at the end of the edit line
store_line:
        ld (E_PPC),hl
        ld hl,(D_FILE)
        or a
        sbc hl,de
        push hl                 ; the length of the text, with its NL
        ld de,(E_PPC)
        call find_line
        jr nz,.no_old_line
        call line_size
        ld a,low VARS
        call close_gap
.no_old_line:
        pop bc
        dec bc
        ld a,b
        or c
        jp z,editor             ; a number alone only deletes
        inc bc
        inc bc
        inc bc
        ld a,LINE_MARGIN - 2
        call have_room
        jp nc,editor
        ld a,low VARS
        call open_gap
        ld de,(E_PPC)
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        ex de,hl
        dec bc
        dec bc
        ld hl,(D_FILE)
        or a
        sbc hl,bc
        ldir
        jp editor
