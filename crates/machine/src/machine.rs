//! The whole machine, as its users see it.

use std::sync::Arc;

use zx80_z80::{Registers, Z80};

use crate::board::{Board, BreakPolls, Event};
use crate::cassette::Cassette;
use crate::trace::{Step, Traced};
use crate::{Frame, FrameRate, Keys, RamSize, Rom, SyncEdge, Television};

/// A ZX80 with a television plugged in.
///
/// Times are T-states since switching on. A run ends between instructions, so it may pass its
/// deadline by a few T-states; how a stretch of time is cut into runs changes nothing.
#[derive(Clone)]
pub struct Machine {
    pub(crate) cpu: Z80,
    pub(crate) board: Box<Board>,
}

impl Machine {
    /// A machine just switched on, with zeroed RAM.
    pub fn new(rom: Rom, ram: RamSize, rate: FrameRate) -> Self {
        Self {
            cpu: Z80::default(),
            board: Box::new(Board::new(rom, ram, rate)),
        }
    }

    /// Switches off and on, as a ZX80 has no reset button. Time starts again from 0, and the tape
    /// stops. Keys stay held, and a recording of sync starts afresh.
    pub fn reset(&mut self) {
        let mut fresh = Self::new(self.rom().clone(), self.ram_size(), self.frame_rate());
        fresh.set_keys(self.keys());
        fresh.record_sync(self.board.recording.is_some());
        *self = fresh;
    }

    /// The ROM that is fitted.
    pub fn rom(&self) -> &Rom {
        &self.board.memory.rom
    }

    /// How much RAM is fitted.
    pub fn ram_size(&self) -> RamSize {
        self.board.memory.size
    }

    /// The television standard.
    pub fn frame_rate(&self) -> FrameRate {
        self.board.rate
    }

    /// T-states since switching on.
    pub fn now(&self) -> u64 {
        self.cpu.time
    }

    /// Runs for `t_states`.
    pub fn run_for(&mut self, t_states: u64) {
        self.run_until(self.now().saturating_add(t_states));
    }

    /// Runs until `deadline`, unless that is already past.
    pub fn run_until(&mut self, deadline: u64) {
        self.run(deadline, None);
    }

    /// Runs until a vertical sync ends, and returns true; or until `deadline`, and returns false.
    pub fn run_to_vertical_sync(&mut self, deadline: u64) -> bool {
        let before = self.vertical_syncs();
        self.run(deadline, Some(Event::VerticalSync));
        self.vertical_syncs() != before
    }

    /// Runs until port 7FFEh has been read, and returns true; or until `deadline`, and returns false.
    pub fn run_to_break_poll(&mut self, deadline: u64) -> bool {
        let before = self.break_polls().count;
        self.run(deadline, Some(Event::BreakPoll));
        self.break_polls().count != before
    }

    fn run(&mut self, deadline: u64, awaited: Option<Event>) {
        if self.now() < deadline {
            self.board.deadline = deadline;
            self.board.awaited = awaited;
            self.cpu.run(&mut *self.board);
            self.board.television.advance(self.cpu.time);
        }
    }

    /// Executes one instruction, or one fetch while halted, and enters any interrupt at its end.
    pub fn step(&mut self) -> Step {
        let mut traced = Traced {
            board: &mut self.board,
            step: Step::default(),
        };
        self.cpu.step(&mut traced);
        traced.board.television.advance(self.cpu.time);
        traced.step
    }

    /// The processor's registers.
    pub fn registers(&self) -> &Registers {
        &self.cpu.registers
    }

    /// The processor's registers, to change. A halted processor stays so until
    /// [`set_halted`](Self::set_halted) or an interrupt.
    pub fn registers_mut(&mut self) -> &mut Registers {
        &mut self.cpu.registers
    }

    /// Whether the processor is waiting after a HALT. PC is then the address after it.
    pub fn is_halted(&self) -> bool {
        self.cpu.halted
    }

    /// Halts or wakes the processor.
    pub fn set_halted(&mut self, halted: bool) {
        self.cpu.halted = halted;
    }

    /// The byte that the processor would read at `address`.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    /// The little-endian word at `address`.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes as the processor would: to no effect in ROM.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    /// Writes a little-endian word.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.poke(address, value as u8);
        self.poke(address.wrapping_add(1), (value >> 8) as u8);
    }

    /// All of RAM, from 4000h.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram()
    }

    /// The keys that are held.
    pub fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Holds these keys and releases all others.
    pub fn set_keys(&mut self, keys: Keys) {
        self.board.keys = keys;
    }

    /// Plays a tape into the cassette socket, in place of any other. The input starts low, and
    /// changes at each of `toggles`: T-states from now, in rising order.
    pub fn play_tape(&mut self, toggles: impl Into<Arc<[u64]>>) {
        self.board.cassette = Cassette::new(toggles.into(), self.now());
    }

    /// Takes the tape away, leaving silence.
    pub fn stop_tape(&mut self) {
        self.board.cassette = Cassette::default();
    }

    /// T-states until the tape's last toggle; 0 with no tape.
    pub fn tape_remaining(&self) -> u64 {
        self.board.cassette.remaining(self.now())
    }

    /// Whether the tape has no toggle left, or there is none.
    pub fn tape_has_ended(&self) -> bool {
        self.tape_remaining() == 0
    }

    /// Starts or stops recording the edges of sync, which is the cassette output. Stopping discards
    /// any not taken. A picture makes 30,000 a second, so take them often.
    pub fn record_sync(&mut self, on: bool) {
        let recording = &mut self.board.recording;
        *recording = on.then(|| recording.take().unwrap_or_default());
    }

    /// The edges recorded since the last call.
    pub fn take_sync_edges(&mut self) -> Vec<SyncEdge> {
        self.board
            .recording
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// If sync is low, the time at which it fell.
    pub fn sync_low_since(&self) -> Option<u64> {
        (!self.board.sync().is_high()).then_some(self.board.meter.fell)
    }

    /// How many vertical syncs have ended since switching on.
    pub fn vertical_syncs(&self) -> u64 {
        self.board.meter.vertical_syncs
    }

    /// The frame that the last vertical sync ended.
    pub fn last_frame(&self) -> Frame {
        self.board.meter.last_frame
    }

    /// The reads of port 7FFEh so far.
    pub fn break_polls(&self) -> BreakPolls {
        self.board.break_polls
    }

    /// The television, for its pictures.
    pub fn television(&self) -> &Television {
        &self.board.television
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Machine")
            .field("cpu", &self.cpu)
            .field("ram", &self.ram_size())
            .field("rate", &self.frame_rate())
            .finish_non_exhaustive()
    }
}
