; Running a program: from line to line, and the report at the end.
;
; BASIC is run from its text as typed. DE points at the next byte of it, here and in every file
; that follows. A statement is jumped to, with only the GO SUB stack beneath it, and ends by jumping
; to end_statement or to one of the jumps.
;
; An error does not stop its statement. It is noted in ERR_NR, the statement runs to its end
; without storing or printing any more values, and only then comes the report.

; Runs the direct command at DE.
run_command:
        ld hl,1 << DIRECT << 8 | NO_ERROR
        ld (ERR_NR),hl          ; and FLAGS
        ld hl,DIRECT_LINE
        ld (PPC),hl
        jr run_statement

tidy_and_go_on:
        bit DIRECT,h
        jr nz,report
        call tidy_up
        jr end_statement.find_newline

; Goes on to the next line. DE may be anywhere in the text of this one.
end_statement:
        ld hl,(ERR_NR)          ; and FLAGS
        inc l
        jr nz,report
        ld a,h
        and 1 << EFFECTS | 1 << DIRECT
        jr nz,tidy_and_go_on
.find_newline:
        ld a,(de)
        inc de
        cp NL
        jr nz,.find_newline

; Runs the line at DE, unless the program has ended or BREAK is down.
run_line:
        ld a,(de)
        cp END_OF_PROGRAM
        jr nc,report
        ld h,a
        inc de
        ld a,(de)
        ld l,a
        inc de
        ld (PPC),hl
        ld a,BREAK_ROW
        in a,(KEYBOARD)
        rra
        jr nc,report

; Runs the statement at DE.
run_statement:
        ld a,(de)
        inc de
        sub FIRST_KEYWORD
        jr c,.no_keyword
        add a,a
        add a,low statements
        ld l,a
        ld h,high statements
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        jp (hl)
.no_keyword:
        dec de
        ld a,(de)
        or a
        jr nz,end_statement
        inc de
        jr run_statement

; Records the report in A, and ends the statement.
statement_failed:
        call record_error
        jr end_statement

; Shows the report under the output, as code/line, and waits for a key.
report:
        call tidy_up
        ld a,(ERR_NR)
        cp NO_ERROR
        jr z,.show
        ld hl,(PPC)             ; CONTINUE tries a failed line again, but goes on after STOP
        cp STOPPED
        jr nz,.remember
        inc hl
.remember:
        ld (OLDPPC),hl
.show:
        call fetch_position
        call complete_display
        ld bc,1 << 8 | NEW_ROW  ; the bottom row
        exx
        ld a,REPORT_MARGIN - 2
        call measure_room
        ld a,(ERR_NR)
        add a,DIGIT_0 + 1
        call put_spelt_out
        ld a,SLASH
        call z,put_code
        ld hl,(PPC)
        call z,put_number
        call complete_display
        ld (iy+O_DEBOUNCE),0
        call wait_for_key
        jp editor

statements:
        dw do_list, do_return, do_cls, do_dim, do_save, do_for, do_go_to, do_poke
        dw do_input, do_randomise, do_let, end_statement, end_statement, do_next
        dw do_print, end_statement, reset, do_run, do_stop, do_continue, do_if
        dw do_go_sub, do_load, do_clear, do_rem, end_statement
        assert high statements == high ($ - 1), "the table must not cross a page"

; Records a report, unless the statement has one already.
; In:        A = the report, as ERR_NR holds it
; Out:       no carry
; Stack:     0
record_error:
        inc (iy+O_ERR_NR)
        jr z,.first
        dec (iy+O_ERR_NR)
        or a
        ret
.first:
        ld (ERR_NR),a
        or a
        ret

; The end of raise_error, which has put the caller's A in L.
record_for_caller:
        call record_error
        ld a,l
        ret

; Clears away what a statement has left: the direct command, and the results of CHR$ and STR$.
; Destroys:  BC, HL
; Stack:     10
tidy_up:
        ld hl,FLAGS
        ld a,(hl)
        and ~(1 << EFFECTS | 1 << DIRECT | OWED_MASK) & $FF
        ld (hl),a
empty_edit_line:
        ld hl,(D_FILE)
        ld bc,(E_LINE)
        or a
        sbc hl,bc
        ret z
        push de
        ld d,b
        ld e,c
        ld b,h
        ld c,l
        ex de,hl
        ld a,low D_FILE
        call close_gap
        pop de
        ret

; Moves DE past any spaces.
; Out:       A = (DE)
; Stack:     0
skip_spaces:
        ld a,(de)
        or a
        ret nz
        inc de
        jr skip_spaces
