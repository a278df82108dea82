//! Where the original crashes or does something undefined, the open firmware carries on.

use zx80_basic::code::{CURSOR, NEWLINE, OPEN_BRACKET, PRINT, REM};
use zx80_basic::sysvar::D_FILE;
use zx80_machine::{Key, RamSize};
use zx80_runner::keystroke::{EDIT, RUBOUT};

use super::rig::Rig;
use crate::support::image_of;

/// A 1K machine with about 75 bytes free, for the editor to work in.
fn nearly_full(last_line: &str) -> Rig {
    let highest = 180 - last_line.len() / 2;
    let image = image_of(&format!("1 DIM A(255)\n2 DIM B({highest})\n3 {last_line}"));
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("RUN");
    rig.press(Key::Newline);
    rig
}

#[test]
fn a_key_is_refused_when_memory_is_full() {
    for (keyword, code) in [(REM, 0x3D), (PRINT, OPEN_BRACKET)] {
        let mut rig = nearly_full("STOP");
        let before = (rig.image().program_bytes().to_vec(), rig.variables());
        rig.type_codes(&[keyword]);
        rig.type_codes(&[code; 90]);
        assert_eq!(rig.ram_top() - rig.peek_word(D_FILE), 33);

        rig.type_codes(&[RUBOUT; 90]);
        assert_eq!(rig.edit_line(), [CURSOR, NEWLINE]);
        assert_eq!(
            (rig.image().program_bytes().to_vec(), rig.variables()),
            before
        );
        rig.enter("CLEAR");
        assert_eq!(rig.report(), "0/-2");
    }
}

#[test]
fn edit_is_refused_when_the_line_would_not_fit() {
    let mut outcomes = Vec::new();
    for length in 30..70 {
        let mut rig = nearly_full(&format!("REM {}", "X".repeat(length)));
        let whole_line = 4 + 1 + 1 + length + 1;
        let room = usize::from(rig.ram_top() - rig.peek_word(D_FILE)) + 2 - 33;
        rig.type_codes(&[EDIT]);
        let expected = if whole_line <= room { whole_line } else { 2 };
        assert_eq!(rig.edit_line().len(), expected);
        outcomes.push(whole_line <= room);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn an_expression_too_deep_for_the_stack_is_a_report() {
    for (open, close, report) in [
        ("(", ")", "4/3"),
        ("ABS(", ")", "4/3"),
        ("-", "", "4/3"),
        ("1+NOT ", "", "4/3"),
        ("A(", ")", "3/3"), // Looking up an element turns any report into 3.
    ] {
        let expression = format!("{}0{}", open.repeat(40), close.repeat(40));
        let listing = format!("1 DIM A(255)\n2 GO SUB 3\n3 LET B={expression}\n4 GO TO 2");
        let mut rig = Rig::with_image(RamSize::K1, &image_of(&listing));
        rig.begin("RUN");
        rig.lowest_sp_until(|rig| rig.registers().pc == 0x013C);
        rig.settle();
        assert_eq!(rig.report(), report, "{open}");
    }
}

#[test]
fn numbers_cannot_grow_into_the_stack_by_becoming_loops() {
    let letters = || (1..).zip('C'..='N');
    let lets: String = letters().map(|(n, v)| format!("{n} LET {v}=1\n")).collect();
    let fors: String = letters()
        .map(|(n, v)| format!("{} FOR {v}=1 TO 1\n", n + 40))
        .collect();
    let image = image_of(&format!("{lets}30 DIM A(255)\n31 DIM B(78)\n{fors}"));
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.begin("RUN");
    rig.lowest_sp_until(|rig| rig.registers().pc == 0x013C);
    rig.settle();
    let line: u16 = rig.report().strip_prefix("4/").unwrap().parse().unwrap();
    assert!(line > 41, "{line}");
    rig.enter("CLEAR");
    assert_eq!(rig.report(), "0/-2");
}

#[test]
fn nonsense_that_passes_the_syntax_check_does_no_harm() {
    for (listing, report) in [
        ("1 POKE 1,\"A\"", "0/1"),
        ("1 DIM A(1)\n2 PRINT A(\"X\")", "3/2"),
        ("1 LET PEEK(1)=2", "0/1"),
        ("1 LET CHR$(1)=\"A\"", "0/1"),
        ("1 REM", "0/1"),
        ("1 IF 0 THEN", "0/1"),
    ] {
        let rig = Rig::after_running(listing);
        assert_eq!(rig.report(), report, "{listing}");
        assert_eq!(
            rig.image().program_bytes(),
            image_of(listing).program_bytes()
        );
    }
}
