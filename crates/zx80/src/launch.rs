//! From options and a file to a machine that is about to run the program. Every command with a
//! machine starts here.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zx80_basic::Image;
use zx80_machine::{FrameRate, Machine, RamSize, Rom};
use zx80_runner::{Error, Loaded, Runner, fits, open_firmware};

use crate::files::input::{self, Program};

#[derive(Args, Clone)]
#[command(next_help_heading = "The machine")]
pub struct MachineArgs {
    /// A 4K or 8K ROM image to fit in place of the open firmware
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,

    /// Kilobytes of RAM [default: 1, or 16 for an image, a tape or a listing too long for 1K]
    #[arg(long, value_name = "K", value_parser = one_of(["1", "2", "4", "8", "16"], RamSize::from_kilobytes))]
    pub ram: Option<RamSize>,

    /// Frames a second: the British machine or the American
    #[arg(long, default_value = "50", value_parser = one_of(["50", "60"], FrameRate::from_hz))]
    pub hz: FrameRate,

    /// The command to type once the program is loaded [default: RUN, or what the file needs]
    #[arg(long, value_name = "COMMAND")]
    pub start: Option<String>,

    /// Start SEED and FRAMES, and so the random numbers, at N (0 to 65535)
    #[arg(long, value_name = "N")]
    pub seed: Option<u16>,

    /// Which program to load from a tape that holds several, counting from 1
    #[arg(long, value_name = "N")]
    pub program: Option<NonZeroUsize>,
}

fn one_of<N: std::str::FromStr + 'static, T: Clone + Send + Sync + 'static, const COUNT: usize>(
    numbers: [&'static str; COUNT],
    convert: fn(N) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(numbers)
        .try_map(move |text| text.parse().ok().and_then(convert).ok_or("no such machine"))
}

/// How the program was set going.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// Nothing was typed.
    None,
    /// The tape started itself.
    Itself,
    Run,
    /// RUN would have erased machine code that is kept in variables.
    GoToOne,
    /// The command given with `--start`.
    Chosen,
}

pub struct Launched {
    /// The NEWLINE after the start command is still queued, so none of the program has run.
    pub runner: Runner,
    pub image: Option<Image>,
    pub start: Start,
    /// What was chosen on the user's behalf. These have been logged.
    pub notes: Vec<String>,
}

impl MachineArgs {
    /// Switches on, loads `file` and, if `run` is set, types the command that starts it.
    pub fn launch(&self, file: Option<&Path>, run: bool) -> Result<Launched> {
        let program = file
            .map(|file| input::load(file, self.program))
            .transpose()?;
        self.launch_program(program, run)
    }

    /// The same, for a program that has been read already.
    pub fn launch_program(&self, program: Option<Program>, run: bool) -> Result<Launched> {
        let mut notes = Vec::new();
        let ram = self
            .ram
            .unwrap_or_else(|| usual_ram(program.as_ref(), &mut notes));
        let mut runner = Runner::new(Machine::new(self.read_rom()?, ram, self.hz));
        let image = program.map(|program| program.image);
        let loaded = match &image {
            Some(image) => runner.load(image),
            // The firmware clears RAM as it starts, so a seed has to wait for the editor.
            None if self.seed.is_some() => runner.go_to_editor().map(|()| Loaded::InEditor),
            None => Ok(Loaded::InEditor),
        }
        .map_err(|error| self.explain(error))?;

        let start = match (&image, loaded) {
            (_, Loaded::SelfStarted) => Start::Itself,
            _ if !run => Start::None,
            _ if self.start.is_some() => Start::Chosen,
            (Some(image), _) if image.has_saved_variables() && image.has_usr_call() => {
                Start::GoToOne
            }
            (Some(_), _) => Start::Run,
            (None, _) => Start::None,
        };
        notes.extend(self.type_start(&mut runner, &start)?);
        for note in &notes {
            log::info!("{note}");
        }
        if let Some(seed) = self.seed {
            runner.seed(seed);
        }
        Ok(Launched {
            runner,
            image,
            start,
            notes,
        })
    }

    /// The files that these options read, and that no output may replace.
    pub fn inputs<'a>(&'a self, file: Option<&'a Path>) -> Vec<&'a Path> {
        file.into_iter().chain(self.rom.as_deref()).collect()
    }

    /// The ROM that `--rom` names, or the open firmware.
    pub fn read_rom(&self) -> Result<Rom> {
        const LARGEST: u64 = 8192;
        let Some(path) = &self.rom else {
            return Ok(open_firmware());
        };
        let name = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
            .with_context(|| {
                format!("cannot read the ROM {name} (leave out --rom to use the built-in firmware)")
            })?;
        Rom::new(&bytes).or_else(|_| {
            let size = path.metadata()?.len();
            bail!(
                "{name} has {size} bytes, and a ZX80 ROM has 4096 or 8192; \
                 leave out --rom to use the built-in firmware"
            )
        })
    }

    /// Types the start command, and returns the note that says which it was.
    fn type_start(&self, runner: &mut Runner, start: &Start) -> Result<Option<String>> {
        let (command, reason) = match (start, self.start.as_deref()) {
            (Start::None, _) | (Start::Chosen, None) => return Ok(None),
            (Start::Itself, command) => {
                let untyped =
                    command.map_or("nothing was".into(), |text| format!("`{text}` was not"));
                return Ok(Some(format!("the tape started itself, so {untyped} typed")));
            }
            (Start::Run, _) => ("RUN", ""),
            (Start::GoToOne, _) => (
                "GO TO 1",
                ", since RUN would erase machine code in the variables",
            ),
            (Start::Chosen, Some(command)) => (command, ""),
        };
        runner
            .enter(command)
            .map_err(|error| self.explain(error))
            .with_context(|| format!("cannot start with `{command}`"))?;
        Ok(Some(format!("starting with {command}{reason}")))
    }

    fn explain(&self, error: Error) -> anyhow::Error {
        match (&error, &self.rom) {
            (Error::TooLarge { ram, .. }, _) if *ram < RamSize::K16 => {
                anyhow::anyhow!("{error}; try --ram 16")
            }
            (Error::NoEditor | Error::NotListening | Error::NotLoading, Some(rom)) => {
                anyhow::anyhow!("{error}; is {} a ZX80's 4K BASIC ROM?", rom.display())
            }
            _ => error.into(),
        }
    }
}

/// Images and tapes do not say what they need, and some small ones need more than 1K.
fn usual_ram(program: Option<&Program>, notes: &mut Vec<String>) -> RamSize {
    match program {
        None => RamSize::K1,
        Some(program) if !program.is_listing => RamSize::K16,
        Some(program) if fits(&program.image, RamSize::K1) => RamSize::K1,
        Some(program) => {
            let size = program.image.size();
            notes.push(format!(
                "the program takes {size} bytes, too many for 1K, so the machine has 16K"
            ));
            RamSize::K16
        }
    }
}

impl Launched {
    /// Another way to start, to suggest when the program fails.
    pub fn other_start(&self) -> Option<String> {
        let image = self.image.as_ref()?;
        let command = match self.start {
            Start::GoToOne if image.current_line() <= 1 => "RUN".to_owned(),
            Start::GoToOne => format!("\"GO TO {}\"", image.current_line()),
            Start::Run if image.has_saved_variables() => "\"GO TO 1\"".to_owned(),
            _ => return None,
        };
        Some(format!("try --start {command}"))
    }
}
