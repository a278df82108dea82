//! Recordings as they come off real cassettes.

use std::f64::consts::TAU;

use fastrand::Rng;
use zx80_tape::{Fault, Timing, to_toggles};

use crate::deck::{CYCLE, Sound};
use crate::support::{image, zx81_program};

const RATES: [u32; 9] = [8000, 11025, 15625, 16000, 22050, 32000, 44100, 48000, 96000];

/// Requires that an image is still read once `spoil` has had its recording.
#[track_caller]
fn survives(what: &str, spoil: impl FnOnce(Sound) -> Sound) {
    let image = image(100, 1);
    assert_eq!(
        spoil(Sound::saved(&image, 44100).padded(0.6)).heard(),
        [Ok(image)],
        "{what}"
    );
}

#[test]
fn any_rate_and_speed_with_nothing_before_or_after() {
    for (seed, rate) in (0..).zip(RATES) {
        let speeds = [0.6, 0.8, 0.95, 1.0, 1.05, 1.2, 1.35, 1.5];
        for speed in speeds
            .into_iter()
            .filter(|speed| speed / CYCLE < 0.45 * f64::from(rate))
        {
            let image = image(60, seed);
            assert_eq!(
                Sound::saved_at(&image, rate, |_| speed).heard(),
                [Ok(image)],
                "{rate} Hz, speed {speed}"
            );
        }
    }
}

#[test]
fn level_polarity_offset_and_hum_do_not_matter() {
    survives("quiet", |sound| sound.map(|_, x| x / 1000.0));
    survives("inverted", |sound| sound.map(|_, x| -x));
    survives("resting at the bottom", |sound| {
        sound.map(|_, x| 16.0 * x - 16.0)
    });
    survives("quiet on an offset", |sound| {
        sound.map(|_, x| x / 100.0 + 12.0)
    });
    survives("clipped", |sound| {
        sound.high_pass(1000.0).map(|_, x| 40.0 * x)
    });
    survives("hum", |sound| {
        sound.map(|t, x| x + 10.0 * (TAU * 50.0 * t).sin() + (TAU * 150.0 * t).sin())
    });
    survives("a dip", |sound| {
        sound.map(|t, x| x * (1.0 - 0.8 * (-((t - 1.5) / 0.02).powi(2)).exp()))
    });
    survives("a dip in hiss", |sound| {
        sound
            .map(|t, x| x * (1.0 - 0.8 * (-((t - 1.5) / 0.02).powi(2)).exp()))
            .hiss(0.08, 1)
    });
    survives("fading", |sound| sound.map(|t, x| x * 0.3f64.powf(t)));
    survives("wavering", |sound| {
        sound.map(|t, x| x * (1.0 + 0.4 * (TAU * 3.0 * t).sin()))
    });
}

#[test]
fn filters_do_not_matter() {
    for hertz in [20.0, 300.0, 3400.0, 10_000.0] {
        survives("high-pass", |sound| sound.high_pass(hertz).high_pass(hertz));
    }
    for hertz in [1500.0, 3000.0] {
        survives("muffled", |sound| {
            sound.high_pass(100.0).low_pass(hertz).low_pass(hertz)
        });
    }
}

#[test]
fn hiss_half_as_strong_as_the_pulses_does_not_matter() {
    for seed in 0..8 {
        survives("hiss", |sound| sound.hiss(0.5, seed));
    }
}

#[test]
fn wow_and_drift_are_followed() {
    let image = image(200, 2);
    let wow = Sound::saved_at(&image, 22050, |t| 1.0 + 0.05 * (TAU * 4.0 * t).sin());
    let flat_battery = Sound::saved_at(&image, 22050, |t| 1.1 - 0.05 * t);
    assert_eq!(wow.heard(), [Ok(image.clone())]);
    assert_eq!(flat_battery.heard(), [Ok(image)]);
}

#[test]
fn stray_pulses_are_ignored() {
    let toggles = to_toggles(&image(100, 1), Timing::Save);
    let gaps = toggles.windows(2).filter(|pair| pair[1] - pair[0] > 4000);
    let middles: Vec<f64> = gaps
        .map(|pair| ((pair[0] + pair[1]) / 2 - toggles[0]) as f64 / 3_250_000.0)
        .collect();
    for height in [2.0, -2.0, 14.0] {
        survives("in the silences", |sound| {
            let end = sound.samples.len() as f64 / 44100.0 - 0.6;
            [0.1, 0.3, 0.597, end + 0.002, end + 0.3]
                .into_iter()
                .fold(sound, |sound, at| sound.click(at, height))
        });
    }
    for height in [2.0, -2.0] {
        survives("between bits", |sound| {
            middles.iter().step_by(23).fold(sound, |sound, at| {
                sound.click(0.6 + at - CYCLE / 4.0, height)
            })
        });
    }
}

#[test]
fn a_tone_or_the_picture_next_to_the_program_is_ignored() {
    let image = image(60, 3);
    let program = Sound::saved(&image, 44100);
    for hertz in [800.0, 2000.0, 1.0 / CYCLE] {
        for (length, pause) in [0.5, 0.6, 0.7]
            .into_iter()
            .flat_map(|length| [0.0015, 0.05, 0.6].map(|pause| (length, pause)))
        {
            let tone =
                Sound::silence(44100, length).map(|t, _| 1.0 + (TAU * hertz * t).sin().signum());
            let tape = tone.then(&Sound::silence(44100, pause)).then(&program);
            assert_eq!(
                tape.heard(),
                [Ok(image.clone())],
                "{length} s of {hertz} Hz, {pause} s before"
            );
        }
    }
    let picture = Sound::silence(44100, 0.5).map(|t, _| {
        if t % 0.0197 > 0.0193 {
            0.0
        } else {
            1.8 + 0.3 * (TAU * 15_700.0 * t).sin()
        }
    });
    let tape = picture
        .clone()
        .then(&Sound::silence(44100, 1.0))
        .then(&program)
        .then(&Sound::silence(44100, 0.0015));
    assert_eq!(tape.then(&picture).high_pass(3400.0).heard(), [Ok(image)]);
}

