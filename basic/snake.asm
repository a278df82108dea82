; Snake, with a steady picture.
;
; A ZX80 has a picture only while the processor is drawing it, so this game draws every frame
; itself and thinks during vertical sync. For the picture to stand still, that must always take the
; same time. The game is therefore cut into short stretches, each of which ends by calling `frame`
; with C = SLOT less the T-states that it took, and `frame` wastes the difference. The numbers in
; the comments are T-states, and those in brackets are totals since `frame` returned.
;
; The screen is the only record of the snake. Each piece of its body is one of four graphics, which
; says where the next piece is, so the tail can follow the head.

DRAW_ROWS equ $01B0             ; firmware: B rows from HL, the first of them blank and C lines high
DF_END  equ $4010
SEED    equ $401C
KEYBOARD equ $FE

NEWLINE equ $76
WALL    equ $09
FOOD    equ $14                 ; a star
BODY    equ $84                 ; plus 0 to 3 for left, right, up and down
HEAD    equ $8E                 ; an inverse colon
DEAD    equ $BD                 ; an inverse X
ZERO    equ $9C                 ; an inverse 0

ROWS    equ 14
STRIDE  equ 33
SIZE    equ 1+ROWS*STRIDE
SCORE_AT equ screen+8
BEST_AT equ screen+30
FIELD   equ screen+1+STRIDE
CENTRE  equ screen+16+ROWS/2*STRIDE

GROWTH  equ 4                   ; pieces for each star, so the score cannot pass 90
SPEED   equ 52                  ; a move takes 2 + 256 / (SPEED + score) frames, rounded up
FREEZE  equ 75                  ; frames for which a crash stays on show
SLOT    equ 288

        org 16438

start:  in a,(KEYBOARD)         ; bit 6 is set at 50 Hz, which has 24 more lines in each border
        rla
        rla
        sbc a,a
        and 24
        add a,32+(24-ROWS)/2*8
        ld (border),a

        ld hl,FIELD
        ld a,(DF_END)
        cp l
        ret nz                  ; BASIC has variables there, so this was not started with RUN
        ld c,ROWS-1
.row:   ld (hl),WALL
        inc hl
        ld a,c                  ; the last row is all wall
        cp 2
        sbc a,a
        and WALL
        ld b,STRIDE-3
.cell:  ld (hl),a
        inc hl
        djnz .cell
        ld (hl),WALL
        inc hl
        ld (hl),NEWLINE
        inc hl
        dec c
        jr nz,.row
        jr new_game

; Show the crash for a moment, and then wind the snake in.
crash:  ld hl,(head)            ; 16
        ld (hl),DEAD            ; 10
        ld a,FREEZE             ; 7
        ld (timer),a            ; 13
        ld c,SLOT-192           ; 7
.hold:  call frame
        ld hl,timer             ; 10
        dec (hl)                ; 11
        ld c,SLOT-38            ; 7
        jp nz,.hold             ; 10
.wind:  call frame
        call drop_tail          ; 159
        ld a,b                  ; 4
        cp DEAD                 ; 7
        ld c,SLOT-187           ; 7
        jp nz,.wind             ; 10

; Put a head in the middle of the empty field, and wait for a key. The last score stays till then.
new_game:
        call frame
        ld hl,(food)            ; 16
        ld (hl),0               ; 10
        ld hl,CENTRE            ; 10
        ld (head),hl            ; 16
        ld (tail),hl            ; 16
        ld (hl),HEAD            ; 10
        ld hl,%1111             ; 10  any way is open, and no key has been pressed
        ld (turns),hl           ; 16
        ld c,SLOT-111           ; 7
.wait:  call frame
        ld a,(presses)          ; 13
        or a                    ; 4
        ld c,SLOT-36            ; 7
        jr z,.wait              ; 12 or 7 (31)
        ld hl,GROWTH*256        ; 10
        ld (score),hl           ; 16
        ld c,SLOT-64            ; 7

