; Errors, and the report that ends every run.
;
; An error does not stop its statement. It is noted in ERR_NR, the statement runs to its end
; without storing or printing any more values, and only then comes the report.

; Records the report in A, and ends the statement. Jumped to.
statement_failed:
        call record_error
        jr end_statement

; Shows the report under the output, as code/line, and waits for a key. Jumped to.
report:
        call tidy_up
        ld a,(ERR_NR)
        cp NO_ERROR
        jr z,.show
        ld hl,(PPC)             ; CONTINUE tries a failed line again, but goes on after STOP
        cp STOPPED
        jr nz,.remember
        inc hl
.remember:
        ld (OLDPPC),hl
.show:
        call fetch_position
        call complete_display
        ld bc,1 << 8 | NEW_ROW  ; the bottom row
        exx
        ld a,REPORT_MARGIN - 2
        call measure_room
        ld a,(ERR_NR)
        add a,DIGIT_0 + 1
        call put_spelt_out
        ld a,SLASH
        call z,put_code
        ld hl,(PPC)
        call z,put_number
        call complete_display
        ld (iy+O_DEBOUNCE),0
        call wait_for_key
        jp editor

; Records a report, unless the statement has one already.
; In:        A = the report, as ERR_NR holds it
; Out:       no carry
; Stack:     0
record_error:
        inc (iy+O_ERR_NR)
        jr z,.first
        dec (iy+O_ERR_NR)
        or a
        ret
.first:
        ld (ERR_NR),a
        or a
        ret

; The end of raise_error, which has put the caller's A in L.
record_for_caller:
        call record_error
        ld a,l
        ret
