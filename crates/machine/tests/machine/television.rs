//! The set holds every signal that real programs make, and loses those that a real set would.

use zx80_machine::{FrameRate, Machine, Picture, RamSize};

use crate::machine_running;
use crate::raster::{Raster, Timing, USUAL, USUAL_60_HZ, bytes, delay};

fn next_picture(machine: &mut Machine) -> Picture {
    assert!(machine.run_to_vertical_sync(machine.now() + 1_000_000));
    machine.television().picture().clone()
}

/// The text is right, and stays so for 20 frames. Returns the frames' periods.
fn assert_steady(raster: &Raster, rate: FrameRate) -> Vec<u64> {
    let mut machine = raster.machine(rate);
    for _ in 0..6 {
        next_picture(&mut machine);
    }
    let first = next_picture(&mut machine);
    assert!(first.is_locked());
    raster.assert_shown(&first, rate, raster.frames[0].first_text_line);
    let periods = (0..20).map(|frame| {
        assert!(next_picture(&mut machine) == first, "frame {frame} differs");
        assert!(machine.television().good_picture() == Some(&first));
        machine.last_frame().period
    });
    periods.collect()
}

fn black_pixels(picture: &Picture) -> usize {
    picture.pixels().filter(|&black| black).count()
}

#[test]
fn the_text_is_in_the_middle_at_both_frame_rates() {
    assert_steady(&Raster::new(1, &[USUAL]), FrameRate::Hz50);
    assert_steady(&Raster::new(2, &[USUAL_60_HZ]), FrameRate::Hz60);
    assert_eq!(
        (Picture::WIDTH, Picture::HEIGHT),
        (2 * Picture::TEXT_LEFT + 256, 2 * Picture::TEXT_TOP + 192)
    );
}

#[test]
fn a_signal_of_the_other_frame_rate_holds_too() {
    assert_steady(&Raster::new(1, &[USUAL]), FrameRate::Hz60);
    assert_steady(&Raster::new(2, &[USUAL_60_HZ]), FrameRate::Hz50);
}

#[test]
fn short_and_long_vertical_pulses_hold() {
    assert_steady(
        &Raster::new(
            3,
            &[Timing {
                pulse: 667,
                ..USUAL
            }],
        ),
        FrameRate::Hz50,
    );
    let long = Timing {
        pulse: 17_379,
        first_text_line: 16,
        lines: 228,
    };
    assert_steady(&Raster::new(4, &[long]), FrameRate::Hz50);
}

#[test]
fn frames_of_varying_length_hold() {
    let frames = [284, 365, 300, 365].map(|lines| Timing { lines, ..USUAL });
    let periods = assert_steady(&Raster::new(5, &frames), FrameRate::Hz50);
    assert!(
        periods.iter().min() <= Some(&60_090) && periods.iter().max() >= Some(&76_790),
        "{periods:?}"
    );
}

#[test]
fn vertical_pulses_of_varying_width_hold() {
    let frames = [667, 17_379, 1256, 1256, 9000].map(|pulse| Timing {
        pulse,
        lines: 287,
        ..USUAL
    });
    assert_steady(&Raster::new(6, &frames), FrameRate::Hz50);
}

#[test]
fn short_and_long_lines_hold() {
    for line in (205..=217).step_by(2) {
        assert_steady(
            &Raster {
                line,
                ..Raster::new(7, &[USUAL])
            },
            FrameRate::Hz50,
        );
    }
}

#[test]
fn a_stub_of_a_line_before_vertical_sync_does_no_harm() {
    for last_line in [50, 75, 99] {
        assert_steady(
            &Raster {
                last_line,
                ..Raster::new(8, &[USUAL_60_HZ])
            },
            FrameRate::Hz60,
        );
    }
}

#[test]
fn text_that_starts_on_another_line_is_found() {
    for first_text_line in [9, 40, 55, 57, 61, 90] {
        assert_steady(
            &Raster::new(
                9,
                &[Timing {
                    first_text_line,
                    ..USUAL
                }],
            ),
            FrameRate::Hz50,
        );
    }
}

#[test]
fn blank_rows_keep_their_places() {
    for (first_text_line, used) in [
        (56, 0..0),
        (56, 0..1),
        (56, 5..9),
        (56, 23..24),
        (54, 3..20),
        (59, 3..20),
        (80, 4..24),
    ] {
        let mut raster = Raster::new(
            10,
            &[Timing {
                first_text_line,
                ..USUAL
            }],
        );
        for (number, row) in raster.rows.iter_mut().enumerate() {
            *row = if used.contains(&number) {
                vec![number as u8]
            } else {
                Vec::new()
            };
        }
        assert_steady(&raster, FrameRate::Hz50);
    }
}

