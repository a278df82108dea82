//! Cutting the strength of the pulses' pitch into bursts.

use crate::bits::{Burst, Decoder};
use crate::recording::Recording;

/// One way to tell bursts from gaps. All three figures are fractions of a strength.
#[derive(Clone, Copy)]
pub struct Style {
    /// How far below its steady level the signal is followed. Much below a tenth, the hiss on
    /// either side of a program would join on to it.
    deepest_dip: f32,
    /// Where a burst starts and ends, against the level.
    onset: f32,
    release: f32,
}

/// The style that best resists hiss.
pub const USUAL: Style = Style {
    deepest_dip: 1.0,
    onset: 0.52,
    release: 0.40,
};

/// Styles for when that fails: one follows dropouts, and one cuts through ringing and echo.
pub const FALLBACKS: [Style; 2] = [
    Style {
        deepest_dip: 0.1,
        ..USUAL
    },
    Style {
        onset: 0.66,
        release: 0.56,
        ..USUAL
    },
];

/// A slice of audio. Its strengths and levels are all squared.
pub struct Slice<'a> {
    pub power: &'a [f32],
    pub steady_level: f32,
    pub immediate_level: f32,
    /// Its first sample's place in the audio.
    pub start: u64,
    /// The time from one pulse to the next, in samples.
    pub cycle: f64,
}

pub struct Slicer {
    style: Style,
    rate: f64,
    /// The sample at which the burst now sounding began.
    onset: Option<u64>,
    decoder: Decoder,
}

impl Slicer {
    pub fn new(style: Style, rate: f64) -> Self {
        Self {
            style,
            rate,
            onset: None,
            decoder: Decoder::default(),
        }
    }

    pub fn cut(&mut self, slice: &Slice) {
        let Style {
            deepest_dip,
            onset,
            release,
        } = self.style;
        let level = slice
            .immediate_level
            .clamp(slice.steady_level * deepest_dip.powi(2), slice.steady_level);
        let (loud, quiet) = (level * onset.powi(2), level * release.powi(2));
        let mut rest = slice.power.iter();
        loop {
            let crossing = match self.onset {
                None => rest.find(|&&power| power > loud),
                Some(_) => rest.find(|&&power| power <= quiet),
            };
            if crossing.is_none() {
                return;
            }
            let time = slice.start + (slice.power.len() - rest.len()) as u64;
            match self.onset.take() {
                None => self.onset = Some(time),
                Some(onset) => self.decoder.push(Burst {
                    start: onset as f64 / self.rate,
                    pulses: (time - onset) as f64 / slice.cycle,
                    cycle: slice.cycle / self.rate,
                    is_restored: false,
                }),
            }
        }
    }

    pub fn finish(self) -> Vec<Recording> {
        self.decoder.finish()
    }
}
