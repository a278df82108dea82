//! `zx80 completions` and `zx80 man`, both made from the command line's own definition.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

#[derive(Args)]
pub struct PageArgs {
    /// The command to describe, such as `run` or `life fate` [default: zx80 itself]
    command: Vec<String>,
}

pub fn completions(args: &CompletionsArgs) -> Result<ExitCode> {
    // The generator panics if a write fails, so it is not given the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "zx80", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub fn page(args: &PageArgs) -> Result<ExitCode> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let command = args.command.iter().try_fold(&root, |command, name| {
        command
            .find_subcommand(name)
            .with_context(|| format!("there is no command `{name}`; `zx80 --help` lists them"))
    })?;
    clap_mangen::Man::new(command.clone()).render(&mut io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
