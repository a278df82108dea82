//! `zx80 check`: every mistake in a program, in the style of a compiler, and how much room it takes.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use zx80_basic::{Diagnostic, Form, Image, Listing};

use crate::files::input::{self, Contents};
use crate::messages::printable;

const K: usize = 1024;
/// A file with more diagnostics than a program can have lines is no listing.
const MOST_SHOWN: usize = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// Listings, images, tapes or names of bundled programs; - is a listing on standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Fail on warnings as well as on errors
    #[arg(long)]
    strict: bool,

    /// Which program to take from a tape that holds several, counting from 1
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> ExitCode {
    let failures = args.files.iter().filter(|path| !passes(path, args)).count();
    ExitCode::from(u8::from(failures > 0))
}

fn passes(path: &Path, args: &Args) -> bool {
    let name = printable(&path.display().to_string());
    let (listing, origin) = match input::read(path, args.program) {
        Ok(Contents::Listing(listing)) => (listing, name.clone()),
        // An image has no text to point into, so its listing stands in.
        Ok(Contents::Image(image)) => (
            Listing::parse(&zx80_basic::list(&image, Form::Bas), Form::Bas),
            format!("{name} (listed)"),
        ),
        Err(error) => {
            log::error!("{error:#}");
            return false;
        }
    };
    // The exit status is the verdict, so checking goes on even if nobody reads what is written.
    show_diagnostics(&listing, &origin).ok();
    writeln!(io::stdout(), "{name}: {}", summary(&listing)).ok();
    listing.image().is_ok() && (!args.strict || listing.diagnostics().is_empty())
}

fn show_diagnostics(listing: &Listing, origin: &str) -> io::Result<()> {
    let text = listing.text();
    let (mut start, mut line_number) = (0, 1);
    let renderer = Renderer::styled();
    let mut out = anstream::stderr();
    for Diagnostic {
        span,
        message,
        help,
        severity,
    } in listing.diagnostics().iter().take(MOST_SHOWN)
    {
        // The renderer gets only the lines concerned, or it would read the whole file each time.
        let line_start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        line_number += text[start..line_start].matches('\n').count();
        start = line_start;
        let end = text[span.end..]
            .find('\n')
            .map_or(text.len(), |length| span.end + length);
        let source = without_controls(&text[start..end]);
        let snippet = Snippet::source(&source)
            .path(origin)
            .line_start(line_number)
            .annotation(AnnotationKind::Primary.span(span.start - start..span.end - start));
        let level = match severity {
            zx80_basic::Severity::Error => Level::ERROR,
            zx80_basic::Severity::Warning => Level::WARNING,
        };
        let report = level
            .primary_title(message)
            .element(snippet)
            .element(Level::HELP.message(help));
        out.write_all((renderer.render(&[report]) + "\n\n").as_bytes())?;
    }
    if listing.diagnostics().len() > MOST_SHOWN {
        log::info!("only the first {MOST_SHOWN} are shown; is {origin} a ZX80 listing?");
    }
    Ok(())
}

/// Replaces each control character with a question mark of as many bytes, so that spans hold.
fn without_controls(text: &str) -> String {
    let replace = |character: char| match character {
        '\n' | '\t' => character,
        _ if character.is_ascii_control() => '?',
        _ if character.is_control() => '¿',
        _ => character,
    };
    text.chars().map(replace).collect()
}

fn summary(listing: &Listing) -> String {
    let errors = listing
        .diagnostics()
        .iter()
        .filter(|diagnostic| diagnostic.is_error())
        .count();
    let warnings = listing.diagnostics().len() - errors;
    let verdict = match (errors, warnings) {
        (0, 0) => "ok".to_owned(),
        (0, _) => count(warnings, "warning"),
        (_, 0) => count(errors, "error"),
        _ => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
    };
    match listing.image() {
        Ok(image) => format!("{verdict}; {}", room(image)),
        Err(_) => verdict,
    }
}

fn room(image: &Image) -> String {
    let share = |bytes: usize| format!("{bytes} bytes, {}% of 1K", (bytes * 100).div_ceil(K));
    let mut text = format!(
        "{}, {}",
        count(image.lines().count(), "line"),
        share(image.size())
    );
    if image.array_bytes() > 0 {
        text += &format!(
            "; with its arrays {}",
            share(image.size() + image.array_bytes())
        );
    }
    match image.least_ram().div_ceil(K).next_power_of_two() {
        1 => text,
        ram @ ..=16 => format!("{text}; needs at least --ram {ram}"),
        _ => format!("{text}; too large to run even in 16K"),
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
