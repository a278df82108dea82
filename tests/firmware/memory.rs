//! Where memory runs out: taking n bytes fails when DF_END + n + rows + margin reaches the top.

use zx80_basic::Image;
use zx80_basic::code::{END_OF_VARIABLES, NEWLINE, QUOTE};
use zx80_basic::sysvar::{D_FILE, DF_END, E_LINE, ERR_NR, ROWS, VARS};
use zx80_machine::{Key, RamSize};
use zx80_runner::keystroke::RUBOUT;

use super::rig::Rig;
use crate::support::image_of;

const NO_ROOM: u8 = 3;

#[test]
fn each_statement_fits_exactly_where_the_originals_does() {
    for (statement, bytes, margin) in [
        ("LET N=1", 3, 29),
        ("LET NAME=1", 6, 29),
        ("LET N$=\"ABC\"", 5, 29),
        ("DIM N(9)", 22, 29),
        ("LET A$=\"ABC\"", 5, 31),
        ("FOR N=1 TO 2", 3, 33),
        ("GO SUB 20", 6, 25),
        ("INPUT N", 2, 25),
        ("INPUT N$", 4, 25),
        ("PRINT CHR$(1);", 2, 35),
        ("PRINT CHR$(1);CHR$(1);", 4, 35),
        ("LET N$=CHR$(1)", 2, 37),
        ("PRINT STR$(1);", 7, 35),
        ("LET N$=STR$(1)", 7, 37),
        ("PRINT", 0, 27),
        ("PRINT \"ABC\";", 2, 29),
        ("PRINT ,", 7, 29),
        ("PRINT \"+\";", 0, 31),
        ("PRINT 12;", 1, 35),
    ] {
        for before in ["CLS", "PRINT ,,,,\"ABCDEFGH\";"] {
            let mut ready = Rig::with_listing(&format!(
                "1 LET A$=\"OLD\"\n2 {before}\n10 {statement}\n20 STOP"
            ));
            ready.run_up_to(10);
            let edge = ready.peek_word(DF_END) + bytes + u16::from(ready.peek(ROWS)) + margin;
            for (top, fails) in [(edge, true), (edge + 1, false)] {
                let mut rig = ready.clone();
                rig.lower_top_to(top);
                rig.lowest_sp_until(|rig| rig.registers().pc == 0x013C);
                assert_eq!(rig.peek(ERR_NR) == NO_ROOM, fails, "{statement}");
                rig.settle();
                assert_eq!(rig.report().starts_with("4/"), fails, "{statement}");
            }
        }
    }
}

#[test]
fn a_line_is_stored_exactly_where_the_originals_is() {
    let mut ready = Rig::with_listing("10 REM OLD");
    ready.type_line("10 REM LONGER");
    let (old_size, size, cursor, first_newline) = (7, 10, 1, 1);
    let edge = ready.peek_word(D_FILE) - old_size - cursor + first_newline + size + 23 + 25;
    for (top, program_size) in [(edge, 0), (edge + 1, size)] {
        let mut rig = ready.clone();
        rig.tap(Key::Newline);
        rig.lower_top_to(top);
        rig.settle();
        assert_eq!(rig.peek_word(VARS) - 0x4028, program_size);
    }
}

#[test]
fn the_largest_arrays_fit_in_1k() {
    for (highest, report) in [(195, "0/20"), (196, "4/20")] {
        let image = image_of(&format!("10 DIM A(255)\n20 DIM B({highest})"));
        let mut rig = Rig::with_image(RamSize::K1, &image);
        rig.enter("RUN");
        assert_eq!(rig.report(), report);
    }
}

/// The listing, followed by hidden bytes up to this size of image.
fn padded(listing: &str, size: usize) -> Image {
    let mut program = image_of(listing).program_bytes().to_vec();
    program.push(NEWLINE);
    program.resize(size - 41, 0xC9);
    Image::new(&program, &[END_OF_VARIABLES], 0).unwrap()
}

#[test]
fn an_image_of_980_bytes_runs_in_1k() {
    let image = padded("1 RANDOMISE USR(17000)", 980);
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("RUN");
    assert_eq!(rig.report(), "0/1");
    assert_eq!(rig.image().program_bytes(), image.program_bytes());
}

#[test]
fn an_input_is_answered_with_41_bytes_free() {
    let image = padded("1 LET A=0\n2 INPUT A\n3 RANDOMISE USR(17000+A)", 951);
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("RUN");
    assert_eq!(rig.ram_top() - rig.peek_word(DF_END), 41);
    rig.type_text("12");
    assert_eq!(rig.row(1), "12L");
    rig.press(Key::Newline);
    assert_eq!(rig.report(), "0/3");
}

#[test]
fn the_results_of_chr_and_str_move_the_display_until_the_statement_ends() {
    let gap = "PEEK(16396)-PEEK(16394) AND 255";
    let rig = Rig::after_running(&format!(
        "1 PRINT CHR$(38);{gap};STR$(5);{gap}\n2 PRINT {}{gap}\n3 PRINT {gap}",
        "CHR$(1);".repeat(20)
    ));
    assert_eq!(rig.output(), ["A259", "40", "0"]);
    assert_eq!(rig.peek_word(D_FILE), rig.peek_word(E_LINE));
}

#[test]
fn every_size_of_ram_is_found_and_cleared() {
    for ram in RamSize::ALL {
        let mut rig = Rig::new(ram);
        rig.write(0x4100, &vec![0xAA; ram.bytes() - 0x140]);
        rig.enter("NEW");
        let top = ram.bytes();
        assert_eq!(rig.ram()[top - 2..], [0x00, 0x3F]);
        assert!(rig.ram()[0x45..top - 16].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn short_of_memory_the_edit_line_climbs_to_row_1_and_loses_its_tail() {
    let mut rig = Rig::with_image(RamSize::K1, &padded("1 STOP\n2 STOP", 930));
    assert_eq!(rig.report(), "K");
    rig.type_line("3 REM");
    let mut highest = 23;
    for _ in 0..28 {
        rig.type_text("X");
        let row = (0..24).find(|&row| rig.row(row).starts_with("3 REM"));
        assert!(row.is_some_and(|row| row <= highest));
        highest = row.unwrap();
    }
    assert_eq!((highest, rig.output().len()), (1, 1));
    assert!(rig.row(1).len() < 32 && rig.row(1).ends_with('X'));
    assert_eq!(rig.edit_line().len(), 32, "typing goes on unseen");
}

#[test]
fn an_answer_that_outgrows_memory_brings_the_listing_in_place_of_the_output() {
    let image = padded("1 PRINT 1\n2 PRINT 2\n3 INPUT A$", 900);
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("RUN");
    assert_eq!(rig.output(), ["1", "2", "\"L\""]);
    rig.type_text(&"X".repeat(40));
    assert!(rig.row(1).starts_with("\"XX"), "{:?}", rig.output());
    rig.type_codes(&[RUBOUT; 39]);
    rig.press(Key::Newline);
    assert_eq!(rig.variables(), [0x86, 0x3D, QUOTE, END_OF_VARIABLES]);
}
