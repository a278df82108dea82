//! The frame, and the timed entry points from which flicker-free programs make their own.

use zx80_basic::code::NEWLINE;
use zx80_basic::sysvar::{CH_ADD, FRAMES, RESULT};
use zx80_machine::{AccessKind, FrameRate, Key, Keys, RamSize, Registers};

use super::rig::{CALLER, FRAME, Rig};

const BORDER: u16 = RESULT + 1;
const TEXT: u16 = 0x4200;
const EXECUTED: u16 = 0x8000;

/// Paused, with rows of 0, 1, 2 ... characters at `TEXT`, and marks in the registers to be kept.
fn bench() -> Rig {
    let mut rig = Rig::new(RamSize::K16);
    rig.pause();
    let rows = (0..25).flat_map(|length| [vec![0x26; length], vec![NEWLINE]].concat());
    rig.write(TEXT, &rows.collect::<Vec<_>>());
    let registers = rig.registers_mut();
    (registers.af_alt, registers.bc_alt) = (0x1122, 0x3344);
    (registers.de_alt, registers.hl_alt, registers.ix) = (0x5566, 0x7788, 0x99AA);
    rig
}

fn untouched(r: &Registers) -> [u16; 7] {
    let i = r.i.into();
    [r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.ix, r.iy, i]
}

/// Steps until PC leaves the ROM or returns, and gives the time of each M1 cycle, then of the end.
fn fetches_in_rom(rig: &mut Rig) -> Vec<u64> {
    let start = rig.now();
    let mut times = Vec::new();
    while rig.registers().pc < CALLER {
        let accesses = rig.step().accesses.into_iter();
        let fetches = accesses.filter(|access| access.kind == AccessKind::Fetch);
        times.extend(fetches.map(|fetch| fetch.time - start));
    }
    times.push(rig.now() - start);
    times
}

#[test]
fn frames_have_the_originals_timing() {
    for (rate, period, pulses, first_text) in [
        (FrameRate::Hz50, 64_167, 304, 56),
        (FrameRate::Hz60, 54_231, 256, 32),
    ] {
        let mut rig = Rig::at_rate(RamSize::K1, rate);
        rig.enter("1 REM A");
        rig.record_sync(true);
        rig.run_for(3 * period);
        let edges = rig.take_sync_edges();
        let first_fall = edges.iter().position(|edge| !edge.high).unwrap();
        let all: Vec<_> = edges[first_fall..]
            .chunks_exact(2)
            .map(|pulse| (pulse[0].time, pulse[1].time - pulse[0].time))
            .collect();
        let vertical = all.iter().position(|&(_, length)| length > 20).unwrap();
        let frame = &all[vertical..=vertical + pulses];

        assert_eq!(frame[pulses].0 - frame[0].0, period);
        for (line, pair) in frame.windows(2).enumerate() {
            let expected = match line {
                0 => (1443, 1256),
                _ if line == first_text + 192 => (208, 20),
                _ if line == pulses - 1 => (209, 20),
                _ => (207, 20),
            };
            assert_eq!((pair[1].0 - pair[0].0, pair[0].1), expected, "line {line}");
        }

        let picture = rig.television().good_picture().unwrap();
        let has_text = |line: usize| !picture.codes(line).is_empty();
        let lines: Vec<_> = (1..pulses).filter(|&line| has_text(line)).collect();
        let expected = (first_text..first_text + 8).chain(first_text + 184..first_text + 192);
        assert_eq!(lines, expected.collect::<Vec<_>>());

        rig.settle();
        assert_eq!(usize::from(rig.peek(BORDER)), first_text);
    }
}

#[test]
fn the_scan_line_interrupt_is_exact() {
    const ROW: u16 = TEXT + EXECUTED;
    const INTERRUPTED: u16 = ROW + 1;
    // BC; then T-states, M1 cycles, BC, HL and PC afterwards.
    for (bc, time, m1_cycles, after) in [
        (0x0503, 58, 9, [0x0502, ROW, ROW]),
        (0x0501, 58, 11, [0x0408, INTERRUPTED, INTERRUPTED]),
        (0x0101, 39, 5, [0x0000, INTERRUPTED, CALLER]),
    ] {
        let mut rig = bench();
        rig.start(0x0038);
        let sp = rig.registers().sp;
        rig.push(INTERRUPTED);
        let registers = rig.registers_mut();
        (registers.a, registers.bc, registers.hl) = (0xDD, bc, ROW);
        let before = untouched(registers);

        let fetches = fetches_in_rom(&mut rig);
        let r = rig.registers();
        assert_eq!((fetches[1], fetches[3]), (4, 24), "the sync pulse");
        assert_eq!((fetches.len() - 1, fetches[m1_cycles]), (m1_cycles, time));
        assert_eq!([r.bc, r.hl, r.pc], after);
        assert_eq!((r.a, untouched(r)), (0xDD, before));
        if r.pc == CALLER {
            assert_eq!((r.sp, r.iff1, r.f & 0x40), (sp + 2, false, 0x40));
        } else {
            assert_eq!((r.sp, r.iff1, r.r), (sp, true, 0xDF));
        }
        if bc == 0x0503 {
            assert_eq!(r.de, INTERRUPTED);
        }
    }
}

