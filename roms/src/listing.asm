; Drawing the editor's screen: the listing above, the edit line below.

; Draws the upper screen, moving S_TOP until the current line is in view.
; Out:       DF_EA = DF_END = the end of the upper screen
; Destroys:  both sets of registers
; Stack:     10
draw_listing:
        call clear_screen
        ld hl,(E_PPC)
        ld de,(S_TOP)
        or a
        sbc hl,de
        jr nc,.top_chosen
        add hl,de
        ld (S_TOP),hl
.top_chosen:
        call fetch_position
        ld a,SCREEN_ROWS
        sub (iy+O_DF_SZ)
        jr nc,.rows_known
        xor a
.rows_known:
        exx
        ld b,a
        exx
        jr z,.stands
        ld a,LISTING_MARGIN - 4
        call measure_room
        ld de,(S_TOP)
        call find_line
        ex de,hl
.next_line:
        ld a,(de)
        cp END_OF_PROGRAM
        jr nc,.stands
        ld (LISTED),de
        call list_line
        jr z,.next_line
        call choose_top_line
        jr nc,.stands
        ld (S_TOP),de
        jr draw_listing
.stands:
        call complete_display
        ld (DF_EA),de
        ret

; Decides what to do about a listing that stopped in the line at LISTED.
; Out:       carry and DE = a higher S_TOP to try; no carry if the listing will do
; Destroys:  BC, DE, HL
; Stack:     4
choose_top_line:
        ld hl,(LISTED)
        call line_number
        dec de
        call .is_below_current
        ret nc                  ; it got past the current line
        ld de,(S_TOP)
        call find_line
        call line_number
        call .is_below_current
        ret nc                  ; the current line is at the top already

        ld de,(E_PPC)
        call line_before
        ld de,(LISTED)
        scf
        sbc hl,de
        jr c,.scroll
        add hl,de               ; it did not get near: start one line above the current one
        inc hl
        call line_number
        ld hl,(S_TOP)
        or a
        sbc hl,de
        ret c
.scroll:
        ld de,(S_TOP)
        inc de
        call find_line
        ld a,(hl)
        cp END_OF_PROGRAM
        ret nc
        call line_number
        scf
        ret

; Carry if DE < E_PPC.
.is_below_current:
        ld hl,(E_PPC)
        ex de,hl
        or a
        sbc hl,de
        ret

; Lists one program line.
; In:        DE = the line; print state
; Out:       Z and DE = the next line; NZ if it did not fit
; Destroys:  BC, HL
; Stack:     8
list_line:
        ex de,hl
        call line_number
        ex de,hl
        call put_line_number
        ret nz
        ld hl,(E_PPC)
        ld a,(de)
        inc de
        xor h
        ld h,a
        ld a,(de)
        inc de
        xor l
        or h
        ld a,LINE_MARKER
        jr z,.marked
        ld a,SPACE
.marked:
        call put_code
        ret nz
        set SPACED,(iy+O_FLAGS)
.text:
        ld a,(de)
        inc de
        or a
        jp m,.listable
        bit SHAPELESS_BIT,a
        jr z,.listable
        ; Any code from 40h to 7Fh ends the line, and goes into the display file as it is. That is
        ; how a tape can start itself: the processor executes it in the first frame after LOAD.
        cp NL
        jp z,put_newline
        jp put_code
.listable:
        call put_listed
        jr z,.text
        ret

; Draws the lower screen, all but its last NLs.
; Out:       print state; carry if the edit line did not fit
; Destroys:  both sets of registers
; Stack:     6
draw_edit_line:
        exx
        ld hl,(DF_EA)
        ld (hl),NL              ; the blank row
        inc hl
        ex de,hl
        ld b,(iy+O_DF_SZ)
        dec b
        ld c,NEW_ROW
        exx
        ld a,EDITING_MARGIN - 4
        call measure_room
        set SPACED,(iy+O_FLAGS)
        ld de,(E_LINE)
.next:
        ld hl,(X_PTR)
        or a
        sbc hl,de
        jr nz,.no_fault
        ld a,FAULT_MARKER
        call put_code
        scf
        ret nz
.no_fault:
        ld a,(de)
        inc de
        cp NL
        ret z
        call put_listed
        jr z,.next
        scf
        ret

; Puts one byte of a line, spelling out a token and showing the cursor as K or L.
; In:        A; print state
; Out:       as put_code
; Destroys:  BC, HL
; Stack:     2
put_listed:
        bit SHAPELESS_BIT,a
        jp nz,put_token
        or a
        jp z,put_code
        cp CURSOR
        jr z,.cursor
        res SPACED,(iy+O_FLAGS)
        jp put_code
.cursor:
        bit KEYWORDS,(iy+O_FLAGS)
        jp nz,put_code
        ld a,L_CURSOR
        jp put_code
