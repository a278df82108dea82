//! The instruction cycle: fetch, execute, then look for an interrupt.
//!
//! Everything here is inlined into one function for each kind of bus. Opcodes are const
//! parameters, so decoding them is done by the compiler and leaves one jump table for each prefix.

/// A `match` that calls `$core.$method::<OPCODE>()` for the given opcode.
macro_rules! dispatch {
    ($core:ident.$method:ident, $opcode:expr) => {
        dispatch!(@arms $core.$method, $opcode,
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF
        )
    };
    (@arms $core:ident.$method:ident, $opcode:expr, $($value:literal)*) => {
        match $opcode {
            $($value => $core.$method::<$value>(),)*
        }
    };
}

mod arithmetic;
mod bits;
mod block;
mod cycles;
mod extended;
mod operands;
mod unprefixed;

use core::hint::{black_box, cold_path};
use core::mem::take;

use crate::{Bus, InterruptMode, Z80, flags};

impl Z80 {
    /// Executes one instruction and enters any interrupt that is requested at its end.
    ///
    /// One fetch while halted, one round of a block instruction, and entering an NMI each count as
    /// an instruction. The bus is not asked for a deadline or a stride.
    pub fn step(&mut self, bus: &mut dyn Bus) {
        self.finish_step(bus, None);
    }

    /// Takes steps until [`Bus::deadline`] is reached: at least one, and many times faster than
    /// calling [`step`](Self::step).
    pub fn run<B: Bus>(&mut self, bus: &mut B) {
        loop {
            if self.prefix.is_some() || self.nmi {
                self.step(bus);
            } else if let Some(held) = self.run_ordinary(bus) {
                self.finish_step(bus, Some(held));
            }
            if self.time >= bus.deadline() {
                return;
            }
        }
    }

    /// The fast loop. It leaves whatever is rare to [`finish_step`](Self::finish_step), and
    /// returns the opcode if that is one which it holds but has not executed.
    #[inline(never)]
    fn run_ordinary<B: Bus>(&mut self, bus: &mut B) -> Option<u8> {
        // A copy on the host's stack needs no pointer, which frees a register for the Z80's own.
        // `black_box` keeps it there.
        let mut copy = self.clone();
        black_box(&mut copy);
        let mut core = Core::new(&mut copy, bus);
        let held = loop {
            let then = if core.stride() || core.fetch_while_halted() {
                Then::Review
            } else {
                core.execute_while_undisturbed()
            };
            let held = core.end_instruction(then);
            if held.is_some() || core.cpu.prefix.is_some() || core.time >= core.bus.deadline() {
                break held;
            }
        };
        core.store();
        *self = copy;
        held
    }

    /// A step that may start with an opcode in hand: whatever followed a prefix that meant
    /// nothing to it, or the answer to a mode 0 interrupt.
    #[inline(never)]
    fn finish_step(&mut self, bus: &mut dyn Bus, mut held: Option<u8>) {
        let mut core = Core::new(self, bus);
        if let Some(prefix) = core.cpu.prefix.take() {
            core.reopen_fetch();
            held = Some(prefix as u8);
        }
        loop {
            let then = if held.is_none() && (core.enter_nmi() || core.fetch_while_halted()) {
                Then::Review
            } else {
                let opcode = held.unwrap_or_else(|| core.begin_fetch());
                core.execute(opcode)
            };
            held = core.end_instruction(then);
            if held.is_none() {
                return core.store();
            }
        }
    }
}

/// A running processor. The busiest registers are copied here to become the host's registers.
///
/// The pairs are twice as wide as they need be, and go in and out through `black_box`. Otherwise the
/// compiler packs them into vectors, or writes a half and reads the whole, and either stalls the host.
struct Core<'a, B: ?Sized> {
    cpu: &'a mut Z80,
    bus: &'a mut B,
    time: u64,
    pc: u16,
    /// Counts M1 cycles. Only its low seven bits are R's; bit 7 stays in `cpu`.
    refresh: u32,
    a: u8,
    f: u8,
    bc: u32,
    de: u32,
    hl: u32,
    sp: u32,
    /// IX or IY, during an instruction that has a prefix.
    index: u16,
}

/// What an opcode leaves for the instruction cycle to do.
#[derive(Clone, Copy)]
enum Then {
    /// Nothing special.
    Continue,
    /// The opcode was this index prefix.
    Index(u8),
    /// The prefix meant nothing to this opcode, whose fetch is begun and not yet ended.
    Execute(u8),
    /// The processor may have halted, become interruptible or begun a run of NOPs.
    Review,
    /// EI. No interrupt may be taken until after the next instruction.
    EnabledInterrupts,
    /// One prefix followed another, and no interrupt may come between them and their opcode.
    DelayInterrupt,
    /// P/V was copied from IFF2, too late to be right if an interrupt is taken now.
    CopiedIff2,
}

