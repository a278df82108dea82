//! Keeping time. Sleeps are never exact, so the work owed is reckoned from the time that passed.

use std::thread;
use std::time::{Duration, Instant};

/// Wakes a loop at a steady rate.
pub struct Ticker {
    period: Duration,
    last: Instant,
    next: Instant,
}

impl Ticker {
    /// A longer gap means that the computer slept, or the window was being dragged.
    const LONGEST_GAP: Duration = Duration::from_secs(1);

    pub fn new(period: Duration) -> Self {
        let now = Instant::now();
        Self {
            period,
            last: now,
            next: now,
        }
    }

    /// Sleeps until the next tick, and gives the time since the last.
    pub fn wait(&mut self) -> Duration {
        thread::sleep(self.next.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        let elapsed = now - self.last;
        self.last = now;
        self.next += self.period;
        if self.next < now {
            self.next = now + self.period;
        }
        if elapsed > Self::LONGEST_GAP {
            self.period
        } else {
            elapsed
        }
    }

    /// Whether more work can start without delaying the next tick by much.
    pub fn has_time(&self) -> bool {
        Instant::now() + self.period / 8 < self.next
    }
}

/// Turns time into whole steps of work, and carries the fraction over.
#[derive(Clone, Default)]
pub struct Pace {
    fraction: f64,
}

impl Pace {
    pub fn steps(&mut self, elapsed: Duration, steps_a_second: f64) -> u64 {
        let owed = self.fraction + elapsed.as_secs_f64() * steps_a_second;
        self.fraction = owed.fract();
        owed as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_ticks_add_up_to_the_exact_rate() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut pace, mut total, mut steps) = (Pace::default(), Duration::ZERO, 0);
        for _ in 0..10_000 {
            let elapsed = Duration::from_micros(random.u64(0..40_000));
            total += elapsed;
            steps += pace.steps(elapsed, 7.0);
        }
        assert_eq!(steps, (total.as_secs_f64() * 7.0) as u64);
    }
}