#[test]
fn a_program_may_start_and_end_at_any_moment() {
    let image = image(41, 4);
    let program = Sound::saved_at(&image, 22050, |_| 0.85);
    for step in 0..60 {
        let tape = program
            .clone()
            .padded(0.2 + f64::from(step) * 0.0037)
            .hiss(0.2, step as u64);
        assert_eq!(tape.heard(), [Ok(image.clone())], "step {step}");
    }
}

#[test]
fn several_programs_are_found_each_at_its_own_level_and_speed() {
    let [one, two, three] = [image(50, 5), image(90, 6), image(70, 7)];
    let tape = (Sound::saved(&one, 22050).padded(0.3))
        .then(
            &Sound::saved_at(&two, 22050, |_| 0.8)
                .map(|_, x| -0.1 * x)
                .padded(0.3),
        )
        .then(&Sound::saved(&zx81_program(), 22050).padded(0.3))
        .then(&Sound::saved_at(&three, 22050, |_| 1.2).padded(0.3));
    assert_eq!(
        tape.hiss(0.01, 0).heard(),
        [Ok(one), Ok(two), Err(Fault::Zx81), Ok(three)]
    );
}

#[test]
fn silence_noise_and_tones_hold_no_program() {
    let blank = Sound::silence(22050, 20.0);
    assert_eq!(blank.heard(), []);
    assert_eq!(blank.clone().hiss(1.0, 8).heard(), []);
    assert_eq!(blank.clone().hiss(5.0, 9).low_pass(300.0).heard(), []);
    assert_eq!(
        blank
            .clone()
            .map(|t, _| (TAU * 150.0 * t * t).sin())
            .heard(),
        []
    );
    assert_eq!(
        blank
            .map(|t, _| (TAU * t / CYCLE).sin() * (TAU * 200.0 * t).sin().max(0.0))
            .heard(),
        []
    );
}

#[test]
fn a_dropout_is_reported_once_with_its_place() {
    let whole = Sound::saved(&image(200, 10), 22050);
    let lose = |seconds: f64| {
        whole
            .clone()
            .map(|t, x| {
                if (2.0..2.0 + seconds).contains(&t) {
                    0.0
                } else {
                    x
                }
            })
            .heard()
    };
    assert_eq!(lose(0.004), [Ok(image(200, 10))], "this much is mended");
    for seconds in [0.012, 0.03, 1.0, 100.0] {
        let [Err(Fault::Damaged { at, .. } | Fault::CutOff { at, .. })] = lose(seconds)[..] else {
            panic!("{seconds} s: {:?}", lose(seconds));
        };
        assert_eq!(at.to_string(), "0:02.0");
    }
}

/// How many of 60 tapes are read when `spoil` is given each sample and its time from a random moment.
fn read_after(spoil: impl Fn(f64, f64) -> f64) -> usize {
    let is_read = |&seed: &u64| {
        let (image, at) = (image(45, seed), 0.1 + 0.9 * Rng::with_seed(seed).f64());
        let tape = Sound::saved(&image, 22050).high_pass(1000.0).padded(0.05);
        let heard = tape.map(|t, x| spoil(t - at, x)).hiss(0.005, seed).heard();
        assert!(
            heard.iter().flatten().all(|found| *found == image),
            "{seed}"
        );
        heard == [Ok(image)]
    };
    (0..60).filter(is_read).count()
}

#[test]
fn most_clicks_and_short_dropouts_are_mended_and_none_wrongly() {
    let within = |t: f64, length: f64| f64::from((0.0..length).contains(&t));
    let ring = |t: f64| 10.0 * (-t.abs() / 0.0004).exp() * (TAU * 2000.0 * t).sin();
    assert!(read_after(|t, x| x + 14.0 * within(t, 0.0003)) >= 58);
    assert!(read_after(|t, x| x + within(t, 1.0) * ring(t)) >= 50);
    assert!(read_after(|t, x| x * (1.0 - within(t, 0.001))) >= 54);
    assert!(read_after(|t, x| x * (1.0 - within(t, 0.004))) >= 25);
    assert!(read_after(|t, x| x * (1.0 - 0.95 * (-(t / 0.02).powi(2)).exp())) >= 58);
}

#[test]
fn whatever_is_done_to_a_tape_it_gives_the_right_bytes_or_none() {
    let mut random = Rng::with_seed(11);
    let (mut right, mut refused) = (0, 0);
    for seed in 0..300 {
        let image = image(60, seed);
        let speed = 0.7 + 0.6 * random.f64();
        let (start, length, gain) = (0.3 + random.f64(), 0.004 * random.f64(), random.f64());
        let tape = (Sound::saved_at(&image, 22050, |_| speed)
            .padded(0.1)
            .high_pass(2000.0 * random.f64() + 50.0))
        .map(|t, x| {
            if seed % 3 == 0 && (start..start + length).contains(&t) {
                gain * x
            } else {
                x
            }
        })
        .click(0.3 + random.f64(), 12.0 * random.f64())
        .hiss(random.f64(), seed);
        let found: Vec<_> = tape.heard().into_iter().flatten().collect();
        assert!(found.iter().all(|found| *found == image), "seed {seed}");
        *(if found.is_empty() {
            &mut refused
        } else {
            &mut right
        }) += 1;
    }
    assert!(
        right > 75 && refused > 75,
        "{right} right and {refused} refused is no test of the borderline"
    );
}
