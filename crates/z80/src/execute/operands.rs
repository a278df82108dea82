//! Registers and conditions, by the numbers that opcodes give them.
//!
//! With `INDEXED`, IX or IY stands in for HL, its halves for H and L, and `(IX+d)` for `(HL)`.

use super::Core;
use crate::{Bus, flags};

pub(super) const B: u8 = 0;
/// The place of `(HL)` among the 8-bit registers.
pub(super) const MEMORY: u8 = 6;
pub(super) const BC: u8 = 0;
pub(super) const DE: u8 = 1;
pub(super) const HL: u8 = 2;
pub(super) const SP: u8 = 3;

impl<T: Bus + ?Sized> Core<'_, T> {
    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair<const INDEXED: bool>(&self, number: u8) -> u16 {
        match number {
            HL if INDEXED => self.index,
            BC => self.bc as u16,
            DE => self.de as u16,
            HL => self.hl as u16,
            _ => self.sp as u16,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair<const INDEXED: bool>(&mut self, number: u8, value: u16) {
        match number {
            HL if INDEXED => self.index = value,
            BC => self.bc = value.into(),
            DE => self.de = value.into(),
            HL => self.hl = value.into(),
            _ => self.sp = value.into(),
        }
    }

    /// BC', DE' or HL'.
    #[inline(always)]
    pub(super) fn alternate_pair(&mut self, number: u8) -> &mut u16 {
        match number {
            0 => &mut self.cpu.registers.bc_alt,
            1 => &mut self.cpu.registers.de_alt,
            _ => &mut self.cpu.registers.hl_alt,
        }
    }

    /// B, C, D, E, H, L or, as 7, A.
    #[inline(always)]
    pub(super) fn register<const INDEXED: bool>(&self, number: u8) -> u8 {
        match number {
            0 | 2 | 4 => (self.pair::<INDEXED>(number / 2) >> 8) as u8,
            1 | 3 | 5 => self.pair::<INDEXED>(number / 2) as u8,
            _ => self.a,
        }
    }

    #[inline(always)]
    pub(super) fn set_register<const INDEXED: bool>(&mut self, number: u8, value: u8) {
        let pair = self.pair::<INDEXED>(number / 2);
        match number {
            0 | 2 | 4 => {
                self.set_pair::<INDEXED>(number / 2, pair & 0x00FF | u16::from(value) << 8)
            }
            1 | 3 | 5 => self.set_pair::<INDEXED>(number / 2, pair & 0xFF00 | u16::from(value)),
            _ => self.a = value,
        }
    }

    /// Reads a displacement and adds it to the index register.
    #[inline(always)]
    pub(super) fn displaced(&mut self) -> u16 {
        let displacement = self.immediate() as i8;
        let address = self.index.wrapping_add_signed(displacement.into());
        self.cpu.registers.memptr = address;
        address
    }

    /// The address of the memory operand.
    #[inline(always)]
    pub(super) fn operand_address<const INDEXED: bool>(&mut self) -> u16 {
        if INDEXED {
            let address = self.displaced();
            self.idle(5);
            address
        } else {
            self.pair::<false>(HL)
        }
    }

    /// A register, or the memory operand.
    #[inline(always)]
    pub(super) fn operand<const INDEXED: bool>(&mut self, number: u8) -> u8 {
        if number == MEMORY {
            let address = self.operand_address::<INDEXED>();
            self.read(address)
        } else {
            self.register::<INDEXED>(number)
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn condition(&self, number: u8) -> bool {
        let flag = [flags::Z, flags::C, flags::PV, flags::S][usize::from(number / 2)];
        (self.f & flag != 0) == (number & 1 != 0)
    }
}

/// Whether an index prefix changes what `opcode` does.
pub(super) const fn uses_hl(opcode: u8) -> bool {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    match opcode {
        0x76 => false,
        0x40..=0x7F => matches!(y, 4..=6) || matches!(z, 4..=6),
        0x80..=0xBF => matches!(z, 4..=6),
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2E | 0x34..=0x36 | 0x39 => true,
        0xCB | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => true,
        _ => false,
    }
}
