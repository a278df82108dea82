//! Opcodes after ED. Those that mean nothing take 8 T-states and do nothing.

use super::arithmetic::subtract;
use super::operands::{BC, HL, MEMORY};
use super::{Core, Then};
use crate::flags::{C, PV, sign_zero, sign_zero_parity, when};
use crate::{Bus, InterruptMode};

impl<B: Bus + ?Sized> Core<'_, B> {
    #[inline(always)]
    pub(super) fn extended<const OPCODE: u8>(&mut self) -> Then {
        self.end_fetch();
        if const { OPCODE >> 6 == 1 } {
            return self.second_quarter::<OPCODE>();
        }
        if const { OPCODE & 0xE4 == 0xA0 } {
            self.block_instruction::<OPCODE>();
        }
        Then::Continue
    }

    #[inline(always)]
    fn second_quarter<const OPCODE: u8>(&mut self) -> Then {
        let y = OPCODE >> 3 & 7;
        match const { OPCODE & 7 } {
            // IN r,(C); in the place of (HL), it only sets the flags
            0 => {
                let port = self.port_in_bc();
                let value = self.input(port);
                self.set_flags(self.f & C | sign_zero_parity(value));
                if y != MEMORY {
                    self.set_register::<false>(y, value);
                }
            }
            // OUT (C),r; in the place of (HL), it writes 0
            1 => {
                let port = self.port_in_bc();
                let value = if y == MEMORY {
                    0
                } else {
                    self.register::<false>(y)
                };
                self.output(port, value);
            }
            // SBC HL,rr; ADC HL,rr
            2 => {
                let (left, right) = (self.pair::<false>(HL), self.pair::<false>(y / 2));
                let value = self.add_words_with_carry(left, right, y & 1 == 0);
                self.set_pair::<false>(HL, value);
            }
            // LD (nn),rr; LD rr,(nn)
            3 => {
                if const { OPCODE & 8 == 0 } {
                    let value = self.pair::<false>(y / 2);
                    self.store_word(value);
                } else {
                    let value = self.load_word();
                    self.set_pair::<false>(y / 2, value);
                }
            }
            // NEG
            4 => {
                let (result, flags) = subtract(0, self.a, 0);
                self.a = result;
                self.set_flags(flags);
            }
            // RETN; RETI. IFF1 is restored too late for this instruction's look at /INT.
            5 => {
                self.ret();
                if self.cpu.registers.iff1 != self.cpu.registers.iff2 {
                    self.cpu.registers.iff1 = self.cpu.registers.iff2;
                    return Then::DelayInterrupt;
                }
            }
            6 => {
                self.cpu.registers.im = match y & 3 {
                    2 => InterruptMode::One,
                    3 => InterruptMode::Two,
                    _ => InterruptMode::Zero,
                };
            }
            _ => match OPCODE {
                // LD I,A
                0x47 => {
                    self.idle(1);
                    self.cpu.registers.i = self.a;
                }
                // LD R,A
                0x4F => {
                    self.idle(1);
                    self.cpu.registers.r = self.a;
                    self.refresh = self.a.into();
                }
                // LD A,I; LD A,R
                0x57 | 0x5F => {
                    self.idle(1);
                    self.a = if OPCODE == 0x57 {
                        self.cpu.registers.i
                    } else {
                        self.r()
                    };
                    let enabled = when(self.cpu.registers.iff2, PV);
                    self.set_flags(self.f & C | sign_zero(self.a) | enabled);
                    return Then::CopiedIff2;
                }
                // RRD; RLD
                0x67 | 0x6F => self.rotate_digits(OPCODE == 0x6F),
                _ => {}
            },
        }
        Then::Continue
    }

    #[inline(always)]
    fn port_in_bc(&mut self) -> u16 {
        let port = self.pair::<false>(BC);
        self.cpu.registers.memptr = port.wrapping_add(1);
        port
    }

    #[inline(always)]
    fn rotate_digits(&mut self, left: bool) {
        let address = self.pair::<false>(HL);
        let value = self.read(address);
        self.idle(4);
        let (stored, digit) = if left {
            (value << 4 | self.a & 0x0F, value >> 4)
        } else {
            (self.a << 4 | value >> 4, value & 0x0F)
        };
        self.write(address, stored);
        self.a = self.a & 0xF0 | digit;
        self.set_flags(self.f & C | sign_zero_parity(self.a));
        self.cpu.registers.memptr = address.wrapping_add(1);
    }
}
