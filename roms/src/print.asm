; PRINT. Each item is put in full before the position is stored, so one that fails vanishes whole.

PRINT_DEPTH     equ 4           ; stack in use while an item is put: the end marker and DE

; PRINT items. A newline follows unless the last is a separator.
do_print:
        call skip_spaces
        cp NL
        jr z,.newline
.item:
        cp T_SEMICOLON
        jr z,.separated
        cp T_COMMA
        jr z,.comma
        call evaluate
        ld a,(ERR_NR)
        inc a                   ; keeps the carry, which gives the type
        jr nz,.item_ended
        push de
        call fetch_position
        jr nc,.number
        ld a,TEXT_MARGIN - PRINT_DEPTH
        call measure_room
        call put_string
        jr .put
.number:
        ld a,NUMBER_MARGIN - PRINT_DEPTH
        call measure_room
        res SPACED,(iy+O_FLAGS)
        call put_number
.put:
        call keep_or_fail
        pop de
.item_ended:
        ld a,(de)
        cp T_SEMICOLON
        jr z,.separated
        cp T_COMMA
        jr z,.comma
.newline:
        push de
        call fetch_position
        ld a,NEWLINE_MARGIN - PRINT_DEPTH
        call measure_room
        call put_newline
        call keep_or_fail
        pop de
        jp end_statement

.comma:
        push de
        call fetch_position
        ld a,TEXT_MARGIN - PRINT_DEPTH
        call measure_room
        call put_tab
        call keep_or_fail
        pop de
.separated:
        inc de
        call skip_spaces
        cp NL
        jr nz,.item
        jp end_statement

; Keeps what has been put, or records why it could not be.
; In:        the flags and A, as from put_code
; Destroys:  both sets of registers
; Stack:     0
keep_or_fail:
        jp z,store_position
        jp record_error

; Puts spaces up to the next multiple of eight columns, and at least one.
; Out:       as put_code
; Stack:     2
put_tab:
        set SPACED,(iy+O_FLAGS)
.space:
        ld a,SPACE
        call put_code
        ret nz
        exx
        ld a,c
        exx
        dec a
        and TAB_WIDTH - 1
        jr nz,.space
        ret

; Puts the string at HL.
; Out:       as put_code
; Destroys:  BC, DE, HL
; Stack:     4
put_string:
        ex de,hl
.next:
        ld a,(de)
        cp QUOTE
        ret z
        inc de
        call put_spelt_out
        jp z,.next
        ret

; Puts any code, spelling it out if it has no shape.
; Out:       as put_code
; Destroys:  BC, HL
; Stack:     2
put_spelt_out:
        bit SHAPELESS_BIT,a
        jp z,put_code
        jp put_token
