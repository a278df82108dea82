; FOR and NEXT. There is no stack of loops: a FOR variable holds its own limit and the line to go
; back to. So loops need not nest, and may be left at any time.

; FOR v = n TO n. It makes no test, so the body of a loop runs at least once.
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
        bit LOOP_BIT,(hl)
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
        set LOOP_BIT,(hl)
        inc hl
        ld a,low E_LINE
        call open_gap
        jr .fill
.create:
        ld a,e
        add a,LOOP_NAME
        ld e,a
        ld bc,7                 ; the name and three words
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

; NEXT v. Adds 1, and goes back unless the value has passed the limit.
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
        bit LOOP_BIT,(hl)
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
