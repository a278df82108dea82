//! What the runner relies on in any firmware, tried here without the runner.

use zx80_basic::code::{CURSOR, NEWLINE, QUOTE};
use zx80_basic::sysvar::{ERR_NR, FRAMES, PPC, X_PTR};
use zx80_basic::tokenize_line;
use zx80_machine::{CLOCK_HZ, FrameRate, Key, Keys, RamSize};
use zx80_runner::keystroke::keys_for;
use zx80_tape::{Timing, to_toggles};

use super::rig::{FRAME, Rig};
use crate::support::image_of;

#[test]
fn a_key_held_three_frames_is_taken_once_frames_has_risen_by_five() {
    let line = "10 PRINT \"AABB\";11";
    for rate in [FrameRate::Hz50, FrameRate::Hz60] {
        for phase in (0..60_000)
            .step_by(7_500)
            .chain([52_000, 53_000, 62_500, 63_500])
        {
            let mut rig = Rig::at_rate(RamSize::K1, rate);
            rig.run_for(phase);
            for code in tokenize_line(line).unwrap().into_iter().chain([NEWLINE]) {
                rig.set_keys(keys_for(code).unwrap());
                rig.run_for(3 * rate.frame_period());
                rig.set_keys(Keys::NONE);
                let released = rig.peek_word(FRAMES);
                while rig.peek_word(FRAMES) - released < 5 {
                    rig.run_for(1000);
                }
            }
            assert_eq!(rig.image().program_bytes(), image_of(line).program_bytes());
        }
    }
}

#[test]
fn frames_rises_once_a_frame_and_only_while_waiting() {
    let mut rig = Rig::with_listing("1 GO TO 1");
    let counts = |rig: &Rig| (rig.vertical_syncs(), rig.peek_word(FRAMES));
    let (syncs, frames) = counts(&rig);
    rig.run_for(3 * FRAME + 100);
    assert_eq!(counts(&rig), (syncs + 3, frames + 3));

    rig.begin("RUN");
    let before = counts(&rig);
    rig.run_for(CLOCK_HZ);
    assert_eq!(counts(&rig), before);
}

#[test]
fn the_edit_line_tells_what_is_awaited() {
    let awaited = |rig: &Rig| (rig.edit_line(), rig.peek_word(X_PTR) != 0);
    let mut rig = Rig::with_listing("1 INPUT A\n2 INPUT A$");
    assert_eq!(awaited(&rig), (vec![CURSOR, NEWLINE], false));
    rig.enter("RUN");
    assert_eq!(awaited(&rig), (vec![CURSOR, NEWLINE], true));
    rig.type_text("1+");
    assert!(awaited(&rig).1);
    rig.type_text("1");
    assert!(!awaited(&rig).1);
    rig.press(Key::Newline);
    assert_eq!(rig.edit_line(), [QUOTE, CURSOR, QUOTE, NEWLINE]);
    rig.press(Key::Newline);
    assert_eq!((rig.edit_line(), rig.report()), (vec![], "0/2".into()));
}

#[test]
fn a_hidden_report_gives_way_to_the_editor() {
    let mut rig = Rig::after_running("1 POKE 16421,24\n2 PRINT 7\n3 GO TO 2");
    assert_eq!((rig.edit_line(), rig.row(23)), (vec![], "7".into()));
    assert_eq!((rig.peek(ERR_NR) + 1, rig.peek_word(PPC)), (5, 2));
    rig.press(Key::A);
    assert_eq!(rig.edit_line(), [CURSOR, NEWLINE]);
}

#[test]
fn a_report_is_in_err_nr_and_ppc() {
    let mut rig = Rig::with_listing("10 STOP");
    for (command, report) in [
        ("RUN", (9, 10)),
        ("PRINT X", (2, -2)),
        ("GO TO -7", (0, -7)),
        ("CLS", (0, -2)),
    ] {
        rig.enter(command);
        let line = rig.peek_word(PPC).cast_signed();
        assert_eq!((rig.peek(ERR_NR).wrapping_add(1), line), report);
    }
}

#[test]
fn break_is_read_once_before_each_line() {
    let mut rig = Rig::with_listing(
        "1 FOR I=1 TO 2\n2 IF I THEN GO SUB 9\n3 NEXT I\n4 REM\n5 STOP\n6 GO TO 6\n9 RETURN",
    );
    rig.begin("RUN");
    for line in [1, 2, 9, 3, 2, 9, 3, 4, 6, 6] {
        rig.run_to_next_line();
        assert_eq!(rig.peek_word(PPC), line);
    }
}

#[test]
fn load_and_save_are_known_by_how_often_they_read_break() {
    for (command, intervals) in [("LOAD", 49..=70), ("SAVE", 3378..=3378)] {
        let mut rig = Rig::new(RamSize::K1);
        rig.begin(command);
        rig.run_to_next_line();
        // Through noise and silence, the wait for a bit, and a burst that has not ended.
        rig.play_tape([1000, 2000, CLOCK_HZ, CLOCK_HZ + 500, CLOCK_HZ + 1000]);
        for skip in [0, CLOCK_HZ - 20_000] {
            rig.run_for(skip);
            for _ in 0..400 {
                rig.run_to_next_line();
                let interval = rig.break_polls().interval;
                assert!(intervals.contains(&interval), "{command}: {interval}");
                assert!(rig.sync_low_since().is_some());
            }
        }
    }
}

#[test]
fn a_hurried_tape_loads_and_ends_in_the_editor() {
    let image = image_of("1 PRINT \"HURRIED\"");
    let mut rig = Rig::new(RamSize::K1);
    rig.begin("LOAD");
    rig.run_for(CLOCK_HZ);
    rig.play_tape(to_toggles(image.bytes(), Timing::Hurried));
    rig.settle();
    assert_eq!(rig.image().program_bytes(), image.program_bytes());
    assert_eq!(rig.edit_line(), [CURSOR, NEWLINE]);
}
