//! Text that is to be typed at the machine: a line, or the answer to an INPUT.

use crate::lexer::{Labels, Lexed, Lexer};
use crate::source::SourceLine;
use crate::syntax::{self, Fault, Type};
use crate::{Diagnostic, advice, charset, code};

/// The codes to type for a command such as `go to 100`, or for a program line with its number in
/// digits. The NEWLINE is left out.
///
/// # Errors
/// The first reason why the ZX80 would refuse the line.
pub fn tokenize_line(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let line = SourceLine::new(text);
    let start = line.skip_blanks(0);
    let end = line.skip(start, |c| c.is_ascii_digit());
    let mut codes: Vec<u8> = line.chars[start..end]
        .iter()
        .filter_map(|&digit| charset::from_char(digit))
        .collect();
    if syntax::check_line(&codes).is_err() {
        return Err(advice::bad_line_number(line.span(start..end)));
    }
    let statement = Lexer::new(&line, end, &Labels::new()).statement();
    codes.extend(accept(statement, syntax::check_statement)?);
    Ok(codes)
}

/// The codes to type at a numeric INPUT: a number or any numeric expression.
///
/// # Errors
/// The first reason why the ZX80 would refuse the answer.
pub fn tokenize_number(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let answer = Lexer::new(&SourceLine::new(text), 0, &Labels::new()).expression();
    if answer.codes.is_empty() {
        let span = 0..text.len();
        return Err(Diagnostic::error(
            span,
            "the number is missing",
            "this INPUT takes no empty answer",
        ));
    }
    accept(answer, |codes| syntax::check_answer(codes, Type::Number))
}

/// The codes to type between the quotes of a string INPUT.
///
/// # Errors
/// A character that the ZX80 lacks, or a quote, which would end the string.
pub fn tokenize_string(text: &str) -> Result<Vec<u8>, Diagnostic> {
    // In a listing it would make an inverse character, but no key gives one.
    if let Some(at) = text.find('%') {
        return Err(Diagnostic::error(
            at..at + 1,
            "the ZX80 has no `%`",
            "write PER CENT in words",
        ));
    }
    let answer = Lexer::new(&SourceLine::new(text), 0, &Labels::new()).literal();
    if let Some(quote) = answer.codes.iter().position(|&code| code == code::QUOTE) {
        let span = answer.span(quote..quote + 1);
        return Err(Diagnostic::error(
            span,
            "a string cannot hold a quote",
            "leave the quotes out",
        ));
    }
    accept(answer, |_| Ok(()))
}

fn accept(
    mut line: Lexed,
    check: impl Fn(&[u8]) -> Result<(), Fault>,
) -> Result<Vec<u8>, Diagnostic> {
    advice::check(&mut line, check);
    let errors = line.diagnostics.into_iter().filter(Diagnostic::is_error);
    errors
        .min_by_key(|error| error.span.start)
        .map_or(Ok(line.codes), Err)
}
