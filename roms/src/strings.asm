; Strings. A string is an address, and runs up to the next QUOTE: in a line's text, in a variable,
; in the edit line or in the ROM. As there is no way to join two, only STR$ has to build one.

; TL$(s) is the same string, one code further on.
fn_tl:
        ld a,(hl)
        dec a
        jp z,after_string
        inc hl
        jp after_string

; CHR$(n). The result is in ROM, but counts as two bytes of the edit line: see temporaries.asm.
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

; STR$(n). The result goes at the end of the edit line, until the statement ends.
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

; The comparisons of strings, which are operators like those in operators.asm.
strings_equal:
        pop bc
        call compare_strings
        jp apply_equals.if_zero
string_greater:
        ex (sp),hl
string_less:
        pop bc
        call compare_strings
        jp apply_greater.if_carry

; Compares the string at BC with that at HL. The closing quote counts, as code 1.
; Out:       Z if they are equal; carry if the first is less
; Destroys:  BC, HL
; Stack:     0
compare_strings:
        ld a,(bc)
        cp (hl)
        ret nz
        inc bc
        inc hl
        dec a
        jr nz,compare_strings
        ret

; Measures the string at HL.
; Out:       BC = the size of a variable that holds it
; Stack:     2
string_size:
        push hl
        ld a,QUOTE
        ld bc,-2                ; CPIR counts down: the name, and 1 for the complement
        cpir
        ld a,b
        cpl
        ld b,a
        ld a,c
        cpl
        ld c,a
        pop hl
        ret
