//! The main opcode table, and the same table after DD or FD.
//!
//! An opcode's bits are `xx yyy zzz`. `x` picks a quarter of the table and `z` a column; `y` is a
//! register, a condition or an operation, and `y / 2` a register pair.

use core::hint::black_box;
use core::mem::{replace, swap};

use super::operands::{B, HL, MEMORY, SP, uses_hl};
use super::{Core, Then};
use crate::{Bus, Prefix};

impl<T: Bus + ?Sized> Core<'_, T> {
    #[inline(always)]
    pub(super) fn unprefixed<const OPCODE: u8>(&mut self) -> Then {
        self.end_fetch();
        if const { matches!(OPCODE, 0xDD | 0xFD) } {
            Then::Index(OPCODE)
        } else {
            self.instruction::<OPCODE, false>()
        }
    }

    /// Whatever follows DD or FD.
    #[inline(always)]
    pub(super) fn after_index_prefix(&mut self, prefix: u8) -> Then {
        let is_ix = prefix == Prefix::Ix as u8;
        self.index = *self.index_register(is_ix);
        let then = dispatch!(self.indexed, self.begin_fetch());
        *self.index_register(is_ix) = self.index;
        then
    }

    #[inline(always)]
    fn index_register(&mut self, is_ix: bool) -> &mut u16 {
        let registers = &mut self.cpu.registers;
        if is_ix {
            &mut registers.ix
        } else {
            &mut registers.iy
        }
    }

    #[inline(always)]
    fn indexed<const OPCODE: u8>(&mut self) -> Then {
        if const { uses_hl(OPCODE) } {
            self.end_fetch();
            self.instruction::<OPCODE, true>()
        } else if const { matches!(OPCODE, 0xDD | 0xFD) } {
            self.end_fetch();
            self.cpu.prefix = Some(if OPCODE == 0xDD {
                Prefix::Ix
            } else {
                Prefix::Iy
            });
            Then::DelayInterrupt
        } else {
            Then::Execute(OPCODE)
        }
    }

    #[inline(always)]
    fn instruction<const OPCODE: u8, const INDEXED: bool>(&mut self) -> Then {
        let q = replace(&mut self.cpu.registers.q, 0);
        let (y, z) = (OPCODE >> 3 & 7, OPCODE & 7);
        match OPCODE {
            0x00 => return Then::Review, // NOP
            0x76 => {
                self.cpu.halted = true;
                return Then::Review;
            }
            0xFB => {
                self.enable_interrupts(true);
                return Then::EnabledInterrupts;
            }
            0xF3 => self.enable_interrupts(false),
            0xED => return dispatch!(self.extended, self.begin_fetch()),
            0xCB => {
                if INDEXED {
                    self.indexed_bit_instruction();
                } else {
                    dispatch!(self.bit_instruction, self.begin_fetch());
                }
            }
            _ => match const { OPCODE >> 6 } {
                0 => self.first_quarter::<OPCODE, INDEXED>(q),
                1 => self.load::<INDEXED>(y, z),
                2 => {
                    let value = self.operand::<INDEXED>(z);
                    self.accumulate(y, value);
                }
                _ => self.last_quarter::<OPCODE, INDEXED>(),
            },
        }
        Then::Continue
    }

    /// 00 to 3F: relative jumps, 16-bit arithmetic, loads, INC and DEC.
    #[inline(always)]
    fn first_quarter<const OPCODE: u8, const INDEXED: bool>(&mut self, q: u8) {
        let y = OPCODE >> 3 & 7;
        match OPCODE {
            // EX AF,AF'
            0x08 => {
                let af = u16::from_be_bytes([self.a, self.f]);
                [self.a, self.f] = replace(&mut self.cpu.registers.af_alt, af).to_be_bytes();
            }
            // DJNZ
            0x10 => {
                self.idle(1);
                let b = self.register::<false>(B).wrapping_sub(1);
                self.set_register::<false>(B, b);
                self.jump_relative(b != 0);
            }
            // JR; JR cc
            0x18 => self.jump_relative(true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(self.condition(y & 3)),
            // LD rr,nn
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.immediate_word();
                self.set_pair::<INDEXED>(y / 2, value);
            }
            // ADD HL,rr
            0x09 | 0x19 | 0x29 | 0x39 => {
                let (left, right) = (self.pair::<INDEXED>(HL), self.pair::<INDEXED>(y / 2));
                let value = self.add_words(left, right);
                self.set_pair::<INDEXED>(HL, value);
            }
            // LD (BC),A; LD (DE),A; LD (nn),A
            0x02 | 0x12 | 0x32 => {
                let address = self.accumulator_address(y / 2);
                self.write(address, self.a);
                self.latch_after_storing_a(address);
            }
            // LD A,(BC); LD A,(DE); LD A,(nn)
            0x0A | 0x1A | 0x3A => {
                let address = self.accumulator_address(y / 2);
                self.a = self.read(address);
                self.cpu.registers.memptr = address.wrapping_add(1);
            }
            // LD (nn),HL
            0x22 => {
                let value = self.pair::<INDEXED>(HL);
                self.store_word(value);
            }
            // LD HL,(nn)
            0x2A => {
                let value = self.load_word();
                self.set_pair::<INDEXED>(HL, value);
            }
            // INC (HL); DEC (HL)
            0x34 | 0x35 => {
                let address = self.operand_address::<INDEXED>();
                let value = self.read(address);
                self.idle(1);
                let result = self.count(value, OPCODE & 1 != 0);
                self.write(address, result);
            }
            // LD (HL),n
            0x36 => {
                let address = if INDEXED {
                    self.displaced()
                } else {
                    self.pair::<false>(HL)
                };
                let value = self.immediate();
                self.idle(if INDEXED { 2 } else { 0 });
                self.write(address, value);
            }
            _ => match const { OPCODE & 7 } {
                // INC rr; DEC rr
                3 => {
                    let step = if y & 1 == 0 { 1 } else { -1 };
                    let value = self.pair::<INDEXED>(y / 2).wrapping_add_signed(step);
                    self.set_pair::<INDEXED>(y / 2, value);
                    self.idle(2);
                }
                // INC r; DEC r
                4 | 5 => {
                    let value = self.register::<INDEXED>(y);
                    let result = self.count(value, OPCODE & 1 != 0);
                    self.set_register::<INDEXED>(y, result);
                }
                // LD r,n
                6 => {
                    let value = self.immediate();
                    self.set_register::<INDEXED>(y, value);
                }
                _ => self.adjust_accumulator(y, q),
            },
        }
    }

    /// 40 to 7F: LD r,r'. Beside `(IX+d)`, H and L are themselves.
    #[inline(always)]
    fn load<const INDEXED: bool>(&mut self, to: u8, from: u8) {
        if to == MEMORY {
            let address = self.operand_address::<INDEXED>();
            let value = self.register::<false>(from);
            self.write(address, value);
        } else {
            let value = self.operand::<INDEXED>(from);
            if from == MEMORY {
                self.set_register::<false>(to, value);
            } else {
                self.set_register::<INDEXED>(to, value);
            }
        }
    }

    /// C0 to FF: jumps, calls, the stack, exchanges, ports, and arithmetic on a constant.
    #[inline(always)]
    fn last_quarter<const OPCODE: u8, const INDEXED: bool>(&mut self) {
        let y = OPCODE >> 3 & 7;
        match OPCODE {
            // POP
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop();
                self.set_pair::<INDEXED>(y / 2, value);
            }
            0xF1 => [self.a, self.f] = self.pop().to_be_bytes(),
            // PUSH
            0xC5 | 0xD5 | 0xE5 => {
                let value = self.pair::<INDEXED>(y / 2);
                self.push(value);
            }
            0xF5 => self.push(u16::from_be_bytes([self.a, self.f])),
            0xC3 => self.jump_absolute(true),
            // JP (HL)
            0xE9 => self.pc = self.pair::<INDEXED>(HL),
            0xC9 => self.ret(),
            0xCD => self.call_absolute(true),
            // LD SP,HL
            0xF9 => {
                self.set_pair::<false>(SP, self.pair::<INDEXED>(HL));
                self.idle(2);
            }
            // OUT (n),A
            0xD3 => {
                let port = u16::from_be_bytes([self.a, self.immediate()]);
                self.output(port, self.a);
                self.latch_after_storing_a(port);
            }
            // IN A,(n)
            0xDB => {
                let port = u16::from_be_bytes([self.a, self.immediate()]);
                self.a = self.input(port);
                self.cpu.registers.memptr = port.wrapping_add(1);
            }
            // EXX
            0xD9 => {
                for number in 0..=HL {
                    let value = self.pair::<false>(number);
                    let value = replace(self.alternate_pair(number), value);
                    self.set_pair::<false>(number, value);
                }
            }
            // EX DE,HL
            0xEB => swap(&mut self.de, &mut self.hl),
            // EX (SP),HL
            0xE3 => {
                let popped = self.pop();
                let value = self.pair::<INDEXED>(HL);
                self.set_pair::<INDEXED>(HL, popped);
                self.push(value);
                self.idle(2);
                self.cpu.registers.memptr = popped;
            }
            _ => match const { OPCODE & 7 } {
                // RET cc
                0 => {
                    self.idle(1);
                    if self.condition(y) {
                        self.ret();
                    }
                }
                2 => self.jump_absolute(self.condition(y)),
                4 => self.call_absolute(self.condition(y)),
                6 => {
                    let value = self.immediate();
                    self.accumulate(y, value);
                }
                // RST
                _ => self.call(u16::from(y) * 8),
            },
        }
    }

    #[inline(always)]
    fn enable_interrupts(&mut self, enabled: bool) {
        self.cpu.registers.iff1 = enabled;
        self.cpu.registers.iff2 = enabled;
    }

    /// BC, DE or, in the place of SP, `nn`.
    #[inline(always)]
    fn accumulator_address(&mut self, pair: u8) -> u16 {
        if pair < HL {
            self.pair::<false>(pair)
        } else {
            self.immediate_word()
        }
    }

    #[inline(always)]
    fn latch_after_storing_a(&mut self, address: u16) {
        self.cpu.registers.memptr = u16::from_be_bytes([self.a, (address as u8).wrapping_add(1)]);
    }

    #[inline(always)]
    fn jump_relative(&mut self, taken: bool) {
        let displacement = self.immediate() as i8;
        if taken {
            self.idle(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    fn jump_absolute(&mut self, taken: bool) {
        let target = self.immediate_word();
        self.cpu.registers.memptr = target;
        if taken {
            // Keeps this a branch, which the host predicts. A conditional move waits for the flags.
            black_box(());
            self.pc = target;
        }
    }

    #[inline(always)]
    fn call_absolute(&mut self, taken: bool) {
        let target = self.immediate_word();
        self.cpu.registers.memptr = target;
        if taken {
            self.call(target);
        }
    }
}
