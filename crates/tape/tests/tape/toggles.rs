//! Images to the times at which the signal changes, and back.

use zx80_tape::{Fault, Timing, from_toggles, to_toggles};

use crate::support::{image, images, zx81_program};

fn intervals(toggles: &[u64]) -> Vec<u64> {
    toggles.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn saved(bytes: &[u8]) -> Vec<u64> {
    to_toggles(bytes, Timing::Save)
}

#[test]
fn save_timing_is_the_machines() {
    let toggles = saved(&[0x80, 0]);
    assert_eq!(toggles[0], 16_251_641);
    let intervals = intervals(&toggles);
    assert!(intervals.iter().step_by(2).all(|&high| high == 485));
    let lows: Vec<_> = intervals.into_iter().skip(1).step_by(2).collect();
    assert_eq!(
        lows[..13],
        [
            487, 487, 487, 487, 487, 487, 487, 487, 4757, 487, 487, 487, 4859
        ]
    );
    assert_eq!(lows[9 + 7 * 4 - 1], 4964);
    assert_eq!(toggles.len(), 2 * (9 + 15 * 4));
}

#[test]
fn hurried_timing_is_just_within_what_load_takes() {
    let toggles = to_toggles(&[0x80], Timing::Hurried);
    assert!(toggles[0] > 3250 * 481);
    let bursts: Vec<_> = toggles.chunk_by(|a, b| b - a < 1275).collect();
    let lengths: Vec<_> = bursts
        .iter()
        .map(|burst| burst[burst.len() - 1] - burst[0])
        .collect();
    assert_eq!(lengths, [6500, 2200, 2200, 2200, 2200, 2200, 2200, 2200]);
    assert_eq!(bursts[1][0] - bursts[0][0], 6500 + 1600);
}

#[test]
fn any_image_comes_back() {
    for (seed, size) in (0..).zip([41, 42, 100, 1024, 16384]) {
        for timing in [Timing::Save, Timing::Hurried] {
            let image = image(size, seed);
            assert_eq!(
                images(from_toggles(to_toggles(&image, timing))),
                [Ok(image)]
            );
        }
    }
}

#[test]
fn the_oddities_of_real_images_are_accepted() {
    let mut unmarked = image(60, 1);
    unmarked[59] = 0x77;
    for image in [image(60, 1), unmarked] {
        for padding in 0..=3 {
            let padded = [&image[..], &[0x76; 3][..padding]].concat();
            assert_eq!(images(from_toggles(saved(&padded))), [Ok(image.clone())]);
        }
    }
}

#[test]
fn a_picture_before_and_after_is_ignored() {
    let picture = |start: u64| {
        (0..50 * 310)
            .filter(|line| line % 310 < 304)
            .flat_map(move |line| [0, 187].map(|t| start + line * 207 + t))
    };
    let image = image(50, 2);
    let save = saved(&image);
    let after = picture(save[save.len() - 1] + 4964);
    assert_eq!(
        images(from_toggles(picture(0).chain(save).chain(after))),
        [Ok(image)]
    );
}

#[test]
fn stray_bursts_just_before_and_after_are_ignored() {
    let image = image(50, 3);
    let toggles = saved(&[&[0x0F], &image[..], &[0]].concat());
    let three_bits_before_and_after = toggles[2 * (4 * 4 + 9)..toggles.len() - 5 * 8].to_vec();
    assert_eq!(
        images(from_toggles(three_bits_before_and_after)),
        [Ok(image)]
    );
}

#[test]
fn an_interrupted_save_is_cut_off() {
    let recordings = from_toggles(saved(&image(100, 4)[..70]));
    assert_eq!(recordings[0].start.to_string(), "0:05.0");
    assert!(matches!(
        images(recordings)[..],
        [Err(Fault::CutOff {
            length: 70,
            expected: 100,
            ..
        })]
    ));
}

#[test]
fn a_recording_without_its_start_is_refused() {
    assert_eq!(
        images(from_toggles(saved(
            &[&[0x55; 20], &image(100, 5)[20..]].concat()
        ))),
        [Err(Fault::NoStart)]
    );
}

#[test]
fn pointers_beyond_any_ram_are_no_start() {
    let mut tail = image(100, 5);
    tail[8..12].copy_from_slice(&[0x26, 0x76, 0x1E, 0xF4]);
    assert_eq!(images(from_toggles(saved(&tail))), [Err(Fault::NoStart)]);
}

#[test]
fn a_zx81_is_recognised() {
    assert_eq!(
        images(from_toggles(saved(&zx81_program()))),
        [Err(Fault::Zx81)]
    );
}

#[test]
fn lost_pulses_never_give_wrong_bytes() {
    let mut random = fastrand::Rng::with_seed(6);
    for seed in 0..3000 {
        let image = image(80, seed);
        let mut toggles = saved(&[&image[..], &[0, 0]].concat());
        // The first burst stays whole: without its first five pulses, a 1 there is a perfect 0.
        let first = 2 * random.usize(9..toggles.len() / 2 - 120);
        toggles.drain(first..first + 2 * random.usize(1..40));
        let found = images(from_toggles(toggles));
        assert!(!found.is_empty());
        assert!(
            found.iter().flatten().all(|found| *found == image),
            "from toggle {first}"
        );
    }
}
