//! Switching on, the keyboard and the editor, where the recordings do not look.

use zx80_basic::Image;
use zx80_basic::code::{
    CURSOR, END_OF_VARIABLES, FOR, IF, LET, LETTER_CURSOR, NEWLINE, POKE, PRINT, REM, THEN,
};
use zx80_basic::sysvar::{self, S_TOP};
use zx80_machine::{Key, Keys, RamSize};
use zx80_runner::keystroke::LEFT;

use super::rig::{PATIENCE, Rig};

#[test]
fn the_system_variables_start_as_the_originals_do() {
    for (ram, err_nr) in [(RamSize::K1, 0xFF), (RamSize::K16, 0)] {
        let rig = Rig::new(ram);
        for (name, value) in [
            ("ERR_NR", err_nr),
            ("FLAGS", 4),
            ("PPC", 0),
            ("P_PTR", 0x4029),
            ("E_PPC", 0),
            ("VARS", 0x4028),
            ("E_LINE", 0x4029),
            ("D_FILE", 0x402B),
            ("DF_EA", 0x4042),
            ("DF_END", 0x4045),
            ("DF_SZ", 2),
            ("S_TOP", 0),
            ("X_PTR", 0),
            ("OLDPPC", 0),
            ("FLAGX", 0),
            ("T_ADDR", 0),
            ("SEED", 0),
            ("DEST", 0),
            ("COLUMN", 33),
            ("ROWS", 23),
        ] {
            assert_eq!(sysvar::find(name).unwrap().read(rig.ram()), value, "{name}");
        }
    }
}

#[test]
fn ix_and_the_alternate_accumulator_are_never_touched() {
    let mut rig = Rig::with_listing("1 PRINT STR$(2**3*RND(9)/2),CHR$(240)\n2 INPUT A$");
    (rig.registers_mut().ix, rig.registers_mut().af_alt) = (0x1234, 0x5678);
    rig.enter("RUN");
    rig.press(Key::Newline);
    rig.enter("NEW");
    assert_eq!(
        (rig.registers().ix, rig.registers().af_alt),
        (0x1234, 0x5678)
    );
}

#[test]
fn a_key_needs_two_like_scans_after_four_with_none() {
    // One character a scan: `_` is no key, `^` SHIFT alone, `!` SHIFT with 1, `*` two keys.
    for (scans, typed) in [
        ("11", "1"),
        ("1", ""),
        ("1111111111", "1"),
        ("11____22", "12"),
        ("11___2222", "1"),
        ("11^^^^22", "12"),
        ("1!!!", ""),
        ("1222", ""),
        ("1_11", ""),
        ("1____11", "1"),
        ("**____22", "2"),
    ] {
        let mut rig = Rig::new(RamSize::K1);
        for scan in scans.chars().chain("_____".chars()) {
            rig.set_keys(match scan {
                '_' => Keys::NONE,
                '^' => Key::Shift.into(),
                '!' => Keys::from(Key::Digit1).with(Key::Shift),
                '*' => Keys::from(Key::Digit1).with(Key::Q),
                _ => Key::from_char(scan).unwrap().into(),
            });
            let polls = rig.break_polls().count;
            while rig.break_polls().count == polls {
                let deadline = rig.now() + PATIENCE;
                rig.run_to_break_poll(deadline);
            }
            rig.run_for(100);
        }
        assert_eq!(rig.report(), format!("{typed}K"), "{scans}");
    }
}

#[test]
fn several_keys_at_once_do_nothing_but_dismiss_a_report() {
    for other in [Key::Digit2, Key::Q, Key::M] {
        let mut rig = Rig::after_running("1 STOP");
        for _ in 0..2 {
            rig.press(Keys::from(Key::Digit1).with(other));
            assert_eq!(rig.edit_line(), [CURSOR, NEWLINE]);
        }
    }
}

#[test]
fn then_brings_the_k_cursor_after_any_condition_that_leads_up_to_it() {
    for (condition, cursor) in [
        ("1", CURSOR),
        ("", CURSOR),
        ("1+", CURSOR),
        ("(1", CURSOR),
        ("99999", CURSOR),
        ("\"A\"+1", CURSOR),
        ("AB(1)", CURSOR),
        ("1 2", LETTER_CURSOR),
        ("\"A", LETTER_CURSOR),
    ] {
        let mut rig = Rig::new(RamSize::K1);
        rig.type_codes(&[IF]);
        rig.type_text(condition);
        rig.type_codes(&[THEN]);
        assert!(rig.rows()[23].contains(&cursor), "{condition}");
    }
}

#[test]
fn then_in_place_of_another_separator_brings_the_k_cursor_too() {
    for (keyword, text, cursor) in [
        (LET, "Z", CURSOR),
        (FOR, "I=1", CURSOR),
        (POKE, "1", CURSOR),
        (LET, "Z=1", LETTER_CURSOR),
        (PRINT, "(1", LETTER_CURSOR),
    ] {
        let mut rig = Rig::new(RamSize::K1);
        rig.type_codes(&[keyword]);
        rig.type_text(text);
        rig.type_codes(&[THEN]);
        rig.type_text("1");
        assert_eq!(rig.rows()[23].last(), Some(&cursor), "{text}");
        rig.type_codes(&[LEFT, LEFT]);
        assert!(rig.rows()[23].contains(&LETTER_CURSOR), "{text}");
    }
}

#[test]
fn list_scrolls_as_little_as_it_can() {
    let lines: String = (1..=40).map(|n| format!("{n}0 CLS\n")).collect();
    let mut at_top = Rig::with_listing(&lines);
    at_top.enter("LIST 10");
    for (line, top) in [(220, 10), (230, 20), (240, 30), (250, 240), (400, 390)] {
        let mut rig = at_top.clone();
        rig.enter(&format!("LIST {line}"));
        assert_eq!(rig.peek_word(S_TOP), top, "LIST {line}");
    }
}

#[test]
fn odd_bytes_list_as_on_the_original() {
    let program = [
        &[0x00, 0x01, REM, CURSOR, 0xC0, NEWLINE][..],
        &[0x30, 0x39, REM, NEWLINE],
        &[NEWLINE, 0x00, 0x02, REM, NEWLINE],
    ];
    let image = Image::new(&program.concat(), &[END_OF_VARIABLES], 0).unwrap();
    let rig = Rig::with_image(RamSize::K1, &image);
    assert_eq!(rig.output(), ["   1 REM K?", "C345 REM "]);
}

#[test]
fn the_marker_is_placed_in_lines_that_nearly_call_a_function() {
    for (text, shown) in [
        ("STR$<(1)", "PRINT SSTR$<(1)L"),
        ("TL$(1) ;", "PRINT TL$(1) S;L"),
    ] {
        let mut rig = Rig::new(RamSize::K1);
        rig.type_codes(&[PRINT]);
        rig.type_text(text);
        assert_eq!(rig.row(23), shown);
    }
}
