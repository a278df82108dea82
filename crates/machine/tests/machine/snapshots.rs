//! Saving and restoring the whole state.

use fastrand::Rng;
use zx80_machine::{FrameRate, Machine, SnapshotError};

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
