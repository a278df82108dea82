//! What people write because another BASIC has it.

use super::{Mistake, mistake};
use crate::code;
use crate::syntax::{self, Fault, Problem};
use crate::words::{Kind, Word};

/// Statements that the ZX80 lacks, and what to do instead.
const STATEMENTS: &[(&[&str], &str)] = &[
    (
        &["END"],
        "write `STOP`, or just let the program run out of lines",
    ),
    (
        &["DATA", "READ", "RESTORE"],
        "keep the values in a string and take them off with CODE and TL$, or set them with LET",
    ),
    (&["ON"], "compute the line number: `GO TO 100+10*N`"),
    (&["DEF"], "write a subroutine and call it with `GO SUB`"),
    (
        &["ELSE", "ENDIF"],
        "write a second `IF` with the opposite condition",
    ),
    (
        &["WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"],
        "loop with `IF ... THEN GO TO`",
    ),
    (
        &["PAUSE", "WAIT", "SLEEP"],
        "there is a picture only while the ZX80 waits for a key, so wait with `INPUT A$`",
    ),
    (&["GET"], "BASIC reads the keyboard only with `INPUT`"),
    (
        &["PLOT", "UNPLOT", "DRAW", "LOCATE"],
        "PRINT the screen from the top down, with block graphics for pictures",
    ),
    (&["SCROLL", "HOME"], "clear the screen with `CLS`"),
    (&["LPRINT"], "write `PRINT`"),
    (
        &[
            "FAST", "SLOW", "BEEP", "COPY", "LLIST", "INK", "PAPER", "BORDER",
        ],
        "leave it out",
    ),
];

/// Functions that the ZX80 lacks, and what to do instead.
const FUNCTIONS: &[(&[&str], &str)] = &[
    (
        &["INKEY$", "GET$"],
        "BASIC reads the keyboard only with `INPUT A$`",
    ),
    (&["INT"], "leave it out: every number is whole already"),
    (&["ASC"], "write `CODE(A$)`"),
    (
        &["LEN"],
        "count how often `LET A$=TL$(A$)` can be done before `A$=\"\"`",
    ),
    (
        &["LEFT$", "MID$", "RIGHT$"],
        "`CHR$(CODE(A$))` is the first character, and `TL$(A$)` is the rest",
    ),
    (
        &["VAL"],
        "INPUT a number instead; the value of one digit is `CODE(A$)-28`",
    ),
    (&["SGN"], "write `(X<0)-(X>0)`"),
    (
        &["SQR", "SIN", "COS", "TAN", "ATN", "LOG", "LN", "EXP"],
        "it has whole numbers only; use a loop or a table in an array",
    ),
    (
        &["TAB", "SPC"],
        "print blanks in a string, or use `,` to move to the next of four columns",
    ),
];

