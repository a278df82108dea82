; The statements that are too short for a file of their own. NEW is reset.
; Each is jumped to with DE after its keyword, and may change any register of either set.
;
; Some push a word that they do not need. That is so that USR finds the stack pointer where the
; original machine leaves it: programs in 1K keep their data right beneath.

; IF n THEN statement. A false one goes on as REM.
do_if:
        push hl
        call evaluate
        pop bc
        inc de                  ; THEN
        ld a,h
        or l
        jp nz,run_statement

; REM. Skips the rest of the line. If there is none, the next line goes instead: an oddity of the
; original machine, which programs can see.
do_rem:
        ld a,(de)
        or a
        call z,skip_spaces
        ex de,hl
        cp NL
        jr nz,.find_newline
        inc hl
        ld a,(hl)
        dec hl
        cp END_OF_PROGRAM
        jr nc,.find_newline
        inc hl
        inc hl
        inc hl
.find_newline:
        ld a,NL
        ld b,a                  ; more than any line's length
        cpir
        dec hl
        ex de,hl
        jp end_statement

; GO TO n.
do_go_to:
        call evaluate
        jp jump

; GO SUB n. Pushes the number of this line plus 1, which is then all that is on the machine stack
; above the next statement: the two stacks are one.
do_go_sub:
        call evaluate
        ld bc,6                 ; what the original asks for, though 2 are taken
        ld a,GO_SUB_MARGIN - 2
        call need_room
        jp nc,jump
        ld bc,(PPC)
        inc bc
        push bc
        jp jump

; RETURN.
do_return:
        pop hl
        ld a,h
        cp END_MARKER
        jp nz,jump_back
        push hl
        ld a,NO_GO_SUB
        jp statement_failed

; CONTINUE: goes to the line that the last report left in OLDPPC.
do_continue:
        ld hl,(OLDPPC)
        jp jump

; STOP, which is just report 9.
do_stop:
        ld a,STOPPED
        jp statement_failed

; RUN [n]: CLEAR, then GO TO.
do_run:
        call evaluate_or_zero
        push hl
        call clear_variables
        pop hl
        jp jump

; CLEAR.
do_clear:
        call clear_variables
        jp end_statement

; CLS.
do_cls:
        call clear_screen
        jp end_statement

; LIST [n]. The editor does the listing, so this ends a program.
do_list:
        call evaluate_or_zero
        ld a,h
        and END_OF_PROGRAM - 1
        ld h,a
        ld (E_PPC),hl
        jp editor

; RANDOMISE [n]. With 0 the seed is FRAMES, which depends on how long people took to type.
do_randomise:
        push hl
        push hl
        call evaluate_or_zero
        pop bc
        pop bc
        ld a,h
        or l
        jr nz,.seed
        ld hl,(FRAMES)
.seed:
        ld (SEED),hl
        jp end_statement

; POKE n,n.
do_poke:
        call evaluate
        push hl
        inc de                  ; the comma
        call expression
        ex (sp),hl
        call pay_for_characters
        pop bc
        ld a,(ERR_NR)
        inc a
        jp nz,end_statement
        ld (hl),c
        call note_poke
        jp end_statement

; DIM v(n).
do_dim:
        call skip_spaces
        push af
        inc de
        call evaluate           ; the brackets and all
        pop bc
        ld a,h
        or a
        ld a,BAD_SUBSCRIPT
        jp nz,statement_failed
        ld a,b
        ld c,l
        push de
        call create_array
        pop de
        jp end_statement
