//! What users wait for: whole commands of the release binary, at a tenth of their size and at all of it.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::rounded;

/// The quickest of so many runs counts.
const RUNS: usize = 3;
/// The lines of a listing that nearly fills 16K.
const LINES_IN_16K: u32 = 790;

pub struct Wait {
    /// Of the full size. Filters match this.
    pub name: &'static str,
    /// Makes the input for so many tenths of the full size, and gives the arguments.
    prepare: fn(&Desk, u32) -> Result<String>,
}

pub const ALL: &[Wait] = &[
    Wait {
        name: "run LIFE to its first board (one size)",
        prepare: |_, _| Ok("run life".into()),
    },
    Wait {
        name: "run a listing that fills 16K",
        prepare: |desk, tenths| {
            desk.write_listing("long.bas", LINES_IN_16K * tenths / 10)?;
            Ok("run long.bas".into())
        },
    },
    Wait {
        name: "convert an hour of hissy CD audio",
        prepare: |desk, tenths| {
            desk.write_listing("long.bas", LINES_IN_16K * tenths / 10)?;
            desk.zx80("convert long.bas clean.wav --force")?;
            let hiss = format!("-n hiss.wav synth {} whitenoise vol 0.02", 360 * tenths);
            desk.run("sox".as_ref(), &format!("-R -r 44100 -c 1 {hiss}"))?;
            desk.run(
                "sox".as_ref(),
                "-R -m clean.wav hiss.wav -b 16 -c 2 tape.wav",
            )?;
            Ok("convert tape.wav out.bas --force".into())
        },
    },
    Wait {
        name: "check 10,000 listings of 50 lines",
        prepare: |desk, tenths| {
            let mut arguments = String::from("check");
            for number in 0..1000 * tenths {
                desk.write_listing(&format!("{number}.bas"), 50)?;
                write!(arguments, " {number}.bas")?;
            }
            Ok(arguments)
        },
    },
    Wait {
        name: "life run, 10,007x9,973 box, 1,000 generations",
        prepare: |_, tenths| soup(&format!("box:10007x{} -n 1000", 9973 * tenths / 10)),
    },
    Wait {
        name: "life run, 3x1,000,000 torus, 1,000 generations",
        prepare: |_, tenths| soup(&format!("torus:3x{} -n 1000", 100_000 * tenths)),
    },
    Wait {
        name: "life run, 10,000x10,000 hexagonal, 1,000 generations",
        prepare: |_, tenths| soup(&format!("torus:10000x{tenths}000 --rule B2/S34H -n 1000")),
    },
    Wait {
        name: "life run, 1,000x10,000 of radius 5, 100 generations",
        prepare: |_, tenths| soup(&format!("torus:1000x{tenths}000 --rule Bosco -n 100")),
    },
    Wait {
        name: "life run, 1,000x1,000 sequential, 100 generations",
        prepare: |_, tenths| soup(&format!("torus:1000x{tenths}00 --update sequential -n 100")),
    },
    Wait {
        name: "life run, reading and writing 76 MB of RLE",
        prepare: |desk, tenths| {
            desk.zx80(&soup(&format!("torus:10000x{tenths}000 -n 0"))?)?;
            Ok("life run out.rle -n 0 --output copy.rle --force".into())
        },
    },
    Wait {
        name: "life fate, 1,000x1,000 soup on the plane",
        prepare: |_, tenths| Ok(format!("life fate --size 1000x{tenths}00")),
    },
    Wait {
        name: "life fate, searching 10,000 starts",
        prepare: |_, tenths| Ok(format!("life fate --search {tenths}000")),
    },
];

fn soup(world_and_options: &str) -> Result<String> {
    Ok(format!(
        "life run --output out.rle --force --world {world_and_options}"
    ))
}

pub fn print(waits: &[&Wait]) -> Result<()> {
    let binary = build()?;
    let width = waits.iter().map(|wait| wait.name.len()).fold(0, usize::max);
    println!("{:width$}  {:>20}  {:>20}", "zx80", "a tenth", "all");
    for wait in waits {
        let [tenth, all] = [1, 10].map(|tenths| measure(wait, &binary, tenths));
        println!("{:width$}  {:>20}  {:>20}", wait.name, tenth?, all?);
    }
    println!();
    Ok(())
}

/// Cargo gives a benchmark no other package's binary, but builds it into the same folder.
fn build() -> Result<PathBuf> {
    let build = ["build", "--quiet", "--release", "--package", "zx80"];
    let status = Command::new(env!("CARGO")).args(build).status()?;
    ensure!(status.success(), "cannot build zx80");
    let benchmark = std::env::current_exe()?;
    let release = benchmark.ancestors().nth(2).context("no release folder")?;
    Ok(release.join("zx80"))
}

fn measure(wait: &Wait, binary: &Path, tenths: u32) -> Result<String> {
    let desk = Desk {
        binary,
        folder: tempfile::tempdir()?,
    };
    let arguments = (wait.prepare)(&desk, tenths)?;
    let (mut seconds, mut bytes) = (f64::INFINITY, 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        bytes = desk.zx80(&arguments)?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let milliseconds = rounded(seconds * 1e3);
    Ok(format!("{milliseconds} ms {:4} MB", bytes / 1_000_000))
}

/// A scratch folder to run commands in.
struct Desk<'a> {
    binary: &'a Path,
    folder: tempfile::TempDir,
}

impl Desk<'_> {
    fn zx80(&self, arguments: &str) -> Result<u64> {
        self.run(self.binary, arguments)
    }

    /// Returns the most memory that the program held.
    fn run(&self, program: &Path, arguments: &str) -> Result<u64> {
        let usage = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?
            .wait4()?;
        ensure!(usage.status.success(), "`{arguments:.80}` failed");
        Ok(usage.rusage.maxrss)
    }

    /// A program that stops at once, however long it is.
    fn write_listing(&self, name: &str, lines: u32) -> Result<()> {
        let mut text = String::from("1 STOP\n");
        for line in 2..=lines {
            match line % 3 {
                0 => writeln!(text, "{line} LET A={}+RND(20)*3", line * 7),
                1 => writeln!(text, "{line} PRINT \"ROOM {line} IS DARK\";A"),
                _ => writeln!(text, "{line} IF A>{line} THEN GO TO {}", line / 2),
            }?;
        }
        Ok(fs::write(self.folder.path().join(name), text)?)
    }
}
