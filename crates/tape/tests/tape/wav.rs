//! The WAV container: what is written, and the headers that recorders leave.

use std::io::Cursor;

use zx80_tape::{Error, Fault, Timing, to_toggles, wav};

use crate::deck::{Sound, chunk, format_chunk, heard, riff};
use crate::support::{image, mangle};

fn mono(bytes: &[u8]) -> Vec<u8> {
    riff(&[
        format_chunk(1, 1, 22050, 16),
        chunk(b"data", &Sound::saved(bytes, 22050).pcm()),
    ])
}

fn stereo(left: &Sound, right: &Sound) -> Vec<u8> {
    let (left, right) = (left.pcm(), right.pcm());
    let frames: Vec<_> = left
        .chunks(2)
        .zip(right.chunks(2))
        .flat_map(|(l, r)| [l, r].concat())
        .collect();
    riff(&[format_chunk(1, 2, 22050, 16), chunk(b"data", &frames)])
}

fn error(file: &[u8]) -> Error {
    wav::read(Cursor::new(file)).unwrap_err()
}

#[test]
fn what_is_written_is_saves_signal_whichever_way_up() {
    let image = image(50, 1);
    let file = wav::write(&image);
    assert_eq!(
        file,
        riff(&[format_chunk(1, 1, 44100, 16), chunk(b"data", &file[44..])])
    );
    let samples: Vec<_> = file[44..]
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| i16::from_le_bytes(bytes))
        .collect();
    let toggles = to_toggles(&image, Timing::Save);
    // Inverted, each pulse is half a cycle later.
    for (sign, delay) in [(1, 0), (-1, 486)] {
        let is_high = |index: usize| sign * samples[index] > 25_000;
        let edges: Vec<_> = (1..samples.len())
            .filter(|&index| is_high(index) != is_high(index - 1))
            .collect();
        assert_eq!(edges.len(), toggles.len());
        for (edge, toggle) in edges.into_iter().zip(&toggles) {
            assert!((edge as u64 * 3_250_000 / 44100).abs_diff(toggle + delay) < 40);
        }
    }
    assert!(samples.ends_with(&[0; 40_000]));
    assert_eq!(heard(&file), [Ok(image)]);
}

#[test]
fn either_channel_is_enough() {
    let image = image(60, 2);
    let good = Sound::saved(&image, 22050);
    let others = [
        good.clone(),
        good.clone().map(|_, x| -x),
        good.clone().map(|_, _| 0.0),
        good.clone().hiss(4.0, 1),
        good.clone()
            .map(|t, x| if (0.5..0.6).contains(&t) { 0.0 } else { x }),
    ];
    for other in &others {
        assert_eq!(heard(&stereo(&good, other)), [Ok(image.clone())]);
        assert_eq!(heard(&stereo(other, &good)), [Ok(image.clone())]);
    }
}

#[test]
fn channels_that_differ_are_both_given() {
    let [left, right] = [image(60, 3), image(60, 4)];
    let sound = |image| Sound::saved(image, 22050).padded(0.3);
    assert_eq!(
        heard(&stereo(&sound(&left), &sound(&right))),
        [Ok(left), Ok(right)]
    );
}

#[test]
fn wrong_lengths_are_not_believed() {
    let image = image(60, 5);
    for length in [0, 1, 1000, 0x7FFF_FFFF, 0xFFFF_FFFE, u32::MAX] {
        for fields in [&[4][..], &[40], &[4, 40]] {
            let mut file = mono(&image);
            for &field in fields {
                file[field..field + 4].copy_from_slice(&length.to_le_bytes());
            }
            assert_eq!(heard(&file), [Ok(image.clone())], "{length} at {fields:?}");
        }
    }
}

#[test]
fn other_chunks_are_not_heard() {
    let [image, other] = [image(60, 6), image(60, 7)];
    let pcm = |image| Sound::saved(image, 22050).pcm();
    let file = riff(&[
        chunk(b"JUNK", b"odd"),
        format_chunk(1, 1, 22050, 16),
        chunk(b"LIST", b"INFOx"),
        chunk(b"data", &pcm(&image)),
        chunk(b"id3 ", &pcm(&other)),
    ]);
    assert_eq!(heard(&file), [Ok(image)]);
}

#[test]
fn a_truncated_file_is_a_cut_off_recording() {
    let file = mono(&image(100, 8));
    assert!(matches!(
        heard(&file[..(file.len() / 2) | 1])[..],
        [Err(Fault::CutOff { expected: 100, .. })]
    ));
    assert_eq!(heard(&file[..44]), []);
    for length in 0..44 {
        assert!(matches!(error(&file[..length]), Error::NotWav));
    }
}

#[test]
fn absurd_floating_point_samples_are_passed_over() {
    let image = image(60, 9);
    let mut samples: Vec<_> = Sound::saved(&image, 22050)
        .samples
        .iter()
        .map(|&x| x as f32 / 2.0)
        .collect();
    samples[9000..9004].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MIN, f32::MAX]);
    let data: Vec<_> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    assert_eq!(
        heard(&riff(&[
            format_chunk(3, 1, 22050, 32),
            chunk(b"data", &data)
        ])),
        [Ok(image)]
    );
}

#[test]
fn unusable_formats_are_named() {
    let with = |format| error(&riff(&[format, chunk(b"data", &[0; 64])]));
    assert!(matches!(
        with(format_chunk(0x55, 1, 44100, 16)),
        Error::Encoding
    ));
    assert!(matches!(
        with(format_chunk(1, 1, 0, 16)),
        Error::SampleRate(0)
    ));
    assert!(matches!(
        with(format_chunk(1, 1, 4000, 8)),
        Error::SampleRate(4000)
    ));
    assert!(matches!(
        with(format_chunk(1, 99, 8000, 8)),
        Error::Channels(99)
    ));
    assert!(matches!(with(format_chunk(1, 0, 8000, 8)), Error::NotWav));
}

#[test]
fn a_mangled_header_gives_the_image_or_nothing() {
    let image = image(41, 10);
    let file = mono(&image);
    for seed in 0..1000 {
        let mangled = [&mangle(&file[..48], seed), &file[48..]].concat();
        for recording in wav::read(Cursor::new(mangled)).unwrap_or_default() {
            assert!(
                recording.image.is_err() || recording.image.as_ref() == Ok(&image),
                "seed {seed}"
            );
        }
    }
}
