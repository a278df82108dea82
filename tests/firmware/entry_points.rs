//! The untimed entry points, the key table, and what USR promises.

use zx80_basic::code::{CURSOR, END_OF_VARIABLES, NEWLINE};
use zx80_basic::sysvar::{
    CH_ADD, COLUMN, D_FILE, DEST, DF_EA, DF_END, E_LINE, ERR_NR, PPC, PROGRAM, VARS,
};
use zx80_machine::{InterruptMode, Key, RamSize};
use zx80_runner::keystroke::code_of;

use super::rig::Rig;
use crate::support::with_machine_code;

const FETCH_POSITION: u16 = 0x06E0;
const PRINT_CODE: u16 = 0x0720;
const COMPLETE_DISPLAY: u16 = 0x05C2;
const MARKS: [u16; 3] = [0x1234, 0x5678, 0x9ABC];
const X: u8 = 0x3D;

/// At the entry to machine code, in a program that has done `before`.
fn in_usr(before: &str, statement: &str) -> Rig {
    let mut rig = Rig::with_listing(&format!("1 {before}\n2 {statement}"));
    rig.begin("RUN");
    rig.step_to(20000);
    rig
}

fn after(statement: &str) -> Rig {
    let mut rig = in_usr(statement, "PRINT USR(20000)");
    let r = rig.registers_mut();
    ([r.bc, r.de, r.hl], r.a) = (MARKS, X);
    rig
}

