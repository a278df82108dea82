; The editor. The screen is the listing, a blank row and the edit line; the last two are the lower
; screen. The same loop takes the answer to an INPUT, with the program's output in place of the
; listing.
;
; The loop is jumped to, never called, and runs with nothing on the stack but pending GO SUBs.

; Starts afresh: an empty edit line under a new listing. Of the pointers it trusts only VARS and
; E_LINE, since tapes hold anything in the others.
        org $0283
editor:
        di
        im 1
        ld a,high glyphs
        ld i,a
        ld iy,RAM
        ld (iy+O_FLAGS),1 << KEYWORDS
        ld (iy+O_FLAGX),0
        ld (iy+O_DF_SZ),2
        ld hl,(E_LINE)
        ld (P_PTR),hl
        ld (hl),CURSOR
        inc hl
        ld (hl),NL
        inc hl
        ld (D_FILE),hl

; Draws the whole screen, and goes on with the next key.
relist:
        call draw_listing

; Checks the edit line, draws the lower screen, and goes on with the next key.
redraw:
        call drop_lower_screen
        call check_line
        call nc,draw_edit_line
        jr nc,.fits
        ld hl,DF_SZ             ; short of rows or of memory: take a row from the listing
        ld a,(hl)
        cp SCREEN_ROWS
        jr nc,.cut_short
        inc (hl)
        jr relist
.cut_short:
        call draw_edit_line
.fits:
        res SPACED,(iy+O_FLAGS) ; so that the answer to an INPUT leaves it off
        call complete_display

; Shows the screen until there is a key, and acts on it.
next_key:
        ld (iy+O_DEBOUNCE),0
        call wait_for_key
        call decode_key
        jr nz,next_key
        cp KEY_UP
        jr c,insert_code
        cp KEY_RUBOUT + 1
        jr nc,insert_code
        add a,a
        ld e,a
        ld d,0
        ld hl,.editing_keys - 2 * KEY_UP
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        ld hl,(P_PTR)
        ret
.editing_keys:                  ; each is entered with HL at the cursor
        dw line_up, line_down, cursor_left, cursor_right
        dw line_home, edit_line, accept_line, rub_out

; Types the code in A, unless that would leave no room for a picture.
insert_code:
        ld hl,(DF_EA)
        ld de,(DF_SZ)
        ld d,0
        add hl,de
        ld e,PICTURE_STACK - 2  ; the end marker is above SP already
        add hl,de
        sbc hl,sp
        jr nc,next_key
        push af
        call drop_lower_screen
        ld hl,(P_PTR)
        ld bc,1
        ld a,low D_FILE
        call open_gap
        pop af
        ld (hl),a
        inc hl
cursor_is_at_hl:
        ld (P_PTR),hl
        jr redraw

; LEFT and RIGHT. The cursor is a byte of the line, and changes places with its neighbour.
cursor_left:
        call at_line_start
        jr z,next_key
        ld d,h
        ld e,l
        dec hl
        jr swap_with_cursor

cursor_right:
        ld d,h
        ld e,l
        inc hl
        ld a,(hl)
        cp NL
        jr z,next_key
swap_with_cursor:
        ld a,(hl)
        ld (de),a
        ld (hl),CURSOR
        jr cursor_is_at_hl

; RUBOUT: deletes the byte before the cursor, which may be a whole keyword.
rub_out:
        call at_line_start
        jr z,next_key
        dec hl
        ld (P_PTR),hl
        call delete_byte
        jp redraw

; UP, DOWN and HOME: change the current line, except during an INPUT.
line_up:
        ld de,(E_PPC)
        call line_before
        call line_number
        jr make_current

line_down:
        ld de,(E_PPC)
        inc de
        call line_or_last
        call line_number
        jr make_current

line_home:
        ld de,0
make_current:
        bit ANSWERING,(iy+O_FLAGX)
        jp nz,next_key
        ld (E_PPC),de
        jp relist

; EDIT: copies the current line into the edit line, if there is room. The display is about to be
; drawn anew, so it is simply written over.
edit_line:
        ld de,(E_PPC)
        call line_or_last
        call line_number
        ld a,d
        or e
        jp z,editor             ; no program; or line 0, which authors make so as to be uneditable
        call line_size
        push hl
        ld hl,(E_LINE)
        add hl,bc
        ld de,3 + EDITOR_NEEDS - 5      ; four digits and the cursor replace two bytes;
        add hl,de                       ; less the 4 on the stack, and 1 for "at least"
        sbc hl,sp
        pop hl
        jp nc,next_key
        push bc
        call line_number
        push hl
        ld hl,(E_LINE)
        call print_into
        ex de,hl
        call put_line_number
        pop hl
        pop bc
        ld de,(E_LINE)
        inc de
        inc de
        inc de
        inc de
        inc hl
        dec bc
        push de
        ldir                    ; from the number's low byte, which the cursor then replaces
        ld (D_FILE),de
        pop hl
        ld (hl),CURSOR
        ld (P_PTR),hl
        jp relist

; NEWLINE: a sound line is an answer, a program line or a command.
accept_line:
        ld a,(X_PTR + 1)
        or a
        jp nz,next_key
        bit ANSWERING,(iy+O_FLAGX)
        jp nz,take_answer
        call clear_screen
        ld hl,(P_PTR)
        call delete_byte
        ld de,(E_LINE)
        call skip_spaces
        call read_number
        ld a,h
        or l
        jp nz,store_line
        call skip_spaces
        cp NL
        jp z,editor
        jp run_command

; Tests for the start of the edit line.
; Out:       Z if HL is there
; Destroys:  DE
; Stack:     0
at_line_start:
        ld de,(E_LINE)
        or a
        sbc hl,de
        add hl,de
        ret

; Deletes the byte at HL from the edit line.
; Destroys:  BC, DE
; Stack:     6
delete_byte:
        ld bc,1
        ld a,low D_FILE
        jp close_gap

; Ends the display file where the lower screen begins.
; Destroys:  HL
; Stack:     0
drop_lower_screen:
        ld hl,(DF_EA)
        ld (DF_END),hl
        ret
