//! The fault that the ZX80 marks with `[S]`, explained.

use super::{Mistake, mistake};
use crate::lexer::OPERATOR_WORDS;
use crate::syntax::{Fault, Problem, Type};
use crate::words::{Kind, Word};
use crate::{charset, code};

const DIGITS_HELP: &str = "write the digit 0 for the letter O, and 1 for I or L";

/// Typists and scanners both confuse them.
fn looks_like_digits(name: &str) -> bool {
    name.chars()
        .all(|c| matches!(c, 'O' | 'I' | 'L' | '0'..='9'))
}

pub(super) fn explain(codes: &[u8], words: &[Word], fault: &Fault) -> Mistake {
    let (before, after) =
        words.split_at(words.partition_point(|word| word.codes.start < fault.position));
    let (previous, next) = (before.last(), after.first());
    let end = codes.len()..codes.len();
    let at = |word: Option<&Word>| word.map_or(end.clone(), |word| word.codes.clone());
    let at_previous = |message: &str, help: &str| mistake(at(previous), message, help);
    let at_next = |message: &str, help: &str| mistake(at(next), message, help);
    let next_is = |token| next.is_some_and(|word| word.is(token));
    let keyword = before
        .iter()
        .rev()
        .find(|word| word.is_keyword())
        .and_then(Word::symbol);
    let statement = keyword
        .and_then(charset::token_text)
        .unwrap_or("the answer");
    let next_symbol = next.and_then(Word::symbol);

    // A blank between the two would have been kept.
    let follows_digit = previous.is_some_and(|word| {
        matches!(word.kind, Kind::Number(_)) && word.codes.end == fault.position
    });

    match fault.problem {
        Problem::LineNumberTooLarge | Problem::NumberTooLarge => at_previous(
            "the largest number is 32767",
            "for an address above that, subtract 65536; for -32768, write `-32767-1`",
        ),
        Problem::ExpectedKeyword => no_keyword(previous),
        _ if follows_digit && next.and_then(Word::name).is_some_and(looks_like_digits) => {
            at_next("this number has a letter in it", DIGITS_HELP)
        }
        Problem::UnclosedString if codes[at(previous)].contains(&(code::QUOTE | code::INVERSE)) => {
            at_previous(
                "this string has no closing quote, since `%\"` is an inverse quote",
                "the ZX80 has no `%`; write PER CENT in words",
            )
        }
        Problem::UnclosedString => at_previous(
            "this string has no closing quote",
            "end it with `\"`, on the same line",
        ),
        Problem::StringArithmetic => at_next(
            "strings can be compared, but not joined or calculated with",
            "print them one after another: `PRINT A$;B$`",
        ),
        Problem::WrongType(wanted) | Problem::WrongArgument(wanted) => match wanted {
            Type::Number => at_previous(
                "a number is needed here, not a string",
                "`CODE(A$)` gives a number, and a string variable's name ends in `$`",
            ),
            Type::String => at_previous(
                "a string is needed here, not a number",
                "put text in quotes, or use `STR$(N)` or `CHR$(N)`",
            ),
        },
        Problem::LongName
            if next
                .and_then(Word::name)
                .is_some_and(|name| name.ends_with('$')) =>
        {
            at_next(
                "a string variable's name is one letter and `$`",
                "write `A$`; the string functions are CHR$, STR$ and TL$",
            )
        }
        Problem::LongName => at_next(
            "this is no function, and an array's name is one letter",
            "write `A(N)`; the functions are ABS, CHR$, CODE, PEEK, RND, STR$, TL$ and USR",
        ),
        _ if next_symbol.is_some_and(|code| (code::INVERSE..0xC0).contains(&code)) => at_next(
            "inverse characters belong only in strings and REMs",
            "`%` makes the next character inverse; a variable needs none, as all numbers are whole",
        ),
        Problem::ExpectedVariable | Problem::ExpectedLetter
            if next_symbol.is_some_and(|code| OPERATOR_WORDS.contains(&code)) =>
        {
            at_next(
                "a keyword cannot be the name of a variable",
                "choose another name",
            )
        }
        Problem::ExpectedVariable => at_next(
            &format!("{statement} needs a variable"),
            "write a name such as `A`, `SCORE`, `A$` or `A(1)`",
        ),
        Problem::ExpectedLetter => at_next(
            &format!("{statement} needs a variable"),
            &format!("write one letter: `{statement} I`"),
        ),
        Problem::ExpectedOperand if next_is(code::PLUS) => {
            at_next("a value cannot start with `+`", "leave it out")
        }
        Problem::ExpectedOperand => at_next(
            "a value is missing here",
            "write a number, a variable, a function or a string in quotes",
        ),
        // The marker falls inside the name.
        _ if previous.is_some_and(|word| word.codes.end > fault.position) => {
            match previous.and_then(Word::name) {
                Some(name) if name.ends_with('$') => at_previous(
                    &format!("{statement} cannot take a string variable"),
                    "use a numeric one; there are no arrays of strings",
                ),
                _ => at_previous(
                    &format!("the variable of {statement} must be one letter"),
                    "rename it",
                ),
            }
        }
        Problem::Expected(code::THEN)
            if let Some(word) = before
                .iter()
                .find(|word| word.name().is_some_and(|name| name.contains("THEN"))) =>
        {
            mistake(
                word.codes.clone(),
                "THEN has run into the name before it",
                "put a blank in front of THEN",
            )
        }
        Problem::Expected(code::THEN) => at_next(
            "IF needs THEN after its condition",
            "write `IF A=1 THEN GO TO 100`",
        ),
        Problem::Expected(code::CLOSE_BRACKET) if next_is(code::COMMA) => at_next(
            "arrays have one dimension, and functions one argument",
            "for a table W wide, write `A(R*W+C)`",
        ),
        Problem::Expected(code::TO) => at_next(
            "FOR needs TO after its first value",
            "write `FOR I=1 TO 10`, with a blank in front of TO",
        ),
        _ if next.is_some_and(|word| word.kind == Kind::String)
            && previous.is_some_and(|word| word.kind == Kind::String) =>
        {
            at_next(
                "a string cannot hold a quote",
                "write `;CHR$(212);` between the two parts to print one",
            )
        }
        _ if next_is(code::OPEN_BRACKET)
            && previous
                .and_then(Word::name)
                .is_some_and(|name| name.ends_with('$')) =>
        {
            at_next(
                "strings cannot be sliced or subscripted",
                "`CHR$(CODE(A$))` is the first character, and `TL$(A$)` is the rest",
            )
        }
        Problem::Expected(code::EQUALS) if next.and_then(Word::name).is_some() => at_next(
            "a name cannot have a blank in it",
            "close the gap, or put `=` there",
        ),
        Problem::Expected(token) => {
            let token = charset::token_text(token).unwrap_or_default();
            at_next(
                &format!("`{token}` is missing here"),
                &format!("add `{token}`"),
            )
        }
        _ if next_is(code::CLOSE_BRACKET) => {
            at_next("this `)` closes no bracket", "remove it, or add the `(`")
        }
        Problem::ExpectedSeparator => at_next(
            "PRINT needs `;` or `,` between its items",
            "add one, and put text in quotes",
        ),
        Problem::ExpectedEnd
            if next_is(code::COMMA)
                && matches!(
                    keyword,
                    Some(code::INPUT | code::DIM | code::NEXT | code::LET)
                ) =>
        {
            at_next(
                &format!("{statement} takes only one variable"),
                "write a line for each",
            )
        }
        Problem::ExpectedEnd => mistake(
            at(next).start..codes.len(),
            format!("{statement} is complete before this"),
            "remove the rest, or add the operator that is missing",
        ),
    }
}

fn no_keyword(word: Option<&Word>) -> Mistake {
    let codes = word.map_or(0..0, |word| word.codes.clone());
    let name = word.and_then(Word::name).unwrap_or_default();
    let mut keywords = (code::LIST..=code::REM).filter_map(charset::token_text);
    let is_close =
        |keyword: &&str| (3..12).contains(&name.len()) && strsim::osa_distance(keyword, name) <= 1;
    let help = match keywords.find(is_close) {
        Some(keyword) => format!("did you mean `{keyword}`?"),
        None if matches!(name, "GO" | "G0") => "did you mean `GO TO` or `GO SUB`?".to_owned(),
        None if name.starts_with('O') && looks_like_digits(name) => {
            format!("in a line number, {DIGITS_HELP}")
        }
        None => {
            "start with one such as PRINT, LET or IF; a title or note needs `REM` or `#` in front"
                .to_owned()
        }
    };
    mistake(codes, "a statement must start with a keyword", help)
}
