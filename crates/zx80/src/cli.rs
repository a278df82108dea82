//! The shape of the command line. Each command's options stand beside its code.

use clap::{Parser, Subcommand};

use crate::manual;

/// A Sinclair ZX80 emulator and BASIC program runner
#[derive(Parser)]
#[command(name = "zx80", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Convert a program between listings, images and tapes
    Convert(crate::convert::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, in roff
    Man(manual::PageArgs),
}
