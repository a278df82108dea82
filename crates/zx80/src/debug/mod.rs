//! `zx80 debug`: a debugger for BASIC and machine code, at a prompt or from a script.
//!
//! The machine knows nothing of it. Breakpoints are kept here, and `motion` runs the machine in the
//! longest strides that cannot miss one.

mod addresses;
mod basic;
mod code;
mod commands;
mod expression;
mod lines;
mod motion;
mod place;
mod points;
mod program;
mod prompt;
mod registers;
mod running;
mod session;
mod trigger;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::keys::t_states_in;
use crate::launch::MachineArgs;
use crate::messages::printable;

use self::prompt::{PROMPT, Prompt};
use self::session::Session;

#[derive(clap::Args, Clone)]
#[command(after_help = "Commands are read from standard input; `help` lists them.")]
pub struct Args {
    /// A listing, an image, a tape, a snapshot, or the name of a bundled program
    file: Option<PathBuf>,

    /// The most emulated time that one command may run the machine for
    #[arg(long, value_name = "S", default_value = "60", value_parser = t_states_in)]
    seconds: u64,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut session = Session::new(args.clone())?;
    let mut prompt = Prompt::new(session.names.all())?;
    let is_script = prompt.is_script();
    if !is_script {
        log::info!("nothing has run yet; try `break LINE`, `step`, `continue` or `help`");
    }
    let mut status = ExitCode::SUCCESS;
    let mut count = 0_u64;
    while !session.has_quit
        && let Some(line) = prompt.read()?
    {
        count += 1;
        let line = match line.trim() {
            "" if !is_script => session.repeat.clone(),
            line => line.to_owned(),
        };
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if is_script {
            let shown = printable(&line.replace('\t', " "));
            writeln!(session.out, "{PROMPT}{shown}")?;
            session.out.flush()?;
        }
        let outcome = prompt.while_busy(|| commands::obey(&mut session, &line));
        session.out.flush()?;
        match outcome {
            Ok(()) => {}
            // A failure to write our own output has no other cause in its chain.
            Err(error) if error.chain().count() == 1 && error.is::<io::Error>() => {
                return Err(error);
            }
            Err(error) if is_script => {
                log::error!("script line {count}: {error:#}");
                status = ExitCode::FAILURE;
            }
            Err(error) => log::error!("{error:#}"),
        }
    }
    Ok(status)
}
