//! A stored line cut into names, numbers, strings and symbols, for code that looks for patterns.

use std::ops::Range;

use crate::{charset, code};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, with its `$` if it has one.
    Name(String),
    /// Digits; the value stops at `u32::MAX`.
    Number(u32),
    /// A string with its quotes.
    String,
    /// What follows REM, unless it is blank.
    Remark,
    /// Any other code.
    Symbol(u8),
}

#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub kind: Kind,
    /// Which of the line's codes it is.
    pub codes: Range<usize>,
}

impl Word {
    pub fn symbol(&self) -> Option<u8> {
        match self.kind {
            Kind::Symbol(code) => Some(code),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn is(&self, code: u8) -> bool {
        self.symbol() == Some(code)
    }

    pub fn is_keyword(&self) -> bool {
        self.symbol().is_some_and(code::is_keyword)
    }

    /// Whether a value can end with it, so that an operator may follow.
    pub fn ends_value(&self) -> bool {
        self.symbol().is_none_or(|code| code == code::CLOSE_BRACKET)
    }
}

/// The words of a line, without the blanks between them.
pub(crate) fn split(line: &[u8]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut start = 0;
    while let Some(&first) = line.get(start) {
        let rest = &line[start..];
        let follows_rem = words.last().is_some_and(|word| word.is(code::REM));
        let (kind, length) = match first {
            code::SPACE => {
                start += 1;
                continue;
            }
            _ if follows_rem => (Kind::Remark, rest.len()),
            code::QUOTE => (Kind::String, string_length(rest).unwrap_or(rest.len())),
            _ if code::is_digit(first) => {
                let (value, length) = number(rest);
                (Kind::Number(value), length)
            }
            _ if code::is_letter(first) => {
                let length = name_length(rest);
                (Kind::Name(charset::row_text(&rest[..length])), length)
            }
            _ => (Kind::Symbol(first), 1),
        };
        words.push(Word {
            kind,
            codes: start..start + length,
        });
        start += length;
    }
    words
}

/// The value and length of the digits that `codes` starts with.
pub(crate) fn number(codes: &[u8]) -> (u32, usize) {
    let digits = codes.iter().take_while(|&&code| code::is_digit(code));
    digits.fold((0, 0), |(value, length): (u32, _), digit| {
        let digit = u32::from(digit - code::DIGIT_0);
        (value.saturating_mul(10).saturating_add(digit), length + 1)
    })
}

/// The length of the name that `codes` starts with, its `$` included.
pub(crate) fn name_length(codes: &[u8]) -> usize {
    let length = codes
        .iter()
        .take_while(|&&code| code::is_alphanumeric(code))
        .count();
    length + usize::from(codes.get(length) == Some(&code::DOLLAR))
}

/// The length of the string that `codes` starts with, both quotes included, if it is closed.
pub(crate) fn string_length(codes: &[u8]) -> Option<usize> {
    Some(codes[1..].iter().position(|&code| code == code::QUOTE)? + 2)
}

/// The value of words that are just a number, with or without a minus sign.
pub(crate) fn constant(words: &[Word]) -> Option<i64> {
    let (sign, number) = match words {
        [minus, number] if minus.is(code::MINUS) => (-1, number),
        [number] => (1, number),
        _ => return None,
    };
    match number.kind {
        Kind::Number(value) => Some(sign * i64::from(value)),
        _ => None,
    }
}

pub(crate) fn calls_usr(words: &[Word]) -> bool {
    words
        .windows(2)
        .any(|pair| pair[0].name() == Some("USR") && pair[1].is(code::OPEN_BRACKET))
}
