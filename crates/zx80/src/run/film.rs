//! A run as an animation: each screen that waits, and flicker-free pictures at their own pace.

use std::time::Duration;

use anyhow::Result;
use zx80_machine::{CLOCK_HZ, Picture};
use zx80_runner::{Runner, State};

use crate::bitmap::Animation;
use crate::screen;

const STILL: Duration = Duration::from_millis(600);
const LAST_STILL: Duration = Duration::from_millis(1400);
const PICTURES_A_SECOND: u32 = 25;
/// Over three minutes of a game.
const MOST_PICTURES: usize = 5000;

#[derive(Default)]
pub struct Film {
    animation: Animation,
    pictures: usize,
    /// When the next moving picture is due, in T-states.
    due: u64,
}

impl Film {
    /// Adds the screen at which the machine is waiting.
    pub fn add_still(&mut self, runner: &Runner) -> Result<()> {
        self.add(runner, STILL)
    }

    /// Adds the picture that a running program is making, if one is due.
    pub fn follow(&mut self, runner: &Runner) -> Result<()> {
        let interval = CLOCK_HZ / u64::from(PICTURES_A_SECOND);
        if runner.state() != State::FlickerFree {
            self.due = runner.now();
        } else if runner.now() >= self.due {
            self.due += interval;
            self.add(runner, Duration::from_secs(1) / PICTURES_A_SECOND)?;
        }
        Ok(())
    }

    pub fn finish(mut self, last: &Picture) -> Result<Vec<u8>> {
        if self.pictures > MOST_PICTURES {
            log::warn!("the GIF holds only the first {MOST_PICTURES} pictures, and the last");
        }
        self.animation.add(screen::bitmap(last), LAST_STILL)?;
        self.animation.finish()
    }

    fn add(&mut self, runner: &Runner, length: Duration) -> Result<()> {
        self.pictures += 1;
        if self.pictures <= MOST_PICTURES {
            self.animation
                .add(screen::bitmap(super::last_picture(runner)), length)?;
        }
        Ok(())
    }
}
