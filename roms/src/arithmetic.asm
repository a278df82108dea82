; Sixteen-bit arithmetic beyond what the Z80 has. It works on magnitudes, and puts the sign back.

; Changes the sign of HL.
; Stack:     0
negate:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

; Makes HL and BC their magnitudes. That of -32768 is 8000h.
; Stack:     2
magnitudes:
        bit 7,h
        call nz,negate
        bit 7,b
        ret z
        xor a
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
        ret

; Multiplies, by doubling and adding.
; Out:       HL = HL * BC; carry if the magnitude is over 32767
; Destroys:  BC
; Stack:     6
multiply:
        ld a,h
        or b
        jp m,.signed
.unsigned:
        ; Go through the bits of the smaller factor, which must fit in a byte.
        sbc hl,bc
        add hl,bc
        jr c,.hl_is_smaller
        ld a,b
        add a,$FF
        ret c
        ld a,c
        jr .start
.hl_is_smaller:
        ld a,h
        add a,$FF
        ret c
        ld a,l
        ld h,b
        ld l,c
.start:
        ld bc,0                 ; the sum
        jr .next_bit
.add:
        push hl
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        ret c
.double:
        add hl,hl
        ret c
.next_bit:
        srl a
        jr z,.last_bit
        jr nc,.double
        jr .add
.last_bit:
        jr c,.add_last
        ld h,a                  ; the factor was 0
        ld l,a
        ret
.add_last:
        add hl,bc
        ret c
        ld a,h
        rla
        ret
.signed:
        ld a,h
        xor b
        push af
        call magnitudes
        or a
        call .unsigned
        pop bc
        ret c
        bit 7,b
        call nz,negate
        or a
        ret

; Divides, a bit at a time. There are only eight bits to find unless BC is small and HL is not.
; Out:       HL = HL / BC, rounded towards zero; BC must not be 0
; Destroys:  BC
; Stack:     6
divide:
        ld a,h
        or b
        jp m,.signed
.unsigned:
        ld a,b
        or a
        jr nz,.by_word
        ld b,16                 ; the remainder is A, and the quotient fills HL from the right
        cp h
        jr nz,.next_bit
        ld h,l
        ld l,a
        ld b,8
.next_bit:
        add hl,hl
        rla
        jr c,.goes
        cp c
        jr c,.counted
.goes:
        sub c
        inc l
.counted:
        djnz .next_bit
        ret
.by_word:
        push de                 ; the remainder is HL, and the quotient, inverted, fills A
        ld d,b
        ld e,c
        ld a,l
        ld l,h
        ld h,0
        ld b,8
.next_word_bit:
        rla
        adc hl,hl
        sbc hl,de
        jr nc,.went
        add hl,de
.went:
        djnz .next_word_bit
        rla
        cpl
        ld l,a
        ld h,b
        pop de
        ret
.signed:
        ld a,h
        xor b
        push af
        call magnitudes
        call .unsigned
        pop af
        ret p
        jp negate

; Raises to a power, by multiplying over and over.
; Out:       HL = BC to the power HL; carry if the exponent is negative or the result too large
; Destroys:  BC, and the alternate registers
; Stack:     10
power:
        ld a,h
        rla
        ret c
        ; Anything but 0, 1 and -1 overflows by its 16th power, and those three only ask whether
        ; the exponent is odd. So a large exponent can be made a smaller one.
        ld a,l
        and $E0
        or h
        ld a,l
        jr z,.counted
        and 1
        add a,16
.counted:
        exx
        ld b,a
        inc b
        exx
        ld hl,1
        or a
.next:
        exx
        dec b
        exx
        ret z
        push bc
        call multiply
        pop bc
        jr nc,.next
        ret
