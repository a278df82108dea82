//! A model of a poor cassette recorder and sound card.

use std::f64::consts::TAU;
use std::io::Cursor;

use fastrand::Rng;
use zx80_tape::{Fault, Timing, to_toggles, wav};

use crate::support::images;

/// The length of one pulse and the low after it, in seconds.
pub const CYCLE: f64 = 972.0 / 3_250_000.0;

/// A stretch of sound, with pulses of amplitude 1 until it is scaled.
#[derive(Clone)]
pub struct Sound {
    pub rate: u32,
    pub samples: Vec<f64>,
}

impl Sound {
    pub fn silence(rate: u32, seconds: f64) -> Self {
        Self {
            rate,
            samples: vec![0.0; (seconds * f64::from(rate)) as usize],
        }
    }

    /// The sync line during SAVE, from 0 to 2, starting and ending with a pulse. `speed` gives the
    /// tape's speed at each second.
    pub fn saved_at(bytes: &[u8], rate: u32, speed: impl Fn(f64) -> f64) -> Self {
        let toggles = to_toggles(bytes, Timing::Save);
        let (mut time, mut passed) = (toggles[0] as f64, 0);
        let mut samples = Vec::new();
        while passed < toggles.len() {
            let step =
                3_250_000.0 / 4.0 / f64::from(rate) * speed(samples.len() as f64 / f64::from(rate));
            let mut level = 0.0;
            for _ in 0..4 {
                time += step;
                passed += usize::from(toggles.get(passed).is_some_and(|&next| next as f64 <= time));
                level += (passed % 2) as f64 / 2.0;
            }
            samples.push(level);
        }
        Self { rate, samples }
    }

    pub fn saved(bytes: &[u8], rate: u32) -> Self {
        Self::saved_at(bytes, rate, |_| 1.0)
    }

    pub fn then(mut self, next: &Self) -> Self {
        self.samples.extend(&next.samples);
        self
    }

    /// With this many seconds of silence before and after.
    pub fn padded(self, seconds: f64) -> Self {
        let silence = Self::silence(self.rate, seconds);
        silence.clone().then(&self).then(&silence)
    }

    /// Changes each sample, given its time and value.
    pub fn map(mut self, mut change: impl FnMut(f64, f64) -> f64) -> Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(index as f64 / f64::from(self.rate), *sample);
        }
        self
    }

    pub fn low_pass(self, hertz: f64) -> Self {
        let (keep, mut level) = ((-TAU * hertz / f64::from(self.rate)).exp(), 0.0);
        self.map(|_, sample| {
            level = keep * level + (1.0 - keep) * sample;
            level
        })
    }

    pub fn high_pass(self, hertz: f64) -> Self {
        let mut low = self.clone().low_pass(hertz).samples.into_iter();
        self.map(|_, sample| sample - low.next().unwrap())
    }

    /// Adds white Gaussian noise with this standard deviation.
    pub fn hiss(self, deviation: f64, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        self.map(|_, sample| {
            sample
                + deviation * (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
        })
    }

    /// Adds one pulse.
    pub fn click(self, at: f64, height: f64) -> Self {
        self.map(|time, sample| {
            if (at..at + CYCLE / 2.0).contains(&time) {
                sample + height
            } else {
                sample
            }
        })
    }

    /// 16-bit samples in which amplitude 1 is a sixteenth of full scale.
    pub fn pcm(&self) -> Vec<u8> {
        self.samples
            .iter()
            .flat_map(|sample| ((sample * 2048.0).round() as i16).to_le_bytes())
            .collect()
    }

    pub fn heard(&self) -> Vec<Result<Vec<u8>, Fault>> {
        heard(&riff(&[
            format_chunk(1, 1, self.rate, 16),
            chunk(b"data", &self.pcm()),
        ]))
    }
}

pub fn heard(file: &[u8]) -> Vec<Result<Vec<u8>, Fault>> {
    images(wav::read(Cursor::new(file)).unwrap())
}

pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [
        id,
        &(body.len() as u32).to_le_bytes(),
        body,
        &[0][..body.len() % 2],
    ]
    .concat()
}

pub fn format_chunk(code: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let frame = channels * bits / 8;
    let words = |values: [u16; 2]| values.map(u16::to_le_bytes).concat();
    let rates = [rate, rate * u32::from(frame)]
        .map(u32::to_le_bytes)
        .concat();
    chunk(
        b"fmt ",
        &[words([code, channels]), rates, words([frame, bits])].concat(),
    )
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[&b"WAVE"[..], &chunks.concat()].concat())
}
