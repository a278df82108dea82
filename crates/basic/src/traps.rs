//! Warnings: lines that the ZX80 accepts, but that are unlikely to do what was meant.

mod flow;

use std::collections::HashSet;
use std::ops::Range;

use crate::lexer::Lexed;
use crate::listing::ProgramLine;
use crate::syntax::Problem;
use crate::words::{self, Kind, Word};
use crate::{Diagnostic, code, syntax};

/// With more than this, the program must get its variables from somewhere else.
const MOST_UNSET_NAMES: usize = 50;

/// A line, cut into words.
struct Statement<'a> {
    number: u16,
    text: &'a Lexed,
    words: Vec<Word>,
    /// Whether it passes the syntax check.
    is_sound: bool,
}

impl Statement<'_> {
    /// What the line does if its conditions hold: the words after the last THEN.
    fn action(&self) -> &[Word] {
        self.words
            .rsplit(|word| word.is(code::THEN))
            .next()
            .unwrap_or_default()
    }

    fn keyword(&self) -> Option<u8> {
        self.action().first()?.symbol()
    }

    fn is_conditional(&self) -> bool {
        self.action().len() < self.words.len()
    }

    fn warn(
        &self,
        codes: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::warning(self.text.span(codes), message, help)
    }

    fn warn_of_action(&self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        let start = self
            .action()
            .first()
            .or(self.words.last())
            .map_or(0, |word| word.codes.start);
        self.warn(start..self.text.codes.len(), message, help)
    }
}

/// The traps in a program, whose lines are in stored order.
pub(crate) fn find(lines: &[ProgramLine], has_saved_variables: bool) -> Vec<Diagnostic> {
    let program: Vec<_> = lines
        .iter()
        .map(|line| Statement {
            number: line.number,
            text: &line.text,
            words: words::split(&line.text.codes),
            is_sound: line.is_sound,
        })
        .collect();
    let mut warnings = Vec::new();
    for (index, line) in program.iter().enumerate().filter(|(_, line)| line.is_sound) {
        warnings.extend(skips_a_line(line, program.get(index + 1)));
        warnings.extend(divides_by_a_product(line));
        warnings.extend(out_of_range(line));
        warnings.extend(nonsense(line));
    }
    // Saved variables and machine code can supply what the lines do not.
    if !has_saved_variables && !program.iter().any(|line| words::calls_usr(&line.words)) {
        warnings.extend(flow::find(&program));
        if program.iter().all(|line| line.is_sound) {
            warnings.extend(never_set(&program));
        }
    }
    warnings
}

fn skips_a_line(line: &Statement, next: Option<&Statement>) -> Option<Diagnostic> {
    let effect = match next {
        Some(next) => format!("skips the next line, {}", next.number),
        None => "skips the end of the program, with unpredictable results".to_owned(),
    };
    match line.words.last()?.symbol()? {
        code::REM => Some(line.warn_of_action(
            format!("an empty REM {effect}"),
            "put some text after it, or remove it",
        )),
        code::THEN => Some(line.warn_of_action(
            format!("with nothing after THEN, a false IF {effect}"),
            "put a statement after THEN",
        )),
        _ => None,
    }
}

fn divides_by_a_product(line: &Statement) -> Option<Diagnostic> {
    // For each open bracket, and for the line, the `/` whose divisor is being read.
    let mut divisions: Vec<Option<usize>> = vec![None];
    for pair in line.words.windows(2) {
        let (previous, word) = (&pair[0], &pair[1]);
        let division = divisions.last_mut()?;
        match word.symbol() {
            Some(code::OPEN_BRACKET) => divisions.push(None),
            Some(code::CLOSE_BRACKET) => _ = divisions.pop(),
            Some(code::DIVIDE) => *division = Some(word.codes.start),
            Some(code::TIMES) if let Some(start) = *division => {
                return Some(line.warn(
                    start..word.codes.end,
                    "`*` binds tighter than `/` on the ZX80, so `A/B*C` means `A/(B*C)`",
                    "write `(A/B)*C`, or `A/(B*C)` if that is meant",
                ));
            }
            Some(code::MINUS) if !previous.ends_value() => {}
            None | Some(code::POWER) => {}
            Some(_) => *division = None,
        }
    }
    None
}

fn nonsense(line: &Statement) -> Option<Diagnostic> {
    let fault = syntax::overlooked_fault(&line.text.codes)?;
    let (message, help) = match fault.problem {
        Problem::ExpectedVariable => (
            "assigning to a function does nothing useful",
            "assign to a variable, or change memory with POKE",
        ),
        _ => (
            "a string here is accepted, but does not give a useful number",
            "write `CODE(A$)` for the code of its first character",
        ),
    };
    Some(line.warn(fault.position - 1..fault.position, message, help))
}

fn out_of_range(line: &Statement) -> Option<Diagnostic> {
    let (message, help) = match (line.keyword()?, line.action()) {
        (code::DIM, [_, _, _, size @ .., _]) if !(0..=255).contains(&words::constant(size)?) => (
            "an array's highest subscript is from 0 to 255, so this stops with report 3",
            "split it into several arrays",
        ),
        (code::FOR, [_, _, _, values @ ..]) => {
            let mut values = values.split(|word| word.is(code::TO)).map(words::constant);
            match (values.next()?, values.next()??) {
                (_, 32767) => (
                    "a loop up to 32767 never ends, since the count wraps round",
                    "stop at 32766",
                ),
                (Some(first), limit) if first > limit => (
                    "FOR only counts upwards, so this loop runs once",
                    "count up and subtract: `FOR J=0 TO 9`, then `LET I=10-J`",
                ),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(line.warn_of_action(message, help))
}

/// The first use of each variable that no line gives a value.
fn never_set(program: &[Statement]) -> Vec<Diagnostic> {
    let mut known = HashSet::new();
    let mut uses = Vec::new();
    for line in program {
        for (index, word) in line.words.iter().enumerate() {
            let Kind::Name(name) = &word.kind else {
                continue;
            };
            let has_bracket = line
                .words
                .get(index + 1)
                .is_some_and(|next| next.is(code::OPEN_BRACKET));
            match (line.words[index - 1].symbol(), has_bracket) {
                (Some(code::LET | code::INPUT | code::FOR), false) | (Some(code::DIM), _) => {
                    _ = known.insert((name, has_bracket))
                }
                (Some(code::NEXT), _) => {}
                (_, true) if name.len() > 1 => {}
                _ => uses.push((line, word, name, has_bracket)),
            }
        }
    }
    let unknown = uses
        .into_iter()
        .filter(|&(_, _, name, is_array)| known.insert((name, is_array)));
    unknown
        .take(MOST_UNSET_NAMES)
        .map(|(line, word, name, is_array)| {
            let (message, help) = if is_array {
                (
                    format!("the array {name} has no DIM"),
                    format!("add a line such as `DIM {name}(10)`"),
                )
            } else if syntax::function(name).is_some() {
                (
                    format!("without brackets, {name} is a variable that is never set"),
                    format!("write `{name}(...)`"),
                )
            } else if let Some(rest) = name.strip_prefix("NOT").filter(|rest| !rest.is_empty()) {
                (
                    format!("{name} is a variable that is never set"),
                    format!("set it with LET, or write `NOT {rest}` if that is meant"),
                )
            } else {
                (
                    format!("{name} is never set"),
                    "check the spelling, or set it with LET: variables do not start at 0"
                        .to_owned(),
                )
            };
            line.warn(
                word.codes.clone(),
                format!("{message}, so this stops with report 2"),
                help,
            )
        })
        .collect()
}
