//! Saving and restoring the whole state.

use fastrand::Rng;
use zx80_machine::{
    BreakPolls, Frame, FrameRate, InterruptMode, Key, Keys, Machine, Registers, SnapshotError,
};

use crate::odd_roms;
use crate::raster::{Raster, USUAL};

fn in_mid_frame() -> Machine {
    let mut machine = Raster::new(0, &[USUAL]).machine(FrameRate::Hz50);
    machine.play_tape(vec![5, 300, 1_000_000]);
    machine.run_for(180_000);
    machine
}

#[test]
fn a_restored_machine_continues_identically() {
    for seed in 2000..2100 {
        let random = &mut Rng::with_seed(seed);
        let mut original = odd_roms::machine(random);
        original.set_keys(odd_roms::keys(random));
        original.play_tape(odd_roms::tape(random));
        original.record_sync(true);
        for _ in 0..8 {
            let mut restored =
                Machine::restore(original.rom().clone(), &original.snapshot()).unwrap();
            restored.record_sync(true);
            let t_states = random.u64(..100_000);
            original.run_for(t_states);
            restored.run_for(t_states);
            assert_eq!(
                (restored.now(), restored.registers()),
                (original.now(), original.registers()),
                "seed {seed}"
            );
            assert!(
                restored.take_sync_edges() == original.take_sync_edges(),
                "seed {seed}"
            );
            assert!(
                restored.television().picture() == original.television().picture(),
                "seed {seed}"
            );
            assert!(restored.snapshot() == original.snapshot(), "seed {seed}");
        }
    }
}

#[test]
fn a_prefix_in_hand_is_saved() {
    let mut original = crate::machine_running("db 0DDh / ld iy,1234h");
    original.step();
    let mut restored = Machine::restore(original.rom().clone(), &original.snapshot()).unwrap();
    restored.step();
    assert_eq!((restored.now(), restored.registers().iy), (18, 0x1234));
}

#[test]
fn damage_is_named() {
    let machine = in_mid_frame();
    let snapshot = machine.snapshot();
    let error = |bytes: &[u8]| Machine::restore(machine.rom().clone(), bytes).unwrap_err();
    for length in (0..snapshot.len()).step_by(97).chain([snapshot.len() - 1]) {
        assert_eq!(error(&snapshot[..length]), SnapshotError::Truncated);
    }
    assert_eq!(
        error(&[&snapshot[..], &[0]].concat()),
        SnapshotError::Invalid("length")
    );
    assert_eq!(error(&[2]), SnapshotError::UnknownVersion(2));
    assert_eq!(error(&[1, 3]), SnapshotError::Invalid("RAM size"));
    assert_eq!(error(&[1, 1, 55]), SnapshotError::Invalid("frame rate"));
    assert_eq!(error(&[0xFF; 20]), SnapshotError::Invalid("version"));
}

#[test]
fn whatever_is_accepted_runs_and_can_be_saved_again() {
    let machine = in_mid_frame();
    let snapshot = machine.snapshot();
    // All but the pictures' contents is in the first 1,200 bytes, on either side of the RAM.
    let places: Vec<usize> = (0..50).chain(1060..1140).collect();
    let random = &mut Rng::with_seed(3);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut damaged = snapshot.clone();
        for _ in 0..random.usize(1..4) {
            let place = if random.u8(..4) == 0 {
                random.usize(..damaged.len())
            } else {
                *random.choice(&places).unwrap()
            };
            damaged[place] = random
                .choice([0, 1, 2, 0x7F, 0xFF, damaged[place] ^ 1 << (place % 7)])
                .unwrap();
        }
        if let Ok(mut restored) = Machine::restore(machine.rom().clone(), &damaged) {
            restored.television().picture().text_rows();
            restored.run_for(random.u64(..150_000));
            Machine::restore(machine.rom().clone(), &restored.snapshot()).unwrap();
            accepted += 1;
        }
    }
    assert!((100..2900).contains(&accepted), "{accepted} were accepted");
}

/// Saved states must open in every later release, so this one is written out from the description.
#[test]
fn version_1_is_as_documented() {
    let picture =
        |locked: u8, fill: u8, codes: &[u8]| [&[locked][..], &[fill; 48 * 288], codes].concat();
    let snapshot = [
        &[1, 2, 60, 0xE8, 0x07][..], // version, 2K, 60 Hz, time 1000
        &[0x81, 0x04, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], // AF = 0201h, BC to MEMPTR
        &[14, 15, 16, 2, 1, 0, 1, 0], // I, R, Q, mode 2, IFF1, IFF2, halted, no prefix
        &[0xAA; 2048],
        &[0b10_0001],              // SHIFT and A
        &[100, 2, 50, 0xE8, 0x07], // a tape from time 100, with toggles at 50 and 1050
        &[0, 1, 0, 1, 5],          // sync held low; row 5
        &[90, 80, 3, 1, 70, 2],    // the signal
        &[4, 95, 5],               // port 7FFEh
        &[0x84, 0x07, 0],          // the line began by itself at 900
        &[1, 0, 4, 60, 1, 0],      // a locked frame, on line 4
        &[2, 0, 20],               // dark from line 0, pixel 20
        &[2],
        &picture(0, 0x00, &[0]),
        &picture(0, 0xFF, &[0]),
        &[1],
        &picture(1, 0x80, &[2, 0, 2, 38, 39]),
    ]
    .concat();

    let machine = Machine::restore(crate::rom(" halt"), &snapshot).unwrap();
    assert_eq!(
        (machine.ram(), machine.frame_rate(), machine.now()),
        (&[0xAA; 2048][..], FrameRate::Hz60, 1000)
    );
    #[rustfmt::skip]
    let registers = Registers {
        a: 2, f: 1, bc: 2, de: 3, hl: 4, af_alt: 5, bc_alt: 6, de_alt: 7, hl_alt: 8, ix: 9, iy: 10, sp: 11, pc: 12,
        memptr: 13, i: 14, r: 15, q: 16, im: InterruptMode::Two, iff1: true, iff2: false,
    };
    assert_eq!(
        (machine.registers(), machine.is_halted()),
        (&registers, true)
    );
    assert_eq!(machine.keys(), Keys::from(Key::Shift).with(Key::A));
    assert_eq!(
        (machine.tape_remaining(), machine.sync_low_since()),
        (150, Some(90))
    );
    assert_eq!(
        (machine.vertical_syncs(), machine.last_frame()),
        (
            1,
            Frame {
                period: 70,
                lines: 2
            }
        )
    );
    assert_eq!(
        machine.break_polls(),
        BreakPolls {
            count: 4,
            last: 95,
            interval: 5
        }
    );
    let (set, good) = (
        machine.television(),
        machine.television().good_picture().unwrap(),
    );
    assert_eq!(
        (
            set.picture_count(),
            set.picture().is_locked(),
            set.picture().is_black(1, 0)
        ),
        (2, false, true)
    );
    assert_eq!(
        (good.is_black(0, 0), good.is_black(1, 0), good.codes(1)),
        (true, false, &[38, 39][..])
    );
    assert!(machine.snapshot() == snapshot);
}
