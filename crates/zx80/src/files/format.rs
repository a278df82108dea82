//! The forms that a program's file can take, told by its extension.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use zx80_basic::{Form, Image};
use zx80_tape::{tzx, wav};

const MEBIBYTE: u64 = 1 << 20;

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
            "bas" | "txt" => Self::Listing(Form::Bas),
            "b80" => Self::Listing(Form::B80),
            "o" | "80" => Self::Image,
            "wav" => Self::Wav,
            "tzx" => Self::Tzx,
            _ => return None,
        })
    }

    /// The form of a file that is to be read, or what to do about one of another kind.
    pub fn to_read(path: &Path) -> Result<Self> {
        if let Some(format) = Self::of(path) {
            return Ok(format);
        }
        match extension(path).as_deref() {
            // A pipe has no extension.
            None => Ok(Self::Listing(Form::Bas)),
            Some("p" | "81" | "p81" | "b81" | "t81") => bail!(
                "the extension is that of a ZX81 program, which the ZX80's 4K BASIC cannot load; use a ZX81 emulator"
            ),
            Some("tap" | "sna" | "z80") => {
                bail!("the extension is that of a ZX Spectrum program, not a ZX80's")
            }
            Some("mp3" | "flac" | "ogg" | "m4a" | "aif" | "aiff") => {
                bail!("audio must be a WAV file; convert it first")
            }
            Some("rtf" | "doc" | "docx" | "odt" | "pdf" | "htm" | "html") => {
                bail!("a listing must be plain text; copy it into a .bas file")
            }
            Some("zip" | "gz" | "7z") => bail!("this is an archive; unpack it first"),
            Some("rom") => bail!("this is a ROM, not a program; pass it with --rom"),
            Some(other) => bail!("the extension .{other} is not known; use {EXTENSIONS}"),
        }
    }

    pub fn encode(self, image: &Image) -> Vec<u8> {
        match self {
            Self::Listing(form) => zx80_basic::list(image, form).into_bytes(),
            Self::Image => image.bytes().to_vec(),
            Self::Wav => wav::write(image.bytes()),
            Self::Tzx => tzx::write(image.bytes()),
        }
    }

    /// The most bytes that such a file may have.
    pub fn largest(self) -> u64 {
        match self {
            Self::Listing(_) | Self::Image => MEBIBYTE,
            Self::Wav => 4096 * MEBIBYTE,
            Self::Tzx => 64 * MEBIBYTE,
        }
    }

    pub fn check_size(self, size: u64) -> Result<()> {
        let kind = match self {
            Self::Listing(_) => "a listing",
            Self::Image => "an image",
            Self::Wav => "a WAV file",
            Self::Tzx => "a TZX file",
        };
        ensure!(
            size <= self.largest(),
            "the file is too large: the limit for {kind} is {} MiB",
            self.largest() / MEBIBYTE
        );
        Ok(())
    }
}

/// In lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase())
}
