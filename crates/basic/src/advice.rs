//! Errors in words: what is wrong, and what to write instead.

mod faults;
mod other_basics;

use std::ops::Range;

use crate::lexer::{Lexed, UNREADABLE};
use crate::syntax::Fault;
use crate::{Diagnostic, words};

/// More errors than this in one line only say that it is not BASIC.
const MOST_IN_A_LINE: usize = 8;

/// A mistake in some of a line's codes.
struct Mistake {
    codes: Range<usize>,
    message: String,
    help: String,
}

fn mistake(codes: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Mistake {
    Mistake {
        codes,
        message: message.into(),
        help: help.into(),
    }
}

/// Adds a line's syntax errors to its diagnostics. The ZX80 stops at the first fault, but habits
/// from other BASICs are recognised all along the line.
pub(crate) fn check(line: &mut Lexed, check: impl Fn(&[u8]) -> Result<(), Fault>) {
    if !line.has_raw_bytes
        && let Err(fault) = check(&line.codes)
    {
        let words = words::split(&line.codes);
        let mut mistakes = other_basics::find(&words, &fault);
        let is_explained = mistakes
            .iter()
            .any(|mistake| mistake.codes.start <= fault.position)
            || words
                .iter()
                .any(|word| word.is(UNREADABLE) && word.codes.start <= fault.position);
        if !is_explained {
            mistakes.push(faults::explain(&line.codes, &words, &fault));
        }
        for Mistake {
            codes,
            message,
            help,
        } in mistakes
        {
            line.diagnostics
                .push(Diagnostic::error(line.span(codes), message, help));
        }
    }
    line.diagnostics
        .sort_by_key(|diagnostic| diagnostic.span.start);
    line.diagnostics.truncate(MOST_IN_A_LINE);
}

pub(crate) fn bad_line_number(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(span, "line numbers go from 1 to 9999", "renumber the line")
}

/// For a character with no code. `next` is the one after it.
pub(crate) fn no_such_character(
    span: Range<usize>,
    character: char,
    next: Option<char>,
) -> Diagnostic {
    let help = match (character, next) {
        (char::REPLACEMENT_CHARACTER, _) => {
            let help = "save the file as UTF-8, or name it .b80 if it is in Windows-1252";
            return Diagnostic::error(span, "this is not UTF-8 text", help);
        }
        // The first byte of a character in UTF-8, read as Windows-1252.
        ('Â'..='ô', Some(next)) if !next.is_ascii() || matches!(character, 'Â' | 'â') => {
            let help =
                "a .b80 file is Windows-1252, so name it .bas or save it with a byte-order mark";
            return Diagnostic::error(
                span,
                "this looks like UTF-8 text that was read as Windows-1252",
                help,
            );
        }
        ('!', Some('=')) | ('≠', _) => "write `NOT A=B`",
        ('≤', _) => "write `NOT A>B`",
        ('≥', _) => "write `NOT A<B`",
        ('^' | '↑', _) => "write `**` for a power",
        ('÷', _) => "write `/`",
        ('&', Some('H' | 'h')) => "write the number in decimal",
        ('&', Some('a' | 'g' | 'l' | 'n' | 'q' | '#')) => {
            "write `AND`; if this is HTML, such as `&quot;`, copy the text as a browser shows it"
        }
        ('Ø' | 'ø' | '∅', _) => "for a slashed zero, write `0`",
        ('■' | '▓' | '░', _) => "the black square is `█`, and the grey one `▒`",
        ('&', _) => "write `AND`",
        ('|', _) => "write `OR`",
        ('[' | ']' | '{' | '}', _) => "use round brackets",
        ('!', _) => "use a full stop, or leave it out",
        ('\'', _) => {
            "leave it out; in a program, strings take double quotes and a comment is a REM line"
        }
        ('_', _) => "a name is only letters and digits",
        ('%', _) => "`%` makes the next character inverse; write PER CENT in words",
        _ => "it has only letters, digits, block graphics and \" £ $ : ? ( ) - + * / = > < ; , .",
    };
    let shown = match character {
        '\'' => "apostrophe".to_owned(),
        '`' => "backquote".to_owned(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ => format!(
            "`{}` (U+{:04X})",
            character.escape_debug(),
            u32::from(character)
        ),
    };
    Diagnostic::error(span, format!("the ZX80 has no {shown}"), help)
}

pub(crate) fn unknown_escape(span: Range<usize>, escape: &str) -> Diagnostic {
    if escape.trim_end() == "\\" {
        let help = "to join the next line on, make it the very last character; a blank is `\\00`";
        return Diagnostic::error(span, "this backslash starts no escape", help);
    }
    let shown = escape.replace(char::is_control, "?");
    let help =
        "escapes are EightyOne's: two hex digits for a byte (`\\2A`), or a graphic such as `\\::`";
    Diagnostic::error(span, format!("unknown escape `{shown}`"), help)
}
