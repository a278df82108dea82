//! From bursts to runs of bits.
//!
//! A tape has no checksum, but it says each bit twice: by the length of its burst, and by the time
//! until the next one. Where the two disagree, the recording is damaged.

use crate::recording::{Recording, Run, add_run};
use crate::signal::pulses_in;

/// Lengths, in pulses. Anything shorter than a 0 is a click, and anything longer than a 1 is a tone.
const SHORTEST_ZERO: f64 = 2.4;
const SHORTEST_ONE: f64 = 6.5;
const LONGEST_ONE: f64 = 12.0;

/// A silence of this many cycles ends a run. The gap after a bit is 4.5.
const END_OF_RUN: f64 = 20.0;

/// How many cycles early or late a bit may be. A misread one is out by five, which may be shared
/// with the bit before.
const TIMING_TOLERANCE: f64 = 2.3;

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
}

impl Burst {
    fn bit(&self) -> bool {
        self.pulses >= SHORTEST_ONE
    }

    /// The cycles between where this burst should end and the start of the next.
    fn rest_before(&self, next: &Self) -> f64 {
        (next.start - self.start) / self.cycle - pulses_in(self.bit()) as f64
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
        if follows_silence || burst.pulses > LONGEST_ONE || self.run.len() == LONGEST_RUN {
            self.end_run();
        }
        if burst.pulses <= LONGEST_ONE {
            self.run.push(burst);
        }
    }

    pub fn finish(mut self) -> Vec<Recording> {
        self.end_run();
        self.recordings
    }

    fn end_run(&mut self) {
        if self.run.len() >= Run::SHORTEST {
            add_run(
                &mut self.recordings,
                &Run {
                    bits: self.run.iter().map(Burst::bit).collect(),
                    times: self.run.iter().map(|burst| burst.start).collect(),
                    mistimed: mistimed(&self.run),
                },
            );
        }
        self.run.clear();
    }
}

/// The indices of the bits that the next one does not follow at the usual time.
fn mistimed(run: &[Burst]) -> Vec<usize> {
    let rests: Vec<f64> = run
        .windows(2)
        .map(|pair| pair[0].rest_before(&pair[1]))
        .collect();
    // Some programs that write tapes pause after each byte.
    let usual: [f64; 8] = std::array::from_fn(|position| {
        let mut alike: Vec<f64> = rests.iter().skip(position).step_by(8).copied().collect();
        let middle = alike.len() / 2;
        *alike.select_nth_unstable_by(middle, f64::total_cmp).1
    });
    (0..rests.len())
        .filter(|&index| (rests[index] - usual[index % 8]).abs() > TIMING_TOLERANCE)
        .collect()
}
