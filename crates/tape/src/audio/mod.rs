//! Finding bursts in one channel of audio.
//!
//! Counting pulses fails at the first hiss, so this works as a radio does: it tunes to the pitch of
//! the pulses, measures how strong that pitch is from moment to moment, and takes a burst to be
//! where it is over half its usual strength. Level, polarity, offset and speed then do not matter.
//! Each stretch of audio is judged afresh, with a margin on either side, so the judgement follows a
//! tape that fades or drifts.

mod filters;
mod tuner;

use crate::bits::{Burst, Decoder};
use crate::recording::Recording;
use crate::signal::CYCLE;

use self::filters::{LEVEL_REACH, high_pass, levels};
use self::tuner::Tuner;

/// Levels are measured over slices of this many seconds: enough to hold part of a burst.
const SLICE: f64 = 0.0045;
/// A stretch and its margins, in slices.
const STRETCH: usize = 48;
const MARGIN: usize = LEVEL_REACH + 1;

/// The fractions of the usual strength at which a burst starts and ends.
const ONSET: f32 = 0.55;
const RELEASE: f32 = 0.42;

pub struct Listener {
    rate: f64,
    /// Samples in a slice.
    slice: usize,
    /// Samples not yet judged, after a margin of those that have been.
    waiting: Vec<f32>,
    judged: u64,
    tuner: Tuner,
    /// The sample at which the burst now sounding began.
    onset: Option<u64>,
    decoder: Decoder,
}

impl Listener {
    pub fn new(rate: f64) -> Self {
        Self {
            rate,
            slice: (rate * SLICE) as usize,
            waiting: Vec::new(),
            judged: 0,
            tuner: Tuner::new(rate),
            onset: None,
            decoder: Decoder::default(),
        }
    }

    pub fn hear(&mut self, samples: &[f32]) {
        if let ([], [first, ..]) = (&self.waiting[..], samples) {
            self.waiting.resize(MARGIN * self.slice, *first);
        }
        self.waiting.extend(samples);
        while self.waiting.len() >= self.window() {
            self.judge_stretch();
            self.waiting.drain(..STRETCH * self.slice);
        }
    }

    /// Adds silence, so that a burst at the very end is heard out.
    pub fn finish(mut self) -> Vec<Recording> {
        let last = self.waiting.last().copied().unwrap_or_default();
        self.hear(&vec![last; self.window()]);
        self.decoder.finish()
    }

    fn window(&self) -> usize {
        (STRETCH + 2 * MARGIN) * self.slice
    }

    fn judge_stretch(&mut self) {
        let mut sound = high_pass(
            &self.waiting[..self.window()],
            (self.rate * CYCLE / 2.0) as usize,
        );
        // A click louder than the signal could pass for several pulses.
        let loudness = levels(&sound, self.slice);
        for (slice, limit) in sound.chunks_exact_mut(self.slice).zip(loudness) {
            slice
                .iter_mut()
                .for_each(|sample| *sample = sample.clamp(-limit, limit));
        }
        let pitch = self.tuner.strongest_pitch(&sound);
        let (power, cycle) = (pitch.power_in(&sound), pitch.cycle());
        let slices = power
            .chunks_exact(self.slice)
            .zip(levels(&power, self.slice));
        for (slice, usual) in slices.skip(MARGIN).take(STRETCH) {
            self.find_bursts(slice, usual, cycle);
        }
    }

    /// `cycle` is in samples.
    fn find_bursts(&mut self, power: &[f32], usual: f32, cycle: f64) {
        let (loud, quiet) = (usual * ONSET * ONSET, usual * RELEASE * RELEASE);
        let end = self.judged + power.len() as u64;
        let mut rest = power.iter();
        loop {
            let crossing = match self.onset {
                None => rest.find(|&&power| power > loud),
                Some(_) => rest.find(|&&power| power <= quiet),
            };
            if crossing.is_none() {
                break;
            }
            let now = end - rest.len() as u64;
            match self.onset.take() {
                None => self.onset = Some(now),
                Some(onset) => self.decoder.push(Burst {
                    start: onset as f64 / self.rate,
                    pulses: (now - onset) as f64 / cycle,
                    cycle: cycle / self.rate,
                }),
            }
        }
        self.judged = end;
    }
}
