//! Memory, the keyboard, the cassette socket and the sync line.

use zx80_machine::{
    AccessKind, BreakPolls, Frame, FrameRate, Key, Keys, Machine, RamSize, Rom, RomSizeError,
};

use crate::machine_running;
use crate::raster::{Raster, USUAL, USUAL_60_HZ};

fn edges(machine: &mut Machine, t_states: u64) -> Vec<(u64, bool)> {
    machine.record_sync(true);
    machine.run_for(t_states);
    machine
        .take_sync_edges()
        .iter()
        .map(|edge| (edge.time, edge.high))
        .collect()
}

fn read_port(machine: &Machine, port: u16) -> u8 {
    let mut machine = machine.clone();
    machine.registers_mut().bc = port;
    machine.step();
    machine.registers().a
}

#[test]
fn a_rom_is_4k_or_8k() {
    for size in [0, 4095, 4097, 6144, 16384] {
        assert_eq!(Rom::new(&vec![0; size]), Err(RomSizeError { size }));
    }
    for size in [4096, 8192] {
        let image: Vec<u8> = (0..size).map(|address| (address % 251) as u8).collect();
        let mut machine = Machine::new(Rom::new(&image).unwrap(), RamSize::K1, FrameRate::Hz50);
        assert_eq!(machine.rom().bytes(), image);
        for address in (0..0x4000).chain(0x8000..0xC000) {
            machine.poke(address, 0xFF);
            assert_eq!(machine.peek(address), image[usize::from(address) % size]);
        }
        assert_eq!(machine.ram(), [0; 1024]);
    }
}

#[test]
fn ram_repeats_through_both_of_its_quarters() {
    for size in RamSize::ALL {
        let mut machine = Machine::new(crate::rom(" halt"), size, FrameRate::Hz50);
        machine.poke(0xC005, 0xAA);
        assert_eq!(
            (machine.ram().len(), machine.ram()[5]),
            (size.bytes(), 0xAA)
        );
        for address in (0x4000..0x8000).chain(0xC000..=0xFFFF) {
            assert_eq!(
                machine.peek(address) == 0xAA,
                usize::from(address) % size.bytes() == 5
            );
        }
    }
}

#[test]
fn each_key_pulls_down_its_own_bit_of_its_own_half_row() {
    let matrix = [
        "^ZXCV", "ASDFG", "QWERT", "12345", "09876", "POIUY", "\nLKJH", " .MNB",
    ];
    let mut machine = machine_running("in a,(c)");
    for (row, legends) in matrix.iter().enumerate() {
        for (bit, legend) in legends.chars().enumerate() {
            let key = if legend == '^' {
                Key::Shift
            } else {
                Key::from_char(legend).unwrap()
            };
            machine.set_keys(key.into());
            for selected in 0..8 {
                let expected = if selected == row {
                    0x7F - (1 << bit)
                } else {
                    0x7F
                };
                assert_eq!(
                    read_port(&machine, 0xFFFE ^ 0x100 << selected),
                    expected,
                    "{key:?}"
                );
            }
        }
    }
}

#[test]
fn half_rows_can_be_read_together_and_odd_ports_read_ff() {
    let mut machine = machine_running("in a,(c)");
    machine.set_keys([Key::Shift, Key::S, Key::B].into_iter().collect());
    assert_eq!(read_port(&machine, 0x00FE), 0b0110_1100);
    assert_eq!(read_port(&machine, 0xFC00), 0b0111_1100);
    assert_eq!(read_port(&machine, 0x00FF), 0xFF);
    assert_eq!(
        machine.keys().without(Key::S),
        Keys::from(Key::Shift) | Key::B.into()
    );
}

#[test]
fn bit_6_tells_the_frame_rate() {
    let machine = Machine::new(crate::rom(" in a,(c)"), RamSize::K1, FrameRate::Hz60);
    assert_eq!(read_port(&machine, 0xFFFE), 0x3F);
}

#[test]
fn the_tape_is_heard_on_bit_7_at_the_moment_of_the_read() {
    // The read is 9 T-states into the instruction.
    for (toggles, high) in [
        (&[][..], false),
        (&[9], true),
        (&[10], false),
        (&[2, 9], false),
        (&[0, 1, 2, 10], true),
    ] {
        let mut machine = machine_running("nop / in a,(c)");
        machine.step();
        machine.play_tape(toggles);
        assert_eq!(read_port(&machine, 0xFFFE) & 0x80 != 0, high, "{toggles:?}");
        machine.stop_tape();
        assert_eq!(read_port(&machine, 0xFFFE), 0x7F);
    }
}

