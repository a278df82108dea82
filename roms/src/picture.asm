; The frame. There is a picture only while the machine waits for a key, and making it takes all of
; the processor's time, counted here to the T-state.
;
;                                            50 Hz     60 Hz
;   vertical sync, during the keyboard scan  1,256 T   1,256 T
;   blank lines                              55        31
;   24 rows of text                          192       192
;   blank lines                              56        32
;   in all                                   64,167 T  54,231 T
;
; An instruction that seems to do nothing, such as a second LD B,0, is there for its T-states.
; A border is drawn as one very tall empty row: the display file's first NL, then its last again.

BORDER_60_HZ    equ 32
BORDER_50_HZ    equ 56
TOP_TIMER       equ $EC         ; R for the short first line of each border
BOTTOM_TIMER    equ $F3

; A key is accepted at the second of two like scans that follow four with no key. DEBOUNCE is
; COUNTING plus the empty scans so far, or SEEN_ONCE. Any other value means none so far, because
; machine code may call with whatever BASIC left there.
QUIET_SCANS     equ 4
COUNTING        equ $F0
SEEN_ONCE       equ COUNTING + QUIET_SCANS + 1

; Draws rows as draw_rows does, then goes on as wait_for_key.
        org $013C
draw_rows_and_wait:
        call draw_rows

; Shows the display file, which must hold 25 NLs, until a key is pressed.
; Out:       BC and KEY_WORD = the key word; A = 0, DE = 0, HL = DEBOUNCE; sync low
;            C has a 0 for each half-row with a key down, SHIFT aside
;            B has a 0 in bit 0 for SHIFT, and in bits 1-5 for each column with a key down
; Stack:     4
wait_for_key:
        ld hl,(FRAMES)          ; 16
        inc hl                  ;  6
        ld (FRAMES),hl          ; 16
        ld b,7                  ;  7
.finish_line:
        djnz .finish_line       ; 86
        ld b,0                  ;  7
        ld bc,SHIFT_ROW << 8 | KEYBOARD ; 10
        ld hl,$FFFF             ; 10  H gathers the columns and L the half-rows
        ld d,%11100001          ;  7  bits that are not keys; SHIFT is read apart. 165 so far
.half_row:
        in a,(c)                ; 12  the first one begins vertical sync, at 174
        or d                    ;  4
        ld e,a                  ;  4
        and h                   ;  4
        ld h,a                  ;  4
        ld a,e                  ;  4
        add a,1                 ;  7  carry if no key is down
        rr l                    ;  8
        ld d,%11100000          ;  7
        rlc b                   ;  8
        jr c,.half_row          ; 12  752 after all eight
        in a,(c)                ; 12
        rra                     ;  4  SHIFT
        rl h                    ;  8
        rla                     ;  4
        rla                     ;  4
        rla                     ;  4  bit 6 of the port is 1 on a 50 Hz board
        sbc a,a                 ;  4
        and BORDER_50_HZ - BORDER_60_HZ ; 7
        add a,BORDER_60_HZ      ;  7
        ld (BORDER),a           ; 13  819
        ld b,h                  ;  4
        ld c,l                  ;  4
        ld hl,(KEY_WORD)        ; 16
        ld (KEY_WORD),bc        ; 20
        sbc hl,bc               ; 15
        ex de,hl                ;  4  0 if this scan is like the last
        ld hl,DEBOUNCE          ; 10
        ld a,(hl)               ;  7
        sub SEEN_ONCE           ;  7
        or d                    ;  4
        or e                    ;  4
        jp nz,debounce          ; 10  924
        ld (hl),a               ;  7  the next wait counts afresh
        ex (sp),hl              ; 19
        ex (sp),hl              ; 19
        ld a,(DEBOUNCE)         ; 13
        ret                     ; 10  992

; Ends vertical sync and draws one frame, with the top border that BORDER gives, then goes on as
; wait_for_key. The loop comes here 1,419 T after wait_for_key.
        org $0196
draw_frame:
        out (SYNC),a            ; 11
        ld hl,(D_FILE)          ; 16
        set EXECUTED_BIT,h      ;  8
        ld b,1 + SCREEN_ROWS    ;  7
        ld a,TOP_TIMER          ;  7
        call draw_rows          ; 17
        dec hl                  ;  6  back to the last NL
        inc b                   ;  4
        dec (iy+O_BORDER)       ; 23  the line now passing is the border's first
        ld a,BOTTOM_TIMER       ;  7
        jr draw_rows_and_wait   ; 12

; Draws rows of text. Flicker-free games call this twice a frame, and do their work in between.
; In:        HL = the NL that serves as the first row, + 8000h; B = rows, with that one
;            (IY+23h), or C at draw_rows_from_c = scan lines in that row
;            A = timer for the first line: its interrupt comes 4 * (254 - A) T after the jump
; Out:       HL = the byte after the last NL, + 8000h; A = LINE_TIMER; B = C = 0
; Destroys:  DE
; Stack:     2
draw_rows:
        ld c,(iy+O_BORDER)      ; 19
draw_rows_from_c:
        ld r,a                  ;  9
        ld a,LINE_TIMER         ;  7
        ei                      ;  4
        jp (hl)                 ;  4

; The rest of a scan that accepted no key: steps the count, and waits out vertical sync.
; In:        HL = DEBOUNCE; C = FFh if no key is down; 924 T have gone
debounce:
        ld a,(hl)               ;  7
        sub COUNTING            ;  7
        ld e,a                  ;  4
        cp QUIET_SCANS + 1      ;  7
        sbc a,a                 ;  4
        and e                   ;  4  the empty scans so far
        inc c                   ;  4
        jr z,.no_key            ;  7  or 12
        cp QUIET_SCANS          ;  7
        ccf                     ;  4
        sbc a,a                 ;  4
        and SEEN_ONCE - COUNTING ; 7  or back to 0, if the key came too soon
        jr .store               ; 12
.no_key:
        cp QUIET_SCANS          ;  7
        adc a,0                 ;  7  one more, up to the four
        ld b,0                  ;  7
        nop                     ;  4
        nop                     ;  4
.store:
        add a,COUNTING          ;  7
        ld (hl),a               ;  7  1,016
        ld b,29                 ;  7
.wait:
        djnz .wait              ; 372
        ld b,0                  ;  7
        ld b,0                  ;  7
        jp draw_frame           ; 10  1,419
