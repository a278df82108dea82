; Running a program, from line to line.
;
; BASIC is run from its text as typed. DE points at the next byte of it, here and in every file
; that follows. A statement is jumped to, with only the GO SUB stack beneath it, and ends by jumping
; to end_statement or to one of the jumps.

; The routine for each keyword, from FIRST_KEYWORD. Four letter keys give one that does nothing.
statements:
        dw do_list, do_return, do_cls, do_dim, do_save, do_for, do_go_to, do_poke
        dw do_input, do_randomise, do_let, end_statement, end_statement, do_next
        dw do_print, end_statement, reset, do_run, do_stop, do_continue, do_if
        dw do_go_sub, do_load, do_clear, do_rem, end_statement
        assert high statements == high ($ - 1), "the table must not cross a page"

; Runs the direct command at DE.
run_command:
        ld hl,1 << DIRECT << 8 | NO_ERROR
        ld (ERR_NR),hl          ; and FLAGS
        ld hl,DIRECT_LINE
        ld (PPC),hl
        jr run_statement

; The long way round for end_statement, with FLAGS in H.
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
