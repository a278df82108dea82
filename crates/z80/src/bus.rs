//! The processor's pins, a machine cycle at a time.

/// The start of an M1 cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetch {
    /// The cycle's first T-state.
    pub time: u64,
    /// The address in the first half of the cycle: PC.
    pub address: u16,
    /// The address in the second half: I, and R as it was before this cycle counted.
    pub refresh: u16,
    /// The /HALT pin. A halted processor goes on fetching, and ignores what it reads.
    pub halted: bool,
}

/// Whatever the processor is wired to.
///
/// Each `time` is the first T-state of the machine cycle. Between cycles the processor works
/// internally, and the last address stays on the bus.
pub trait Bus {
    /// A memory read: 3 T-states.
    fn read(&mut self, time: u64, address: u16) -> u8;

    /// A memory write: 3 T-states.
    fn write(&mut self, time: u64, address: u16, value: u8);

    /// An opcode fetch and refresh: 4 T-states. A prefix has one of its own.
    fn fetch(&mut self, cycle: Fetch) -> u8 {
        self.read(cycle.time, cycle.address)
    }

    /// A port read: 4 T-states.
    fn input(&mut self, _time: u64, _port: u16) -> u8 {
        0xFF
    }

    /// A port write: 4 T-states.
    fn output(&mut self, _time: u64, _port: u16, _value: u8) {}

    /// Whether /INT is low at the end of an instruction. It is asked only while interrupts are
    /// enabled, and perhaps twice.
    fn interrupt_requested(&mut self, _time: u64) -> bool {
        false
    }

    /// The M1 cycle that acknowledges /INT: 6 T-states. Returns the byte on the data bus.
    ///
    /// In mode 0 that byte is executed, and any further bytes of the instruction come from memory.
    fn acknowledge(&mut self, _cycle: Fetch) -> u8 {
        0xFF
    }

    /// The time at which [`Z80::run`](crate::Z80::run) is to return. Any cycle may change it.
    fn deadline(&self) -> u64 {
        0
    }

    /// Lets the bus carry out, in one stride, a run of fetches in which the processor does nothing:
    /// those of a halted processor, or NOPs. Returns how many it took, starting with `first`.
    ///
    /// This is purely for speed. The stride must end with the first cycle that reaches the deadline
    /// or, if `interruptible`, that leaves /INT low.
    fn stride(&mut self, _first: Fetch, _interruptible: bool) -> u32 {
        0
    }
}
