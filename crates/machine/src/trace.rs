//! What one instruction did on the bus, for a debugger.

use zx80_z80::{Bus, Fetch};

use crate::board::Board;

/// The kind of a machine cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// An opcode or prefix fetch, or one made while halted.
    Fetch,
    /// Any other memory read, the instruction's own operand bytes included.
    Read,
    /// A memory write.
    Write,
    /// A port read.
    Input,
    /// A port write.
    Output,
    /// An interrupt acknowledge. The accesses after it belong to the interrupt.
    Acknowledge,
}

/// One machine cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// What kind it was.
    pub kind: AccessKind,
    /// Its first T-state.
    pub time: u64,
    /// The address or port, as the processor gave it: it may be one of memory's repeats.
    pub address: u16,
    /// The byte that the processor gave or got. A character in the display file is fetched as 0.
    pub value: u8,
}

/// What happened in [`Machine::step`](crate::Machine::step).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Every machine cycle, in order.
    pub accesses: Vec<Access>,
    /// An interrupt followed the instruction, and PC is now at its handler.
    pub interrupted: bool,
}

/// The board with a logic analyser on it.
pub(crate) struct Traced<'a> {
    pub board: &'a mut Board,
    pub step: Step,
}

impl Traced<'_> {
    fn note(&mut self, kind: AccessKind, time: u64, address: u16, value: u8) -> u8 {
        self.step.accesses.push(Access {
            kind,
            time,
            address,
            value,
        });
        value
    }
}

impl Bus for Traced<'_> {
    fn read(&mut self, time: u64, address: u16) -> u8 {
        let value = self.board.read(time, address);
        self.note(AccessKind::Read, time, address, value)
    }

    fn write(&mut self, time: u64, address: u16, value: u8) {
        self.board.write(time, address, value);
        self.note(AccessKind::Write, time, address, value);
    }

    fn fetch(&mut self, cycle: Fetch) -> u8 {
        let value = self.board.fetch(cycle);
        self.note(AccessKind::Fetch, cycle.time, cycle.address, value)
    }

    fn input(&mut self, time: u64, port: u16) -> u8 {
        let value = self.board.input(time, port);
        self.note(AccessKind::Input, time, port, value)
    }

    fn output(&mut self, time: u64, port: u16, value: u8) {
        self.board.output(time, port, value);
        self.note(AccessKind::Output, time, port, value);
    }

    fn interrupt_requested(&mut self, time: u64) -> bool {
        self.board.interrupt_requested(time)
    }

    fn acknowledge(&mut self, cycle: Fetch) -> u8 {
        self.step.interrupted = true;
        let value = self.board.acknowledge(cycle);
        self.note(AccessKind::Acknowledge, cycle.time, cycle.address, value)
    }
}
