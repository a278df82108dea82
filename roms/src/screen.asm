; Writing to the display file.
;
; The file holds only what is to be seen: an NL, then each row's codes and its NL. An empty screen
; is 25 bytes and a full one 793, which is how a picture fits in 1K beside a program. It can only
; grow at its end, so PRINT cannot go back, and nothing scrolls.
;
; The print state lives in the alternate registers, where machine code can see it:
;   DE' = where the next code goes    C' = COLUMN    B' = ROWS
;   HL' = how many more codes memory has room for, from measure_room
; Nothing is final until store_position, so a PRINT item that fails leaves no trace.
; "Exchanged" means that a routine returns with the two sets of registers swapped.

; Appends an NL for each row that is left, and ends the display file there.
; In:        print state
; Out:       exchanged: DE = DF_END, B = 0
; Stack:     0
        org $05C2
complete_display:
        exx
        ld a,b
        or a
        jr z,.done
        ld a,c
        or a
        ld a,NL
        jr z,.row_ended
.end_row:
        ld (de),a
        inc de
.row_ended:
        djnz .end_row
.done:
        ld (DF_END),de
        ret

; Puts a code in the display file. A row wraps only when a 33rd code arrives.
; In:        A = any code but NL; print state
; Out:       Z, A kept; or NZ, A = NO_ROOM or SCREEN_FULL, and the print state is as it was
; Stack:     0
put_code:
        exx
        dec c
        jr z,.wrap
        jp m,.after_newline
.place:
        dec hl
        bit 7,h
        jr nz,.refuse
        ld (de),a
        inc de
        exx
        ret
.refuse:
        inc hl
        inc c
        jr out_of_room

.wrap:
        inc c
        inc b
        djnz .take_row
        jr out_of_rows
.take_row:
        dec b
        jr z,give_row_back
        dec hl                  ; the NL costs nothing, as room is kept for one a row
        bit 7,h
        inc hl
        jr nz,no_room_for_row
        ex de,hl
        ld (hl),NL
        ex de,hl
        inc de
        ld c,NEW_ROW - 1
        jr .place

.after_newline:
        inc c
        jr z,.next_row
        dec c                   ; COLUMN was only POKEd very high
        jr .place
.next_row:
        inc b
        dec b
        jr z,out_of_rows
        dec b
        jr z,give_row_back
        bit 7,h
        jr nz,no_room_for_row
        inc hl
        ld c,NEW_ROW - 1
        jr .place

; Ends the row. ROWS falls only when something goes on the next one.
; In:        print state
; Out:       as put_code, with A = NL
; Stack:     0
put_newline:
        res SPACED,(iy+O_FLAGS)
        exx
        ld a,c
        or a
        jr nz,.end_row
        or b
        jr z,out_of_rows
        dec b
        jr z,give_row_back
        bit 7,h
        jr nz,no_room_for_row
        inc hl
.end_row:
        dec hl
        bit 7,h
        jr nz,out_of_room
        ld a,NL
        ld (de),a
        inc de
        ld c,0
        exx
        ret

; The ways in which those two fail.
no_room_for_row:
        inc b
out_of_room:
        ld a,NO_ROOM
        jr put_failed
give_row_back:
        inc b
out_of_rows:
        ld a,SCREEN_FULL
put_failed:
        exx
        or a
        ret

; Points the print state at a few bytes outside the display file, so that digits can go there.
; In:        HL = where
; Stack:     2
print_into:
        push hl
        exx
        pop de
        ld c,NEW_ROW
        ld hl,NEW_ROW
        exx
        ret

; Puts a code or NL for machine code, which knows nothing of HL'.
; In:        A; DE', BC'
; Out:       carry, A kept; or no carry, A = NO_ROOM or SCREEN_FULL
; Stack:     4
CALLER_MARGIN   equ 17          ; below the caller's stack
put_for_caller:
        push af
        ld a,CALLER_MARGIN - 2
        call measure_room
        pop af
        cp NL
        jr z,.newline
        call put_code
        jr .done
.newline:
        call put_newline
.done:
        scf
        ret z
        ccf
        ret

; Loads the print state, but for HL', from the system variables.
; Out:       A kept
; Stack:     0
        org $06E0
fetch_position:
        exx
        ld de,(DF_EA)
        ld bc,(COLUMN)
        exx
        ret

; Prints a code or NL for machine code.
; In:        A; print state, from fetch_position
; Out:       as store_position, A kept; or not exchanged, with report 4 or 5 recorded
; Stack:     6
        org $0720
print_code:
        call put_for_caller
        jp nc,record_error

; Makes what has been put part of the display.
; Out:       exchanged: BC = the new position, DE = HL = DF_EA; A kept
; Stack:     0
store_position:
        exx
        ld h,d
        ld l,e
        jr set_position

; CLS: the display file becomes one NL.
; Out:       BC = the position, HL = DF_EA; A kept
; Stack:     0
        org $0747
clear_screen:
        ld hl,(D_FILE)
        ld (hl),NL
        inc hl
        ld bc,(SCREEN_ROWS - 1) << 8 | NEW_ROW
set_position:
        ld (COLUMN),bc
        ld (DF_EA),hl
        ld (DF_END),hl
        ret
