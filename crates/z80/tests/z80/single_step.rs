//! The SingleStepTests sample: registers, memory, ports and the pins in every T-state.

use std::fs::File;
use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use serde::Deserialize;
use zx80_z80::{InterruptMode, Registers, Z80};

use crate::probe::{Cycle, Kind, Probe};

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    initial: State,
    #[serde(rename = "final")]
    expected: State,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
    cycles: Vec<Pins<'a>>,
}

/// The address, the data, and RD, WR, MREQ and IORQ.
type Pins<'a> = (u16, Option<u8>, &'a str);

#[derive(Deserialize)]
#[rustfmt::skip]
struct State {
    a: u8, f: u8, b: u8, c: u8, d: u8, e: u8, h: u8, l: u8, i: u8, r: u8, q: u8,
    pc: u16, sp: u16, ix: u16, iy: u16, wz: u16, af_: u16, bc_: u16, de_: u16, hl_: u16,
    im: usize, iff1: u8, iff2: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn registers(&self) -> Registers {
        Registers {
            a: self.a,
            f: self.f,
            bc: u16::from_be_bytes([self.b, self.c]),
            de: u16::from_be_bytes([self.d, self.e]),
            hl: u16::from_be_bytes([self.h, self.l]),
            af_alt: self.af_,
            bc_alt: self.bc_,
            de_alt: self.de_,
            hl_alt: self.hl_,
            ix: self.ix,
            iy: self.iy,
            sp: self.sp,
            pc: self.pc,
            i: self.i,
            r: self.r,
            im: [InterruptMode::Zero, InterruptMode::One, InterruptMode::Two][self.im],
            iff1: self.iff1 == 1,
            iff2: self.iff2 == 1,
            memptr: self.wz,
            q: self.q,
        }
    }
}

/// Spells machine cycles out a T-state at a time, as the test set does.
fn pins(cycles: &[Cycle], end: u64) -> Vec<Pins<'static>> {
    let mut pins: Vec<Pins> = Vec::new();
    let idle_until = |pins: &mut Vec<Pins>, time: u64| {
        while (pins.len() as u64) < time {
            pins.push((pins[pins.len() - 1].0, None, "----"));
        }
    };
    for &Cycle {
        time,
        kind,
        address,
        value,
    } in cycles
    {
        idle_until(&mut pins, time);
        let (quiet, data) = ((address, None, "----"), Some(value));
        pins.extend(match kind {
            Kind::Fetch { refresh, .. } => {
                vec![
                    quiet,
                    (address, None, "r-m-"),
                    (refresh, data, "----"),
                    (refresh, None, "----"),
                ]
            }
            Kind::Read => vec![quiet, (address, None, "r-m-"), (address, data, "----")],
            Kind::Write => vec![quiet, (address, data, "-wm-"), quiet],
            Kind::Input => vec![
                quiet,
                quiet,
                (address, None, "r--i"),
                (address, data, "----"),
            ],
            Kind::Output => vec![quiet, quiet, (address, data, "-w-i"), quiet],
            Kind::Acknowledge { .. } => panic!("nothing requested an interrupt"),
        });
    }
    idle_until(&mut pins, end);
    pins
}

#[test]
#[ignore = "needs ../shared/z80"]
fn every_case_of_the_sample_passes() {
    let file = File::open(crate::test_set("singlestep-v1-sample.jsonl.gz")).unwrap();
    let mut passed = 0;
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        let line = line.unwrap();
        let case: Case = serde_json::from_str(&line).unwrap();
        let mut cpu = Z80 {
            registers: case.initial.registers(),
            ..Z80::default()
        };
        let mut bus = Probe::new(&[]);
        for &(address, value) in &case.initial.ram {
            bus.memory[usize::from(address)] = value;
        }
        bus.port_value = case.ports.first().map(|port| port.1);

        bus.step(&mut cpu);

        assert_eq!(cpu.registers, case.expected.registers(), "{}", case.name);
        assert_eq!(pins(&bus.cycles, cpu.time), case.cycles, "{}", case.name);
        assert_eq!(cpu.time, case.cycles.len() as u64, "{}", case.name);
        for &(address, value) in &case.expected.ram {
            assert_eq!(
                bus.memory[usize::from(address)],
                value,
                "{} at {address}",
                case.name
            );
        }
        let ports = bus.cycles.iter().filter_map(|cycle| match cycle.kind {
            Kind::Input => Some((cycle.address, cycle.value, 'r')),
            Kind::Output => Some((cycle.address, cycle.value, 'w')),
            _ => None,
        });
        assert_eq!(ports.collect::<Vec<_>>(), case.ports, "{}", case.name);
        passed += 1;
    }
    assert_eq!(passed, 64_169);
}
