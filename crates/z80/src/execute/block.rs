//! Block transfer, search, input and output. Each executes one round, and repeats by moving PC
//! back, so that an interrupt can come between rounds.

use super::Core;
use super::arithmetic::subtract;
use super::operands::{B, BC, DE, HL};
use crate::Bus;
use crate::flags::{C, H, N, PV, S, X, Y, Z, sign_zero, sign_zero_parity, when};

impl<T: Bus + ?Sized> Core<'_, T> {
    /// The opcode is `101 R D 0 kk`: repeating, downwards, and the kind.
    #[inline(always)]
    pub(super) fn block_instruction<const OPCODE: u8>(&mut self) {
        let step = if OPCODE & 0x08 == 0 { 1 } else { -1 };
        let address = self.pair::<false>(HL);
        self.set_pair::<false>(HL, address.wrapping_add_signed(step));
        let unfinished = match const { OPCODE & 3 } {
            0 => self.transfer(address, step),
            1 => self.search(address, step),
            2 => self.input_to(address, step),
            _ => self.output_from(address, step),
        };
        if OPCODE & 0x10 != 0 && unfinished {
            self.idle(5);
            self.pc = self.pc.wrapping_sub(2);
            self.cpu.registers.memptr = self.pc.wrapping_add(1);
            let mut flags = self.f & !(Y | X) | (self.pc >> 8) as u8 & (Y | X);
            if OPCODE & 2 != 0 {
                flags = repeating_port_flags(flags, self.register::<false>(B));
            }
            self.set_flags(flags);
        }
    }

    #[inline(always)]
    fn transfer(&mut self, address: u16, step: i16) -> bool {
        let value = self.read(address);
        let destination = self.pair::<false>(DE);
        self.write(destination, value);
        self.idle(2);
        self.set_pair::<false>(DE, destination.wrapping_add_signed(step));
        self.count_down(self.f & (S | Z | C), value.wrapping_add(self.a))
    }

    #[inline(always)]
    fn search(&mut self, address: u16, step: i16) -> bool {
        let value = self.read(address);
        self.idle(5);
        self.cpu.registers.memptr = self.cpu.registers.memptr.wrapping_add_signed(step);
        let (difference, flags) = subtract(self.a, value, 0);
        let leaked = difference.wrapping_sub(u8::from(flags & H != 0));
        self.count_down(flags & (S | Z | H | N) | self.f & C, leaked) && difference != 0
    }

    /// Decrements BC and completes the flags, with Y and X from bits 1 and 3 of `leaked`.
    #[inline(always)]
    fn count_down(&mut self, flags: u8, leaked: u8) -> bool {
        self.set_pair::<false>(BC, self.pair::<false>(BC).wrapping_sub(1));
        let more = self.pair::<false>(BC) != 0;
        self.set_flags(flags | when(more, PV) | leaked & X | leaked << 4 & Y);
        more
    }

    #[inline(always)]
    fn input_to(&mut self, address: u16, step: i16) -> bool {
        self.idle(1);
        let port = self.pair::<false>(BC);
        let value = self.input(port);
        self.write(address, value);
        self.set_pair::<false>(BC, port.wrapping_sub(0x100));
        self.cpu.registers.memptr = port.wrapping_add_signed(step);
        self.set_port_flags(value, port.wrapping_add_signed(step) as u8)
    }

    #[inline(always)]
    fn output_from(&mut self, address: u16, step: i16) -> bool {
        self.idle(1);
        let value = self.read(address);
        let port = self.pair::<false>(BC).wrapping_sub(0x100);
        self.output(port, value);
        self.set_pair::<false>(BC, port);
        self.cpu.registers.memptr = port.wrapping_add_signed(step);
        self.set_port_flags(value, address.wrapping_add_signed(step) as u8)
    }

    /// The flags come from B and from adding the byte moved to C or L.
    #[inline(always)]
    fn set_port_flags(&mut self, value: u8, addend: u8) -> bool {
        let b = self.register::<false>(B);
        let (sum, carry) = value.overflowing_add(addend);
        let parity = sign_zero_parity(sum & 7 ^ b) & PV;
        self.set_flags(sign_zero(b) | when(value & 0x80 != 0, N) | when(carry, H | C) | parity);
        b != 0
    }
}

/// While it moves PC back, the processor also counts B once more, which shows in H and P/V.
#[inline]
fn repeating_port_flags(flags: u8, b: u8) -> u8 {
    let counted = match (flags & C != 0, flags & N != 0) {
        (false, _) => b,
        (true, false) => b.wrapping_add(1),
        (true, true) => b.wrapping_sub(1),
    };
    (flags & !H | (b ^ counted) & H) ^ (!sign_zero_parity(counted & 7) & PV)
}
