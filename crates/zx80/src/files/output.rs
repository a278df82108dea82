//! Writing a file whole or not at all, and never over something that matters.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A place for a file, checked before the work that fills it begins.
pub struct Output {
    path: PathBuf,
    force: bool,
}

impl Output {
    /// Refuses a path that is one of `inputs`, or that exists, unless `force` is set.
    pub fn new(path: &Path, force: bool, inputs: &[&Path]) -> Result<Self> {
        let name = path.display();
        if path.exists() {
            ensure!(
                path.is_file(),
                "{name} is a folder or a device; name a file to write"
            );
            let is_input = |input: &&Path| same_file::is_same_file(input, path).unwrap_or(false);
            ensure!(
                !inputs.iter().any(is_input),
                "{name} is an input and is never overwritten; choose another name"
            );
            ensure!(force, "{name} exists; pass --force to replace it");
        }
        ensure!(
            folder_of(path).is_dir(),
            "cannot write {name}: there is no folder {}",
            folder_of(path).display()
        );
        Ok(Self {
            path: path.to_owned(),
            force,
        })
    }

    /// Writes beside the file and then renames, so that a failure leaves nothing half written.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_and_rename(bytes)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn write_and_rename(&self, bytes: &[u8]) -> Result<()> {
        // Renaming onto a link would replace the link, not the file that it names.
        let target = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        // `create_new` gives the usual permissions, where a temporary file would be private.
        let mut partial =
            tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
        partial.write_all(bytes)?;
        if self.force {
            partial.persist(&target)
        } else {
            partial.persist_noclobber(&target)
        }
        .map_err(|failure| failure.error)?;
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
