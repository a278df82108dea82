//! The Z80 core alone, on the whole of ZEXDOC in flat RAM.

#[path = "../../../z80/tests/z80/console.rs"]
mod console;

use std::num::NonZeroU16;

use anyhow::{Result, ensure};
use z80emu::host::TsCounter;
use z80emu::{Cpu, Io, Memory, Z80NMOS};
use zx80_z80::{Bus, Z80};

use self::console::{CPM_START, Console, exerciser};
use crate::ratios::{Row, Speeds, cpu_seconds};

/// The cores take turns of this many T-states, so that a busy spell on the host slows both.
const TURN: u64 = 200_000_000;

pub fn rows() -> Vec<Row> {
    vec![Row {
        name: "Z80 core on ZEXDOC",
        baseline: "z80emu",
        target: 2.2,
        measure: Box::new(zexdoc),
    }]
}

fn zexdoc() -> Result<Speeds> {
    let mut our_console = Console::cpm(&exerciser("zexdoc.com"));
    let mut their_console = our_console.clone();
    let (mut ours, mut theirs) = (Z80::default(), Z80NMOS::default());
    ours.registers.pc = CPM_START;
    theirs.set_pc(CPM_START);
    let mut their_clock = TsCounter::<u64>::default();
    let (mut our_seconds, mut their_seconds) = (0.0, 0.0);
    while !our_console.has_exited() {
        let limit = ours.time + TURN;
        our_console.deadline = limit;
        our_seconds += cpu_seconds(|| ours.run(&mut *our_console));
        their_seconds += cpu_seconds(|| {
            // Its only error is the program's exit.
            _ = theirs.execute_with_limit(&mut *their_console, &mut their_clock, limit);
        });
    }
    for console in [our_console, their_console] {
        ensure!(
            console.printed.matches("  OK").count() == 67,
            "ZEXDOC failed:\n{}",
            console.printed
        );
    }
    Ok(Speeds {
        ours: ours.time as f64 / our_seconds / 1e6,
        baseline: their_clock.0.0 as f64 / their_seconds / 1e6,
        unit: "million T-states a second",
    })
}

impl Memory for Console {
    type Timestamp = u64;

    #[inline(always)]
    fn read_debug(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write_mem(&mut self, address: u16, value: u8, time: u64) {
        self.write(time, address, value);
    }
}

impl Io for Console {
    type Timestamp = u64;
    type WrIoBreak = ();
    type RetiBreak = ();

    fn write_io(&mut self, port: u16, value: u8, time: u64) -> (Option<()>, Option<NonZeroU16>) {
        self.output(time, port, value);
        (self.has_exited().then_some(()), None)
    }
}
