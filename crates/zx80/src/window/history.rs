//! The recent past, for rewinding. It is measured in the user's time, so that a moment at full
//! speed does not sweep it away.

use std::collections::VecDeque;
use std::time::Duration;

/// The time between the moments that are kept.
pub const INTERVAL: Duration = Duration::from_millis(250);
/// Two minutes of them.
const MOMENTS: usize = 480;

pub struct History<T> {
    moments: VecDeque<T>,
    since_last: Duration,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self {
            moments: VecDeque::new(),
            since_last: INTERVAL,
        }
    }
}

impl<T: Clone> History<T> {
    /// Keeps `present` if one is due.
    pub fn pass_time(&mut self, elapsed: Duration, present: &T) {
        self.since_last += elapsed;
        if self.since_last >= INTERVAL {
            self.keep(present.clone());
        }
    }

    pub fn keep(&mut self, moment: T) {
        if self.moments.len() == MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
        self.since_last = Duration::ZERO;
    }

    /// The latest moment, which is forgotten.
    pub fn step_back(&mut self) -> Option<T> {
        // Wherever the rewinding stops is kept again as soon as time moves on.
        self.since_last = INTERVAL;
        self.moments.pop_back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reaches_back_two_minutes_and_grows_no_further() {
        let mut history = History::default();
        for millisecond in (0..600_000).step_by(10) {
            history.pass_time(Duration::from_millis(10), &millisecond);
        }
        let moments: Vec<_> = std::iter::from_fn(|| history.step_back()).collect();
        assert_eq!(moments.len(), MOMENTS);
        assert_eq!((moments[0], moments[MOMENTS - 1]), (599_750, 480_000));
    }
}
