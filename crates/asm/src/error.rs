//! What went wrong, and where.

use std::fmt;
use std::path::PathBuf;

/// One mistake in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The file that holds it, or `<source>` for text given to [`assemble`](crate::assemble).
    pub file: PathBuf,
    /// Its line, counted from 1; 0 if the first file could not be read at all.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

/// Why a source did not assemble. It displays as one `file:line: message` a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Every mistake found by the first stage that failed; never empty.
    pub mistakes: Vec<Mistake>,
}

impl Error {
    pub(crate) fn unless_empty(mistakes: Vec<Mistake>) -> Result<(), Self> {
        if mistakes.is_empty() {
            Ok(())
        } else {
            Err(Self { mistakes })
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}: {}", self.file.display(), self.message),
            line => write!(f, "{}:{line}: {}", self.file.display(), self.message),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.mistakes.iter().map(Mistake::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
