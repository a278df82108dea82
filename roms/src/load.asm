; LOAD. The signal is described in save.asm.
;
; LOAD does not count pulses. It samples bit 7 of the keyboard port about every 50 T, and times each
; burst from its first high sample to its last. The same port has BREAK in bit 0.

SILENT_SAMPLES  equ 26496       ; 481 ms, at 59 T each
GAP_SAMPLES     equ 26          ; a low of 1,275 T may be inside a burst; 1,325 ends it
SHORTEST_ZERO   equ 37          ; 1,900 T: less is a click
SHORTEST_ONE    equ 122         ; 6,200 T
SHORTEST_TONE   equ 320         ; 16,000 T: more is no bit either

; Waits for silence, reads a recording over the system variables and all, and starts the editor
; afresh. BREAK ends it early, as NEW if any byte has come. Jumped to.
do_load:
        ld hl,RAM               ; HL' is where the next byte goes
        ld de,E_LINE + 2
        exx
        ld bc,BREAK_ROW << 8 | KEYBOARD
.noise:
        ld de,SILENT_SAMPLES    ; 10
        nop                     ;  4
        nop                     ;  4
.silence:
        in a,(c)                ; 12
        rra                     ;  4  leaves the sign alone
        jr nc,.break            ;  7
        jp m,.noise             ; 10
        dec de                  ;  6
        ld a,d                  ;  4
        or e                    ;  4
        jr nz,.silence          ; 12

.byte:
        ld d,1                  ; the bits so far, behind a 1 that falls out after eight
.await_burst:
        ld hl,-GAP_SAMPLES      ; 10
        ld e,0                  ;  7
        in a,(c)                ; 12
        rra                     ;  4
        jr nc,.break            ;  7
        jp p,.await_burst       ; 10  50 in all
        rla                     ;  4  the sample as it was read
.high:
        rra                     ;  4
        jr nc,.break            ;  7
        ld e,GAP_SAMPLES        ;  7
        nop                     ;  4
.sample:
        inc hl                  ;  6
        in a,(c)                ; 12
        jp m,.high              ; 10  50 after a high
        dec e                   ;  4
        jr z,.burst_ended       ;  7
        jr .sample              ; 12  51 after a low

.burst_ended:                   ; HL = its length in samples
        ld a,l
        inc h
        dec h
        jr z,.short
        dec h
        jr nz,.await_burst
        cp low SHORTEST_TONE
        jr nc,.await_burst
        jr .bit
.short:
        cp SHORTEST_ZERO
        jr c,.await_burst
        cp SHORTEST_ONE
        ccf
.bit:
        rl d
        jr nc,.await_burst

        ld a,d
        exx
        ld (hl),a
        inc hl
        ld a,l
        cp e
        jr z,.milestone
.go_on:
        exx
        jr .byte

        ; DE' is the next address at which there is something to decide: first just past E_LINE
        ; itself, then the address that it holds.
.milestone:
        ld a,h
        cp d
        jr nz,.go_on
        ld de,(E_LINE)
        sbc hl,de
        jp z,editor
        add hl,de
        push hl
        ld hl,-PROGRAM - 1
        add hl,de
        jp nc,reset             ; this is no program
        ld hl,2 + EDITOR_NEEDS - 5      ; the edit line too; less 4 of stack, and 1 for "at least"
        add hl,de
        jp c,reset
        sbc hl,sp
        jp nc,reset             ; it cannot fit, and would only load over the stack
        pop hl
        jr .go_on

.break:
        exx
        ld de,RAM
        or a
        sbc hl,de
        jp z,editor
        jp reset                ; the old program is no longer whole