#[test]
fn the_key_table_has_every_key() {
    let rig = Rig::new(RamSize::K1);
    for (index, key) in (0..).zip(Key::ALL).skip(1) {
        assert_eq!(Some(rig.peek(0x6B + index)), code_of(key, false));
        assert_eq!(Some(rig.peek(0x6B + 39 + index)), code_of(key, true));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_character_shapes_are_the_originals() {
    let path = crate::support::in_checkout("../shared/firmware/glyphs.txt");
    let shapes = std::fs::read_to_string(path).unwrap();
    let bytes = shapes
        .lines()
        .filter_map(|line| u8::from_str_radix(&line.replace('#', "1").replace('.', "0"), 2).ok());
    assert_eq!(
        bytes.collect::<Vec<_>>(),
        zx80_firmware::IMAGE[0x0E00..0x1000]
    );
}

#[test]
fn usr_is_entered_as_on_the_original() {
    for (statement, depth) in [
        ("PRINT USR(20000)", 12),
        ("LET A=USR(20000)", 14),
        ("IF USR(20000) THEN STOP", 14),
        ("RANDOMISE USR(20000)", 16),
    ] {
        let rig = in_usr("PRINT 1", statement);
        let r = rig.registers();
        assert_eq!(rig.ram_top() - r.sp, depth, "{statement}");
        assert_eq!((r.hl, r.bc_alt, r.i, r.iy), (20000, 0, 0x0E, 0x4000));
        assert_eq!((r.im, r.iff1), (InterruptMode::One, false));
        assert!(rig.sync_low_since().is_some());
        assert!((PROGRAM..rig.peek_word(VARS)).contains(&rig.peek_word(CH_ADD)));
    }
}

#[test]
fn code_may_use_the_spare_system_variables() {
    for filler in [0x00, 0x20, 0xF5, 0xFF] {
        let assembly = format!(
            "ld (iy+$19),{filler}\n ld hl,$401C\n ld b,8\nfill: ld (hl),{filler}\n inc hl\n djnz fill\n ret"
        );
        let image = with_machine_code(&assembly, "IF USR(CODE) THEN INPUT A");
        let mut rig = Rig::with_image(RamSize::K1, &image);
        rig.enter("RUN");
        rig.type_text("7");
        rig.press(Key::Newline);
        assert_eq!(rig.report(), "0/2");
        rig.enter("PRINT USR(16512)*0+A");
        assert_eq!(rig.output(), ["7"]);
        rig.enter("PRINT 8");
        assert_eq!(rig.output(), ["8"]);
    }
}

#[test]
fn the_print_position_is_fetched_into_the_alternate_registers() {
    let mut rig = after("PRINT \"AB\";");
    rig.call(FETCH_POSITION);
    let r = rig.registers();
    assert_eq!((r.a, r.bc, r.de), (X, MARKS[0], MARKS[1]));
    assert_eq!((r.de_alt, r.bc_alt), (rig.peek_word(DF_EA), 0x171F));
}

#[test]
fn a_code_is_printed_and_the_registers_exchanged() {
    for (code, position) in [(X, 0x171E), (0xF4, 0x171E), (NEWLINE, 0x1700)] {
        let mut rig = after("PRINT \"XX\";");
        rig.call(FETCH_POSITION);
        (rig.registers_mut().a, rig.registers_mut().hl) = (code, MARKS[2]);
        rig.call(PRINT_CODE);
        let r = rig.registers();
        assert_eq!(rig.display_file(), [NEWLINE, X, X, code]);
        assert_eq!((r.a, [r.bc_alt, r.de_alt, r.hl_alt]), (code, MARKS));
        assert_eq!((r.bc, rig.peek_word(COLUMN)), (position, position));
        assert_eq!([r.hl; 2], [DF_EA, DF_END].map(|end| rig.peek_word(end)));
    }
}

#[test]
fn a_code_that_does_not_fit_is_a_report() {
    let mut full = after("PRINT");
    full.poke(COLUMN + 1, 1);
    let mut cramped = after("PRINT");
    let top = cramped.peek_word(DF_END) + 40;
    cramped.lower_top_to(top);
    for (mut rig, report) in [(full, 5), (cramped, 4)] {
        let stored = |rig: &Rig| [DF_EA, DF_END, COLUMN].map(|name| rig.peek_word(name));
        let before = stored(&rig);
        rig.call(FETCH_POSITION);
        rig.call(PRINT_CODE);
        let r = rig.registers();
        assert_eq!((rig.peek(ERR_NR) + 1, stored(&rig)), (report, before));
        assert_eq!([r.bc, r.de], MARKS[..2]);
    }
}

#[test]
fn a_code_is_put_without_being_stored() {
    let mut rig = after("PRINT \"AB\";");
    rig.call(FETCH_POSITION);
    let end = rig.peek_word(DF_EA);
    rig.call(0x0010);
    let r = rig.registers();
    assert_eq!(([r.bc, r.de, r.hl], r.f & 1), (MARKS, 1));
    assert_eq!((rig.peek(end), r.de_alt, r.bc_alt), (X, end + 1, 0x171E));
    assert_eq!((rig.peek_word(DF_EA), rig.peek_word(COLUMN)), (end, 0x171F));

    rig.registers_mut().bc_alt = 0x0101;
    rig.call(0x0010);
    let r = rig.registers();
    assert_eq!(([r.bc, r.de, r.hl], r.f & 1), (MARKS, 0));
}

#[test]
fn the_display_file_is_completed() {
    for (position, added) in [(0x171F, 23), (0x0500, 4), (0x0100, 0), (0x0021, 0), (0, 0)] {
        let mut rig = after("PRINT \"AB\";");
        let (printed, next) = (rig.display_file(), rig.peek_word(DF_EA));
        rig.call(FETCH_POSITION);
        rig.registers_mut().bc_alt = position;
        rig.call(COMPLETE_DISPLAY);
        let r = rig.registers();
        assert_eq!(rig.display_file(), [printed, vec![NEWLINE; added]].concat());
        assert_eq!((r.de, r.bc >> 8), (rig.peek_word(DF_END), 0));
        assert_eq!([r.bc_alt, r.de_alt, r.hl_alt], MARKS);
        assert_eq!(rig.peek_word(DF_EA), next);
    }
}

#[test]
fn an_error_is_recorded_unless_there_is_one() {
    let mut rig = after("REM X");
    for report in [6, 2] {
        rig.write(20000, &[0xCF, report]);
        rig.call(20000);
        let r = rig.registers();
        assert_eq!(
            (rig.peek(ERR_NR), r.a, [r.bc, r.de]),
            (6, X, [MARKS[0], MARKS[1]])
        );
    }
}

#[test]
fn an_array_is_appended() {
    let mut rig = after("LET A=1");
    rig.poke_word(DEST, 20000);
    rig.poke(20000, X);
    rig.registers_mut().bc = 2;
    rig.call(0x0CD3);
    let array = [0x80 + X, 2, 0, 0, 0, 0, 0, 0, END_OF_VARIABLES];
    assert_eq!(rig.variables()[3..], array);
    assert_eq!(rig.registers().hl, rig.peek_word(E_LINE) - 1);

    let top = rig.peek_word(DF_END) + 500;
    rig.lower_top_to(top);
    rig.registers_mut().bc = 255;
    rig.call(0x0CD3);
    assert_eq!((rig.peek(ERR_NR) + 1, rig.variables().len()), (4, 12));
}

#[test]
fn an_array_is_appended_from_a_direct_command() {
    let image = with_machine_code("ld bc,9\n jp $0CD3", "STOP");
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("PRINT USR(16512)");
    assert_eq!(rig.output(), [(rig.peek_word(E_LINE) - 1).to_string()]);
    assert_eq!((rig.variables().len(), rig.report()), (23, "0/-2".into()));
}

#[test]
fn the_screen_is_cleared() {
    let mut rig = after("PRINT 1");
    rig.call(0x0747);
    let r = rig.registers();
    assert_eq!((r.a, r.bc, r.de), (X, 0x1721, MARKS[1]));
    assert_eq!(r.hl, rig.peek_word(D_FILE) + 1);
    assert_eq!(rig.display_file(), [NEWLINE]);
    assert_eq!(rig.peek_word(COLUMN), 0x1721);
}

#[test]
fn the_editor_can_be_jumped_to() {
    for entry in [0x0203, 0x0283] {
        let rig = Rig::after_running(&format!("5 PRINT USR({entry})"));
        assert_eq!(rig.output(), [format!("   5>PRINT USR({entry})")]);
        assert_eq!(rig.edit_line(), [CURSOR, NEWLINE]);
    }
}

#[test]
fn usr_0_is_new_and_usr_47_ends_the_variables() {
    let rig = Rig::after_running("1 PRINT USR(0)");
    assert_eq!((rig.peek_word(VARS), rig.peek_word(PPC)), (PROGRAM, 0));

    let rig = Rig::after_running("1 LET A=1\n2 PRINT USR(47)");
    assert_eq!(rig.output(), [(rig.peek_word(E_LINE) - 1).to_string()]);
}

#[test]
fn basic_goes_on_from_whatever_the_code_has_left() {
    let print_x = "call $06E0\n ld a,$3D\n call $0720\n ld hl,2\n ret";
    let fail = "ld (iy+0),6\n ret";
    for (assembly, output, report) in [(print_x, "1X23", "0/2"), (fail, "1", "7/2")] {
        let image = with_machine_code(assembly, "PRINT 1;USR(CODE);3");
        let mut rig = Rig::with_image(RamSize::K1, &image);
        rig.enter("RUN");
        assert_eq!(rig.output(), [output]);
        assert_eq!(rig.report(), report);
    }
}

#[test]
fn a_24th_row_can_be_added_by_completing_twice() {
    let mut rig = after("PRINT \"AB\"");
    rig.call(FETCH_POSITION);
    rig.call(COMPLETE_DISPLAY);
    let r = rig.registers_mut();
    (r.bc_alt, r.de_alt) = (0x0120, r.de);
    rig.call(COMPLETE_DISPLAY);
    let newlines = rig
        .display_file()
        .into_iter()
        .filter(|&code| code == NEWLINE);
    assert_eq!(newlines.count(), 25);
}
