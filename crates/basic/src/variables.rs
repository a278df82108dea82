//! The variables area, decoded.

use std::fmt;

use crate::{charset, code, lister};

/// What a variable holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    /// A number.
    Number(i16),
    /// The control variable of a FOR loop.
    Loop {
        /// Its present value.
        value: i16,
        /// The value after TO.
        limit: i16,
        /// Where NEXT jumps to: the FOR's line number plus one.
        line: u16,
    },
    /// An array's elements, from 0.
    Array(Vec<i16>),
    /// A string's codes, without the closing quote.
    String(Vec<u8>),
}

/// A variable. It displays as `A=5`, `A$="HI"`, `A(2)=0,1,4` or `I=1 TO 9, NEXT goes to 11`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// Its name; a string's ends in `$`.
    pub name: String,
    /// What it holds.
    pub value: Value,
    /// The address of its first byte.
    pub address: u16,
    /// The bytes that it takes.
    pub size: usize,
}

/// The variables of an [`Image`](crate::Image). They end at the end marker, or at the first bytes
/// that are not a whole variable.
#[derive(Debug, Clone)]
pub struct Variables<'a> {
    rest: &'a [u8],
    address: u16,
}

impl<'a> Variables<'a> {
    pub(crate) fn new(rest: &'a [u8], address: u16) -> Self {
        Self { rest, address }
    }
}

impl Iterator for Variables<'_> {
    type Item = Variable;

    fn next(&mut self) -> Option<Variable> {
        let (&first, mut rest) = self.rest.split_first()?;
        if first == code::END_OF_VARIABLES {
            return None;
        }
        // The top three bits give the kind, and the others the first letter.
        let mut name = charset::row_text(&[first & 0x1F | 0x20]);
        let value = match first >> 5 {
            0b011 => Value::Number(number(&mut rest)?),
            0b010 => {
                let last = rest.iter().position(|&byte| byte >= code::INVERSE)?;
                name += &charset::row_text(rest.split_off(..=last)?);
                Value::Number(number(&mut rest)?)
            }
            0b111 => Value::Loop {
                value: number(&mut rest)?,
                limit: number(&mut rest)?,
                line: number(&mut rest)?.cast_unsigned(),
            },
            0b101 => {
                let highest = *rest.split_off_first()?;
                Value::Array(
                    (0..=highest)
                        .map(|_| number(&mut rest))
                        .collect::<Option<_>>()?,
                )
            }
            0b100 => {
                let end = rest.iter().position(|&byte| byte == code::QUOTE)?;
                name.push('$');
                Value::String(rest.split_off(..=end)?[..end].to_vec())
            }
            _ => return None,
        };
        let (address, size) = (self.address, self.rest.len() - rest.len());
        self.rest = rest;
        self.address += size as u16;
        Some(Variable {
            name,
            value,
            address,
            size,
        })
    }
}

fn number(bytes: &mut &[u8]) -> Option<i16> {
    Some(i16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?))
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.value {
            Value::Number(value) => write!(f, "{name}={value}"),
            Value::Loop { value, limit, line } => {
                write!(f, "{name}={value} TO {limit}, NEXT goes to {line}")
            }
            Value::Array(elements) => {
                let values: Vec<_> = elements.iter().map(i16::to_string).collect();
                write!(
                    f,
                    "{name}({})={}",
                    values.len().saturating_sub(1),
                    values.join(",")
                )
            }
            Value::String(codes) => {
                write!(f, "{name}=\"{}\"", lister::literal(codes, crate::Form::Bas))
            }
        }
    }
}
