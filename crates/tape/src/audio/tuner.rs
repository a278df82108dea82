//! Finding the pitch of the pulses, and its strength.

use std::cell::OnceCell;
use std::f64::consts::TAU;

use super::filters::{LANES, dot, moving_sum};
use crate::signal::CYCLE;

/// Pitches are tried from this fraction of the true one up to the next, each 2% above the last.
const SLOWEST: f64 = 0.55;
const FASTEST: f64 = 1.6;
const STEP: f64 = 1.02;

/// Sound is compared with itself up to this many cycles later: beyond that lies the next burst.
const MEMORY: f64 = 4.5;

/// Sound is chosen for tuning in pieces of this many moments, each a little shorter than a gap.
const MOMENTS: usize = 16;

/// Strength is measured over this many cycles: fewer than a 0 has, and enough that a stray pulse
/// reaches only a third of it.
const SPAN: f64 = 3.0;
/// It is then smoothed over this many, which steadies the edges of a burst.
const SMOOTHING: f64 = 1.5;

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
        let pieces = self.most_broken_up(sound);
        let at_lag = |lag: usize| {
            pieces
                .iter()
                .map(|(weight, piece)| weight * dot(piece, &piece[lag..]))
                .sum()
        };
        let likeness: Vec<f32> = (1..=self.longest_lag).map(at_lag).collect();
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

    /// The third of the sound whose energy varies most from moment to moment, in pieces, each with
    /// a weight that is near 1 for bursts and near 0 for a tone.
    fn most_broken_up<'a>(&self, sound: &'a [f32]) -> Vec<(f32, &'a [f32])> {
        let moment = (self.longest_lag / 2).next_multiple_of(LANES);
        let measure = |piece: &'a [f32]| {
            let mut energies: [f32; MOMENTS] = std::array::from_fn(|index| {
                let samples = &piece[index * moment..][..moment];
                dot(samples, samples)
            });
            energies.sort_unstable_by(f32::total_cmp);
            let (low, high) = (energies[MOMENTS / 8], energies[MOMENTS * 3 / 4]);
            let weight = ((high - low) / high.max(f32::MIN_POSITIVE)).powi(4);
            (weight * high, weight, piece)
        };
        let mut pieces: Vec<_> = sound.chunks_exact(MOMENTS * moment).map(measure).collect();
        pieces.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        pieces[..pieces.len() / 3]
            .iter()
            .map(|&(_, weight, piece)| (weight, piece))
            .collect()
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
        let mut mixed: Vec<[f32; 2]> = (sound.iter().zip(wave))
            .map(|(sample, [cos, sin])| [sample * cos, sample * sin])
            .collect();
        for cycles in [SPAN, SMOOTHING] {
            moving_sum(&mut mixed, (cycles * self.cycle).round() as usize);
        }
        let delay = (sound.len() - mixed.len()) / 2;
        let mut power = vec![0.0; sound.len()];
        for (power, [x, y]) in power[delay..].iter_mut().zip(mixed) {
            *power = x * x + y * y;
        }
        power
    }
}
