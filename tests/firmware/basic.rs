//! Corners of BASIC that the recordings leave out.

use zx80_basic::Image;
use zx80_basic::code::{END_OF_VARIABLES, NEWLINE};
use zx80_basic::sysvar::{DF_EA, DF_END, E_PPC, FRAMES, OLDPPC, SEED, VARS};
use zx80_machine::{Key, RamSize};

use super::rig::Rig;
use crate::support::image_of;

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

#[test]
fn after_an_error_only_storing_and_printing_are_suppressed() {
    let after =
        |statement| Rig::after_running(&format!("1 PRINT 1;\n2 IF 1 OR X THEN {statement}\n7 REM"));
    for (statement, output, report) in [
        ("PRINT 2,3", &["1       "][..], "2/2"),
        ("CLS", &[], "2/2"),
        ("STOP", &["1"], "2/2"),
        ("GO SUB 7", &["1"], "2/7"),
        ("RUN 7", &["1"], "2/7"),
        ("PRINT USR(1863);", &[], "2/2"), // 0747h clears the screen.
    ] {
        let rig = after(statement);
        assert_eq!(rig.output(), output, "{statement}");
        assert_eq!(rig.report(), report, "{statement}");
    }
    for (statement, size) in [("LET A=1", 0), ("FOR I=1 TO 2", 0), ("DIM A(0)", 4)] {
        assert_eq!(after(statement).variables().len(), size + 1, "{statement}");
    }
    assert_eq!(after("RANDOMISE 9").peek_word(SEED), 9);
    assert_eq!(after("POKE 16412,9").peek_word(SEED), 0);
}

#[test]
fn a_rem_or_false_if_with_only_spaces_skips_the_next_line() {
    for (statement, output) in [("REM", "3"), ("IF 0 THEN", "3"), ("IF 1 THEN", "23")] {
        let mut rig = Rig::with_listing("2 PRINT 2;\n3 PRINT 3");
        rig.type_line(&format!("1 {statement}"));
        rig.type_text("  ");
        rig.press(Key::Newline);
        rig.enter("RUN");
        assert_eq!(rig.output(), [output], "{statement}");
    }
}

#[test]
fn a_second_newline_hides_what_follows_from_running_and_jumping() {
    let line = |text| image_of(text).program_bytes().to_vec();
    let program = [line("1 PRINT 1"), vec![NEWLINE], line("2 PRINT 2")].concat();
    let image = Image::new(&program, &[END_OF_VARIABLES], 1).unwrap();
    let mut rig = Rig::with_image(RamSize::K1, &image);
    rig.enter("RUN");
    assert_eq!(
        (rig.output(), rig.report()),
        (vec!["1".into()], "0/1".into())
    );
    rig.enter("GO TO 2");
    assert_eq!((rig.output(), rig.report()), (vec![], "0/2".into()));
}

#[test]
fn list_keeps_fourteen_bits_of_its_line() {
    assert_eq!(Rig::after_running("1 LIST -1").peek_word(E_PPC), 0x3FFF);
    assert_eq!(Rig::after_running("1 LIST 16385").peek_word(E_PPC), 1);
}

#[test]
fn frames_is_a_timer_that_wraps_and_seeds_randomise() {
    let mut rig = Rig::after_running("1 POKE 16414,254\n2 POKE 16415,255\n3 INPUT A$\n4 RANDOMISE");
    let frames = rig.peek_word(FRAMES);
    assert!((1..10).contains(&frames));
    rig.press(Key::Newline);
    assert_eq!(rig.peek_word(SEED), frames + 2);
}

#[test]
fn the_edit_line_is_emptied_after_a_poke_has_moved_the_display_file() {
    let mut rig = Rig::with_listing(
        "1 PRINT 1\n2 PRINT 2\n3 POKE 16396,PEEK(16396)+2\n4 PRINT PEEK(16396)-PEEK(16394)",
    );
    rig.begin("RUN");
    rig.step_to(0x013F);
    assert_eq!(
        rig.display_file()[..5],
        [NEWLINE, 0x1E, NEWLINE, 0x1C, NEWLINE]
    );
}

#[test]
fn answers_and_their_targets_may_call_functions_inside_a_loop() {
    let mut rig = Rig::after_running(
        "1 DIM A(3)\n2 FOR I=1 TO 3\n3 GO SUB 8\n4 NEXT I\n5 PRINT A(1);A(2);A(3)\n6 STOP\n\
         8 INPUT A(CODE(STR$(I))-28)\n9 RETURN",
    );
    for answer in ["I", "A(1)+RND(1)", "CODE(CHR$(7))"] {
        rig.type_text(answer);
        rig.press(Key::Newline);
    }
    assert_eq!(
        (rig.output(), rig.report()),
        (vec!["127".into()], "9/6".into())
    );
}
