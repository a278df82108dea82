; SAVE.
;
; A recording is five seconds of silence, then RAM from 4000h up to E_LINE, high bit first. It has
; no name, length or checksum. A bit is a burst of pulses, four for 0 and nine for 1, and a gap.
; The output is the sync line, so there is no picture meanwhile.
;
; The times are the original machine's, to the T-state:
;   a pulse     485 high, 487 low
;   a gap       4,859 low in place of the 487; 4,757 after a byte's first bit, 4,964 after its last
; An instruction that seems to do nothing, such as LD A,I, is there for its T-states.

LEADER_POLLS    equ 4811        ; of 3,378 T each
ZERO_PULSES     equ 4
ONE_PULSES      equ 9

; Sends the recording, and starts the editor afresh. BREAK ends it early. Jumped to.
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
