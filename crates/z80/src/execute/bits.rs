//! Opcodes after CB: shifts, BIT, RES and SET.

use super::Core;
use super::arithmetic::shift;
use super::operands::{HL, MEMORY};
use crate::Bus;
use crate::flags::{C, H, X, Y, sign_zero_parity};

impl<B: Bus + ?Sized> Core<'_, B> {
    #[inline(always)]
    pub(super) fn bit_instruction<const OPCODE: u8>(&mut self) {
        self.end_fetch();
        if const { OPCODE & 7 == MEMORY } {
            let address = self.pair::<false>(HL);
            self.bit_operation_in_memory(OPCODE, address);
        } else {
            let value = self.register::<false>(OPCODE & 7);
            if let Some(result) = self.bit_operation(OPCODE, value, value) {
                self.set_register::<false>(OPCODE & 7, result);
            }
        }
    }

    /// After DD CB or FD CB. The operand is always in memory, and a register that the opcode
    /// names gets a copy of the result.
    #[inline(always)]
    pub(super) fn indexed_bit_instruction(&mut self) {
        let address = self.displaced();
        let opcode = self.immediate();
        self.idle(2);
        if let Some(result) = self.bit_operation_in_memory(opcode, address)
            && opcode & 7 != MEMORY
        {
            self.set_register::<false>(opcode & 7, result);
        }
    }

    #[inline(always)]
    fn bit_operation_in_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.read(address);
        self.idle(1);
        let result = self.bit_operation(opcode, value, (self.cpu.registers.memptr >> 8) as u8)?;
        self.write(address, result);
        Some(result)
    }

    /// The new value, or `None` for BIT, which takes its flags Y and X from `leaked`.
    #[inline(always)]
    fn bit_operation(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let y = opcode >> 3 & 7;
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(y, value, self.f & C);
                self.set_flags(sign_zero_parity(result) | carry);
                Some(result)
            }
            1 => {
                let tested = sign_zero_parity(value & 1 << y) & !(Y | X);
                self.set_flags(tested | leaked & (Y | X) | H | self.f & C);
                None
            }
            2 => Some(value & !(1 << y)),
            _ => Some(value | 1 << y),
        }
    }
}
