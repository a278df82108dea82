//! Machine cycles. An instruction's timing is the sum of the ones that it uses.

use super::Core;
use super::operands::SP;
use crate::{Bus, Fetch};

impl<B: Bus + ?Sized> Core<'_, B> {
    /// T-states in which the bus is not used.
    #[inline(always)]
    pub(super) fn idle(&mut self, t_states: u64) {
        self.time = self.time.wrapping_add(t_states);
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        self.cpu.registers.r & 0x80 | self.refresh as u8 & 0x7F
    }

    #[inline(always)]
    pub(super) fn next_fetch(&self, halted: bool) -> Fetch {
        Fetch {
            time: self.time,
            address: self.pc,
            refresh: u16::from(self.cpu.registers.i) << 8
                | u16::from(self.cpu.registers.r & 0x80)
                | self.refresh as u16 & 0x7F,
            halted,
        }
    }

    #[inline(always)]
    pub(super) fn count_fetches(&mut self, fetches: u32) {
        self.refresh = self.refresh.wrapping_add(fetches);
        self.idle(4 * u64::from(fetches));
    }

    /// Reads an opcode. The opcode's own code calls [`end_fetch`](Self::end_fetch), where the
    /// compiler can merge those additions with the instruction's.
    #[inline(always)]
    pub(super) fn begin_fetch(&mut self) -> u8 {
        self.bus.fetch(self.next_fetch(false))
    }

    #[inline(always)]
    pub(super) fn end_fetch(&mut self) {
        self.pc = self.pc.wrapping_add(1);
        self.count_fetches(1);
    }

    /// Prepares to execute an opcode whose M1 cycle is already over and counted.
    #[inline(always)]
    pub(super) fn reopen_fetch(&mut self) {
        self.pc = self.pc.wrapping_sub(1);
        self.refresh = self.refresh.wrapping_sub(1);
        self.time = self.time.wrapping_sub(4);
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u16) -> u8 {
        let value = self.bus.read(self.time, address);
        self.idle(3);
        value
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.bus.write(self.time, address, value);
        self.idle(3);
    }

    #[inline(always)]
    pub(super) fn input(&mut self, port: u16) -> u8 {
        let value = self.bus.input(self.time, port);
        self.idle(4);
        value
    }

    #[inline(always)]
    pub(super) fn output(&mut self, port: u16, value: u8) {
        self.bus.output(self.time, port, value);
        self.idle(4);
    }

    #[inline(always)]
    pub(super) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub(super) fn immediate(&mut self) -> u8 {
        let value = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    pub(super) fn immediate_word(&mut self) -> u16 {
        u16::from_le_bytes([self.immediate(), self.immediate()])
    }

    /// The load from `(nn)` of a register pair.
    #[inline(always)]
    pub(super) fn load_word(&mut self) -> u16 {
        let address = self.immediate_word();
        self.cpu.registers.memptr = address.wrapping_add(1);
        self.read_word(address)
    }

    /// The store to `(nn)` of a register pair.
    #[inline(always)]
    pub(super) fn store_word(&mut self, value: u16) {
        let address = self.immediate_word();
        self.cpu.registers.memptr = address.wrapping_add(1);
        self.write(address, value as u8);
        self.write(address.wrapping_add(1), (value >> 8) as u8);
    }

    /// Includes the T-state in which SP is first decremented.
    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.pair::<false>(SP);
        self.set_pair::<false>(SP, sp.wrapping_sub(2));
        self.idle(1);
        self.write(sp.wrapping_sub(1), (value >> 8) as u8);
        self.write(sp.wrapping_sub(2), value as u8);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.pair::<false>(SP);
        self.set_pair::<false>(SP, sp.wrapping_add(2));
        self.read_word(sp)
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.cpu.registers.memptr = target;
    }

    #[inline(always)]
    pub(super) fn call(&mut self, target: u16) {
        self.push(self.pc);
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret(&mut self) {
        let target = self.pop();
        self.jump(target);
    }
}
