//! Corners of BASIC that the recordings leave out.

use zx80_basic::sysvar::{DF_EA, DF_END, OLDPPC, SEED, VARS};
use zx80_machine::Key;

use super::rig::Rig;

#[test]
fn a_missing_variable_is_the_last_value_computed() {
    for (statement, report) in [
        ("GO TO X", "2/0"),
        ("GO TO 5+X", "2/10"),
        ("GO TO 2*3+(LONG)", "2/12"),
        ("IF X=0 THEN GO TO 77", "2/77"),
        ("PRINT A(X)", "3/1"),
    ] {
        assert_eq!(
            Rig::after_running(&format!("1 {statement}")).report(),
            report
        );
    }
}

#[test]
fn a_subscript_is_evaluated_twice_to_read_and_once_to_write() {
    let seed_after = |statement| {
        Rig::after_running(&format!("1 DIM A(9)\n2 RANDOMISE 1\n3 {statement}")).peek_word(SEED)
    };
    assert_eq!(seed_after("LET A(RND(3))=1"), 77);
    assert_eq!(seed_after("PRINT A(RND(3))"), 77 * 77);
    assert_eq!(seed_after("PRINT RND(3)+A(1)+A(2)"), 77);
    let four_times = 77_u32.pow(4) % 65537;
    assert_eq!(u32::from(seed_after("PRINT A(A(RND(3)))")), four_times);
}

#[test]
fn a_target_may_hold_brackets_and_equals_signs() {
    let rig = Rig::after_running("1 DIM A(9)\n2 LET A(CODE(\")=\")-217-(1=1))=5\n3 PRINT A(1)");
    assert_eq!(rig.output(), ["5"]);
}

#[test]
fn word_tokens_are_spaced_by_what_went_before() {
    let rig = Rig::after_running(
        "1 PRINT CHR$(231);\"A\";CHR$(232)\n2 PRINT ,CHR$(213);1;CHR$(214);\"+\";CHR$(214)",
    );
    assert_eq!(rig.output(), [" RETURN ACLS ", "        THEN 1 TO + TO "]);
}

#[test]
fn the_display_keeps_its_length_after_input_until_the_next_print() {
    let length = "PEEK(16400)-PEEK(16398) AND 255";
    let mut rig = Rig::after_running(&format!("1 INPUT A\n2 PRINT {length}\n3 PRINT {length}"));
    rig.type_text("5");
    let lower_screen = rig.peek_word(DF_END) - rig.peek_word(DF_EA);
    rig.press(Key::Newline);
    assert_eq!(rig.output(), [lower_screen.to_string(), "0".into()]);
}

#[test]
fn break_leaves_the_place_that_continue_goes_to() {
    let mut rig = Rig::after_running("1 STOP\n5 GO TO 5");
    rig.begin("CONTINUE");
    rig.run_to_next_line();
    rig.set_keys(Key::Space.into());
    rig.settle();
    assert_eq!((rig.report(), rig.peek_word(OLDPPC)), ("0/5".into(), 2));
}

#[test]
fn a_program_can_read_the_place_in_its_own_text() {
    let rig = Rig::after_running("1 GO TO 2\n2 PRINT PEEK(16422)+256*PEEK(16423)");
    let place: u16 = rig.output()[0].parse().unwrap();
    assert!((0x4030..rig.peek_word(VARS)).contains(&place));
}
