//! The shape of the command line. Each command's options stand beside its code.

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::manual;

/// A Sinclair ZX80 emulator and BASIC program runner
#[derive(Parser)]
#[command(name = "zx80", version, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub window: crate::window::WindowArgs,
}

impl Cli {
    /// Reads the arguments, or exits with the help or a message about usage.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // Clap takes a misspelt or misplaced command for FILE, and blames the word after it.
            let is_stray_word = error.kind() == ErrorKind::ArgumentConflict
                && error.get(ContextKind::InvalidSubcommand).is_some();
            if !is_stray_word {
                error.exit();
            }
            let mut command = Self::command();
            let names: Vec<_> = command.get_subcommands().map(|c| c.get_name()).collect();
            let advice = format!(
                "give one FILE to open in the window, or a command before anything else: {}",
                names.join(", ")
            );
            command.error(error.kind(), advice).exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a program in the terminal: print its screens, and answer INPUT from standard input
    Run(crate::run::Args),
    /// Find the mistakes and traps in programs, and say how much memory they take
    Check(crate::check::Args),
    /// Convert a program between listings, images and tapes
    Convert(crate::convert::Args),
    /// Debug BASIC or machine code, at a prompt or from a script on standard input
    Debug(crate::debug::Args),
    /// List the bundled programs, or print one
    Programs(crate::programs::ProgramsArgs),
    /// Conway's Life, natively: play, run, find fates, and check the ZX80 against it
    #[command(
        subcommand,
        after_help = "To play the book's LIFE on the ZX80 itself: zx80 --load life"
    )]
    Life(crate::life::Command),
    /// Write the open firmware, for an EPROM or another emulator
    Rom(crate::rom::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, in roff
    Man(manual::PageArgs),
}