#[test]
fn the_tape_ends_at_its_last_toggle_whether_or_not_anything_listens() {
    let mut machine = machine_running("nop");
    assert!(machine.tape_has_ended());
    machine.run_for(100);
    machine.play_tape(vec![40, 400]);
    machine.run_for(396);
    assert_eq!(
        (machine.tape_remaining(), machine.tape_has_ended()),
        (4, false)
    );
    machine.run_for(4);
    assert!(machine.tape_has_ended());
}

#[test]
fn in_lowers_sync_and_out_raises_it_at_the_next_fetch() {
    let mut machine = machine_running("in a,(0FFh) / in a,(0FEh) / in a,(0FEh) / out (7),a / nop");
    assert_eq!(edges(&mut machine, 30), [(19, false)]);
    assert_eq!(machine.sync_low_since(), Some(19));
    assert_eq!(edges(&mut machine, 100), [(44, true)]);
    assert_eq!(
        (machine.sync_low_since(), machine.vertical_syncs()),
        (None, 0)
    );
}

#[test]
fn an_interrupt_comes_when_bit_6_of_r_is_low_and_makes_a_pulse_from_the_second_m1_to_the_fourth() {
    // After LD R,A, EI is refreshed at 7Ch and HALT at 7Dh, so the third fetch while halted is at 0.
    let mut machine = machine_running(
        "im 1 / ld a,7Ch / ld r,a / ei / halt / ds 38h-$ / nop / inc hl / ld a,0 / nop",
    );
    let handler = 8 + 7 + 9 + 5 * 4 + 13;
    assert_eq!(
        edges(&mut machine, 200),
        [(handler + 4, false), (handler + 17, true)]
    );
}

#[test]
fn frames_are_measured_from_the_signal() {
    for (timing, rate) in [(USUAL, FrameRate::Hz50), (USUAL_60_HZ, FrameRate::Hz60)] {
        let mut machine = Raster::new(0, &[timing]).machine(rate);
        assert!(!machine.run_to_vertical_sync(1000));
        for count in 1..=3 {
            assert!(machine.run_to_vertical_sync(u64::MAX));
            assert_eq!(machine.vertical_syncs(), count);
            assert_eq!(machine.last_frame().is_steady(), count > 1);
        }
        // The firmware has one line of 208 T-states, and this has none.
        let period = rate.frame_period() - 1;
        assert_eq!(
            machine.last_frame(),
            Frame {
                period,
                lines: timing.lines as u64
            }
        );
    }
}

#[test]
fn a_run_can_stop_at_each_read_of_the_break_key() {
    let mut machine = machine_running("ld a,0FEh / in a,(0FEh) / ld a,7Fh / in a,(0FEh) / jr 0");
    for round in 0..3 {
        assert!(machine.run_to_break_poll(1000));
        assert_eq!(
            (machine.now(), machine.registers().pc),
            (48 * round + 36, 8)
        );
    }
    assert_eq!(
        machine.break_polls(),
        BreakPolls {
            count: 3,
            last: 129,
            interval: 48
        }
    );
    assert!(!machine.run_to_break_poll(150));
}

#[test]
fn a_step_reports_its_accesses_and_its_interrupt() {
    use AccessKind::*;
    let mut machine = machine_running("ei / ld (4012h),a / halt");
    machine.registers_mut().sp = 0x4400;
    assert!(!machine.step().interrupted);
    let step = machine.step();
    let accesses: Vec<_> = step
        .accesses
        .iter()
        .map(|access| (access.kind, access.time, access.address, access.value))
        .collect();
    assert_eq!(
        accesses,
        [
            (Fetch, 4, 1, 0x32),
            (Read, 8, 2, 0x12),
            (Read, 11, 3, 0x40),
            (Write, 14, 0x4012, 0xFF),
            (Acknowledge, 17, 4, 0xFF),
            (Write, 24, 0x43FF, 0),
            (Write, 27, 0x43FE, 4),
        ]
    );
    assert!(step.interrupted);
    assert_eq!(machine.registers().pc, 0x38);
}

#[test]
fn only_fetches_above_a15_are_turned_into_nops() {
    let mut machine =
        machine_running("ld a,(800Ah) / ld b,a / jp 800Ah / ds 10-$ / inc a / ld c,a");
    machine.run_for(100);
    assert_eq!(
        (machine.registers().a, machine.registers().bc),
        (0x3C, 0x3C3C)
    );
}

#[test]
fn reset_is_switching_off_and_on() {
    let fresh = Raster::new(0, &[USUAL]).machine(FrameRate::Hz50);
    let mut machine = fresh.clone();
    machine.play_tape(vec![1, 1_000_000]);
    machine.run_for(200_000);
    machine.reset();
    assert!(machine.snapshot() == fresh.snapshot());
}
