//! `zx80 programs`: the listings that are built into the binary.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

#[derive(Args)]
pub struct ProgramsArgs {
    /// Print this program's listing, in place of the list
    name: Option<String>,
}

pub fn run(args: &ProgramsArgs) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    if let Some(name) = &args.name {
        let program = zx80_programs::find(name).with_context(|| {
            format!("no bundled program is called `{name}`; `zx80 programs` lists them")
        })?;
        out.write_all(program.text.as_bytes())?;
    } else {
        let lengths = zx80_programs::ALL.iter().map(|program| program.name.len());
        let width = lengths.max().unwrap_or(0);
        for program in zx80_programs::ALL {
            writeln!(out, "{:width$}  {}", program.name, program.description)?;
        }
        log::info!("`zx80 --load NAME` starts one, and `zx80 programs NAME` prints its listing");
    }
    Ok(ExitCode::SUCCESS)
}
