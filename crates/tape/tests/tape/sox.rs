//! Files written and spoilt by an independent program.

use std::fs;
use std::process::Command;

use zx80_tape::wav;

use crate::deck::heard;
use crate::support::image;

/// What stands between the input file and the effects: options, `out.wav`, then the effects.
const CONVERSIONS: &[&str] = &[
    "-b 8 out.wav",
    "-b 8 -r 8000 out.wav gain -6",
    "-b 8 -r 15625 out.wav gain -24",
    "-r 11025 out.wav gain -6",
    "-b 24 -r 48000 -c 2 out.wav gain -80",
    "-b 32 -r 192000 out.wav gain -6",
    "-e floating-point -b 32 -r 96000 -c 2 out.wav gain -6",
    "-e floating-point -b 64 out.wav",
    "-e u-law -r 22050 out.wav gain -6",
    "-e a-law -c 6 out.wav",
    "out.wav remix 1 1v-1",
    "out.wav remix 0 1",
    "out.wav vol -0.3 dcshift 0.5",
    "out.wav gain -6 speed 0.66",
    "out.wav gain -6 speed 1.32",
    "out.wav gain -6 highpass 3400 lowpass 5000",
    "out.wav gain -6 sinc 300-3400",
    "out.wav gain -6 bandpass 3300 2q",
    "out.wav gain -12 allpass 3000 2q",
    "out.wav gain -6 highpass 500 overdrive 30",
    "out.wav gain -6 echo 0.8 0.9 1.5 0.2",
    "out.wav gain -6 tremolo 6 60",
    "out.wav gain -6 compand 0.005,0.1 -70,-40,-20,-10,0,-6",
    "out.wav silence 1 1 1% reverse silence 1 1 1% reverse",
    "-m -v 1 white.wav out.wav gain -3",
    "-m -v 1 pink.wav out.wav gain -3",
    "-m -v 1 brown.wav out.wav gain -3",
];

#[test]
#[ignore = "needs sox"]
fn what_sox_makes_of_a_tape_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let sox = |arguments: &str| {
        let run = Command::new("sox")
            .arg("-R")
            .args(arguments.split(' '))
            .current_dir(&folder)
            .output();
        let run = run.expect("sox should be installed");
        assert!(
            run.status.success(),
            "{}",
            String::from_utf8_lossy(&run.stderr)
        );
    };
    let image = image(300, 1);
    fs::write(folder.path().join("in.wav"), wav::write(&image)).unwrap();
    for colour in ["white", "pink", "brown"] {
        sox(&format!(
            "-r 44100 -n -b 16 {colour}.wav synth 15 {colour}noise vol 0.35"
        ));
    }
    for conversion in CONVERSIONS {
        let volume = if conversion.starts_with("-m") {
            0.4
        } else {
            1.0
        };
        sox(&format!("-v {volume} in.wav {conversion}"));
        let file = fs::read(folder.path().join("out.wav")).unwrap();
        assert_eq!(heard(&file), [Ok(image.clone())], "{conversion}");
    }
}
