//! Finding bursts in a clean digital signal.

use crate::bits::{Burst, Decoder};
use crate::recording::Recording;
use crate::signal::{CYCLE, T_STATES_PER_SECOND};

/// A level held for this many T-states ends a burst, as it does for LOAD.
const END_OF_BURST: u64 = 1300;

/// The recordings in a signal that changes at these times, which are T-states in rising order.
///
/// Polarity does not matter, and a picture before or after is ignored, so the edges of a ZX80's sync
/// line can be given as they are.
pub fn from_toggles(toggles: impl IntoIterator<Item = u64>) -> Vec<Recording> {
    let mut reader = ToggleReader::default();
    toggles.into_iter().for_each(|time| reader.toggle(time));
    reader.finish()
}

#[derive(Default)]
pub(crate) struct ToggleReader {
    decoder: Decoder,
    first: u64,
    last: u64,
    count: u64,
}

impl ToggleReader {
    pub fn toggle(&mut self, time: u64) {
        if self.count == 0 || time.saturating_sub(self.last) >= END_OF_BURST {
            self.end_burst();
            self.first = time;
        }
        self.last = time.max(self.first);
        self.count += 1;
    }

    pub fn finish(mut self) -> Vec<Recording> {
        self.end_burst();
        self.decoder.finish()
    }

    fn end_burst(&mut self) {
        let seconds = |t_states: u64| t_states as f64 / T_STATES_PER_SECOND as f64;
        let count = std::mem::take(&mut self.count) as f64;
        let cycle = 2.0 * seconds(self.last - self.first) / (count - 1.0);
        // Scan lines are much shorter than pulses.
        if count > 1.0 && cycle > CYCLE / 3.0 {
            self.decoder.push(Burst {
                start: seconds(self.first),
                pulses: count / 2.0,
                cycle,
                is_restored: false,
            });
        }
    }
}
