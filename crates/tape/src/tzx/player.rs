//! The signal that a TZX file's blocks make.

use super::UNITS_PER_SECOND;
use super::fields::Stop;
use crate::toggles::ToggleReader;
use crate::{MAX_HOURS, Recording, T_STATES_PER_SECOND};

/// A few bytes can call for any number of pulses, even of no length, so the work is bounded too.
/// This is more than the longest tape would need if it were full of programs.
const MAX_STEPS: u64 = 200_000_000;
/// A small file gets fewer, so that it is refused quickly. A byte of a program takes at most 152.
const STEPS_FOR_ANY_FILE: u64 = 5_000_000;
const STEPS_A_BYTE: u64 = 2000;

#[derive(Default)]
pub struct Player {
    reader: ToggleReader,
    time: u64,
    is_high: bool,
    steps_left: u64,
}

impl Player {
    pub fn for_file_of(bytes: usize) -> Self {
        Self {
            steps_left: MAX_STEPS.min(STEPS_FOR_ANY_FILE + STEPS_A_BYTE * bytes as u64),
            ..Self::default()
        }
    }

    pub fn set_level(&mut self, is_high: bool) {
        if std::mem::replace(&mut self.is_high, is_high) != is_high {
            self.reader
                .toggle(self.time * T_STATES_PER_SECOND / UNITS_PER_SECOND);
        }
    }

    pub fn flip(&mut self) {
        self.set_level(!self.is_high);
    }

    pub fn wait(&mut self, units: u64) -> Result<(), Stop> {
        self.time += units;
        self.count_steps(1)
    }

    pub fn count_steps(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Stop::TooLong)?;
        if self.time > MAX_HOURS * 3600 * UNITS_PER_SECOND {
            return Err(Stop::TooLong);
        }
        Ok(())
    }

    /// What TZX calls a pulse: one edge, and the time until the next.
    pub fn pulse(&mut self, units: u64) -> Result<(), Stop> {
        self.flip();
        self.wait(units)
    }

    pub fn pause(&mut self, milliseconds: u64) -> Result<(), Stop> {
        if milliseconds > 0 {
            self.set_level(false);
        }
        self.wait(milliseconds * UNITS_PER_SECOND / 1000)
    }

    pub fn finish(mut self) -> Vec<Recording> {
        self.set_level(false);
        self.reader.finish()
    }
}
