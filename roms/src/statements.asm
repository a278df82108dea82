; The statements, but for LET (assignment.asm), PRINT, INPUT, SAVE and LOAD. NEW is reset.
; Each is jumped to with DE after its keyword.
;
; Some push a word that they do not need. That is so that USR finds the stack pointer where the
; original machine leaves it: programs in 1K keep their data right beneath.

do_if:
        push hl
        call evaluate
        pop bc
        inc de                  ; THEN
        ld a,h
        or l
        jp nz,run_statement

; Skips the rest of the line. If there is none, the next line goes instead: an oddity of the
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

do_go_to:
        call evaluate
        jp jump

do_go_sub:
        call evaluate
        ld bc,6
        ld a,GO_SUB_MARGIN - 2
        call need_room
        jp nc,jump
        ld bc,(PPC)
        inc bc
        push bc
        jp jump

do_return:
        pop hl
        ld a,h
        cp END_MARKER
        jp nz,jump_back
        push hl
        ld a,NO_GO_SUB
        jp statement_failed

do_continue:
        ld hl,(OLDPPC)
        jp jump

do_stop:
        ld a,STOPPED
        jp statement_failed

do_run:
        call evaluate_or_zero
        push hl
        call clear_variables
        pop hl
        jp jump

do_clear:
        call clear_variables
        jp end_statement

do_cls:
        call clear_screen
        jp end_statement

do_list:
        call evaluate_or_zero
        ld a,h
        and END_OF_PROGRAM - 1
        ld h,a
        ld (E_PPC),hl
        jp editor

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

; FOR makes no test, so the body of a loop runs at least once.
do_for:
        call skip_spaces
        push af
        inc de
        call skip_spaces
        inc de                  ; =
        call evaluate
        push hl
        inc de                  ; TO
        call expression
        pop bc
        pop af
        push de
        push hl                 ; the limit
        push bc                 ; the first value; 8 bytes in use
        ld e,a
        ld a,(ERR_NR)
        inc a
        jr nz,.abandon
        ld a,e
        add a,NUMBER_NAME
        call find_variable
        jr nz,.create
        dec hl
        bit 7,(hl)
        inc hl
        jr nz,.fill

        ld bc,4                 ; a plain number grows where it stands
        ld a,GROWTH_MARGIN - 8
        call need_room
        jr nc,.abandon
        rst can_nest
        ld a,NO_ROOM
        call nc,record_error
        jr nc,.abandon
        dec hl
        set 7,(hl)
        inc hl
        ld a,low E_LINE
        call open_gap
        jr .fill
.create:
        ld a,e
        add a,LOOP_NAME
        ld e,a
        ld bc,7
        ld a,LOOP_MARGIN - 8
        call create_variable
        jr nc,.abandon
        ex de,hl
.fill:
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld bc,(PPC)
        inc bc
        ld (hl),c
        inc hl
        ld (hl),b
        pop de
        jp end_statement
.abandon:
        pop bc
        pop bc
        pop de
        jp end_statement

do_next:
        ld a,(ERR_NR)
        inc a
        jp nz,end_statement
        ld a,(de)
        or a
        call z,skip_spaces
        inc de
        add a,NUMBER_NAME
        call find_variable
        jr nz,.missing
        dec hl
        bit 7,(hl)
        jr z,.plain
        inc hl
        inc (hl)                ; wraps without a report
        ld c,(hl)
        inc hl
        jr nz,.counted
        inc (hl)
.counted:
        ld b,(hl)
        inc hl
        ld a,(hl)               ; the limit less the value, signed
        sub c
        inc hl
        ld a,(hl)
        sbc a,b
        jp po,.sign_is_true
        xor $80
.sign_is_true:
        jp m,end_statement
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        jp jump_back
.missing:
        ld a,NOT_FOUND
        jp statement_failed
.plain:
        ld a,NOT_A_LOOP
        jp statement_failed
