; RND. Each SEED is the last one times 77, modulo the prime 65537, and the result is
; SEED * n / 65536 + 1. The figures are the original machine's, so a seed gives the same game.

RND_MULTIPLIER  equ 77
RND_AFTER_ZERO  equ 65459       ; 0 stands for 65536, but is not treated quite so

; RND(n).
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

; One byte's worth of a long multiplication.
; Out:       HL and A = HL + DE * A, with A the low byte of the three; B = 0
; Stack:     0
add_product:
        ld b,8
        rra
.next_bit:
        jr nc,.shift
        add hl,de
.shift:
        rr h
        rr l
        rra
        djnz .next_bit
        ret
