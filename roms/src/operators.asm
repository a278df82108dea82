; The operators, in order of priority.
;
; An operator that is waiting for its right operand is the address of one of these routines, on the
; stack above its left operand (see expression.asm). Each priority has 32 bytes of this page, so
; comparing two addresses compares the priorities. NOT and unary minus never follow an operand, so
; they can share with the priority below them.
;
; In:        HL = the right operand; the left one, if any, is on the stack; carry is clear
; Out:       HL = the result; goes on to the next operator
; Destroys:  BC

OPERATORS       equ $0D00
PRIORITY_SIZE   equ 32

        org OPERATORS
apply_or:
        pop bc
        ld a,h
        or b
        ld h,a
        ld a,l
        or c
        ld l,a
        jp operator

        org OPERATORS + 1 * PRIORITY_SIZE
apply_and:
        pop bc
        ld a,h
        and b
        ld h,a
        ld a,l
        and c
        ld l,a
        jp operator
apply_not:
        ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        jp operator

        org OPERATORS + 2 * PRIORITY_SIZE
apply_equals:
        pop bc
        sbc hl,bc
.if_zero:
        ld hl,0
        jp nz,operator
        dec hl                  ; true is -1
        jp operator
apply_less:
        ex (sp),hl
apply_greater:
        pop bc
        sbc hl,bc
        ld a,h
        jp po,.sign_is_true
        cpl
.sign_is_true:
        rla
.if_carry:
        sbc hl,hl
        jp operator

        org OPERATORS + 3 * PRIORITY_SIZE
apply_plus:
        pop bc
        adc hl,bc
        jp po,operator
        jp overflowed
apply_minus:
        ld b,h
        ld c,l
        pop hl
.subtract:
        sbc hl,bc
        jp po,operator
overflowed:
        ld a,OVERFLOW
        jp operand_failed

        org OPERATORS + 4 * PRIORITY_SIZE
apply_divide:
        ld b,h
        ld c,l
        pop hl
        ld a,b
        or c
        jr z,overflowed
        call divide
        jp operator

        org OPERATORS + 5 * PRIORITY_SIZE
apply_times:
        pop bc
        call multiply
        jp nc,operator
        jr overflowed
apply_negate:
        ld b,h
        ld c,l
        ld hl,0
        jr apply_minus.subtract

        org OPERATORS + 6 * PRIORITY_SIZE
apply_power:
        pop bc
        call power
        jp nc,operator
        jr overflowed

; The comparisons of strings, in the order of their tokens. Nothing can bind tighter to a string.
string_operators:
        jp strings_equal
        jp string_greater
        jp string_less

; The low byte of each binary operator's routine, at the address whose low byte is its token.
        org OPERATORS + T_MINUS
        db low apply_minus, low apply_plus, low apply_times, low apply_divide
        db low apply_and, low apply_or, low apply_power
        db low apply_equals, low apply_greater, low apply_less
        ds 256 - FIRST_KEYWORD, low apply_or    ; keywords: only in a line that was never checked
