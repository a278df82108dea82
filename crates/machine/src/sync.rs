//! The three flip-flops that make sync. Q3 is the output: low is sync.
//!
//! M1 clocks them as a shift register, so an interrupt acknowledge comes out as a pulse from the
//! second M1 after it to the fourth. IN holds the output low and OUT lets it go.

const Q1: u8 = 1;
const Q2: u8 = 2;
const Q3: u8 = 4;
const HELD: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SyncCircuit(u8);

#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Falling,
    Rising,
}

/// What the start of an M1 cycle does.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Clocked {
    pub next: SyncCircuit,
    pub edge: Option<Edge>,
    pub settled: bool,
}

/// Half the fetches in an empty line clock the circuit, so each state's outcome is worked out once.
const CLOCKED: [Clocked; 16] = {
    let mut table = [SyncCircuit::AT_REST.clock(); 16];
    let mut state = 0;
    while state < table.len() {
        table[state] = SyncCircuit(state as u8).clock();
        state += 1;
    }
    table
};

impl SyncCircuit {
    pub const AT_REST: Self = Self(Q2 | Q3);

    /// From Q1, Q2, Q3, and whether the output is held low.
    pub const fn new([q1, q2, q3, held]: [bool; 4]) -> Self {
        Self(q1 as u8 * Q1 + q2 as u8 * Q2 + q3 as u8 * Q3 + held as u8 * HELD)
    }

    #[inline(always)]
    pub const fn flags(self) -> [bool; 4] {
        let bits = self.0;
        [
            bits & Q1 != 0,
            bits & Q2 != 0,
            bits & Q3 != 0,
            bits & HELD != 0,
        ]
    }

    #[inline(always)]
    pub fn is_high(self) -> bool {
        self.0 & Q3 != 0
    }

    #[inline(always)]
    pub fn clocked(self) -> Clocked {
        CLOCKED[usize::from(self.0) % CLOCKED.len()]
    }

    const fn clock(self) -> Clocked {
        let [q1, q2, q3, held] = self.flags();
        let output = if held { q3 } else { q2 };
        let next = Self::new([q1 && output, !q1, output, held]);
        Clocked {
            next,
            edge: match (q3, output) {
                (true, false) => Some(Edge::Falling),
                (false, true) => Some(Edge::Rising),
                _ => None,
            },
            settled: next.is_settled(),
        }
    }

    /// Whether further M1 cycles would change nothing.
    #[inline(always)]
    pub const fn is_settled(self) -> bool {
        let [q1, q2, q3, held] = self.flags();
        !q1 && q2 && (held || q3)
    }

    /// An interrupt acknowledge, after its own M1 edge.
    #[inline(always)]
    pub fn acknowledge(&mut self) {
        self.0 |= Q1;
    }

    /// IN from a port with A0 low.
    #[inline(always)]
    pub fn hold(&mut self) {
        self.0 = self.0 & !Q3 | HELD;
    }

    /// OUT to any port. The output rises at the next M1.
    #[inline(always)]
    pub fn release(&mut self) {
        self.0 = self.0 & Q3 | Q2;
    }
}
