//! Our board and the reference board, given the same input at the same T-states.

use zx80_basic::{Form, Listing};
use zx80_machine::{CLOCK_HZ, FrameRate, Key, Keys, Machine, RamSize, Rom};
use zx80_tape::{Timing, to_toggles};

use super::reference::Reference;

pub struct Pair {
    pub ours: Machine,
    pub theirs: Reference,
}

impl Pair {
    /// `ours` must be just switched on.
    pub fn new(ours: Machine) -> Self {
        Self {
            theirs: Reference::like(&ours),
            ours,
        }
    }

    pub fn with_open_firmware(ram: RamSize, rate: FrameRate) -> Self {
        Self::new(Machine::new(
            Rom::new(zx80_firmware::IMAGE).unwrap(),
            ram,
            rate,
        ))
    }

    pub fn run_for(&mut self, t_states: u64) {
        self.ours.run_for(t_states);
        self.theirs.run_until(self.ours.now());
    }

    pub fn set_keys(&mut self, keys: Keys) {
        self.ours.set_keys(keys);
        self.theirs.set_keys(keys);
    }

    pub fn play_tape(&mut self, toggles: &[u64]) {
        self.ours.play_tape(toggles);
        self.theirs.play_tape(toggles);
    }

    /// Presses these keys at a leisurely pace, without SHIFT.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.run_for(CLOCK_HZ / 2);
            self.set_keys(Key::from_char(key).unwrap().into());
            self.run_for(CLOCK_HZ / 12);
            self.set_keys(Keys::NONE);
        }
    }

    /// Types LOAD, plays the program, and types RUN.
    pub fn load_and_run(&mut self, listing: &str) {
        let listing = Listing::parse(listing, Form::Bas);
        self.press("W\n");
        self.run_for(CLOCK_HZ);
        self.play_tape(&to_toggles(listing.image().unwrap().bytes(), Timing::Save));
        self.run_for(self.ours.tape_remaining());
        self.press("R\n");
    }
}
