; The functions. They have no tokens and are spelt out, but in a line that has passed the syntax
; check the first letter and the dollar are enough to tell which is meant.

; Evaluates a function.
; In:        C = its first letter; DE at its dollar or bracket; the last value on the stack
string_function:
        inc de
        ld a,c
        ld bc,fn_chr
        cp LETTER + 'C'
        jr z,function.call
        ld bc,fn_tl
        cp LETTER + 'T'
        jr z,function.call
        ld bc,fn_str
        jr function.call
function:
        ld a,c
        ld bc,fn_rnd
        cp LETTER + 'R'
        jr z,.call
        ld bc,fn_peek
        cp LETTER + 'P'
        jr z,.call
        ld bc,fn_code
        cp LETTER + 'C'
        jr z,.call
        ld bc,fn_usr
        cp LETTER + 'U'
        jr z,.call
        ld bc,fn_abs
.call:
        pop hl
        inc de
        rst can_nest
        jp nc,brackets_too_deep
        push bc
        call expression
        inc de
        ret                     ; to the function, with its argument in HL

fn_abs:
        bit 7,h
        call nz,negate
        jp operator

fn_tl:
        ld a,(hl)
        dec a
        jp z,after_string
        inc hl
        jp after_string

; A program may look at the interpreter itself, so first bring up to date what it keeps lazily.
fn_peek:
        call pay_for_characters
        ld a,h
        cp high RAM
        jr nz,fn_code
        ld a,l
        and ~((RESULT ^ CH_ADD) | 1) & $FF
        cp low RESULT
        call z,publish_state
fn_code:
        ld l,(hl)
        ld h,0
        jp operator

; Puts the last value and the place in the text where the system variables say that they are.
; Stack:     0
publish_state:
        ld (RESULT),hl
        ld (CH_ADD),de
        jp distrust_order

; The code may change any register, and anything in memory.
fn_usr:
        call pay_for_characters
        call publish_state
        set EFFECTS,(iy+O_FLAGS)
        exx
        ld bc,0                 ; two published games count on this
        exx
        push hl                 ; SP as on the original machine
        push hl
        push hl
        call .code
        pop bc
        pop bc
        pop bc
        ld de,(CH_ADD)
        jp operator
.code:
        jp (hl)

; The result is in ROM, but counts as two bytes of the edit line: see pay_for_characters.
fn_chr:
        set EFFECTS,(iy+O_FLAGS)
        ld bc,2
        ld a,STRING_FN_MARGIN - 4
        call need_room
        jr nc,.look_up
        ld a,(FLAGS)
        cpl
        and OWED_MASK
        call z,pay_for_characters       ; the count is full
        ld a,(FLAGS)
        add a,OWED_ONE
        ld (FLAGS),a
.look_up:
        ld h,0
        add hl,hl
        ld bc,single_characters
        add hl,bc
        jp after_string

; The result goes at the end of the edit line, until the statement ends.
fn_str:
        set EFFECTS,(iy+O_FLAGS)
        ld bc,7                 ; a sign, five digits and the quote
        ld a,STRING_FN_MARGIN - 4
        call need_room
        jr nc,.no_room
        push de
        push hl
        ld hl,(D_FILE)
        ld a,low D_FILE
        call open_gap
        call print_into
        ex (sp),hl
        call put_number
        ld a,QUOTE
        call put_code
        res SPACED,(iy+O_FLAGS) ; as after any number put
        pop hl
        pop de
        jp after_string
.no_room:
        ld l,QUOTE
        jr fn_chr.look_up

; SEED becomes SEED * 77 mod 65537, and the result is SEED * n / 65536 + 1.
RND_MULTIPLIER  equ 77
RND_AFTER_ZERO  equ 65459
fn_rnd:
        set EFFECTS,(iy+O_FLAGS)
        push de
        push hl
        ld de,(SEED)
        ld a,d
        or e
        ld hl,RND_AFTER_ZERO
        jr z,.seeded
        ld hl,0
        ld a,RND_MULTIPLIER
        call add_product
        ld c,h                  ; 65536 is -1 in this modulus, so take the top byte from the rest
        ld h,l
        ld l,a
        or a
        sbc hl,bc
        jr nc,.seeded
        inc hl
.seeded:
        ld (SEED),hl
        ex de,hl
        pop bc
        ld a,c
        ld c,b
        ld hl,0
        call add_product
        ld a,c
        or a
        jr z,.small
        call add_product
        jr .scaled
.small:
        ld l,h
        ld h,a
.scaled:
        inc hl
        pop de
        jp operator
