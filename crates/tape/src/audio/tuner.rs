//! Finding the pitch of the pulses, and its strength.

use std::cell::OnceCell;
use std::f64::consts::TAU;

use super::filters::dot;
use crate::signal::CYCLE;

/// Pitches are tried from this fraction of the true one up to the next, each 2% above the last.
const SLOWEST: f64 = 0.55;
const FASTEST: f64 = 1.6;
const STEP: f64 = 1.02;

/// Sound is compared with itself up to this many cycles later: beyond that lies the next burst.
const MEMORY: f64 = 4.5;

/// Strength is measured over this many cycles: fewer than a 0 has, and enough that a stray pulse
/// reaches only a third of it.
const SPAN: f64 = 3.0;

pub struct Tuner {
    pitches: Vec<Pitch>,
    longest_lag: usize,
}

pub struct Pitch {
    /// In samples.
    cycle: f64,
    /// How much the likeness at each lag, from 1 up, speaks for this pitch.
    weights: Vec<f32>,
    /// The cosine and sine of the pitch at each sample, made when first needed.
    wave: OnceCell<Vec<[f32; 2]>>,
}

impl Tuner {
    pub fn new(rate: f64) -> Self {
        let longest_lag = (MEMORY * CYCLE * rate) as usize;
        let pitch = |speed: f64| {
            let cycle = CYCLE * rate / speed;
            let taper = |lag: f64| 1.0 - (lag / (longest_lag + 1) as f64).powi(2);
            let weight = |lag: f64| (taper(lag) * (TAU * lag / cycle).cos()) as f32;
            let weights = (1..=longest_lag).map(|lag| weight(lag as f64)).collect();
            Pitch {
                cycle,
                weights,
                wave: OnceCell::new(),
            }
        };
        let speeds = std::iter::successors(Some(SLOWEST), |speed| Some(speed * STEP));
        let pitches = speeds.take_while(|&speed| speed < FASTEST).map(pitch);
        Self {
            pitches: pitches.filter(|pitch| pitch.cycle > 2.1).collect(),
            longest_lag,
        }
    }

    /// The peak of the spectrum, which is worked out from the autocorrelation.
    pub fn strongest_pitch(&self, sound: &[f32]) -> &Pitch {
        let likeness: Vec<f32> = (1..=self.longest_lag)
            .map(|lag| dot(sound, &sound[lag..]))
            .collect();
        let strength = |pitch: &Pitch| {
            pitch
                .weights
                .iter()
                .zip(&likeness)
                .map(|(a, b)| a * b)
                .sum::<f32>()
        };
        let rated = self.pitches.iter().map(|pitch| (strength(pitch), pitch));
        rated
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("8 kHz holds the true pitch")
            .1
    }
}

impl Pitch {
    /// In samples.
    pub fn cycle(&self) -> f64 {
        self.cycle
    }

    /// The square of this pitch's strength around each sample. Every call must give as many samples.
    pub fn power_in(&self, sound: &[f32]) -> Vec<f32> {
        let wave = self.wave.get_or_init(|| {
            let phases = (0..sound.len()).map(|index| TAU * index as f64 / self.cycle);
            phases
                .map(|phase| [phase.cos() as f32, phase.sin() as f32])
                .collect()
        });
        let mut total = [0.0; 2];
        let totals: Vec<[f32; 2]> = (sound.iter().zip(wave))
            .map(|(sample, [cos, sin])| {
                total = [total[0] + sample * cos, total[1] + sample * sin];
                total
            })
            .collect();
        let span = (SPAN * self.cycle).round() as usize;
        let mut power = vec![0.0; sound.len()];
        for ((power, before), after) in power[span / 2..]
            .iter_mut()
            .zip(&totals)
            .zip(&totals[span..])
        {
            *power = (after[0] - before[0]).powi(2) + (after[1] - before[1]).powi(2);
        }
        power
    }
}
