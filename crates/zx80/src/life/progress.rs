//! A progress bar that appears only on a terminal, and only when the work proves long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zx80_life::{Error, World};

const SHORT_WORK: Duration = Duration::from_millis(400);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::new(total)
            .with_style(style.expect("the template is well formed"))
            .with_message(unit)
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            started: Instant::now(),
        }
    }

    pub fn show(&self, done: u64) {
        if self.started.elapsed() > SHORT_WORK {
            self.bar.set_position(done);
        }
    }

    /// Takes the bar away while `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.bar.position() == 0 {
            print()
        } else {
            self.bar.suspend(print)
        }
    }
}

/// Runs `generations`, and calls `visit` at the start, after every `every`, and at the end.
pub fn follow(
    world: &mut World,
    generations: u64,
    every: u64,
    mut visit: impl FnMut(&World, &Progress) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let progress = Progress::new(generations, "generations");
    let (mut done, mut stride) = (0, 16);
    visit(world, &progress)?;
    while done < generations {
        let step = stride.min(every - done % every).min(generations - done);
        let began = Instant::now();
        world.advance(step).map_err(|error| stopped(world, error))?;
        // The engine is quickest in long strides, and the bar needs short ones.
        if began.elapsed() < BETWEEN_UPDATES {
            stride = stride.max(step.saturating_mul(2));
        }
        done += step;
        progress.show(done);
        if done % every == 0 || done == generations {
            visit(world, &progress)?;
        }
    }
    Ok(())
}

fn stopped(world: &World, error: Error) -> anyhow::Error {
    anyhow::Error::new(error).context(format!("stopped at generation {}", world.generation()))
}
