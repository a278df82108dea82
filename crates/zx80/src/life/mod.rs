//! `zx80 life`: the native Life engine.

mod compare;
mod drawing;
mod fate;
mod play;
mod progress;
mod questions;
mod run;
mod search;
mod start;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use zx80_life::{Pattern, Rule};

#[derive(Subcommand)]
pub enum Command {
    /// Watch and draw in a window
    Play(play::Args),
    /// Print generations, or write them as RLE, PNG or GIF
    Run(run::Args),
    /// Find what becomes of a pattern, or search random starts
    Fate(fate::Args),
    /// Check a Life program on the emulated ZX80 against the engine
    Compare(compare::Args),
    /// List the patterns and rules that have names
    Names,
}

pub fn dispatch(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Run(args) => run::run(args),
        Command::Fate(args) => fate::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Names => names(),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn names() -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Patterns")?;
    for (name, description) in Pattern::names() {
        writeln!(out, "  {name:23}{description}")?;
    }
    writeln!(out, "\nRules")?;
    for (name, spelling) in Rule::NAMES {
        writeln!(out, "  {name:23}{spelling}")?;
    }
    Ok(())
}

/// Such as `1 cell` or `2 cells`.
fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Reads `WxH`.
fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X']);
    sides
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()))
        .filter(|&(width, height)| width > 0 && height > 0)
        .ok_or("give a width and a height, such as 16x16")
}
