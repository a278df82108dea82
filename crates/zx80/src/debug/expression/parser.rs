//! Text to expressions. Names are looked up here, so a misspelt one is caught when it is typed.

use std::cmp::Ordering;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx80_basic::sysvar;
use zx80_machine::Machine;

use super::Operator::{self, Arithmetic, Comparison};
use super::{Datum, Node};
use crate::debug::addresses::Names;
use crate::debug::commands::closest;
use crate::debug::{program, registers};

/// In bytes. It also bounds the depth of recursion.
const LONGEST: usize = 250;

/// Spellings, priority and meaning. The priorities are the ZX80's, so `*` binds tighter than `/`.
const OPERATORS: &[(&[&str], u8, Operator)] = &[
    (&["OR", "||", "|"], 1, Arithmetic(|a, b| Some(a | b))),
    (&["AND", "&&", "&"], 2, Arithmetic(|a, b| Some(a & b))),
    (&["<>", "!="], 3, Comparison(Ordering::is_ne)),
    (&["<="], 3, Comparison(Ordering::is_le)),
    (&[">="], 3, Comparison(Ordering::is_ge)),
    (&["==", "="], 3, Comparison(Ordering::is_eq)),
    (&["<"], 3, Comparison(Ordering::is_lt)),
    (&[">"], 3, Comparison(Ordering::is_gt)),
    (&["+"], 4, Arithmetic(i32::checked_add)),
    (&["-"], 4, Arithmetic(i32::checked_sub)),
    (&["/"], 5, Arithmetic(i32::checked_div)),
    (
        &["**"],
        8,
        Arithmetic(|a, b| a.checked_pow(b.try_into().ok()?)),
    ),
    (&["*"], 6, Arithmetic(i32::checked_mul)),
];
const NOT_PRIORITY: u8 = 2;
const MINUS_PRIORITY: u8 = 7;

pub fn parse(text: &str, names: &Names, machine: &Machine) -> Result<Node> {
    ensure!(
        text.len() <= LONGEST,
        "an expression may have {LONGEST} characters at most"
    );
    let mut parser = Parser {
        rest: text,
        names,
        machine,
    };
    let node = parser.binary(0)?;
    match parser.rest.trim() {
        "" => Ok(node),
        rest => bail!("cannot make sense of `{rest}`; see `help expressions`"),
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: &'a Names,
    machine: &'a Machine,
}

impl<'a> Parser<'a> {
    /// An expression whose operators all bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Node> {
        let mut left = self.operand()?;
        loop {
            let before = self.rest;
            let mut operators = OPERATORS.iter();
            match operators.find(|(spellings, ..)| spellings.iter().any(|text| self.take(text))) {
                Some(&(_, priority, operator)) if priority > floor => {
                    left = Node::Binary(operator, Box::new([left, self.binary(priority)?]));
                }
                _ => {
                    self.rest = before;
                    return Ok(left);
                }
            }
        }
    }

    fn operand(&mut self) -> Result<Node> {
        let subtract = |from, node| {
            let operands = [Node::Constant(Datum::Number(from)), node];
            Node::Binary(Arithmetic(i32::checked_sub), Box::new(operands))
        };
        if self.take("-") {
            Ok(subtract(0, self.binary(MINUS_PRIORITY)?))
        } else if self.take("NOT") {
            Ok(subtract(-1, self.binary(NOT_PRIORITY)?))
        } else if self.take("*") {
            Ok(match self.operand()? {
                variable @ Node::System(system) => Node::Memory(Box::new(variable), system.size),
                address => Node::Memory(Box::new(address), 2),
            })
        } else if self.take("&") {
            Ok(Node::AddressOf(Box::new(self.operand()?)))
        } else if self.take("(") {
            self.bracketed()
        } else if self.take("\"") {
            let (text, rest) = self.rest.split_once('"').context("a `\"` is missing")?;
            self.rest = rest;
            let quoted = format!("\"{}\"", text.to_ascii_uppercase());
            Ok(Node::Constant(Datum::Text(quoted)))
        } else {
            self.named()
        }
    }

    fn bracketed(&mut self) -> Result<Node> {
        let inner = self.binary(0)?;
        ensure!(self.take(")"), "a `)` is missing");
        Ok(inner)
    }

    fn named(&mut self) -> Result<Node> {
        let word = self.next_word();
        self.rest = &self.rest[word.len()..];
        let name = word.to_ascii_uppercase();
        let constant = |number| Node::Constant(Datum::Number(number));
        if word.is_empty() {
            match self.rest {
                "" => bail!("a value is missing; see `help expressions`"),
                rest => bail!("cannot make sense of `{rest}`; see `help expressions`"),
            }
        }
        if let Some(rest) = word.strip_prefix('$') {
            // `$DE` is a number, as the disassembler writes it, and `$de` is the register.
            let number = digits(rest, 16).map(constant);
            let register = registers::find(rest).map(Node::Register);
            let node = if word == name {
                number.or(register)
            } else {
                register.or(number)
            };
            return node.with_context(|| format!("`{word}` is neither a register nor a number"));
        }
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let number = match name.strip_prefix("0X").or(name.strip_suffix('H')) {
                Some(hexadecimal) => digits(hexadecimal, 16),
                None => digits(word, 10),
            };
            return number.map(constant).with_context(|| {
                format!("`{word}` is not a number; write 16427, $402B, 0x402B or 402Bh")
            });
        }
        if name == "PEEK" && self.take("(") {
            return Ok(Node::Memory(Box::new(self.bracketed()?), 1));
        }
        if program::image(self.machine).is_ok_and(|image| program::has_variable(&image, &name)) {
            let subscript = self.take("(").then(|| self.bracketed()).transpose()?;
            return Ok(Node::Basic(name, subscript.map(Box::new)));
        }
        // A lone letter is too likely to be meant for a BASIC variable.
        let pair = registers::find(word).filter(|register| register.size == 2);
        (sysvar::find(word).map(Node::System))
            .or(pair.map(Node::Register))
            .or_else(|| self.names.symbol(word).map(|value| constant(value.into())))
            .ok_or_else(|| self.unknown(word))
    }

    fn unknown(&self, word: &str) -> anyhow::Error {
        let hint = if let Some(register) = registers::find(word) {
            format!("the register is `${}`", register.name)
        } else if self.rest.starts_with('(') && word.len() > 1 {
            "the only function here is PEEK".to_owned()
        } else if let Some(name) = closest(word, self.names.all()) {
            format!("did you mean `{name}`?")
        } else if self.names.has_firmware_symbols() {
            "`variables` lists the program's".to_owned()
        } else {
            "this ROM is not the open firmware, so it has no labels".to_owned()
        };
        anyhow!("there is no variable or symbol `{word}`; {hint}")
    }

    fn next_word(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let in_word = |c: char| c.is_ascii_alphanumeric() || "_.$'".contains(c);
        &self.rest[..self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len())]
    }

    /// Passes over a symbol or a whole word, if it comes next.
    fn take(&mut self, token: &str) -> bool {
        let is_next = match self.next_word() {
            "" => self.rest.starts_with(token),
            word => word.eq_ignore_ascii_case(token),
        };
        if is_next {
            self.rest = &self.rest[token.len()..];
        }
        is_next
    }
}

fn digits(text: &str, radix: u32) -> Option<i32> {
    i32::from_str_radix(text, radix).ok()
}
