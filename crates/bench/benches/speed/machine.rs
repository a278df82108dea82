//! The whole machine beside the reference board, and the open firmware beside Sinclair's.

#[path = "../../../machine/tests/machine/pair.rs"]
mod pair;
#[allow(dead_code, reason = "the machine's tests use the rest")]
#[path = "../../../machine/tests/machine/reference.rs"]
mod reference;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use zx80_machine::{CLOCK_HZ, FrameRate, RamSize};

use self::pair::Pair;
use crate::ratios::{Row, Speeds, cpu_seconds};

/// The boards take turns, and the quickest of each counts, since a busy host only adds time.
const TURNS: u64 = 40;
const SECONDS_IN_A_TURN: u64 = 10;

/// 23 rows of 32 letters, over a report.
const FULL_SCREEN: &str = "10 FOR I=0 TO 735\n20 PRINT CHR$(38+(I AND 15));\n30 NEXT I\n";

pub fn rows() -> Vec<Row> {
    let board = |name, target, measure: fn() -> Result<Speeds>| Row {
        name,
        baseline: "reference board",
        target,
        measure: Box::new(measure),
    };
    let firmware = |name, group, most_time: f64| Row {
        name,
        baseline: "Sinclair's ROM",
        target: 1.0 / most_time,
        measure: Box::new(move || recordings(group)),
    };
    vec![
        board("Machine, BASIC computing", 6.0, computing),
        board("Machine, drawing a full screen", 5.0, || {
            drawing(Some(FULL_SCREEN), 736..=768)
        }),
        board("Machine, drawing an empty screen", 5.0, || {
            drawing(None, 1..=2)
        }),
        firmware("Firmware, the `life` recordings", "life", 0.5),
        firmware("Firmware, the `programs` recordings", "programs", 0.68),
    ]
}

fn switched_on(ram: RamSize) -> Result<Pair> {
    ensure!(
        reference::folder().is_dir(),
        "the reference board is not in ../shared"
    );
    Ok(Pair::with_open_firmware(ram, FrameRate::Hz50))
}

/// LIFE in 1K, going from one generation to the next without waiting for a key.
fn computing() -> Result<Speeds> {
    let mut pair = switched_on(RamSize::K1)?;
    let lines = zx80_programs::LIFE
        .text
        .lines()
        .filter(|line| !line.contains("INPUT"));
    pair.load_and_run(&lines.collect::<Vec<_>>().join("\n"));
    let frames = pair.ours.vertical_syncs();
    let speeds = race(&mut pair)?;
    ensure!(pair.ours.vertical_syncs() == frames, "the program stopped");
    Ok(speeds)
}

fn drawing(program: Option<&str>, characters: std::ops::RangeInclusive<usize>) -> Result<Speeds> {
    let mut pair = switched_on(RamSize::K16)?;
    if let Some(program) = program {
        pair.load_and_run(program);
    }
    pair.run_for(20 * CLOCK_HZ);
    let speeds = race(&mut pair)?;
    let picture = pair.ours.television().picture();
    let shown = picture.text_rows().concat().len();
    ensure!(
        picture.is_locked() && characters.contains(&shown),
        "the screen has {shown} characters"
    );
    Ok(speeds)
}

fn race(pair: &mut Pair) -> Result<Speeds> {
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..TURNS {
        ours = ours.min(cpu_seconds(|| {
            pair.ours.run_for(SECONDS_IN_A_TURN * CLOCK_HZ)
        }));
        theirs = theirs.min(pair.theirs.run_until(pair.ours.now()));
    }
    ensure!(
        pair.theirs.observe(false).ram == hex::encode(pair.ours.ram()),
        "the boards ended with different RAM"
    );
    let emulated = SECONDS_IN_A_TURN as f64;
    Ok(Speeds {
        ours: emulated / ours,
        baseline: emulated / theirs,
        unit: "times real time",
    })
}

/// Replays a group of recordings on the reference board, and reads the `time` column: our
/// firmware's T-states over those that were recorded from Sinclair's.
fn recordings(group: &str) -> Result<Speeds> {
    let rom = tempfile::NamedTempFile::new()?;
    std::fs::write(&rom, zx80_firmware::IMAGE)?;
    let output = Command::new("python3")
        .arg("-B")
        .arg(reference::folder().join("replay.py"))
        .arg(rom.path())
        .args(["--group", group, "--show", "0"])
        .output()
        .context("cannot run python3")?;
    let table = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.success(),
        "replay.py failed:\n{table}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let time: f64 = table
        .lines()
        .find_map(|line| {
            line.strip_prefix(group)?
                .split_whitespace()
                .last()?
                .parse()
                .ok()
        })
        .context("replay.py printed no time")?;
    Ok(Speeds {
        ours: 1.0 / time,
        baseline: 1.0,
        unit: "work in the same emulated T-states",
    })
}
