; The first bytes of the ROM, which the one-byte RST instructions call.

; Switching on, NEW and USR(0).
        org $0000
reset:
        di
        jp power_on

; Records an error for machine code. The report comes when the statement ends.
; In:        the byte after the RST is the report, as ERR_NR holds it
; Out:       returns to the caller of the routine that holds the RST; A kept
; Destroys:  HL
; Stack:     0
        org $0008
raise_error:
        pop hl
        ld h,(hl)
        ld l,a
        ld a,h
        jp record_for_caller

; Puts a code or NL at the print state, for machine code. See put_for_caller.
        org $0010
put_any_code:
        jp put_for_caller

; Tests whether the stack can go one level of an expression deeper without reaching the display.
; Out:       carry if it can; A kept
; Destroys:  DE', HL'
; Stack:     0
NESTING_STACK   equ 14
        org $0018
can_nest:
        exx
        ld hl,(DF_END)
        ld de,NESTING_STACK - 3         ; less the return address, and 1 for "at least"
        add hl,de
        sbc hl,sp
        exx
        ret

; Finds the 80h that ends the variables. This is USR(47).
; Out:       HL
; Stack:     0
        org $002F
end_of_variables:
        ld hl,(E_LINE)
        dec hl
        ret
