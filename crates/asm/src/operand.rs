//! An instruction's operands as written, and the slots that they fit.

use crate::expression::{Expression, split_string, split_word};
use crate::forms::{INDEX_REGISTERS, Slot};

const REGISTERS: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "h", "l", "i", "r", "af", "af'", "bc", "de", "hl", "sp", "ix",
    "iy", "ixh", "ixl", "iyh", "iyl",
];

pub fn is_register(word: &str) -> bool {
    REGISTERS.iter().any(|name| word.eq_ignore_ascii_case(name))
}

#[derive(Clone, Debug)]
pub struct Operand {
    /// In lower case and without blanks, to compare with registers and conditions.
    spelling: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Register,
    Immediate(Expression),
    Indirect(Expression),
    Indexed(&'static str, Expression),
}

impl Operand {
    pub fn parse(text: &str, scope: &str) -> Result<Self, String> {
        let inside = inside_brackets(text)?.map(str::trim);
        let (word, after) = split_word(inside.unwrap_or_default());
        let index = INDEX_REGISTERS
            .iter()
            .find(|(_, name)| word.eq_ignore_ascii_case(name));
        let kind = match (inside, index) {
            (_, Some((_, index))) if after.is_empty() => {
                Kind::Indexed(index, Expression::number(0))
            }
            (_, Some((_, index))) if after.trim_start().starts_with(['+', '-']) => {
                Kind::Indexed(index, Expression::parse(after, scope)?)
            }
            _ if is_register(inside.unwrap_or(text)) => Kind::Register,
            (Some(inside), _) => Kind::Indirect(Expression::parse(inside, scope)?),
            (None, _) => Kind::Immediate(Expression::parse(text, scope)?),
        };
        let spelling = text.to_ascii_lowercase().split_whitespace().collect();
        Ok(Self { spelling, kind })
    }

    pub fn is_accumulator(&self) -> bool {
        self.spelling == "a"
    }

    /// Whether the operand has the shape that `slot` takes, whatever its value.
    pub fn fits(&self, slot: &Slot) -> bool {
        match (slot, &self.kind) {
            (Slot::Fixed(name), _) => *name == self.spelling,
            (Slot::Implied(_) | Slot::Byte | Slot::Word | Slot::Relative, Kind::Immediate(_))
            | (Slot::Port | Slot::Address, Kind::Indirect(_)) => true,
            (Slot::Indexed(wanted), Kind::Indexed(index, _)) => wanted == index,
            _ => false,
        }
    }

    pub fn expression(&self) -> Option<&Expression> {
        match &self.kind {
            Kind::Register => None,
            Kind::Immediate(value) | Kind::Indirect(value) | Kind::Indexed(_, value) => Some(value),
        }
    }
}

/// The characters of `text` that are outside strings, with their offsets, up to any comment.
/// The `;` that starts the comment is the last one.
pub fn unquoted(text: &str) -> Result<Vec<(usize, char)>, String> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let is_shadow_mark =
            c == '\'' && matches!(text.as_bytes()[..offset], [.., b'a' | b'A', b'f' | b'F']);
        if !is_shadow_mark && let Some((_, after)) = split_string(rest)? {
            rest = after;
            continue;
        }
        found.push((offset, c));
        if c == ';' {
            break;
        }
        rest = &rest[c.len_utf8()..];
    }
    Ok(found)
}

/// What is inside the brackets, if one pair encloses all of `text`.
fn inside_brackets(text: &str) -> Result<Option<&str>, String> {
    let Some(inside) = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    else {
        return Ok(None);
    };
    let mut depth = 0;
    let stays_open = unquoted(inside)?.into_iter().all(|(_, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth >= 0
    });
    Ok(stays_open.then_some(inside))
}
