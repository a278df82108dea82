//! The check that the ZX80 makes after every key, and where it puts its `[S]` marker.
//!
//! ```
//! use zx80_basic::code::{DIGIT_0, PLUS, PRINT};
//! use zx80_basic::syntax::{Problem, check_line};
//!
//! let fault = check_line(&[PRINT, DIGIT_0, PLUS]).unwrap_err();
//! assert_eq!((fault.position, fault.problem), (3, Problem::ExpectedOperand));
//! ```

use crate::{charset, code, words};

/// The highest line number that can be typed.
pub const HIGHEST_LINE: u16 = 9999;
/// The largest constant.
pub(crate) const LARGEST_NUMBER: u32 = 32767;

/// The two types of value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// A whole number.
    Number,
    /// A string.
    String,
}

/// Each function's name, argument and result.
const FUNCTIONS: [(&str, Type, Type); 8] = [
    ("PEEK", Type::Number, Type::Number),
    ("CHR$", Type::Number, Type::String),
    ("CODE", Type::String, Type::Number),
    ("TL$", Type::String, Type::String),
    ("STR$", Type::Number, Type::String),
    ("ABS", Type::Number, Type::Number),
    ("USR", Type::Number, Type::Number),
    ("RND", Type::Number, Type::Number),
];

/// The types of a function's argument and result.
pub(crate) fn function(name: &str) -> Option<(Type, Type)> {
    let &(_, argument, result) = FUNCTIONS.iter().find(|function| function.0 == name)?;
    Some((argument, result))
}

/// What is wrong with a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    /// The line number is above 9999.
    LineNumberTooLarge,
    /// A constant is above 32767.
    NumberTooLarge,
    /// A statement does not start with a keyword.
    ExpectedKeyword,
    /// This token must come next.
    Expected(u8),
    /// A value must come next.
    ExpectedOperand,
    /// A variable to assign to must come next.
    ExpectedVariable,
    /// A name of one letter must come next.
    ExpectedLetter,
    /// The statement is complete, but the line goes on.
    ExpectedEnd,
    /// Two PRINT items have nothing between them.
    ExpectedSeparator,
    /// A string is followed by an operator that takes numbers.
    StringArithmetic,
    /// The operand or expression before the marker should have been of this type.
    WrongType(Type),
    /// The argument before the marker should have been of this type.
    WrongArgument(Type),
    /// A name of several characters is followed by `(` or `$`, and is no function.
    LongName,
    /// A string has no closing quote.
    UnclosedString,
}

/// The first fault in a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    /// The index of the code that the marker precedes; the line's length if it comes last.
    pub position: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// Checks an edit line: a line number in digits, if any, then a statement, if any. The line has
/// neither the cursor nor the closing NEWLINE.
pub fn check_line(line: &[u8]) -> Result<(), Fault> {
    let mut checker = Checker::new(line);
    checker.peek();
    if checker.digits() > u32::from(HIGHEST_LINE) {
        return checker.fault(Problem::LineNumberTooLarge);
    }
    checker.statement()
}

/// Checks the text of a stored line, which has no number in front.
pub fn check_statement(line: &[u8]) -> Result<(), Fault> {
    Checker::new(line).statement()
}

/// Where a stored line holds nonsense that the check lets through, as the ZX80's does:
/// `POKE 1,"A"`, `PRINT A("X")` and `LET PEEK(1)=2`.
pub(crate) fn overlooked_fault(line: &[u8]) -> Option<Fault> {
    let mut checker = Checker::new(line);
    checker.statement().ok()?;
    checker.overlooked
}

/// Checks the answer to an INPUT. A string's quotes are part of the line.
pub fn check_answer(line: &[u8], wanted: Type) -> Result<(), Fault> {
    let mut checker = Checker::new(line);
    checker.expression_of(wanted)?;
    checker.end()
}

/// How tightly a binary operator binds.
pub(crate) fn priority(operator: u8) -> Option<u8> {
    Some(match operator {
        code::POWER => 10,
        code::TIMES => 8,
        code::DIVIDE => 7,
        code::PLUS | code::MINUS => 6,
        code::EQUALS | code::LESS | code::GREATER => COMPARISON,
        code::AND => 3,
        code::OR => 2,
        _ => return None,
    })
}

const NEGATION: u8 = 9;
const COMPARISON: u8 = 5;
const NOT: u8 = 4;

