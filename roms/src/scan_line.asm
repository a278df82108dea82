; One scan line of the picture.
;
; The ZX80 has no video chip. To draw a row the processor jumps to it, at its address plus 8000h.
; The board takes each code that is fetched, looks up its shape, and hands the processor a NOP in
; its place: four T-states, eight pixels. The NL that ends the row gets through, and is a HALT.
;
; Every fetch, even a halted one, counts R up, and the board interrupts when bit 6 of R falls. So R
; is the line timer, and all lines are equally long whatever their text. The interrupt makes the
; line's sync pulse, from this routine's second instruction to its fourth, and the routine starts
; the next line: 13 T to acknowledge, 58 here and 34 fetches make 207.

LINE_TIMER      equ $DD         ; R for a line of 34 fetches

; The interrupt. Games come here with pictures of their own, so the registers and times are fixed.
; In:        C = lines left in this row and B = rows left, each counting the one just drawn
;            HL = the row + 8000h; A = LINE_TIMER
;            on the stack, the address after the row's NL, then that of whoever began the picture
; Out:       draws the next line; after the last, returns with B = C = 0, Z, interrupts off
; Destroys:  DE
; Stack:     0
        org $0038
scan_line:
        dec c                   ;  4
        jp nz,.same_row         ; 10
        pop hl                  ; 10  the next row begins where this one halted
        dec b                   ;  4
        ret z                   ;  5  or 11, and 39 in all
        set 3,c                 ;  8  eight lines to a row
.draw:
        ld r,a                  ;  9
        ei                      ;  4
        jp (hl)                 ;  4  58 either way
.same_row:
        pop de                  ; 10
        ret z                   ;  5  never taken
        jr .draw                ; 12
