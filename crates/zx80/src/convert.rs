//! `zx80 convert`: a program from one kind of file to another.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use zx80_basic::Form;

use crate::files::input;
use crate::files::saving::ProgramOutput;

#[derive(clap::Args)]
pub struct Args {
    /// A listing (.bas, .txt, .b80), an image (.o, .80), a tape (.wav, .tzx), a bundled program,
    /// or - for a listing on standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write, with any of the same extensions, or - to print the listing
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// Which program to take from a tape that holds several, counting from 1
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,

    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let load = || input::load(&args.input, args.program).map(|program| program.image);
    if args.output == Path::new("-") {
        io::stdout().write_all(zx80_basic::list(&load()?, Form::Bas).as_bytes())?;
    } else {
        let output = ProgramOutput::new(&args.output, args.force, &[&args.input])?;
        output.write(&load()?)?;
    }
    Ok(ExitCode::SUCCESS)
}