/// Something that waits for the operand being read. These are kept in a list, not on the call
/// stack, so that no depth of nesting can overflow it.
#[derive(Clone, Copy)]
enum Pending {
    Operator { priority: u8, operand: Type },
    Bracket,
    Subscript,
    Call { argument: Type, result: Type },
}

struct Checker<'a> {
    line: &'a [u8],
    at: usize,
    /// The first piece of nonsense that the ZX80 lets through.
    overlooked: Option<Fault>,
}

impl<'a> Checker<'a> {
    fn new(line: &'a [u8]) -> Self {
        Self {
            line,
            at: 0,
            overlooked: None,
        }
    }

    fn overlook(&mut self, condition: bool, problem: Problem) {
        self.overlooked = self.overlooked.or(self.require(condition, problem).err());
    }

    /// Skips blanks, and gives the code after them.
    fn peek(&mut self) -> Option<u8> {
        while self.line.get(self.at) == Some(&code::SPACE) {
            self.at += 1;
        }
        self.line.get(self.at).copied()
    }

    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let found = self.peek().is_some_and(wanted);
        self.at += usize::from(found);
        found
    }

    fn fault<T>(&self, problem: Problem) -> Result<T, Fault> {
        Err(Fault {
            position: self.at,
            problem,
        })
    }

    fn require(&self, condition: bool, problem: Problem) -> Result<(), Fault> {
        if condition {
            Ok(())
        } else {
            self.fault(problem)
        }
    }

    fn token(&mut self, token: u8) -> Result<(), Fault> {
        let found = self.take(|code| code == token);
        self.require(found, Problem::Expected(token))
    }

    fn letter(&mut self) -> Result<(), Fault> {
        let found = self.take(code::is_letter);
        self.require(found, Problem::ExpectedLetter)
    }

    fn end(&mut self) -> Result<(), Fault> {
        let found = self.peek().is_none();
        self.require(found, Problem::ExpectedEnd)
    }

    fn digits(&mut self) -> u32 {
        let (value, length) = words::number(&self.line[self.at..]);
        self.at += length;
        value
    }

    fn statement(&mut self) -> Result<(), Fault> {
        while self.take(|code| code == code::IF) {
            self.expression_of(Type::Number)?;
            self.token(code::THEN)?;
        }
        let Some(keyword) = self.peek() else {
            return Ok(());
        };
        self.at += 1;
        match keyword {
            code::REM => return Ok(()),
            code::PRINT => self.print_items()?,
            code::LET => {
                let target = self.target()?;
                self.token(code::EQUALS)?;
                self.expression_of(target)?;
            }
            code::INPUT => _ = self.target()?,
            code::FOR => {
                self.letter()?;
                self.token(code::EQUALS)?;
                self.expression_of(Type::Number)?;
                self.token(code::TO)?;
                self.expression_of(Type::Number)?;
            }
            code::NEXT => self.letter()?,
            code::DIM => {
                self.letter()?;
                self.token(code::OPEN_BRACKET)?;
                self.expression_of(Type::Number)?;
                self.token(code::CLOSE_BRACKET)?;
            }
            code::POKE => {
                self.expression_of(Type::Number)?;
                self.token(code::COMMA)?;
                let value = self.expression()?;
                self.overlook(value == Type::Number, Problem::WrongType(Type::Number));
            }
            code::RUN | code::LIST | code::RANDOMISE if self.peek().is_none() => {}
            code::RUN | code::LIST | code::RANDOMISE | code::GO_TO | code::GO_SUB => {
                self.expression_of(Type::Number)?
            }
            _ => {
                self.peek(); // The marker goes after any blanks.
                self.require(code::is_keyword(keyword), Problem::ExpectedKeyword)?
            }
        }
        self.end()
    }

    fn print_items(&mut self) -> Result<(), Fault> {
        let mut separated = true;
        while self.peek().is_some() {
            if self.take(|code| matches!(code, code::SEMICOLON | code::COMMA)) {
                separated = true;
            } else {
                self.require(separated, Problem::ExpectedSeparator)?;
                self.expression()?;
                separated = false;
            }
        }
        Ok(())
    }

    /// The variable of a LET or INPUT.
    fn target(&mut self) -> Result<Type, Fault> {
        let is_name = self.peek().is_some_and(code::is_letter);
        self.require(is_name, Problem::ExpectedVariable)?;
        let (mut pending, start) = (Vec::new(), self.at);
        if let Some(plain) = self.name(&mut pending)? {
            return Ok(plain);
        }
        let subscript = self.expression()?;
        let element = self.close(pending[0], subscript)?;
        let is_array = words::name_length(&self.line[start..]) == 1;
        self.overlook(is_array, Problem::ExpectedVariable);
        Ok(element)
    }

    fn expression_of(&mut self, wanted: Type) -> Result<(), Fault> {
        let found = self.expression()?;
        self.require(found == wanted, Problem::WrongType(wanted))
    }

    fn expression(&mut self) -> Result<Type, Fault> {
        let mut pending = Vec::new();
        let mut value = self.operand(&mut pending)?;
        loop {
            let next = self.peek().and_then(priority);
            while let Some(&Pending::Operator { priority, operand }) = pending.last()
                && Some(priority) >= next
            {
                self.require(value == operand, Problem::WrongType(operand))?;
                value = Type::Number;
                pending.pop();
            }
            value = if let Some(priority) = next {
                self.require(
                    value == Type::Number || priority == COMPARISON,
                    Problem::StringArithmetic,
                )?;
                pending.push(Pending::Operator {
                    priority,
                    operand: value,
                });
                self.at += 1;
                self.operand(&mut pending)?
            } else if let Some(bracket) = pending.pop() {
                self.close(bracket, value)?
            } else {
                return Ok(value);
            };
        }
    }

    fn close(&mut self, bracket: Pending, inside: Type) -> Result<Type, Fault> {
        self.token(code::CLOSE_BRACKET)?;
        match bracket {
            Pending::Call { argument, result } => {
                self.peek(); // The marker goes after any blanks.
                self.require(inside == argument, Problem::WrongArgument(argument))?;
                Ok(result)
            }
            Pending::Subscript => {
                self.overlook(inside == Type::Number, Problem::WrongArgument(Type::Number));
                Ok(Type::Number)
            }
            _ => Ok(inside),
        }
    }

    /// Reads up to and including the next constant or plain variable.
    fn operand(&mut self, pending: &mut Vec<Pending>) -> Result<Type, Fault> {
        let prefix = |priority| Pending::Operator {
            priority,
            operand: Type::Number,
        };
        loop {
            match self.peek() {
                Some(code::MINUS) => pending.push(prefix(NEGATION)),
                Some(code::NOT) => pending.push(prefix(NOT)),
                Some(code::OPEN_BRACKET) => pending.push(Pending::Bracket),
                Some(code::QUOTE) => {
                    let length = words::string_length(&self.line[self.at..]);
                    self.at = length.map_or(self.line.len(), |length| self.at + length);
                    self.require(length.is_some(), Problem::UnclosedString)?;
                    return Ok(Type::String);
                }
                Some(code::DIGIT_0..=code::DIGIT_9) => {
                    let value = self.digits();
                    self.require(value <= LARGEST_NUMBER, Problem::NumberTooLarge)?;
                    return Ok(Type::Number);
                }
                Some(code::LETTER_A..=code::LETTER_Z) => match self.name(pending)? {
                    Some(plain) => return Ok(plain),
                    None => continue,
                },
                _ => return self.fault(Problem::ExpectedOperand),
            }
            self.at += 1;
        }
    }

    /// Reads a name. A plain variable gives its type; an array or function opens its bracket.
    fn name(&mut self, pending: &mut Vec<Pending>) -> Result<Option<Type>, Fault> {
        let rest = &self.line[self.at..];
        let (name, after) = rest.split_at(words::name_length(rest));
        let has_bracket = after.first() == Some(&code::OPEN_BRACKET);
        let bracket = match name {
            [_, code::DOLLAR] => {
                self.at += 2;
                return Ok(Some(Type::String));
            }
            [_] if has_bracket => Pending::Subscript,
            _ if has_bracket
                && let Some((argument, result)) = function(&charset::row_text(name)) =>
            {
                Pending::Call { argument, result }
            }
            _ if has_bracket || name.ends_with(&[code::DOLLAR]) => {
                return self.fault(Problem::LongName);
            }
            _ => {
                self.at += name.len();
                return Ok(Some(Type::Number));
            }
        };
        pending.push(bracket);
        self.at += name.len() + 1;
        Ok(None)
    }
}
