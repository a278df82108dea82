//! The forms that a program's file can take, told by its extension.

use std::path::Path;

use zx80_basic::{Form, Image};
use zx80_tape::{tzx, wav};

/// The extensions, for messages.
pub const EXTENSIONS: &str =
    ".bas, .txt or .b80 for a listing, .o or .80 for an image, and .wav or .tzx for a tape";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Listing(Form),
    Image,
    Wav,
    Tzx,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match extension(path)?.as_str() {
            "bas" | "txt" | "b80" => Self::Listing(Form::of_path(path)),
            "o" | "80" => Self::Image,
            "wav" => Self::Wav,
            "tzx" => Self::Tzx,
            _ => return None,
        })
    }

    pub fn encode(self, image: &Image) -> Vec<u8> {
        match self {
            Self::Listing(form) => zx80_basic::list(image, form).into_bytes(),
            Self::Image => image.bytes().to_vec(),
            Self::Wav => wav::write(image.bytes()),
            Self::Tzx => tzx::write(image.bytes()),
        }
    }

    /// The most mebibytes that such a file may have, and what to call it.
    pub fn limit(self) -> (u64, &'static str) {
        match self {
            Self::Listing(_) => (1, "a listing"),
            Self::Image => (1, "an image"),
            Self::Wav => (4096, "a WAV file"),
            Self::Tzx => (64, "a TZX file"),
        }
    }
}

/// In lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase())
}