fn help_for(table: &[(&[&str], &'static str)], name: &str) -> Option<&'static str> {
    Some(table.iter().find(|(names, _)| names.contains(&name))?.1)
}

/// Every such mistake in a line that has `fault`.
pub(super) fn find(words: &[Word], fault: &Fault) -> Vec<Mistake> {
    // The answer to an INPUT is not a statement.
    let is_statement =
        fault.problem == Problem::ExpectedKeyword || words.first().is_some_and(Word::is_keyword);
    let mut mistakes = Vec::new();
    for index in 0..words.len() {
        let (before, rest) = (
            index.checked_sub(1).map(|index| &words[index]),
            &words[index..],
        );
        let starts_statement = before.map_or(is_statement, |word| {
            word.is(code::THEN) || word.is(code::COLON)
        });
        let found = if starts_statement {
            statement(before, rest)
        } else {
            None
        };
        if found.is_none() && starts_statement && matches!(rest[0].kind, Kind::Name(_)) {
            // It may be prose, in which anything more would be noise.
            break;
        }
        mistakes.extend(
            found
                .or_else(|| symbols(rest))
                .or_else(|| name(before, rest)),
        );
    }
    mistakes
}

fn statement(before: Option<&Word>, words: &[Word]) -> Option<Mistake> {
    let (first, second) = (&words[0], words.get(1));
    let here = |message: &str, help: &str| Some(mistake(first.codes.clone(), message, help));
    let second_is = |token| second.is_some_and(|word| word.is(token));
    let string = second
        .filter(|word| word.kind == Kind::String)
        .map(|word| word.codes.clone());
    match &first.kind {
        Kind::Number(line) if before.is_some_and(|word| word.is(code::THEN)) => here(
            "THEN needs a statement, not a line number",
            &format!("write `THEN GO TO {line}`"),
        ),
        Kind::Name(name) => match help_for(STATEMENTS, name) {
            Some(help) if !second_is(code::EQUALS) => {
                here(&format!("the ZX80 has no {name}"), help)
            }
            _ if second_is(code::EQUALS) => {
                here("an assignment needs LET", &format!("write `LET {name}=`"))
            }
            _ if second_is(code::OPEN_BRACKET) && name.len() == 1 => {
                here("an assignment needs LET", &format!("write `LET {name}(`"))
            }
            _ => None,
        },
        Kind::Symbol(code::QUESTION_MARK) => {
            here("`?` is not short for PRINT on the ZX80", "write `PRINT`")
        }
        Kind::Symbol(code::INPUT) => Some(mistake(
            string?,
            "INPUT takes no prompt",
            "PRINT the prompt on a line of its own, then write `INPUT A`",
        )),
        Kind::Symbol(code::SAVE | code::LOAD) => Some(mistake(
            string?,
            "programs on tape have no names",
            "write `SAVE` or `LOAD` by itself",
        )),
        _ => None,
    }
}

fn symbols(words: &[Word]) -> Option<Mistake> {
    let first = &words[0];
    if first.is(code::COLON) {
        let help = "give each statement a numbered line of its own";
        return Some(mistake(
            first.codes.clone(),
            "the ZX80 has no `:`; a line holds one statement",
            help,
        ));
    }
    let second = words.get(1)?;
    let (message, help) = match (&first.kind, &second.kind) {
        (Kind::Symbol(code::FULL_STOP), Kind::Number(_)) => (
            "the ZX80 has no decimals, only whole numbers",
            "work in smaller units, or multiply and then divide: `(A*3)/2` for `A*1.5`",
        ),
        (&Kind::Symbol(left), &Kind::Symbol(right)) => match (left.min(right), left.max(right)) {
            (code::GREATER, code::LESS) => ("the ZX80 has no `<>`", "write `NOT A=B` for `A<>B`"),
            (code::EQUALS, code::LESS) => ("the ZX80 has no `<=`", "write `NOT A>B` for `A<=B`"),
            (code::EQUALS, code::GREATER) => ("the ZX80 has no `>=`", "write `NOT A<B` for `A>=B`"),
            (code::EQUALS, code::EQUALS) => ("the ZX80 has no `==`", "write `=`"),
            _ => return None,
        },
        _ => return None,
    };
    Some(mistake(first.codes.start..second.codes.end, message, help))
}

fn name(before: Option<&Word>, words: &[Word]) -> Option<Mistake> {
    let name = words[0].name()?;
    let here = |message: &str, help: &str| Some(mistake(words[0].codes.clone(), message, help));
    let lacks = |what: &str, help: &str| here(&format!("the ZX80 has no {what}"), help);
    if before.is_some_and(Word::ends_value) || name == "ELSE" {
        return match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "STEP" => lacks(
                "STEP",
                "FOR counts up in ones, so work the value out from the count: `FOR J=0 TO 4`, then `LET I=10-2*J`",
            ),
            "ELSE" => lacks("ELSE", help_for(STATEMENTS, "ELSE")?),
            "MOD" => lacks("MOD", "write `A-(A/B)*B`"),
            "XOR" => lacks("XOR", "write `(A OR B) AND NOT (A AND B)`"),
            _ => None,
        };
    }
    let next = words.get(1);
    let has_bracket = next.is_some_and(|word| word.is(code::OPEN_BRACKET));
    let has_argument = next
        .is_some_and(|word| matches!(word.kind, Kind::Name(_) | Kind::Number(_) | Kind::String));
    // Without one of these, it is an ordinary variable.
    if !(has_bracket || has_argument || name.ends_with('$')) {
        return None;
    }
    if name == "AT" {
        lacks(
            "PRINT AT",
            "print from the top down, after `CLS`: a bare `PRINT` moves down a row, and blanks or `,` move right",
        )
    } else if syntax::function(name).is_some() && !has_bracket {
        here(
            &format!("{name} needs brackets round its argument"),
            &format!("write `{name}(...)`"),
        )
    } else {
        lacks(name, help_for(FUNCTIONS, name)?)
    }
}
