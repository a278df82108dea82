//! The one place that reads a program, whatever form its file takes.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use zx80_basic::{Diagnostic, Form, Image, Listing};
use zx80_tape::{tzx, wav};

use super::format::Format;
use super::tape;

/// A program that is fit to load.
#[derive(Clone)]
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

/// Reads a file or, if there is none, the bundled program of that name. `-` is a listing on
/// standard input, and `program` picks one of several on a tape.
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
    if path == Path::new("-") {
        tape::check_choice(program, 1)?;
        let text = read_all(io::stdin(), Format::Listing(Form::Bas))?;
        return Ok(Contents::Listing(Listing::read(&text, Form::Bas)));
    }
    ensure!(!path.is_dir(), "this is a folder; name a program's file");
    let file = File::open(path).map_err(|error| explain_failure_to_open(path, error))?;
    let format = Format::to_read(path)?;
    format.check_size(file.metadata()?.len())?;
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

/// A pipe or a device has no size to check beforehand, so this stops just past the limit.
fn read_all(file: impl Read, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(format.largest() + 1).read_to_end(&mut bytes)?;
    format.check_size(bytes.len() as u64)?;
    Ok(bytes)
}
