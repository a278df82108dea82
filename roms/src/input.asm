; INPUT. The statement sets up an edit line and leaves for the editor, and NEWLINE comes back here.
; All that is remembered in between is DEST, which points into the statement.

; INPUT target.
do_input:
        bit DIRECT,(iy+O_FLAGS)
        ld a,DIRECT_INPUT
        jp nz,statement_failed
        call tidy_up
        call skip_spaces
        ld (DEST),de
        call skip_name
        cp DOLLAR
        ld hl,.for_string
        ld bc,.for_number - .for_string
        ld a,1 << ANSWERING
        jr z,.chosen
        add hl,bc
        ld c,.end - .for_number
        ld a,1 << ANSWERING | 1 << WANTS_NUMBER
.chosen:
        ld d,a
        ld a,INPUT_MARGIN - 2
        call need_room
        jp nc,report
        ld (iy+O_FLAGX),d
        push hl
        ld hl,(E_LINE)
        ld a,low D_FILE
        call open_gap
        ex de,hl
        pop hl
        push de
        ldir
        pop hl
        bit WANTS_NUMBER,(iy+O_FLAGX)
        jr nz,.at_cursor
        inc hl
.at_cursor:
        ld (P_PTR),hl
        ld a,(ROWS)
        inc a
        ld (DF_SZ),a
        jp redraw
.for_string:
        db QUOTE, CURSOR, QUOTE, NL
.for_number:
        db CURSOR, NL
.end:

; Assigns the answer, which is any expression of the right type, and goes on with the program.
; In:        HL = the cursor
take_answer:
        call delete_byte
        ld (iy+O_ERR_NR),NO_ERROR
        ld (iy+O_FLAGX),0
        call forget_jumps
        ld de,(DEST)
        push de
        ld de,(E_LINE)
        call evaluate
        pop de
        push de
        call assign
        pop de
        call tidy_up
        jp end_statement
