//! From bursts to runs of bits.
//!
//! A tape has no checksum, but it says each bit twice: by the length of its burst, and by the time
//! until the next one. Where the two disagree, the recording is damaged.

use crate::mending::mend;
use crate::recording::{Recording, Run, add_run};
use crate::signal::pulses_in;

/// Lengths, in pulses. Anything shorter than a 0 is a click, and anything longer than a 1 is a tone.
const SHORTEST_ZERO: f64 = 1.8;
const SHORTEST_ONE: f64 = 6.5;
const LONGEST_ONE: f64 = 12.0;

/// A silence of this many cycles ends a run. The gap after a bit is 4.5.
const END_OF_RUN: f64 = 20.0;

/// How many cycles early or late a bit may be. Misreading one puts it out by at least 2.5.
pub(crate) const TIMING_TOLERANCE: f64 = 1.9;

/// More bits than the Z80 could address, which bounds the memory used.
const LONGEST_RUN: usize = 8 << 16;

/// A train of pulses.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    /// In seconds from the start of the tape.
    pub start: f64,
    /// Its length in cycles, which need not be whole.
    pub pulses: f64,
    /// The time from one pulse to the next, in seconds.
    pub cycle: f64,
    /// Whether it was worked out from its neighbours, rather than heard.
    pub is_restored: bool,
}

impl Burst {
    pub fn bit(&self) -> bool {
        self.pulses >= SHORTEST_ONE
    }

    pub fn is_too_long(&self) -> bool {
        self.pulses > LONGEST_ONE
    }

    /// The cycles between this bit and the next, if both are read rightly. It is measured from
    /// their middles, which noise moves less than their edges.
    pub fn rest_before(&self, next: &Self) -> f64 {
        let between_middles =
            (next.start - self.start) / self.cycle + (next.pulses - self.pulses) / 2.0;
        between_middles - (pulses_in(self.bit()) + pulses_in(next.bit())) as f64 / 2.0
    }
}

#[derive(Default)]
pub struct Decoder {
    run: Vec<Burst>,
    recordings: Vec<Recording>,
}

impl Decoder {
    pub fn push(&mut self, burst: Burst) {
        if burst.pulses < SHORTEST_ZERO {
            return;
        }
        let follows_silence = self
            .run
            .last()
            .is_some_and(|last| last.rest_before(&burst) > END_OF_RUN);
        if follows_silence || self.run.len() == LONGEST_RUN {
            self.end_run();
        }
        self.run.push(burst);
    }

    pub fn finish(mut self) -> Vec<Recording> {
        self.end_run();
        self.recordings
    }

    fn end_run(&mut self) {
        if self.run.len() >= Run::SHORTEST {
            let mended = mend(&self.run);
            let parts = mended.split(Burst::is_too_long);
            for part in parts.filter(|part| part.len() >= Run::SHORTEST) {
                let run = Run {
                    bits: part.iter().map(Burst::bit).collect(),
                    times: part.iter().map(|burst| burst.start).collect(),
                    mistimed: mistimed(part),
                    restored_bits: part.iter().filter(|burst| burst.is_restored).count(),
                };
                add_run(&mut self.recordings, &run);
            }
        }
        self.run.clear();
    }
}

/// The cycles between each burst and the next.
pub(crate) fn rests(run: &[Burst]) -> Vec<f64> {
    run.windows(2)
        .map(|pair| pair[0].rest_before(&pair[1]))
        .collect()
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// The indices of the bits that the next one does not follow at the usual time.
fn mistimed(run: &[Burst]) -> Vec<usize> {
    let rests = rests(run);
    // Some programs that write tapes pause after each byte.
    let usual: [f64; 8] =
        std::array::from_fn(|position| median(rests.iter().copied().skip(position).step_by(8)));
    // The bits at the two ends have only one neighbour to vouch for them.
    let is_doubtful =
        |burst: &Burst| (SHORTEST_ONE - 1.0..SHORTEST_ONE + 0.5).contains(&burst.pulses);
    let is_mistimed = |&index: &usize| {
        (rests[index] - usual[index % 8]).abs() > TIMING_TOLERANCE
            || (index == 0 && is_doubtful(&run[0]))
            || (index + 1 == rests.len() && is_doubtful(&run[index + 1]))
    };
    (0..rests.len()).filter(is_mistimed).collect()
}