impl<'a, B: Bus + ?Sized> Core<'a, B> {
    #[inline(always)]
    fn new(cpu: &'a mut Z80, bus: &'a mut B) -> Self {
        Self {
            time: cpu.time,
            pc: cpu.registers.pc,
            refresh: cpu.registers.r.into(),
            a: cpu.registers.a,
            f: cpu.registers.f,
            bc: black_box(cpu.registers.bc.into()),
            de: black_box(cpu.registers.de.into()),
            hl: black_box(cpu.registers.hl.into()),
            sp: black_box(cpu.registers.sp.into()),
            index: 0,
            cpu,
            bus,
        }
    }

    #[inline(always)]
    fn store(self) {
        self.cpu.time = self.time;
        self.cpu.registers.pc = self.pc;
        self.cpu.registers.r = self.r();
        self.cpu.registers.a = self.a;
        self.cpu.registers.f = self.f;
        self.cpu.registers.bc = black_box(self.bc) as u16;
        self.cpu.registers.de = black_box(self.de) as u16;
        self.cpu.registers.hl = black_box(self.hl) as u16;
        self.cpu.registers.sp = black_box(self.sp) as u16;
    }

    #[inline(always)]
    fn execute(&mut self, opcode: u8) -> Then {
        match dispatch!(self.unprefixed, opcode) {
            Then::Index(prefix) => self.after_index_prefix(prefix),
            then => then,
        }
    }

    /// Executes instructions for as long as nothing else needs looking at.
    #[inline(always)]
    fn execute_while_undisturbed(&mut self) -> Then {
        loop {
            let opcode = self.begin_fetch();
            let then = self.execute(opcode);
            if matches!(then, Then::EnabledInterrupts) && self.time < self.bus.deadline() {
                continue;
            }
            if !matches!(then, Then::Continue)
                || self.time >= self.bus.deadline()
                || self.cpu.registers.iff1 && self.bus.interrupt_requested(self.time)
            {
                cold_path();
                return then;
            }
        }
    }

    /// Enters an interrupt if one is due. Returns any opcode that is still to be executed.
    #[inline(always)]
    fn end_instruction(&mut self, then: Then) -> Option<u8> {
        match then {
            Then::Execute(opcode) => return Some(opcode),
            Then::EnabledInterrupts | Then::DelayInterrupt => return None,
            _ => {}
        }
        if !self.cpu.registers.iff1 || self.cpu.nmi || !self.bus.interrupt_requested(self.time) {
            return None;
        }
        if matches!(then, Then::CopiedIff2) {
            self.f &= !flags::PV;
        }
        self.enter_interrupt()
    }

    /// Returns whether the bus took a stride.
    #[inline(always)]
    fn stride(&mut self) -> bool {
        let first = self.next_fetch(self.cpu.halted);
        let fetches = self.bus.stride(first, self.cpu.registers.iff1);
        if fetches == 0 {
            return false;
        }
        self.count_fetches(fetches);
        if !first.halted {
            self.pc = self.pc.wrapping_add(fetches as u16);
        }
        self.cpu.registers.q = 0;
        true
    }

    /// Returns whether the processor is halted.
    #[inline(always)]
    fn fetch_while_halted(&mut self) -> bool {
        if self.cpu.halted {
            self.bus.fetch(self.next_fetch(true));
            self.count_fetches(1);
            self.cpu.registers.q = 0;
        }
        self.cpu.halted
    }

    /// Returns whether there was an NMI to enter.
    fn enter_nmi(&mut self) -> bool {
        if !take(&mut self.cpu.nmi) {
            return false;
        }
        self.cpu.halted = false;
        self.cpu.registers.iff1 = false;
        self.cpu.registers.q = 0;
        self.bus.fetch(self.next_fetch(false));
        self.count_fetches(1);
        self.call(0x0066);
        true
    }

    /// Acknowledges /INT. In mode 0, returns the opcode that is still to be executed.
    #[inline(always)]
    fn enter_interrupt(&mut self) -> Option<u8> {
        self.cpu.halted = false;
        self.cpu.registers.iff1 = false;
        self.cpu.registers.iff2 = false;
        self.cpu.registers.q = 0;
        let data = self.bus.acknowledge(self.next_fetch(false));
        self.count_fetches(1);
        self.idle(2);
        match self.cpu.registers.im {
            InterruptMode::Zero => {
                self.reopen_fetch();
                return Some(data);
            }
            InterruptMode::One => self.call(0x0038),
            InterruptMode::Two => {
                self.push(self.pc);
                let target = self.read_word(u16::from_be_bytes([self.cpu.registers.i, data]));
                self.jump(target);
            }
        }
        None
    }
}
