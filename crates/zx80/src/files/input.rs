//! The one place that reads a program, whatever form its file takes.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx80_basic::{Diagnostic, Form, Image, Listing};
use zx80_tape::{tzx, wav};

use super::format::{EXTENSIONS, Format, extension};
use super::tape;

/// A program that is fit to load.
pub struct Program {
    pub image: Image,
    pub is_listing: bool,
}

/// What a file holds. A listing may have mistakes.
pub enum Contents {
    Listing(Listing),
    Image(Image),
}

/// Reads a program. Of a listing, it returns the first error or logs the first warning.
pub fn load(path: &Path, program: Option<NonZeroUsize>) -> Result<Program> {
    let listing = match read(path, program)? {
        Contents::Image(image) => {
            return Ok(Program {
                image,
                is_listing: false,
            });
        }
        Contents::Listing(listing) => listing,
    };
    let describe = |diagnostic: &Diagnostic| {
        let (line, column) = listing.position(diagnostic.span.start);
        format!("{}:{line}:{column}: {diagnostic}", path.display())
    };
    let image = listing
        .image()
        .cloned()
        .map_err(|mistake| anyhow!("{} (`zx80 check` shows every mistake)", describe(mistake)))?;
    match listing.diagnostics() {
        [] => {}
        [only] => log::warn!("{}", describe(only)),
        [first, rest @ ..] => {
            log::warn!(
                "{} (`zx80 check` shows {} more)",
                describe(first),
                rest.len()
            );
        }
    }
    Ok(Program {
        image,
        is_listing: true,
    })
}

/// Reads a file or, if there is none, the bundled program of that name. `program` picks one of
/// several on a tape.
pub fn read(path: &Path, program: Option<NonZeroUsize>) -> Result<Contents> {
    match path.to_str().and_then(zx80_programs::find) {
        Some(bundled) if !path.is_file() => {
            tape::check_choice(program, 1)?;
            Ok(Contents::Listing(Listing::parse(bundled.text, Form::Bas)))
        }
        _ => read_file(path, program).with_context(|| path.display().to_string()),
    }
}

fn read_file(path: &Path, program: Option<NonZeroUsize>) -> Result<Contents> {
    ensure!(!path.is_dir(), "this is a folder; name a program's file");
    let file = File::open(path).map_err(|error| explain_failure_to_open(path, error))?;
    let format = format_of(path)?;
    check_size(file.metadata()?.len(), format)?;
    let contents = match format {
        Format::Listing(form) => Contents::Listing(Listing::read(&read_all(file, format)?, form)),
        Format::Image => Contents::Image(Image::parse(&read_all(file, format)?)?),
        Format::Wav => return tape::choose(&wav::read(file)?, program).map(Contents::Image),
        Format::Tzx => {
            return tape::choose(&tzx::read(&read_all(file, format)?)?, program)
                .map(Contents::Image);
        }
    };
    tape::check_choice(program, 1)?;
    Ok(contents)
}

fn explain_failure_to_open(path: &Path, error: io::Error) -> anyhow::Error {
    if error.kind() != io::ErrorKind::NotFound {
        return error.into();
    }
    match path
        .file_stem()
        .and_then(|stem| zx80_programs::find(stem.to_str()?))
    {
        Some(bundled) => anyhow!(
            "no such file; check the name, or give just `{}` for the bundled program",
            bundled.name
        ),
        None => anyhow!("no such file; check the name and the folder"),
    }
}

fn format_of(path: &Path) -> Result<Format> {
    if let Some(format) = Format::of(path) {
        return Ok(format);
    }
    match extension(path).as_deref() {
        // A pipe has no extension.
        None => Ok(Format::Listing(Form::Bas)),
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

fn check_size(size: u64, format: Format) -> Result<()> {
    let (mebibytes, kind) = format.limit();
    ensure!(
        size <= mebibytes << 20,
        "the file is too large: the limit for {kind} is {mebibytes} MiB"
    );
    Ok(())
}

/// A pipe or a device has no size to check beforehand, so this stops just past the limit.
fn read_all(file: File, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take((format.limit().0 << 20) + 1)
        .read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, format)?;
    Ok(bytes)
}
