//! The cassette input: low in silence, high during a pulse.

use std::sync::Arc;

/// A tape that is playing. An empty one is silence.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Cassette {
    /// When the level changes, in T-states after `started`.
    pub toggles: Arc<[u64]>,
    pub started: u64,
    /// How many toggles were past when the input was last read.
    passed: usize,
}

impl Cassette {
    pub fn new(toggles: Arc<[u64]>, started: u64) -> Self {
        Self {
            toggles,
            started,
            passed: 0,
        }
    }

    #[inline]
    pub fn is_high(&mut self, time: u64) -> bool {
        let played = time - self.started;
        while self
            .toggles
            .get(self.passed)
            .is_some_and(|&toggle| toggle <= played)
        {
            self.passed += 1;
        }
        self.passed % 2 == 1
    }

    /// T-states from `time` to the last toggle.
    pub fn remaining(&self, time: u64) -> u64 {
        self.toggles
            .last()
            .map_or(0, |last| last.saturating_sub(time - self.started))
    }
}
