//! Files that a window writes at the press of a key: `life-1.png`, `life-2.png` and so on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output::Output;

/// Writes a new file in `folder`, numbered above all that are there, and gives its path.
pub fn write(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let number = highest(folder, stem, extension).map_or(1, |(number, _)| u64::from(number) + 1);
    let path = folder.join(format!("{stem}-{number}.{extension}"));
    Output::new(&path, false, &[])?.write(bytes)?;
    Ok(path)
}

/// The last that was written.
pub fn latest(folder: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
    highest(folder, stem, extension).map(|(_, path)| path)
}

/// The stem for files that come from `file`, so that `life-1.o` leads to `life-2.o`.
pub fn stem_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    split(&stem).map_or(&*stem, |(stem, _)| stem).to_owned()
}

fn split(name: &str) -> Option<(&str, u32)> {
    let (stem, number) = name.rsplit_once('-')?;
    Some((stem, number.parse().ok()?))
}

fn highest(folder: &Path, stem: &str, extension: &str) -> Option<(u32, PathBuf)> {
    let numbered = |path: PathBuf| {
        let (its_stem, number) = split(path.file_stem()?.to_str()?)?;
        // Some systems take names that differ only in case to be the same.
        let alike = its_stem.to_lowercase() == stem.to_lowercase()
            && path.extension()?.eq_ignore_ascii_case(extension);
        alike.then_some((number, path))
    };
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries.filter_map(|entry| numbered(entry.path())).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_is_new_and_the_latest() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        for name in ["my-game-9.o", "my-game-20.png", "my-30.o"] {
            fs::write(folder.join(name), "old").unwrap();
        }
        for name in ["my-game-10.o", "my-game-11.o"] {
            let path = write(folder, &stem_of("my-game-9.o".as_ref()), "o", b"new").unwrap();
            assert_eq!(path, folder.join(name));
            assert_eq!(latest(folder, "my-game", "o"), Some(path));
        }
        assert_eq!(fs::read(folder.join("my-game-9.o")).unwrap(), b"old");
    }
}
