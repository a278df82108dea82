//! The machine in time: running at its pace, hurrying, and going back.

use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use zx80_machine::CLOCK_HZ;
use zx80_runner::{Runner, State};

use super::fingers::Fingers;
use super::history::History;
use crate::gui::Pace;

/// A multiple of true speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Times(f64),
    Max,
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            Ok(times) if (0.001..=1e6).contains(&times) => Ok(Self::Times(times)),
            _ => Err("give `max`, or a number from 0.001 to 1000000, where 1 is true speed"),
        }
    }
}

/// All that rewinding or a snapshot brings back.
#[derive(Clone)]
pub struct Moment {
    pub runner: Runner,
    pub rom_name: Rc<str>,
}

pub struct Emulator {
    pub present: Moment,
    pub fingers: Fingers,
    history: History<Moment>,
    pace: Pace,
    /// Where the clock says the machine should be. A run ends a few T-states past it.
    due: u64,
    /// When there was last a picture.
    picture_seen: u64,
}

impl Emulator {
    pub fn new(present: Moment) -> Self {
        Self {
            fingers: Fingers::new(&present.runner),
            history: History::default(),
            pace: Pace::default(),
            due: present.runner.now(),
            picture_seen: present.runner.now(),
            present,
        }
    }

    pub fn runner(&self) -> &Runner {
        &self.present.runner
    }

    /// The T-states for which there has been no picture.
    pub fn blank_for(&self) -> u64 {
        self.runner().now() - self.picture_seen
    }

    /// Puts another machine in this one's place. Rewinding undoes it.
    pub fn replace(&mut self, moment: Moment) {
        let past = self.jump_to(moment);
        self.history.keep(past);
    }

    /// Goes back one interval of the history, if there is any left.
    pub fn step_back(&mut self) -> bool {
        let Some(mut moment) = self.history.step_back() else {
            return false;
        };
        moment.runner.cancel_keystrokes();
        self.jump_to(moment);
        true
    }

    fn jump_to(&mut self, moment: Moment) -> Moment {
        let past = std::mem::replace(self, Self::new(moment));
        self.history = past.history;
        past.present
    }

    /// Runs for as long as `elapsed` is worth, and then for as long as there is a reason to hurry
    /// and `has_time` allows. `attend` is called after each frame.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        speed: Speed,
        hurry_when_blank: bool,
        has_time: &dyn Fn() -> bool,
        attend: &mut dyn FnMut(&mut Runner),
    ) {
        // A moment in SAVE would hold the whole recording.
        if self.runner().state() != State::Saving {
            self.history.pass_time(elapsed, &self.present);
        }
        self.fingers.pass_time(elapsed);
        let times = match speed {
            Speed::Times(times) => times,
            Speed::Max => 1.0,
        };
        self.due += self.pace.steps(elapsed, times * CLOCK_HZ as f64);
        // A late tick is always made up, but a speed beyond this computer must not freeze the window.
        let certain = self.runner().now() + CLOCK_HZ;
        while self.runner().now() < self.due {
            self.run_a_frame(self.due, attend);
            if self.runner().now() > certain && !has_time() {
                self.due = self.runner().now();
            }
        }
        while (speed == Speed::Max || self.has_reason_to_hurry(hurry_when_blank)) && has_time() {
            self.run_a_frame(u64::MAX, attend);
            self.due = self.runner().now();
        }
    }

    fn run_a_frame(&mut self, deadline: u64, attend: &mut dyn FnMut(&mut Runner)) {
        let runner = &mut self.present.runner;
        self.fingers.work(runner);
        runner.advance(deadline);
        attend(runner);
        if runner.has_picture() {
            self.picture_seen = runner.now();
        }
    }

    fn has_reason_to_hurry(&self, when_blank: bool) -> bool {
        let runner = self.runner();
        match runner.state() {
            State::Saving => true,
            State::Loading => !runner.machine().tape_has_ended(),
            State::Computing if when_blank && !runner.has_picture() => true,
            _ => self.fingers.are_ahead(runner),
        }
    }
}
