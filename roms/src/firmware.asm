; The open firmware for the Sinclair ZX80: picture, keyboard, editor, BASIC and cassette in 8K.
;
; Programs call some routines by address, so the lower 4K is laid out around those addresses. The
; BASIC interpreter has the upper 4K. ../README.md is a map, with an order in which to read.
;
; Conventions
; - T is one T-state, at 3.25 MHz. NL is the code NEWLINE.
; - A routine keeps every register that its contract does not name, except AF.
; - "Stack" is the most that a routine uses below its own return address.
; - IY is always 4000h, and IX and AF' are never touched. Interrupts are on only inside a picture.
; - There is no RAM to spare beyond the 40 bytes of system variables, and nothing records where the
;   stack begins. So errors never unwind it: every path pops what it pushed.

        include "codes.asm"
        include "layout.asm"

        include "restarts.asm"
        include "scan_line.asm"
        include "keyboard.asm"
        include "picture.asm"
        include "power_on.asm"
        include "editor.asm"
        include "listing.asm"
        include "screen.asm"
        include "text.asm"
        include "syntax.asm"
        include "syntax_expressions.asm"
        include "arrays.asm"
        include "operators.asm"
        include "glyphs.asm"

        org INTERPRETER
        include "interpreter.asm"
        include "reports.asm"
        include "statements.asm"
        include "loops.asm"
        include "print.asm"
        include "input.asm"
        include "expression.asm"
        include "skipping.asm"
        include "functions.asm"
        include "strings.asm"
        include "random.asm"
        include "arithmetic.asm"
        include "variables.asm"
        include "assignment.asm"
        include "lines.asm"
        include "jumps.asm"
        include "memory.asm"
        include "temporaries.asm"
        include "save.asm"
        include "load.asm"
        include "characters.asm"

        org ROM_SIZE

; The addresses that programs rely on.
        assert reset == $0000
        assert raise_error == $0008
        assert put_any_code == $0010
        assert end_of_variables == $002F
        assert scan_line == $0038
        assert key_table == $006C
        assert draw_rows_and_wait == $013C
        assert wait_for_key == $013F
        assert draw_frame == $0196
        assert draw_rows == $01AD
        assert draw_rows_from_c == $01B0
        assert after_load == $0203
        assert editor == $0283
        assert complete_display == $05C2
        assert fetch_position == $06E0
        assert print_code == $0720
        assert clear_screen == $0747
        assert append_array == $0CD3
        assert glyphs == $0E00
