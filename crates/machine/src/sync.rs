//! The three flip-flops that make sync. Q3 is the output: low is sync.
//!
//! M1 clocks them as a shift register, so an interrupt acknowledge comes out as a pulse from the
//! second M1 after it to the fourth. IN holds the output low and OUT lets it go.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SyncCircuit {
    pub q1: bool,
    pub q2: bool,
    pub q3: bool,
    pub held: bool,
}

impl SyncCircuit {
    pub const AT_REST: Self = Self {
        q1: false,
        q2: true,
        q3: true,
        held: false,
    };

    /// The start of an M1 cycle.
    #[inline(always)]
    pub fn clock(&mut self) {
        if !self.held {
            self.q3 = self.q2;
        }
        self.q2 = !self.q1;
        self.q1 &= self.q3;
    }

    /// Whether further M1 cycles would change nothing.
    #[inline(always)]
    pub fn is_settled(self) -> bool {
        !self.q1 && self.q2 && (self.held || self.q3)
    }

    /// An interrupt acknowledge, after its own M1 edge.
    #[inline(always)]
    pub fn acknowledge(&mut self) {
        self.q1 = true;
    }

    /// IN from a port with A0 low.
    #[inline(always)]
    pub fn hold(&mut self) {
        self.q3 = false;
        self.held = true;
    }

    /// OUT to any port. The output rises at the next M1.
    #[inline(always)]
    pub fn release(&mut self) {
        self.q1 = false;
        self.q2 = true;
        self.held = false;
    }
}
