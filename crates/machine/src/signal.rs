//! The sync signal as an oscilloscope sees it, with no television's opinion of it.

/// The shortest pulse that is vertical sync, in T-states.
pub(crate) const VERTICAL_PULSE: u64 = 500;

/// The television standard. The firmware reads it from a link on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FrameRate {
    /// The British machine.
    #[default]
    Hz50 = 50,
    /// The American machine.
    Hz60 = 60,
}

impl FrameRate {
    /// The rate of that many frames a second, if there is one.
    pub fn from_hz(hz: u32) -> Option<Self> {
        [Self::Hz50, Self::Hz60]
            .into_iter()
            .find(|rate| rate.hz() == hz)
    }

    /// 50 or 60.
    pub const fn hz(self) -> u32 {
        self as u32
    }

    /// T-states in one of the firmware's frames.
    pub const fn frame_period(self) -> u64 {
        match self {
            Self::Hz50 => 64_167,
            Self::Hz60 => 54_231,
        }
    }

    /// The scan line on which the firmware's text starts. Vertical sync starts line 0.
    pub const fn first_text_line(self) -> usize {
        match self {
            Self::Hz50 => 56,
            Self::Hz60 => 32,
        }
    }
}

/// A change in the sync line, which is also the cassette output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyncEdge {
    /// T-states since switching on.
    pub time: u64,
    /// The new level. Low is sync.
    pub high: bool,
}

/// The signal between two vertical syncs, which are pulses of 500 T-states or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// T-states from the start of one vertical sync to the start of the next.
    pub period: u64,
    /// Sync pulses, the vertical one included.
    pub lines: u64,
}

impl Frame {
    /// Whether it is like the firmware's: between 50,000 and 70,000 T-states, and over 200 lines.
    pub const fn is_steady(self) -> bool {
        self.period > 50_000 && self.period < 70_000 && self.lines > 200
    }
}

/// Times the pulses and counts the frames.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Meter {
    /// When the last pulse began.
    pub fell: u64,
    /// When the last complete vertical sync began, and the pulses since.
    pub frame_began: u64,
    pub pulses: u64,
    pub vertical_syncs: u64,
    pub last_frame: Frame,
}

impl Meter {
    #[inline(always)]
    pub fn fall(&mut self, time: u64) {
        self.fell = time;
        self.pulses += 1;
    }

    /// Returns the width of the pulse.
    #[inline(always)]
    pub fn rise(&mut self, time: u64) -> u64 {
        let width = time - self.fell;
        if width >= VERTICAL_PULSE {
            self.last_frame = Frame {
                period: self.fell - self.frame_began,
                lines: self.pulses,
            };
            self.frame_began = self.fell;
            self.pulses = 0;
            self.vertical_syncs += 1;
        }
        width
    }
}
