//! The arithmetic and logic unit.

use super::Core;
use crate::Bus;
use crate::flags::{C, H, N, PV, S, X, Y, Z, sign_zero, sign_zero_parity, when};

impl<B: Bus + ?Sized> Core<'_, B> {
    /// Sets F to newly computed flags, which Q remembers.
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.cpu.registers.q = flags;
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.a, self.f & C);
        let logic = |result, half| (result, sign_zero_parity(result) | half);
        let (result, flags) = match operation {
            0 => add(a, value, 0),
            1 => add(a, value, carry),
            2 => subtract(a, value, 0),
            3 => subtract(a, value, carry),
            4 => logic(a & value, H),
            5 => logic(a ^ value, 0),
            6 => logic(a | value, 0),
            _ => (a, subtract(a, value, 0).1 & !(Y | X) | value & (Y | X)),
        };
        self.a = result;
        self.set_flags(flags);
    }

    /// INC, or DEC if `down`.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u8, down: bool) -> u8 {
        const FLAGS: &[[u8; 256]; 2] = &{
            let mut tables = [[0; 256]; 2];
            let mut value = 0;
            while value < 256 {
                tables[0][value] = add(value as u8, 1, 0).1 & !C;
                tables[1][value] = subtract(value as u8, 1, 0).1 & !C;
                value += 1;
            }
            tables
        };
        self.set_flags(self.f & C | FLAGS[usize::from(down)][usize::from(value)]);
        value.wrapping_add_signed(if down { -1 } else { 1 })
    }

    /// ADD HL,rr.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (result, carry) = left.overflowing_add(right);
        let half = ((left ^ right ^ result) >> 8) as u8 & H;
        self.set_flags(
            self.f & (S | Z | PV) | (result >> 8) as u8 & (Y | X) | half | when(carry, C),
        );
        self.cpu.registers.memptr = left.wrapping_add(1);
        self.idle(7);
        result
    }

    /// ADC HL,rr, or SBC HL,rr if `down`: the 8-bit operation on each half in turn.
    #[inline(always)]
    pub(super) fn add_words_with_carry(&mut self, left: u16, right: u16, down: bool) -> u16 {
        let operation = if down { subtract } else { add };
        let (low, flags) = operation(left as u8, right as u8, self.f & C);
        let (high, flags) = operation((left >> 8) as u8, (right >> 8) as u8, flags & C);
        self.set_flags(flags & !when(low != 0, Z));
        self.cpu.registers.memptr = left.wrapping_add(1);
        self.idle(7);
        u16::from_le_bytes([low, high])
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF. `q` is Q from the instruction before.
    #[inline(always)]
    pub(super) fn adjust_accumulator(&mut self, operation: u8, q: u8) {
        let (a, f) = (self.a, self.f);
        let kept = f & (S | Z | PV);
        let leaked = ((q ^ f) | a) & (Y | X);
        let (result, flags) = match operation {
            0..=3 => {
                let (result, carry) = shift(operation, a, f & C);
                (result, kept | result & (Y | X) | carry)
            }
            4 => decimal_adjust(a, f),
            5 => (!a, kept | f & C | !a & (Y | X) | H | N),
            6 => (a, kept | leaked | C),
            _ => (a, kept | leaked | if f & C != 0 { H } else { C }),
        };
        self.a = result;
        self.set_flags(flags);
    }
}

/// The sum and its flags.
#[inline(always)]
const fn add(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let wide = left as u32 + right as u32 + carry as u32;
    (wide as u8, sum_flags(left, right, wide))
}

/// The difference and its flags.
#[inline(always)]
pub(super) const fn subtract(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let wide = (left as u32).wrapping_sub(right as u32 + carry as u32);
    (wide as u8, sum_flags(left, right, wide) | N)
}

#[inline(always)]
const fn sum_flags(left: u8, right: u8, wide: u32) -> u8 {
    // By the carries into bits 4 to 8. Overflow is a carry into the sign or out of it, but not both.
    const BY_CARRIES: &[u8; 32] = &{
        let mut table = [0; 32];
        let mut carries = 0;
        while carries < table.len() {
            let (half, into_sign, out) = (carries & 1 != 0, carries & 8 != 0, carries & 16 != 0);
            table[carries] = when(half, H) | when(into_sign != out, PV) | when(out, C);
            carries += 1;
        }
        table
    };
    let carries = (left ^ right) as u32 ^ wide;
    sign_zero(wide as u8) | BY_CARRIES[(carries >> 4 & 31) as usize]
}

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL: the result, and the bit shifted out.
#[inline(always)]
pub(super) fn shift(operation: u8, value: u8, carry: u8) -> (u8, u8) {
    match operation {
        0 => (value.rotate_left(1), value >> 7),
        1 => (value.rotate_right(1), value & 1),
        2 => (value << 1 | carry, value >> 7),
        3 => (value >> 1 | carry << 7, value & 1),
        4 => (value << 1, value >> 7),
        5 => (value >> 1 | value & 0x80, value & 1),
        6 => (value << 1 | 1, value >> 7),
        _ => (value >> 1, value & 1),
    }
}

#[inline]
fn decimal_adjust(a: u8, f: u8) -> (u8, u8) {
    let carry = f & C != 0 || a > 0x99;
    let correction = when(f & H != 0 || a & 0x0F > 9, 0x06) | when(carry, 0x60);
    let result = if f & N != 0 {
        a.wrapping_sub(correction)
    } else {
        a.wrapping_add(correction)
    };
    (
        result,
        sign_zero_parity(result) | (a ^ result) & H | f & N | when(carry, C),
    )
}
