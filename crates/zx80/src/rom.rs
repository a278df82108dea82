//! `zx80 rom`: the open firmware, for an EPROM or another emulator.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::files::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the 8,192 bytes
    out: PathBuf,

    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn write(args: &Args) -> Result<ExitCode> {
    Output::new(&args.out, args.force, &[])?.write(zx80_firmware::IMAGE)?;
    Ok(ExitCode::SUCCESS)
}
