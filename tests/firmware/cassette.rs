//! The signal that SAVE makes, and the edges of what LOAD accepts.

use zx80_basic::Image;
use zx80_basic::code::{CURSOR, NEWLINE};
use zx80_basic::sysvar::{D_FILE, E_LINE, FLAGX, PROGRAM, VARS};
use zx80_machine::{CLOCK_HZ, Key, Keys, RamSize};
use zx80_tape::{Timing, to_toggles};

use super::rig::{FRAME, Rig};
use crate::support::image_of;

const OLD: &str = "1 REM OLD";
const NEW: &str = "2 REM NEW";
const SILENCE: u64 = CLOCK_HZ / 2;

/// A bit's lengths of high, low, high ... and last the gap.
type Burst = Vec<u64>;

fn pulses(count: usize, length: u64, gap: u64) -> Burst {
    [vec![length; 2 * count - 1], vec![gap]].concat()
}

fn usual(bit: bool) -> Burst {
    pulses(if bit { 9 } else { 4 }, 486, 4859)
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    let bits_of = |byte: &u8| {
        (0..8)
            .rev()
            .map(|bit| byte >> bit & 1 == 1)
            .collect::<Vec<_>>()
    };
    bytes.iter().flat_map(bits_of)
}

fn tape(bytes: &[u8], burst: impl Fn(bool) -> Burst) -> Vec<u64> {
    bits(bytes).flat_map(burst).collect()
}

/// After LOAD, over an old program, and a tape of these lengths that starts after `silence`.
fn play(silence: u64, lengths: &[u64]) -> Rig {
    let mut rig = Rig::with_image(RamSize::K1, &image_of(OLD));
    rig.begin("LOAD");
    rig.run_to_next_line();
    let mut time = silence;
    let toggles = lengths.iter().map(|length| {
        time += length;
        time - length
    });
    rig.play_tape(toggles.collect::<Vec<_>>());
    rig.run_for(time);
    rig
}

fn holds(rig: &mut Rig, listing: &str) -> bool {
    rig.settles_within(20 * FRAME)
        && rig.edit_line() == [CURSOR, NEWLINE]
        && rig.image().program_bytes() == image_of(listing).program_bytes()
}

fn loads(burst: impl Fn(bool) -> Burst) -> bool {
    holds(&mut play(SILENCE, &tape(image_of(NEW).bytes(), burst)), NEW)
}

fn press_break(rig: &mut Rig) {
    rig.set_keys(Key::Space.into());
    rig.run_for(2 * FRAME);
    rig.set_keys(Keys::NONE);
}

#[test]
fn save_makes_the_originals_signal() {
    let mut rig = Rig::with_listing(OLD);
    rig.poke(FLAGX, 0x40);
    rig.begin("SAVE");
    rig.run_to_next_line();
    let (start, saved) = (rig.break_polls().last, rig.image());
    let bytes = &rig.ram()[..saved.size()].to_vec();
    rig.record_sync(true);
    rig.settle();
    let edges = rig.take_sync_edges();

    assert!(edges[0].high && (edges[0].time - start).abs_diff(16_251_641) < 100);
    let mut expected = Vec::new();
    for (index, bit) in bits(bytes).enumerate() {
        expected.extend([485, 487].repeat(if bit { 9 } else { 4 }));
        *expected.last_mut().unwrap() = match index % 8 {
            0 => 4757,
            7 => 4964,
            _ => 4859,
        };
    }
    expected.pop();
    let lengths = edges.windows(2).map(|pair| pair[1].time - pair[0].time);
    let lengths: Vec<_> = lengths.collect();
    assert_eq!(lengths[..expected.len()], expected);
    assert_eq!(lengths[expected.len() + 2], 20, "then comes the picture");
    assert_eq!(bytes[usize::from(FLAGX - 0x4000)], 0);
    assert!(holds(&mut play(SILENCE, &lengths[..=expected.len()]), OLD));
}

#[test]
fn break_ends_save_with_nothing_lost() {
    for wait in [CLOCK_HZ, 5 * CLOCK_HZ + 500_000] {
        let mut rig = Rig::with_listing(OLD);
        rig.begin("SAVE");
        rig.run_for(wait);
        press_break(&mut rig);
        assert!(holds(&mut rig, OLD));
    }
}

#[test]
fn load_takes_a_tape_from_three_quarters_to_one_and_a_half_times_its_length() {
    for (percent, accepted) in [
        (72, false),
        (76, true),
        (100, true),
        (152, true),
        (190, false),
    ] {
        let stretched = |bit| usual(bit).iter().map(|t| t * percent / 100).collect();
        assert_eq!(loads(stretched), accepted, "{percent}%");
    }
}

#[test]
fn load_times_bursts_and_counts_no_pulses() {
    // Each limit is good to about one sample, of 50 T.
    for (zero, one, accepted) in [
        (1950, 6250, true),
        (6100, 12_550, true),
        (1800, 6250, false),
        (6250, 9000, false),
        (3000, 6100, false),
    ] {
        let burst = |bit| vec![if bit { one } else { zero }, 1600];
        assert_eq!(loads(burst), accepted, "{zero} and {one}");
    }
}