show_score:
        call frame
        ld a,(score)            ; 13
        ld b,a                  ; 4
        rrca                    ; 4
        rrca                    ; 4
        rrca                    ; 4
        rrca                    ; 4
        and $0F                 ; 7
        add a,ZERO              ; 7
        ld l,a                  ; 4
        ld a,b                  ; 4
        and $0F                 ; 7
        add a,ZERO              ; 7
        ld h,a                  ; 4
        ld (SCORE_AT),hl        ; 16
        ld a,(best)             ; 13
        cp b                    ; 4
        ld c,SLOT-125           ; 7
        jr nc,plant             ; 12 or 7 (120)
        ld a,b                  ; 4
        ld (best),a             ; 13
        ld (BEST_AT),hl         ; 16
        ld c,SLOT-160           ; 7

; Try one place a frame for the next star. Nine bits of SEED take every value in 512 frames.
plant:  call frame
        ld hl,(SEED)            ; 16
        ld a,h                  ; 4
        and 1                   ; 7
        ld h,a                  ; 4
        ld de,-SIZE             ; 10
        add hl,de               ; 11
        ld c,SLOT-71            ; 7
        jr c,plant              ; 12 or 7 (66)
        ld de,screen+SIZE       ; 10
        add hl,de               ; 11
        ld a,(hl)               ; 7
        or a                    ; 4
        ld c,SLOT-117           ; 7
        jr nz,plant             ; 12 or 7 (112)
        ld (hl),FOOD            ; 10
        ld (food),hl            ; 16
        ld c,SLOT-145           ; 7

; Wait until the next move is due.
rest:   call frame
        ld a,(score)            ; 13
        add a,SPEED             ; 7
        ld hl,timer             ; 10
        add a,(hl)              ; 7
        ld (hl),a               ; 7
        ld c,SLOT-63            ; 7
        jr nc,rest              ; 12 or 7 (58)
        ld (hl),0               ; 10

; Turn if a key says so. Any other press is kept for the next move, so a quick U-turn works.
        ld hl,presses           ; 10
        ld a,(turns)            ; 13
        and (hl)                ; 7
        ld c,SLOT-124           ; 7
        jr z,.keep              ; 12 or 7 (112)
        ld b,a                  ; 4
        cp %0100                ; 7
        sbc a,a                 ; 4   $FF for left or right
        ld e,a                  ; 4
        xor %0011               ; 7   only the lowest four bits matter
        ld (turns),a            ; 13
        ld a,b                  ; 4
        and %1010               ; 7
        add a,$FF               ; 7   carry for right or down
        ld a,e                  ; 4
        adc a,a                 ; 4
        add a,BODY+2            ; 7
        ld (heading),a          ; 13
        ld a,b                  ; 4
        xor (hl)                ; 7
        ld c,SLOT-222           ; 7
.keep:  ld (hl),a               ; 7

; The tail moves first, so the head may follow right behind it. It stays while the snake grows.
        call frame
        ld hl,growing           ; 10
        dec (hl)                ; 11
        ld c,SLOT-38            ; 7
        jp p,crawl              ; 10
        inc (hl)                ; 11
        call drop_tail          ; 159
        ld c,SLOT-215           ; 7

crawl:  call frame
        ld hl,(head)            ; 16
        ld a,(heading)          ; 13
        ld (hl),a               ; 7
        call follow             ; 79
        ld a,(hl)               ; 7
        and $FF^FOOD            ; 7   zero for a space or a star
        jp nz,crash             ; 10 (139)
        or (hl)                 ; 7
        ld (hl),HEAD            ; 10
        ld (head),hl            ; 16
        ld c,SLOT-191           ; 7
        jr z,rest               ; 12 or 7 (186)
        ld hl,(score)           ; 16
        ld a,l                  ; 4
        inc a                   ; 4
        daa                     ; 4
        ld l,a                  ; 4
        ld a,h                  ; 4
        add a,GROWTH            ; 7
        ld h,a                  ; 4
        ld (score),hl           ; 16
        ld c,SLOT-266           ; 7
        jp show_score           ; 10

; Rubs out the last piece. Out: B = what it was. 159 T-states with the call.
drop_tail:
        ld hl,(tail)            ; 16
        ld a,(hl)               ; 7
        ld b,a                  ; 4
        ld (hl),0               ; 10
        call follow             ; 79
        ld (tail),hl            ; 16
        ret                     ; 10

