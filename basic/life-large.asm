; One generation of Conway's Life, worked out in place in the display file.
;
; The screen is 22 rows of 32 graphics, and each graphic is a block of 2 x 2 cells. With the screen
; taking 726 bytes, there is room for no second copy of the world, nor even of one row. So before a
; block is replaced, it leaves a note of its bottom two cells in bits 5 and 4 of the character
; under it, which no graphic uses.
;
; A "strip" is one byte that holds a block and the cells just over and under it, as four pairs of
; left and right:
;
;       bits 7,6  top of the block      bits 3,2  the cells under it
;       bits 5,4  bottom of the block   bits 1,0  the cells over it
;
; Read as a ring, the pairs are in order from top to bottom, so turning a strip by two bits moves
; it by one row. A NEWLINE counts as an empty strip, which makes the left and right walls.

D_FILE  equ $400C
DF_EA   equ $400E
NEWLINE equ $76
ROWS    equ 22
STRIDE  equ 33
NOTE    equ %00110000

        org 16478

; In:   BC' = 0 and IY = $4000, as USR leaves them.
; Out:  HL = a line number from 256 to 511; or unchanged, and so past the last line, if there is
;       no world.
; Stack: 6 bytes.
generation:
        ; An answer too long for memory makes the ZX80 replace the screen with the listing, which
        ; ends below $4200.
        bit 1,(iy+low DF_EA+1)
        ret z
        ld hl,(D_FILE)
        ld b,ROWS

        ; HL is the block to replace. First make the strip to its right.
.block: push bc
        push hl
        inc hl
        ld a,(hl)
        sub NEWLINE
        jr z,.count
        call cells
        rrca
        rrca
        rrca
        rrca
        dec b
        jr z,.count             ; nothing lives under the last row
        ld c,a
        ld de,STRIDE
        add hl,de
        and NOTE
        or (hl)
        ld (hl),a
        call cells
        and %00001100
        or c

        ; Every bit has a counter of three bits, spread over B, H and L. It starts at 2 and counts
        ; down for each of the nine cells around and including its own, so three make 7 and four 6.
.count: ld hl,$FF00
        ld b,l

        ; C' is this block's strip, and B' the same moved by a cell so as to hold each cell's left
        ; neighbour. H' becomes the right neighbours, which are the next block's left ones.
        exx
        ld l,a
        rrca
        ld h,a
        ld a,c
        rlca
        xor h
        and %10101010
        xor h
        ld h,a
        push hl

        ; Count each of the three strips at three heights. The block ends up in bits 3 to 0.
        ld d,b
        ld b,9
.cell:  ld a,d
        ld d,c
        ld c,h
        rlca
        rlca
        ld h,a
        exx
        ld c,a
        xor l
        ld l,a
        and c                   ; the borrow from bit 0
        ld c,a
        xor h
        ld h,a
        and c                   ; and from bit 1
        xor b
        ld b,a
        exx
        djnz .cell

        ; A cell lives if its counter is 7, or if that is 6 and it is alive now.
        ld a,c
        rrca
        rrca
        pop bc
        exx
        or l
        and h
        and b
        and %00001111
        add a,low graphics
        ld e,a                  ; D is still as `cells` left it
        ld a,(de)

        pop hl
        bit 6,(hl)              ; of all that is on the screen, only NEWLINE has this bit
        jr nz,.next
        ld (hl),a
.next:  inc hl
        pop bc
        bit 6,(hl)
        jr z,.block
        djnz .block
        ld h,1
        ret

; In:   HL = the address of a graphic.
; Out:  A = its four cells in bits 3 to 0, and its note in bits 5 and 4. D = the table's page.
cells:  ld de,graphics-1
.find:  inc e
        ld a,(de)
        xor (hl)
        and $FF^NOTE
        jr nz,.find
        ld a,(de)
        xor (hl)                ; the note
        add a,e
        sub low graphics
        ret

; The graphic for each block: 8 is top left, 4 top right, 2 bottom left and 1 bottom right.
graphics:
        db $00,$07,$06,$03,$05,$82,$08,$84
        db $04,$88,$02,$85,$83,$86,$87,$80
        assert high (graphics-1) == high ($-1), "the table must lie in one page"
