//! Finding bursts in one channel of audio.
//!
//! Counting pulses fails at the first hiss, so this works as a radio does: it tunes to the pitch of
//! the pulses, measures how strong that pitch is from moment to moment, and takes a burst to be
//! where it is over half its usual strength. Level, polarity, offset and speed then do not matter.
//! Each stretch of audio is judged afresh, with a margin on either side, so the judgement follows a
//! tape that fades or drifts.

mod filters;
mod levels;
mod slicer;
mod tuner;

use std::iter::repeat_n;

use crate::recording::{Recording, merge};
use crate::signal::CYCLE;

use self::filters::high_pass;
use self::levels::{GROUP, Peaks, REACH, SLICE};
use self::slicer::{FALLBACKS, Slice, Slicer, USUAL};
use self::tuner::Tuner;

/// How many slices are judged at a time.
const STRETCH: usize = 56 * GROUP;

pub struct Listener {
    rate: f64,
    /// Samples in a slice.
    slice: usize,
    /// Samples not yet judged, after a margin of those that have been.
    waiting: Vec<f32>,
    tuner: Tuner,
    judged: u64,
    usual: Slicer,
    fallbacks: [Slicer; FALLBACKS.len()],
}

impl Listener {
    pub fn new(rate: f64) -> Self {
        Self {
            rate,
            slice: (rate * SLICE) as usize,
            waiting: Vec::new(),
            tuner: Tuner::new(rate),
            judged: 0,
            usual: Slicer::new(USUAL, rate),
            fallbacks: FALLBACKS.map(|style| Slicer::new(style, rate)),
        }
    }

    pub fn hear(&mut self, samples: impl Iterator<Item = f32>) {
        let is_start = self.waiting.is_empty();
        self.waiting.extend(samples);
        if is_start && let Some(&first) = self.waiting.first() {
            self.waiting
                .splice(..0, repeat_n(first, REACH * self.slice));
        }
        while self.waiting.len() >= self.window() {
            self.judge_stretch();
            self.waiting.drain(..STRETCH * self.slice);
        }
    }

    /// Adds silence, so that a burst at the very end is heard out.
    pub fn finish(mut self) -> Vec<Recording> {
        let last = self.waiting.last().copied().unwrap_or_default();
        self.hear(repeat_n(last, self.window()));
        let mut recordings = self.usual.finish();
        let is_whole = |recording: &Recording| recording.image.is_ok();
        for found in self
            .fallbacks
            .into_iter()
            .flat_map(Slicer::finish)
            .filter(is_whole)
        {
            if !recordings
                .iter()
                .any(|had| is_whole(had) && had.overlaps(&found))
            {
                recordings.push(found);
            }
        }
        merge(recordings)
    }

    fn window(&self) -> usize {
        (STRETCH + 2 * REACH) * self.slice
    }

    fn judge_stretch(&mut self) {
        let mut sound = high_pass(
            &self.waiting[..self.window()],
            (self.rate * CYCLE / 2.0) as usize,
        );
        // A click louder than the signal could pass for several pulses.
        let loudness = Peaks::new(&sound, self.slice).steady();
        for (slice, limit) in sound.chunks_exact_mut(self.slice).zip(loudness) {
            slice
                .iter_mut()
                .for_each(|sample| *sample = sample.clamp(-limit, limit));
        }
        let pitch = self.tuner.strongest_pitch(&sound);
        let power = pitch.power_in(&sound);
        let peaks = Peaks::new(&power, self.slice);
        let levels = peaks.steady().into_iter().zip(peaks.immediate());
        let slices = power
            .chunks_exact(self.slice)
            .zip(levels)
            .skip(REACH)
            .take(STRETCH);
        for (power, (steady_level, immediate_level)) in slices {
            let slice = Slice {
                power,
                steady_level,
                immediate_level,
                start: self.judged,
                cycle: pitch.cycle(),
            };
            self.usual.cut(&slice);
            self.fallbacks
                .iter_mut()
                .for_each(|slicer| slicer.cut(&slice));
            self.judged += power.len() as u64;
        }
    }
}
