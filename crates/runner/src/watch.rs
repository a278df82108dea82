//! Counts frames, to learn whether there is a picture and whether the firmware is making it.

use zx80_basic::sysvar::FRAMES;
use zx80_machine::{Key, Machine};

/// Frames that must agree before they are believed.
const FRAMES_TO_JUDGE: u32 = 3;
/// The firmware wants four scans with no key before it takes one, and a fifth may be half over.
const FRAMES_BETWEEN_KEYS: u32 = 5;
/// Published games make frames of 60,000 to 77,000 T-states.
const SHORTEST_FRAME: u64 = 30_000;
const LONGEST_FRAME: u64 = 110_000;
/// With no vertical sync for three frames, the machine is computing.
const PICTURE_LOST: u64 = 200_000;

#[derive(Clone, Debug)]
pub(crate) struct Watch {
    /// The count of vertical syncs, the time and FRAMES, as they were at the last frame.
    syncs: u64,
    time: u64,
    frames_variable: u16,
    /// Frames in a row: of any kind; in which FRAMES rose by one; and with no key down.
    pictures: u32,
    scans: u32,
    keyless: u32,
    /// Frames in which FRAMES did not rise by one, since the firmware was last seen scanning.
    unscanned: u32,
}

impl Watch {
    pub fn new(machine: &Machine) -> Self {
        Self {
            syncs: machine.vertical_syncs(),
            time: machine.now(),
            frames_variable: machine.peek_word(FRAMES),
            pictures: 0,
            scans: 0,
            keyless: 0,
            unscanned: 0,
        }
    }

    /// Takes in what has happened since the last look. Returns whether a frame has just begun.
    pub fn look(&mut self, machine: &Machine) -> bool {
        let elapsed = machine.now().saturating_sub(self.time);
        let synced = machine.vertical_syncs() != self.syncs;
        self.syncs = machine.vertical_syncs();
        if elapsed >= PICTURE_LOST || (synced && elapsed > LONGEST_FRAME) {
            *self = Self::new(machine);
            return false;
        }
        if !machine.keys().without(Key::Shift).is_empty() {
            self.keyless = 0;
        }
        if !synced || elapsed < SHORTEST_FRAME {
            return false;
        }
        let frames_variable = machine.peek_word(FRAMES);
        let scanned = frames_variable.wrapping_sub(self.frames_variable) == 1;
        let streak = |count: u32, goes_on| if goes_on { count.saturating_add(1) } else { 0 };
        self.pictures = streak(self.pictures, true);
        self.scans = streak(self.scans, scanned);
        self.keyless = streak(self.keyless, machine.keys().without(Key::Shift).is_empty());
        if self.is_scanning() {
            self.unscanned = 0;
        } else if !scanned {
            self.unscanned = self.unscanned.saturating_add(1);
        }
        (self.time, self.frames_variable) = (machine.now(), frames_variable);
        true
    }

    /// When to look again if no vertical sync comes first.
    pub fn next_look(&self) -> u64 {
        self.time + PICTURE_LOST
    }

    pub fn has_picture(&self) -> bool {
        self.pictures > 0
    }

    /// Whether the firmware's loop is showing the picture and scanning the keyboard.
    pub fn is_scanning(&self) -> bool {
        self.scans >= FRAMES_TO_JUDGE
    }

    pub fn has_just_begun_scanning(&self) -> bool {
        self.scans == FRAMES_TO_JUDGE
    }

    /// Whether something else is making a picture.
    pub fn is_flicker_free(&self) -> bool {
        self.unscanned >= FRAMES_TO_JUDGE
    }

    /// Whether the firmware has dealt with every key, and is waiting for another.
    pub fn is_settled(&self) -> bool {
        self.is_scanning() && self.keyless >= FRAMES_TO_JUDGE
    }

    pub fn is_ready_for_a_key(&self) -> bool {
        let listening =
            self.scans >= FRAMES_BETWEEN_KEYS || (self.scans == 0 && self.is_flicker_free());
        listening && self.keyless >= FRAMES_BETWEEN_KEYS
    }
}
