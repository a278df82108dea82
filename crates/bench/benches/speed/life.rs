//! The Life engine on one thread, beside Golly's QuickLife. Loading is left out of both.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;
use zx80_life::{Cells, Pattern, Rect, World};

use crate::ratios::{Row, Speeds, cpu_seconds};

/// The two take turns, and the best time of each counts, for at least so many turns and seconds.
const TURNS: u32 = 3;
const SECONDS: f64 = 2.0;

#[derive(Clone, Copy)]
enum Start {
    Named(&'static str),
    /// A square of this side, half of it alive.
    Soup(u64),
}

pub fn rows() -> Vec<Row> {
    use Start::{Named, Soup};
    #[rustfmt::skip]
    let rows = [
        ("Life, 1024x1024 torus", "B3/S23", "torus:1024x1024", Soup(1024), 1024, 320.0),
        ("Life, 8192x8192 torus", "B3/S23", "torus:8192x8192", Soup(8192), 32, 115.0),
        ("Life, 1024x1024 torus under B36/S23", "B36/S23", "torus:1024x1024", Soup(1024), 1024, 100.0),
        ("Life on the plane, acorn to 5,206", "B3/S23", "plane", Named("acorn"), 5206, 4.0),
        ("Life on the plane, Lidka to 30,000", "B3/S23", "plane", Named("lidka"), 30_000, 4.0),
        ("Life on the plane, 1024x1024 soup to 10,000", "B3/S23", "plane", Soup(1024), 10_000, 4.0),
    ];
    let share = if vector_bits() < 512 { 0.5 } else { 1.0 };
    let row = |(name, rule, topology, start, generations, target)| Row {
        name,
        baseline: "bgolly",
        target: share * target,
        measure: Box::new(move || measure(&world(rule, topology, start)?, generations)),
    };
    rows.map(row).into()
}

/// The targets are for AVX-512. `VECTOR_BITS=256` shows what a processor without it would do.
fn vector_bits() -> u32 {
    #[cfg(target_arch = "x86_64")]
    let widest = if is_x86_feature_detected!("avx512f") {
        512
    } else {
        256
    };
    #[cfg(not(target_arch = "x86_64"))]
    let widest = 128;
    let asked = std::env::var("VECTOR_BITS").ok();
    asked
        .and_then(|bits| bits.parse().ok())
        .unwrap_or(widest)
        .min(widest)
}

fn world(rule: &str, topology: &str, start: Start) -> Result<World> {
    let mut world = World::new(rule.parse()?, topology.parse()?)?;
    world.set_parallel(false);
    world.set_vector_limit(vector_bits());
    match start {
        Start::Named(name) => world.place(&Pattern::named(name)?, None)?,
        Start::Soup(side) => {
            world.set_cells(&Cells::random(Rect::new(0, 0, side, side), 0.5, 1)?)?
        }
    }
    Ok(world)
}

fn measure(start: &World, generations: u64) -> Result<Speeds> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (
        folder.path().join("start.rle"),
        folder.path().join("end.rle"),
    );
    std::fs::write(&input, start.rle_file())?;
    bgolly(&input, generations, Some(&output))?;
    let expected = Pattern::parse(&std::fs::read(output)?)?.cells().rle();

    let [mut ours, mut theirs, mut their_loading] = [f64::INFINITY; 3];
    let mut turns = 0;
    while turns < TURNS || f64::from(turns) * theirs < SECONDS {
        their_loading = their_loading.min(bgolly(&input, 0, None)?);
        theirs = theirs.min(bgolly(&input, generations, None)?);
        let (mut world, mut result) = (start.clone(), Ok(()));
        ours = ours.min(cpu_seconds(|| result = world.advance(generations)));
        result?;
        ensure!(
            world.cells().rle() == expected,
            "bgolly ends with other cells"
        );
        turns += 1;
    }

    let (work, unit) = match start.topology().area() {
        Some(area) => (
            (area.width * area.height * generations) as f64 / 1e9,
            "billion cell updates a second",
        ),
        None => (generations as f64 / 1e3, "thousand generations a second"),
    };
    Ok(Speeds {
        ours: work / ours,
        baseline: work / (theirs - their_loading),
        unit,
    })
}

/// The processor time that it takes to run a file, in one step and without counting its cells.
fn bgolly(input: &Path, generations: u64, output: Option<&Path>) -> Result<f64> {
    let mut command = Command::new("bgolly");
    command.args([
        "-q",
        "-q",
        "-a",
        "QuickLife",
        "-m",
        &generations.to_string(),
    ]);
    command.args(["-i", &generations.max(1).to_string()]);
    if let Some(output) = output {
        command.arg("-o").arg(output);
    }
    command
        .arg(input)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let usage = command
        .spawn()
        .context("cannot run bgolly: install Golly")?
        .wait4()?;
    ensure!(usage.status.success(), "bgolly failed: {}", usage.status);
    Ok((usage.rusage.utime + usage.rusage.stime).as_secs_f64())
}
