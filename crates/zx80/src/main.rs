//! The `zx80` command.

mod bitmap;
mod check;
mod cli;
mod convert;
mod debug;
mod files;
mod gui;
mod keys;
mod launch;
mod life;
mod manual;
mod messages;
mod programs;
mod prompt;
mod rom;
mod run;
mod screen;
mod window;

use std::io;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::{Cli, Command};

fn main() -> ExitCode {
    messages::start();
    match dispatch(Cli::read()) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let Some(command) = cli.command else {
        return window::run(&cli.window);
    };
    match command {
        Command::Run(args) => run::run(&args),
        Command::Check(args) => Ok(check::run(&args)),
        Command::Convert(args) => convert::run(&args),
        Command::Debug(args) => debug::run(&args),
        Command::Programs(args) => programs::run(&args),
        Command::Life(command) => life::dispatch(&command),
        Command::Rom(args) => rom::write(&args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::page(&args),
    }
}

/// Whoever reads our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