#[test]
fn with_vertical_sync_only_the_line_oscillator_runs_free() {
    // The first pixel comes 4 T-states after the first fetch, which is after LD D and CALL.
    let to_first_call = 56 * 207 - 20 + 58 - 4 - 7 - 17;
    let source = format!(
        " ld sp,4400h
frame:    in a,(0FEh)
          {}
          out (0FFh),a
          {}
          ld d,100
line:     call row+8000h
          {}
          dec d
          jp nz,line
          {}
          jp frame
row:      {}
          ret
          ds 200h-$",
        delay(1200),
        delay(to_first_call),
        delay(207 - 17 - 2 * 4 - 10 - 14),
        delay(31_111),
        bytes(&[0xBF, 0xBF]), // the inverse of a blank shape
    );
    let mut machine = Machine::new(crate::rom(&source), RamSize::K1, FrameRate::Hz50);
    for frame in 0..20 {
        let picture = next_picture(&mut machine);
        if frame > 3 {
            assert_eq!(machine.last_frame().lines, 1);
            assert!(picture.is_locked());
            assert_eq!(black_pixels(&picture), 16 * 100);
            assert!((0..16 * 100).all(|n| {
                picture.is_black(Picture::TEXT_LEFT + n % 16, Picture::TEXT_TOP + n / 16)
            }));
        }
    }
}

#[test]
fn with_sync_low_the_screen_is_black_and_with_no_sync_at_all_it_is_white() {
    for (program, black) in [
        ("in a,(0FEh)", Picture::WIDTH * Picture::HEIGHT),
        ("nop", 0),
    ] {
        let mut machine = machine_running(program);
        machine.run_for(10 * 312 * 207 + 100);
        let set = machine.television();
        assert_eq!(
            (set.picture_count(), black_pixels(set.picture())),
            (10, black)
        );
        assert!(!set.picture().is_locked() && set.good_picture().is_none());
    }
}

#[test]
fn a_key_press_makes_the_picture_jump_and_lock_again() {
    let mut frames = [USUAL; 20];
    frames[10].pulse = 9000;
    let mut machine = Raster::new(11, &frames).machine(FrameRate::Hz50);
    let steady = (0..=10).map(|_| next_picture(&mut machine)).last().unwrap();
    assert!(steady.is_locked());
    for lines_too_low in [37, 12, 4, 0, 0] {
        let picture = next_picture(&mut machine);
        assert_eq!(picture.is_locked(), lines_too_low == 0);
        let moved = &picture.bits()[lines_too_low * Picture::ROW_BYTES..];
        assert!(
            steady.bits().starts_with(moved),
            "not {lines_too_low} lines too low"
        );
        assert!(machine.television().good_picture() == Some(&steady));
    }
}

#[test]
fn computing_loses_the_picture_and_keeps_the_last_good_one() {
    let mut frames = [USUAL; 20];
    frames[10].pulse = 700_000;
    let mut machine = Raster::new(12, &frames).machine(FrameRate::Hz50);
    let steady = (0..10).map(|_| next_picture(&mut machine)).last().unwrap();
    machine.run_for(400_000);
    assert!(machine.television().picture().pixels().all(|black| black));
    assert!(machine.television().good_picture() == Some(&steady));
    let returning: Vec<bool> = (0..6)
        .map(|_| next_picture(&mut machine) == steady)
        .collect();
    assert_eq!((returning[1], returning[5]), (false, true));
}

#[test]
fn a_cassette_signal_shows_as_bars_and_is_never_a_good_picture() {
    let source = format!(
        "bit0: in a,(0FEh)\n{} out (0FFh),a\n{} jp bit0\n",
        delay(4859),
        delay(3500)
    );
    let mut machine = Machine::new(crate::rom(&source), RamSize::K1, FrameRate::Hz50);
    machine.run_for(1_000_000);
    let picture = machine.television().picture();
    let column: Vec<bool> = (0..Picture::HEIGHT)
        .map(|y| picture.is_black(100, y))
        .collect();
    assert!(column.chunk_by(|above, below| above == below).count() >= 8);
    assert!(!picture.is_locked() && machine.television().good_picture().is_none());
}