#[test]
fn a_burst_survives_a_low_of_1275_and_ends_at_one_of_1325() {
    let length = |bit| if bit { 8000 } else { 3000 };
    assert!(loads(|bit| vec![400, 1275, length(bit) - 1675, 1325]));
    assert!(loads(|bit| vec![length(bit), 100_000]));
    assert!(!loads(|bit| vec![length(bit), 1275]));
}

#[test]
fn clicks_and_tones_are_ignored() {
    assert!(loads(|bit| [usual(bit), vec![1800, 3000]].concat()));
    let data = tape(image_of(NEW).bytes(), usual);
    let with_tone = [pulses(4000, 486, 20_000), data].concat();
    assert!(holds(&mut play(SILENCE, &with_tone), NEW));
}

#[test]
fn load_first_needs_481_ms_of_silence() {
    let data = tape(image_of(NEW).bytes(), usual);
    for (milliseconds, accepted) in [(480, false), (482, true)] {
        let lengths = [vec![100, CLOCK_HZ * milliseconds / 1000], data.clone()].concat();
        assert_eq!(holds(&mut play(CLOCK_HZ / 4, &lengths), NEW), accepted);
    }
    let inverted = [vec![SILENCE], data].concat();
    assert!(!holds(&mut play(0, &inverted), NEW));
}

#[test]
fn break_keeps_the_old_program_until_a_whole_byte_has_come() {
    let data = image_of(NEW);
    for (count, survives) in [
        (0, true),
        (7, true),
        (8, false),
        (8 * data.size() - 1, false),
    ] {
        let lengths: Vec<_> = bits(data.bytes()).take(count).flat_map(usual).collect();
        let mut rig = play(SILENCE, &lengths);
        press_break(&mut rig);
        assert_eq!(holds(&mut rig, OLD), survives);
        assert_eq!(rig.peek_word(VARS) == PROGRAM, !survives);
    }
    let mut stuck_high = play(SILENCE, &[FRAME]);
    press_break(&mut stuck_high);
    assert!(holds(&mut stuck_high, OLD));
}

#[test]
fn load_trusts_few_system_variables_and_stops_at_e_line() {
    let image = image_of(NEW);
    for filler in [0x00, 0x76, 0xFF] {
        let mut bytes = [image.bytes(), &[0x55; 3]].concat();
        for stale in [0..6, 0x0C..0x13, 0x15..0x17, 0x19..0x1C, 0x20..0x28] {
            bytes[stale].fill(filler);
        }
        let mut rig = play(SILENCE, &tape(&bytes, usual));
        assert!(holds(&mut rig, NEW));
        rig.enter("RUN");
        assert_eq!(rig.report(), "0/2");
    }
}

#[test]
fn a_tape_that_cannot_fit_leaves_an_empty_machine() {
    for e_line in [0x0000, 0x4010, 0x43F0, 0x5000, 0xFFFF_u16] {
        let mut bytes = vec![0x11; Image::MAX_SIZE_IN_1K];
        bytes[usize::from(E_LINE - 0x4000)..][..2].copy_from_slice(&e_line.to_le_bytes());
        let mut rig = play(SILENCE, &tape(&bytes[..40], usual));
        rig.settle();
        assert_eq!(rig.peek_word(VARS), PROGRAM);
    }
}

#[test]
fn a_tape_can_start_itself_from_its_own_listing() {
    for (e_line, number) in [(0x413D_u16, 1), (0x433D, 1), (0x433D, 9)] {
        let mut bytes = vec![0; usize::from(e_line - 0x4000)];
        bytes[0x08..0x0C].copy_from_slice(&[0x402C, e_line].map(u16::to_le_bytes).concat());
        bytes[0x28..0x2D].copy_from_slice(&[0x00, number, 0x65, NEWLINE, 0x80]);
        let mut lengths = tape(&bytes, usual);
        *lengths.last_mut().unwrap() = 100;
        let mut rig = play(SILENCE, &lengths);
        rig.step_to(0x4040);
        let row = [NEWLINE, 0, 0, 0, 0x1C + number, 0, 0x65, NEWLINE];
        assert_eq!(rig.peek_word(D_FILE), e_line + 2);
        assert_eq!(rig.display_file()[..8], row);
        assert!(rig.registers().iff1);
    }
}

#[test]
fn load_keeps_pending_go_subs_and_brings_the_tapes_variables() {
    let mut saved = Rig::after_running("1 LET A=7\n2 STOP\n3 PRINT A");
    saved.press(Key::Newline);
    let mut rig = Rig::after_running("2 GO SUB 9");
    rig.begin("LOAD");
    rig.run_for(CLOCK_HZ);
    rig.play_tape(to_toggles(saved.image().bytes(), Timing::Hurried));
    rig.settle();
    rig.enter("RETURN");
    assert_eq!(
        (rig.output(), rig.report()),
        (vec!["7".into()], "0/3".into())
    );
}
