//! However time is cut up, and whatever is taken in strides, the machine does the same.

use fastrand::Rng;

use crate::odd_roms;

#[test]
fn one_run_many_runs_and_single_steps_agree() {
    for seed in 1000..1150 {
        let random = &mut Rng::with_seed(seed);
        let mut whole = odd_roms::machine(random);
        whole.set_keys(odd_roms::keys(random));
        whole.play_tape(odd_roms::tape(random));
        whole.record_sync(true);
        let (mut cut_up, mut stepped) = (whole.clone(), whole.clone());
        let end = random.u64(..400_000);

        whole.run_until(end);
        while cut_up.now() < end {
            let longest = random.choice([20, 300, 50_000]).unwrap();
            let deadline = end.min(cut_up.now() + random.u64(..longest));
            match random.u8(..3) {
                0 => cut_up.run_until(deadline),
                1 => _ = cut_up.run_to_vertical_sync(deadline),
                _ => _ = cut_up.run_to_break_poll(deadline),
            }
        }
        while stepped.now() < end {
            stepped.step();
        }

        let edges = whole.take_sync_edges();
        for (name, mut other) in [("cut up", cut_up), ("stepped", stepped)] {
            assert_eq!(other.registers(), whole.registers(), "seed {seed}, {name}");
            assert!(
                other.take_sync_edges() == edges,
                "seed {seed}, {name}: edges differ"
            );
            assert!(
                other.snapshot() == whole.snapshot(),
                "seed {seed}, {name}: states differ"
            );
        }
    }
}

#[test]
fn a_deadline_that_is_past_runs_nothing() {
    let mut machine = crate::machine_running("nop");
    machine.run_for(10);
    machine.run_until(5);
    machine.run_for(0);
    assert_eq!(machine.now(), 12);
}

#[test]
fn a_halt_can_outlast_any_stride() {
    let mut machine = crate::machine_running("nop");
    machine.run_until(1 << 40);
    assert_eq!((machine.now(), machine.registers().r), (1 << 40, 0));
    assert_eq!(
        machine.television().picture_count(),
        (1 << 40) / (207 * 312)
    );
}
