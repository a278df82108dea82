//! The Z80 tests of the Fuse emulator: registers, memory, and each access at its time.

use std::fs::read_to_string;

use zx80_z80::{InterruptMode, Registers, Z80};

use crate::probe::{Cycle, Kind, Probe};

#[derive(Clone, Debug, PartialEq)]
struct Outcome {
    events: Vec<String>,
    cpu: Z80,
}

/// Brings Fuse's expectation up to date in the eleven cases where SingleStepTests knows better.
/// Returns whether this is one of them.
fn correct(name: &str, memory: &[u8], expected: &mut Outcome) -> bool {
    let registers = &mut expected.cpu.registers;
    match name {
        // An untaken DJNZ or JR still reads its displacement.
        "10" => expected.events.insert(
            expected.events.len() - 1,
            format!("131 MR 0002 {:02x}", memory[2]),
        ),
        "20_2" | "28_1" | "30_2" | "38_1" => {
            expected.events.push(format!("7 MR 0001 {:02x}", memory[1]))
        }
        // PC moves past a HALT.
        "76" => registers.pc += 1,
        // A block instruction that is about to repeat changes the flags and MEMPTR.
        "edb9_2" => registers.f = 0xAF,
        "edb2_1" => (registers.f, registers.memptr) = (0x00, 0x0001),
        "edb3_1" | "edbb_1" => (registers.f, registers.memptr) = (0x03, 0x0001),
        "edba_1" => registers.memptr = 0x0001,
        _ => return false,
    }
    true
}

fn hex(text: &str) -> u16 {
    u16::from_str_radix(text, 16).unwrap()
}

/// Reads the two lines of registers and then the memory, which goes into `memory`.
fn read_state<'a>(mut lines: impl Iterator<Item = &'a str>, memory: &mut [u8]) -> Z80 {
    let words: Vec<u16> = lines.next().unwrap().split_whitespace().map(hex).collect();
    let [
        af,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        memptr,
    ] = words.try_into().unwrap();
    let rest: Vec<&str> = lines.next().unwrap().split_whitespace().collect();
    let [i, r, iff1, iff2, im, halted, time] = rest.try_into().unwrap();
    for line in lines {
        let mut numbers = line
            .split_whitespace()
            .take_while(|&word| word != "-1")
            .map(hex);
        let start = numbers.next().unwrap_or(0);
        for (offset, value) in (0..).zip(numbers) {
            memory[usize::from(start.wrapping_add(offset))] = value as u8;
        }
    }
    let [a, f] = af.to_be_bytes();
    let (i, r, iff1, iff2) = (hex(i) as u8, hex(r) as u8, iff1 == "1", iff2 == "1");
    let im = [InterruptMode::Zero, InterruptMode::One, InterruptMode::Two][usize::from(hex(im))];
    #[rustfmt::skip]
    let registers = Registers {
        a, f, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, r, im, iff1, iff2, memptr, q: 0,
    };
    Z80 {
        registers,
        time: time.parse().unwrap(),
        halted: halted == "1",
        ..Z80::default()
    }
}

fn event(
    &Cycle {
        time,
        kind,
        address,
        value,
    }: &Cycle,
) -> String {
    let (delay, name) = match kind {
        Kind::Fetch { .. } => (4, "MR"),
        Kind::Read => (3, "MR"),
        Kind::Write => (3, "MW"),
        Kind::Input => (1, "PR"),
        Kind::Output => (1, "PW"),
        Kind::Acknowledge { .. } => panic!("nothing requested an interrupt"),
    };
    format!("{} {name} {address:04x} {value:02x}", time + delay)
}

#[test]
#[ignore = "needs ../shared/z80"]
fn every_case_passes_but_for_the_eleven_known_differences() {
    let [inputs, results] = ["fuse-tests.in", "fuse-tests.expected"]
        .map(|name| read_to_string(crate::test_set(name)).unwrap());
    let (mut cases, mut differences) = (0, 0);
    for (input, result) in inputs
        .trim()
        .split("\n\n")
        .zip(results.trim().split("\n\n"))
    {
        let (mut input, mut result) = (input.trim().lines(), result.trim().lines());
        let name = input.next().unwrap();
        assert_eq!(result.next(), Some(name));

        let mut bus = Probe::new(&[0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000));
        let mut cpu = read_state(input, &mut bus.memory);
        bus.deadline = std::mem::take(&mut cpu.time);

        let (events, state): (Vec<&str>, Vec<&str>) =
            result.partition(|line| line.starts_with(' '));
        let events = events
            .into_iter()
            .filter(|line| !line.contains(" MC ") && !line.contains(" PC "));
        let mut expected_memory = bus.memory.clone();
        let mut expected = Outcome {
            events: events.map(|line| line.trim().to_owned()).collect(),
            cpu: read_state(state.into_iter(), &mut expected_memory),
        };

        cpu.run(&mut bus);

        cpu.registers.q = 0; // Fuse does not give it
        let outcome = Outcome {
            events: bus.cycles.iter().map(event).collect(),
            cpu,
        };
        let uncorrected = expected.clone();
        if correct(name, &expected_memory, &mut expected) {
            assert_ne!(outcome, uncorrected, "{name}");
            differences += 1;
        }
        assert_eq!(outcome, expected, "{name}");
        assert!(bus.memory == expected_memory, "{name}: memory differs");
        cases += 1;
    }
    assert_eq!((cases, differences), (1356, 11));
}
