//! All that the processor remembers from one instruction to the next.

/// How the processor answers /INT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    /// Executes the byte on the data bus.
    #[default]
    Zero,
    /// Calls 0038h.
    One,
    /// Calls the address stored at I × 256 + the byte on the data bus.
    Two,
}

/// An index prefix, as its opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    /// DD.
    Ix = 0xDD,
    /// FD.
    Iy = 0xFD,
}

/// The registers, under Zilog's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub im: InterruptMode,
    /// Interrupts are enabled.
    pub iff1: bool,
    /// What `iff1` was before an NMI.
    pub iff2: bool,
    /// The hidden address latch, also called WZ, which shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    /// F if the last instruction computed flags, otherwise 0. It shows in those of SCF and CCF.
    pub q: u8,
}

impl Registers {
    /// A and F as a pair.
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    /// Sets A and F.
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }
}

impl Default for Registers {
    /// The registers at switching on: all ones, but for those that a reset clears.
    fn default() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            bc: 0xFFFF,
            de: 0xFFFF,
            hl: 0xFFFF,
            af_alt: 0xFFFF,
            bc_alt: 0xFFFF,
            de_alt: 0xFFFF,
            hl_alt: 0xFFFF,
            ix: 0xFFFF,
            iy: 0xFFFF,
            sp: 0xFFFF,
            pc: 0,
            i: 0,
            r: 0,
            im: InterruptMode::Zero,
            iff1: false,
            iff2: false,
            memptr: 0,
            q: 0,
        }
    }
}

/// The processor. The default is one just switched on.
///
/// The fields are its whole state. /INT is sampled, and obeyed, as the last part of an instruction,
/// so the delay after EI never outlasts a call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Z80 {
    /// The registers.
    pub registers: Registers,
    /// The T-state at which the next machine cycle starts.
    pub time: u64,
    /// HALT was executed, and no interrupt has come since. PC is the address after it.
    pub halted: bool,
    /// A prefix that has been fetched and not yet obeyed. A chain of prefixes may be endless, so
    /// one that follows another ends a step, though no interrupt can be taken there.
    pub prefix: Option<Prefix>,
    /// /NMI has fallen. Set this to request one; taking it is the next step, and clears it.
    pub nmi: bool,
}
