//! Errors in words: what is wrong, and what to write instead.

use std::ops::Range;

use crate::Diagnostic;
use crate::lexer::Lexed;
use crate::syntax::Fault;

/// Adds the syntax errors of a line to its diagnostics.
pub(crate) fn check(line: &mut Lexed, check: impl Fn(&[u8]) -> Result<(), Fault>) {
    if !line.has_raw_bytes
        && let Err(fault) = check(&line.codes)
    {
        let span = line.span(fault.position..fault.position + 1);
        line.diagnostics.push(Diagnostic::error(
            span,
            "the ZX80 would refuse this line",
            "correct it at this place",
        ));
    }
}

pub(crate) fn bad_line_number(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(span, "line numbers go from 1 to 9999", "renumber the line")
}

pub(crate) fn no_such_character(span: Range<usize>, character: char) -> Diagnostic {
    Diagnostic::error(
        span,
        format!("the ZX80 has no {character:?}"),
        "leave it out",
    )
}

pub(crate) fn unknown_escape(span: Range<usize>, escape: &str) -> Diagnostic {
    Diagnostic::error(
        span,
        format!("unknown escape {escape:?}"),
        "write a byte as a backslash and two hex digits",
    )
}