; Moves HL the way that the piece of body in A leads. Destroys A and DE. 79 T-states with the call.
follow: add a,low (steps-BODY)  ; 7
        ld e,a                  ; 4
        ld d,high steps         ; 7
        ld a,(de)               ; 7
        ld e,a                  ; 4
        rla                     ; 4
        sbc a,a                 ; 4
        ld d,a                  ; 4
        add hl,de               ; 11
        ret                     ; 10

; Finishes vertical sync, draws the picture, begins the next sync and reads the keys. A frame is
; 310 lines of 207 T-states at 50 Hz, and 262 at 60 Hz.
; In:   C = T-states to waste. Destroys AF, BC, DE and HL. Stack: 4 bytes under the return address.
frame:  ld a,c
        rra
        jr c,.two               ; 12, or 7 + 4
        nop
.two:   rra
        jr nc,.four             ; 12, or 7 + 7
        ld b,0
.four:  rra
        jr nc,.eight            ; 12, or 7 + 9
        ret nc
        nop
.eight: rra
        jr nc,.rest             ; 12, or 7 + 13
        ld (0),a
.rest:  and $0F
        add a,46                ; this makes the sync about as long as the firmware's
.waste: dec a                   ; 4
        jr nz,.waste            ; 12
        out ($FF),a             ; ends vertical sync

        ld hl,screen+$8000
        ld bc,(border)
        ld a,$E8                ; A sets the time to the first line's end, 4 T-states a step
        call DRAW_ROWS
        ld a,(border)           ; 13
        dec a                   ; 4   the last line is made below
        ld c,a                  ; 4
        inc b                   ; 4
        dec hl                  ; 6
        ld a,$EB                ; 7
        call DRAW_ROWS

        ld hl,(SEED)            ; 16  SEED = 5 * SEED + 1
        ld d,h                  ; 4
        ld e,l                  ; 4
        add hl,hl               ; 11
        add hl,hl               ; 11
        add hl,de               ; 11
        inc hl                  ; 6
        ld (SEED),hl            ; 16
        ld b,4                  ; 7   fill out the last line
.line:  djnz .line              ; 47
        ld a,(hl)               ; 7
        ld a,(hl)               ; 7
        ld hl,held              ; 10
        ld a,$F7                ; 7
        in a,(KEYBOARD)         ; begins vertical sync. Bit 4 is key 5
        rrca
        rrca
        rrca
        ld b,a
        ld a,$EF
        in a,(KEYBOARD)         ; bits 4, 3 and 2 are keys 6, 7 and 8
        xor b
        and %11100
        xor b
        rrca
        or $F0                  ; bits 0 to 3 are now 0 for left, right, up and down
        ld b,(hl)
        ld (hl),a
        cpl
        and b                   ; those that have just gone down
        dec hl
        or (hl)
        ld (hl),a

        ld a,$7F
        in a,(KEYBOARD)
        rra
        ret c
        pop hl                  ; SPACE: back to BASIC
        ret

steps:  db -1,1,-STRIDE,STRIDE
        assert high steps == high ($-1), "the table must lie in one page"

; Variables that are loaded or stored in pairs must stay side by side.
head    equ $4020               ; DEST and RESULT, which BASIC can spare
tail    equ $4022
food:   dw 0
border: db 0,1+ROWS             ; the lines over the field, and the rows counting those as one
heading: db 0                   ; the piece of body that the head leaves behind
turns:  db 0                    ; the keys that would turn the snake
presses: db 0                   ; the keys pressed and not yet obeyed
held:   db 0                    ; the keys at the last frame, 0 for down
score:  db 0                    ; two decimal digits
growing: db 0                   ; moves for which the tail will stay
best:   db 0
timer:  db 0

; The top row: " SCORE 00   KEYS 5678   BEST 00 ", in inverse. BASIC supplies its last two bytes,
; for next come the $80 that ends the variables and the NEWLINE that is an empty screen. The other
; rows follow in free memory.
screen: db NEWLINE
        db $80,$B8,$A8,$B4,$B7,$AA,$80,ZERO,ZERO,$80,$80,$80
        db $B0,$AA,$BE,$B8,$80,$A1,$A2,$A3,$A4,$80,$80,$80
        db $A7,$AA,$B8,$B9,$80,ZERO,ZERO

        assert $+2 == FIELD
        assert screen+SIZE <= $4400-16-6, "in 1K, USR takes 16 bytes of stack and this code 6"
