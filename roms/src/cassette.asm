; SAVE and LOAD.
;
; A recording is five seconds of silence, then RAM from 4000h up to E_LINE, high bit first. It has
; no name, length or checksum. A bit is a burst of pulses, four for 0 and nine for 1, and a gap.
; The output is the sync line, so there is no picture meanwhile.

; The times are the original machine's, to the T-state:
;   a pulse     485 high, 487 low
;   a gap       4,859 low in place of the 487; 4,757 after a byte's first bit, 4,964 after its last
LEADER_POLLS    equ 4811        ; of 3,378 T each
ZERO_PULSES     equ 4
ONE_PULSES      equ 9

do_save:
        xor a                   ; nothing private goes on the tape, to mislead another ROM
        ld (FLAGS),a
        ld (FLAGX),a
        ld de,LEADER_POLLS
.leader:
        ld a,BREAK_ROW          ;     7
        in a,(KEYBOARD)         ;    11
        rra                     ;     4
        jp nc,editor            ;    10
        ld b,254                ;     7
.leader_wait:
        djnz .leader_wait       ; 3,297
        ld a,i                  ;     9
        ld b,0                  ;     7
        dec de                  ;     6
        ld a,d                  ;     4
        or e                    ;     4
        jr nz,.leader           ;    12
        ld hl,RAM               ;    10

.byte:
        ld c,(hl)               ;   7
        ld d,8                  ;   7
.bit:
        rlc c                   ;   8
        sbc a,a                 ;   4
        and ONE_PULSES - ZERO_PULSES ; 7
        add a,ZERO_PULSES       ;   7
        ld e,a                  ;   4
.pulse:
        out (SYNC),a            ;  11  rises as this ends
        ld b,36                 ;   7
.high:
        djnz .high              ; 463
        ld a,NO_ROW             ;   7
        in a,(KEYBOARD)         ;  11  falls 3 before this ends
        ld b,35                 ;   7
.low:
        djnz .low               ; 450
        dec e                   ;   4
        jr nz,.pulse            ;  12  or 7

        ld b,0                  ;     7
.gap:
        djnz .gap               ; 3,323
        dec d                   ;     4
        jr z,.byte_sent         ;     7  or 12
        ld a,d                  ;     4
        cp 7                    ;     7
        jr z,.rest_of_gap       ;     7  or 12
        ld b,7                  ;     7
.longer:
        djnz .longer            ;    86
        ld b,0                  ;     7
        ld b,0                  ;     7
.rest_of_gap:
        ld b,66                 ;     7
.rest:
        djnz .rest              ;   853
        ld a,i                  ;     9
        jr .bit                 ;    12

.byte_sent:
        inc hl                  ;   6
        ld a,BREAK_ROW          ;   7
        in a,(KEYBOARD)         ;  11
        rra                     ;   4
        jr nc,.done             ;   7
        ex de,hl                ;   4
        ld hl,(E_LINE)          ;  16
        or a                    ;   4
        sbc hl,de               ;  15
        ex de,hl                ;   4
        jr z,.done              ;   7
        ld b,76                 ;   7
.last_gap:
        djnz .last_gap          ; 983
        ld b,0                  ;   7
        jp .byte                ;  10
.done:
        jp editor

; LOAD does not count pulses. It samples bit 7 of the keyboard port about every 50 T, and times each
; burst from its first high sample to its last. The same port has BREAK in bit 0.
SILENT_SAMPLES  equ 26496       ; 481 ms, at 59 T each
GAP_SAMPLES     equ 26          ; a low of 1,275 T may be inside a burst; 1,325 ends it
SHORTEST_ZERO   equ 37          ; 1,900 T: less is a click
SHORTEST_ONE    equ 122         ; 6,200 T
SHORTEST_TONE   equ 320         ; 16,000 T: more is no bit either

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
        rla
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
