//! The signal that stands for an image.

/// The ZX80's clock rate.
pub const T_STATES_PER_SECOND: u64 = 3_250_000;

/// SAVE's pulses, in T-states.
pub(crate) const PULSE_HIGH: u64 = 485;
pub(crate) const PULSE_LOW: u64 = 487;
/// The length of one pulse and the low after it, in seconds.
pub(crate) const CYCLE: f64 = (PULSE_HIGH + PULSE_LOW) as f64 / T_STATES_PER_SECOND as f64;

pub(crate) const LEADER: u64 = 16_251_641;
/// The low after each bit of a byte.
pub(crate) const GAPS: [u64; 8] = [4757, 4859, 4859, 4859, 4859, 4859, 4859, 4964];

pub(crate) const fn pulses_in(bit: bool) -> u64 {
    if bit { 9 } else { 4 }
}

/// How fast to play an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// As SAVE does, to the T-state: 5 seconds of silence, then about 40 bytes a second.
    Save,
    /// As fast as LOAD safely takes it: 0.52 seconds of silence, then bursts of 2,200 and 6,500
    /// T-states with gaps of 1,600. LOAD must already be listening when the silence starts.
    Hurried,
}

struct Shape {
    pulses: u64,
    high: u64,
    low: u64,
    gap: u64,
}

impl Timing {
    fn leader(self) -> u64 {
        match self {
            Self::Save => LEADER,
            // LOAD needs 481 ms.
            Self::Hurried => T_STATES_PER_SECOND * 52 / 100,
        }
    }

    fn shape(self, bit: bool, position: usize) -> Shape {
        let (pulses, high, low, gap) = match (self, bit) {
            (Self::Save, _) => (pulses_in(bit), PULSE_HIGH, PULSE_LOW, GAPS[position]),
            (Self::Hurried, false) => (3, 440, 440, 1600),
            (Self::Hurried, true) => (7, 500, 500, 1600),
        };
        Shape {
            pulses,
            high,
            low,
            gap,
        }
    }
}

/// The times, in T-states from the start of the tape, at which the signal changes. It starts low
/// and ends low. LOAD takes in the last bit some 1,300 T-states after the last change.
pub fn to_toggles(image: &[u8], timing: Timing) -> Vec<u64> {
    let mut toggles = Vec::new();
    let mut time = timing.leader();
    for byte in image {
        for position in 0..8 {
            let Shape {
                pulses,
                high,
                low,
                gap,
            } = timing.shape(byte << position >= 0x80, position);
            for _ in 0..pulses {
                toggles.extend([time, time + high]);
                time += high + low;
            }
            time += gap - low;
        }
    }
    toggles
}