#[test]
fn drawing_rows_is_exact_and_touches_no_memory() {
    for (entry, lead, m1_cycles) in [(0x01B0, 24, 5), (0x01AD, 43, 7)] {
        for (timer, rows, height) in [(0xE8, 25, 56), (0xEC, 25, 56), (0xF3, 1, 55), (0xF0, 3, 1)] {
            let mut rig = bench();
            rig.write(0x4000, &[0xAA; 40]);
            rig.poke(0x4323, height);
            rig.start(entry);
            let registers = rig.registers_mut();
            let c = if entry == 0x01B0 { height } else { 0 };
            registers.bc = u16::from_be_bytes([rows, c]);
            (registers.a, registers.hl, registers.iy) = (timer, TEXT + EXECUTED, 0x4300);
            let (before, sp, start) = (untouched(registers), registers.sp, rig.now());
            let memory = rig.ram().to_vec();

            let fetches = fetches_in_rom(&mut rig);
            assert_eq!((fetches.len() - 1, fetches[m1_cycles]), (m1_cycles, lead));
            assert_eq!(rig.registers().r, timer + 3);
            let acknowledged = loop {
                let mut accesses = rig.step().accesses.into_iter();
                if let Some(cycle) = accesses.find(|cycle| cycle.kind == AccessKind::Acknowledge) {
                    break cycle.time - start;
                }
            };
            assert_eq!(acknowledged, lead + 4 * (254 - u64::from(timer)));
            rig.step_to(CALLER);
            let lines = u64::from(height) + 8 * (u64::from(rows) - 1);
            assert_eq!(rig.now() - start, acknowledged + 207 * (lines - 1) + 52);

            let r = rig.registers();
            let text_size = u16::from(rows) * (u16::from(rows) + 1) / 2;
            assert_eq!((r.a, r.bc, r.iff1), (0xDD, 0, false));
            assert_eq!((r.hl, untouched(r)), (TEXT + EXECUTED + text_size, before));
            let below_stack = usize::from(sp - 2 - 0x4000);
            assert_eq!(rig.ram()[..below_stack], memory[..below_stack]);
        }
    }
}

#[test]
fn the_wait_for_a_key_is_exact() {
    let mut rig = bench();
    let (before, frames) = (untouched(rig.registers()), rig.peek_word(FRAMES));
    rig.start(0x013F);
    let sp = rig.registers().sp;
    rig.record_sync(true);
    let start = rig.now();
    assert_eq!(rig.step_to(0x0196), 1419);
    let edge = rig.take_sync_edges().pop().unwrap();
    assert_eq!((edge.time - start, edge.high), (174, false));
    assert_eq!(rig.peek_word(CH_ADD), 0xFFFF);
    assert_eq!(rig.peek_word(FRAMES), frames + 1);

    // Every kind of scan takes the same time: none down, first sight of a key, and a bounce.
    let shift_y = Keys::from(Key::Y).with(Key::Shift);
    let quiet = [Keys::NONE; 5];
    for keys in [
        &quiet[..],
        &[Key::Z.into(), shift_y, shift_y],
        &quiet,
        &[shift_y],
    ]
    .concat()
    {
        rig.step_to(0x013F);
        rig.set_keys(keys);
        assert_eq!(rig.step_to(0x0196), 1419);
    }
    let lowest = rig.lowest_sp_until(|rig| rig.registers().pc == 0x013F);
    assert_eq!(sp - lowest, 4);
    assert_eq!(rig.step_to(CALLER), 992);
    let r = rig.registers();
    assert_eq!((r.a, r.bc, r.de, r.hl), (0, 0xDEDF, 0, 0x4022));
    assert_eq!((rig.peek_word(CH_ADD), untouched(r)), (0xDEDF, before));
    assert!(rig.sync_low_since().is_some());
}

#[test]
fn a_frame_can_be_entered_at_the_end_of_vertical_sync() {
    let mut rig = bench();
    rig.poke(BORDER, 40);
    rig.start(0x0196);
    let accesses = rig.step().accesses;
    assert_eq!(accesses.last().unwrap().kind, AccessKind::Output);
    let shortened = 2 * (56 - 40) * 207;
    assert_eq!(11 + rig.step_to(0x013F), FRAME - 1419 - shortened);
}

#[test]
fn rows_can_be_drawn_before_the_wait() {
    let mut rig = bench();
    rig.poke(BORDER, 10);
    rig.start(0x013C);
    let registers = rig.registers_mut();
    (registers.a, registers.bc, registers.hl) = (0xF3, 0x0100, TEXT + EXECUTED);
    assert_eq!(rig.step_to(0x013F), 17 + 43 + 44 + 207 * 9 + 52);
    assert_eq!(rig.peek_word(rig.registers().sp), CALLER);
}
