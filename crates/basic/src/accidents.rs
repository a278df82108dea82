//! EightyOne's notation where it is more likely an accident: outside a `.b80` file.

use crate::listing::ProgramLine;
use crate::{Diagnostic, code};

/// `expects_numbers` is set for a listing that is written with line numbers, and has no labels.
pub(crate) fn find(text: &str, lines: &[ProgramLine], expects_numbers: bool) -> Vec<Diagnostic> {
    let sound = || lines.iter().filter(|line| line.is_sound);
    let mut found: Vec<_> = sound().filter_map(|line| per_cent(text, line)).collect();
    found.extend(sound().find_map(|line| hash(text, line)));
    if expects_numbers {
        let unnumbered = sound().filter(|line| !line.is_numbered);
        let (commands, others): (Vec<_>, Vec<_>) = unnumbered.partition(|line| is_command(line));
        found.extend(commands.into_iter().map(stray_command));
        found.extend(others.into_iter().next().map(missing_number));
    }
    found
}

fn per_cent(text: &str, line: &ProgramLine) -> Option<Diagnostic> {
    line.text
        .codes
        .windows(2)
        .enumerate()
        .find_map(|(index, pair)| {
            let (span, inverted) = (
                line.text.span(index + 1..index + 2),
                pair[1] ^ code::INVERSE,
            );
            let is_per_cent = code::is_digit(pair[0])
                && text[span.clone()].starts_with('%')
                && !code::is_alphanumeric(inverted);
            let message = "the ZX80 has no per cent sign: `%` makes the next character inverse";
            is_per_cent.then(|| match inverted {
                // A black square has a plainer spelling, so this one need not be guessed at.
                code::SPACE => Diagnostic::error(
                    span,
                    message,
                    "write PER CENT in words, or `█` for a black square",
                ),
                _ => Diagnostic::warning(span, message, "write PER CENT in words"),
            })
        })
}

fn hash(text: &str, line: &ProgramLine) -> Option<Diagnostic> {
    let mut spans = (0..line.text.codes.len()).map(|index| line.text.span(index..index + 1));
    let span = spans.find(|span| &text[span.clone()] == "#")?;
    Some(Diagnostic::warning(
        span,
        "the ZX80 has no `#`, and stores `£` for it",
        "write `£`, or a graphic such as `▒`",
    ))
}

/// Listings are often printed with NEW before them and RUN after.
fn is_command(line: &ProgramLine) -> bool {
    matches!(
        line.text.codes[..],
        [
            code::RUN | code::NEW | code::LIST | code::SAVE | code::LOAD,
            ..
        ]
    )
}

fn stray_command(line: &ProgramLine) -> Diagnostic {
    Diagnostic::error(
        line.place.clone(),
        "this command has no line number, and a listing holds only the program",
        "remove it, or number it if it is part of the program",
    )
}

fn missing_number(line: &ProgramLine) -> Diagnostic {
    Diagnostic::warning(
        line.place.clone(),
        format!(
            "this line has no number, so it is stored as line {}",
            line.number
        ),
        "number it, or join it to the line above",
    )
}
