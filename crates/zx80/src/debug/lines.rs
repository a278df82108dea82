//! Finds the starts of BASIC's lines, on any ROM.
//!
//! BASIC reads port 7FFEh, for BREAK, once before each line, when PPC holds that line's number. But
//! so do the keyboard scan, LOAD, SAVE and programs' own machine code, all with PPC still set.

use zx80_basic::code::{LOAD, SAVE, SPACE};
use zx80_machine::{AccessKind, Machine};

use super::addresses::is_ram;
use super::program;

/// The length of the vertical sync, during which the keyboard is scanned.
const VERTICAL_SYNC: u64 = 1256;
/// How far a key that is down may move the read within a scan.
const SCAN_JITTER: u64 = 200;

#[derive(Default)]
pub struct LineFinder {
    /// PPC at the last read that could have been BASIC's, unless there has been a picture since.
    previous: Option<u16>,
    /// The same, but kept across a picture, which may be that of the line's own INPUT.
    ran: Option<u16>,
}

/// A read of the port that passed the quick tests.
pub struct Candidate {
    pub line: u16,
    /// The line before it.
    pub ran: Option<u16>,
    previous: Option<u16>,
}

impl LineFinder {
    /// Takes up a program that has been running unobserved.
    pub fn join(&mut self, machine: &Machine) {
        self.previous = Some(program::current_line(machine));
        self.ran = self.previous;
    }

    pub fn resume_after_input(&mut self, machine: &Machine) {
        self.ran = Some(program::current_line(machine));
    }

    /// To be called just after each read of the port.
    pub fn after_read(&mut self, machine: &Machine) -> Option<Candidate> {
        if is_ram(machine.registers().pc) {
            return None;
        }
        if follows_a_frame(machine) {
            self.previous = None;
            return None;
        }
        let line = program::current_line(machine);
        Some(Candidate {
            line,
            ran: self.ran.replace(line),
            previous: self.previous.replace(line),
        })
    }
}

impl Candidate {
    /// The slow tests, worth making only for a line that matters.
    pub fn is_start_of_line(&self, machine: &Machine) -> bool {
        let Ok(image) = program::image(machine) else {
            return false;
        };
        let Some(line) = program::line(&image, self.line) else {
            return false;
        };
        // A line that ends in LOAD or SAVE cannot jump to itself, so its further reads are the tape's.
        let last_word = line.text.iter().rfind(|&&code| code != SPACE);
        let is_tape = matches!(last_word, Some(&LOAD | &SAVE)) && self.previous == Some(self.line);
        !is_tape && !begins_a_picture(machine)
    }
}

/// While BASIC computes, sync is low too, but for far longer.
pub fn may_be_in_vertical_sync(machine: &Machine) -> bool {
    let is_fresh = |fell| machine.now().saturating_sub(fell) <= VERTICAL_SYNC + SCAN_JITTER;
    machine.sync_low_since().is_some_and(is_fresh)
}

/// Every scan but the first comes one frame after the last, in a vertical sync of its own.
fn follows_a_frame(machine: &Machine) -> bool {
    let reads = machine.break_polls();
    let in_fresh_sync = |fell| (1..VERTICAL_SYNC).contains(&reads.last.saturating_sub(fell));
    reads.interval.abs_diff(machine.frame_rate().frame_period()) <= SCAN_JITTER
        && machine.sync_low_since().is_some_and(in_fresh_sync)
}

/// The first scan looks like a line until the firmware ends the vertical sync, so try it on a clone.
fn begins_a_picture(machine: &Machine) -> bool {
    let mut later = machine.clone();
    if !later.run_to_vertical_sync(machine.now() + VERTICAL_SYNC) {
        return false;
    }
    // A line's own machine code could have ended it.
    later.clone_from(machine);
    while !is_ram(later.registers().pc) && later.now() < machine.now() + VERTICAL_SYNC {
        let mut accesses = later.step().accesses.into_iter();
        if accesses.any(|access| access.kind == AccessKind::Output) {
            return true;
        }
    }
    false
}
