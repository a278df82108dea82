//! Writing a program in the form that a file's extension names.

use std::path::Path;

use anyhow::{Context, Result};
use zx80_basic::Image;

use super::format::{EXTENSIONS, Format};
use super::output::Output;

/// A place for a program, checked before the work that produces it begins.
pub struct ProgramOutput {
    output: Output,
    format: Format,
}

impl ProgramOutput {
    pub fn new(path: &Path, force: bool, inputs: &[&Path]) -> Result<Self> {
        let output = Output::new(path, force, inputs)?;
        let format = Format::of(path).with_context(|| {
            format!(
                "cannot tell what to write to {}: use {EXTENSIONS}",
                path.display()
            )
        })?;
        Ok(Self { output, format })
    }

    pub fn write(&self, image: &Image) -> Result<()> {
        self.output.write(&self.format.encode(image))
    }
}
