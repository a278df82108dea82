//! `zx80 run`: a program without a window. Screens go to standard output, and INPUT is answered
//! from standard input.

mod film;
mod printer;
mod session;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zx80_runner::Runner;

use crate::files::output::Output;
use crate::files::saving::ProgramOutput;
use crate::keys::{Script, t_states_in};
use crate::launch::MachineArgs;
use crate::screen;

use self::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A listing, an image, a tape, or the name of a bundled program
    file: Option<PathBuf>,

    /// Print each screen as one line of JSON
    #[arg(long)]
    json: bool,

    /// Stop this many emulated seconds after the start command
    ///
    /// Without it, a program that runs for an emulated hour with no INPUT is stopped with an error.
    #[arg(long, value_name = "S", value_parser = t_states_in)]
    seconds: Option<u64>,

    /// When the screen fills (report 5), type CONTINUE and go on
    #[arg(long = "continue")]
    continues: bool,

    /// Keys to press while the program runs, such as "NEWLINE 8:1.5 wait:2 SHIFT+5"
    ///
    /// KEY is tapped once the program shows a picture. KEY:S is held at once, for S seconds, and
    /// wait:S lets S seconds pass. A key is a letter, a digit, ".", SPACE, NEWLINE or SHIFT, and +
    /// joins several. An INPUT is answered from standard input for as long as that lasts.
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,

    /// At the end, write the television's last picture
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,

    /// Write the run as an animated GIF, leaving out the time with no picture
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,

    /// At the end, save the program and its variables, in the form that the extension names
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Replace output files that exist
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let outputs = Outputs::check(args)?;
    let launched = args.machine.launch(args.file.as_deref(), true)?;
    let mut session = Session::new(args, launched);
    let failure = session.play()?;
    // A failed run's screenshot and variables are the ones most wanted.
    let written = outputs.write(session);
    if let Some(failure) = &failure {
        log::error!("{failure}");
    }
    written?;
    Ok(failure.map_or(ExitCode::SUCCESS, |_| ExitCode::FAILURE))
}

struct Outputs {
    screenshot: Option<Output>,
    gif: Option<Output>,
    save: Option<ProgramOutput>,
}

impl Outputs {
    fn check(args: &Args) -> Result<Self> {
        let paths = [&args.screenshot, &args.gif, &args.save].map(Option::as_deref);
        let named: Vec<_> = paths
            .iter()
            .flatten()
            .map(std::path::absolute)
            .collect::<Result<_, _>>()?;
        if let Some(twice) = named
            .iter()
            .find(|&path| named.iter().filter(|&other| other == path).count() > 1)
        {
            anyhow::bail!(
                "{} is named for two outputs; give each its own file",
                twice.display()
            );
        }
        let inputs = args.machine.inputs(args.file.as_deref());
        let output = |path: Option<&Path>| {
            path.map(|path| Output::new(path, args.force, &inputs))
                .transpose()
        };
        let [screenshot, gif, save] = paths;
        Ok(Self {
            screenshot: output(screenshot)?,
            gif: output(gif)?,
            save: save
                .map(|path| ProgramOutput::new(path, args.force, &inputs))
                .transpose()?,
        })
    }

    fn write(&self, session: Session) -> Result<()> {
        let (runner, film) = session.finish();
        if let Some(output) = &self.screenshot {
            output.write(&screen::bitmap(last_picture(&runner)).to_png()?)?;
        }
        if let Some((output, film)) = self.gif.as_ref().zip(film) {
            output.write(&film.finish(last_picture(&runner))?)?;
        }
        if let Some(output) = &self.save {
            let image = runner.image();
            output.write(
                &image.context("cannot save: the program has overwritten BASIC's memory")?,
            )?;
        }
        Ok(())
    }
}

fn last_picture(runner: &Runner) -> &zx80_machine::Picture {
    let television = runner.machine().television();
    television.good_picture().unwrap_or(television.picture())
}
