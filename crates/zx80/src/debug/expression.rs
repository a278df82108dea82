//! Expressions over registers, memory, symbols and BASIC's variables. They only look, so the machine
//! is never disturbed by one.

mod parser;

use std::fmt;

use anyhow::{Context, Result, anyhow, bail};
use zx80_basic::sysvar::SystemVariable;
use zx80_basic::{Value, Variable};
use zx80_machine::Machine;

use super::addresses::Names;
use super::program;
use super::registers::Register;

#[derive(Clone)]
pub struct Expression {
    text: String,
    pub root: Node,
}

#[derive(Clone)]
pub enum Node {
    Constant(Datum),
    Register(Register),
    System(&'static SystemVariable),
    /// A BASIC variable, with its subscript.
    Basic(String, Option<Box<Node>>),
    /// The byte or the word at an address.
    Memory(Box<Node>, usize),
    AddressOf(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
}

#[derive(Clone, Copy)]
pub enum Operator {
    Arithmetic(fn(i32, i32) -> Option<i32>),
    Comparison(fn(std::cmp::Ordering) -> bool),
}

#[derive(Clone, PartialEq)]
pub enum Datum {
    Number(i32),
    /// A string in its quotes, or a whole array.
    Text(String),
}

/// What a system variable's name stands for.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Contents,
    Address,
}

impl Expression {
    pub fn parse(text: &str, names: &Names, machine: &Machine) -> Result<Self> {
        Ok(Self {
            text: text.trim().to_owned(),
            root: parser::parse(text, names, machine)?,
        })
    }

    pub fn value(&self, machine: &Machine) -> Result<Datum> {
        self.root.evaluate(machine, Reading::Contents)
    }

    /// The value, as the unsigned number that fits in `size` bytes.
    pub fn bytes(&self, machine: &Machine, size: usize) -> Result<u16> {
        fit(self.root.number(machine, Reading::Contents)?, size)
    }

    pub fn address(&self, machine: &Machine) -> Result<u16> {
        self.root.address(machine)
    }

    /// A condition on a variable that does not exist yet is false.
    pub fn is_true(&self, machine: &Machine) -> bool {
        matches!(self.value(machine), Ok(Datum::Number(number)) if number != 0)
    }
}

impl Node {
    /// Whether its value is worked out from a BASIC variable's.
    pub fn is_basic(&self) -> bool {
        match self {
            Self::Basic(..) => true,
            Self::Memory(inner, _) => inner.is_basic(),
            Self::Binary(_, operands) => operands.iter().any(Self::is_basic),
            _ => false,
        }
    }

    /// The address and size of the number that this names, if it is kept in memory.
    pub fn storage(&self, machine: &Machine) -> Result<(u16, usize)> {
        match self {
            Self::System(variable) => Ok((variable.address, variable.size)),
            Self::Memory(address, size) => Ok((address.address(machine)?, *size)),
            Self::Basic(name, subscript) => {
                let variable = variable(machine, name, subscript.is_some())?;
                let offset = match (&variable.value, subscript) {
                    (Value::Number(_), _) => variable.size - 2,
                    (Value::Loop { .. }, _) => 1,
                    (Value::Array(elements), Some(subscript)) => {
                        let (index, count) = (
                            subscript.number(machine, Reading::Contents)?,
                            elements.len(),
                        );
                        let found = usize::try_from(index).ok().filter(|&index| index < count);
                        2 + 2 * found.with_context(|| {
                            format!("{name} has subscripts 0 to {}, not {index}", count - 1)
                        })?
                    }
                    (Value::Array(_), None) => bail!("{name} is an array; write {name}(0)"),
                    (Value::String(_), _) => bail!("{name} is a string, not a number"),
                };
                Ok((variable.address + offset as u16, 2))
            }
            _ => bail!("that is not kept in memory; write a variable, PEEK(ADDRESS) or *ADDRESS"),
        }
    }

    fn address(&self, machine: &Machine) -> Result<u16> {
        fit(self.number(machine, Reading::Address)?, 2)
    }

    fn number(&self, machine: &Machine, reading: Reading) -> Result<i32> {
        match self.evaluate(machine, reading)? {
            Datum::Number(number) => Ok(number),
            Datum::Text(_) => bail!("a number is needed here, not a string or a whole array"),
        }
    }

    fn evaluate(&self, machine: &Machine, reading: Reading) -> Result<Datum> {
        if let Self::Basic(name, None) = self
            && let variable = variable(machine, name, false)?
            && let Value::String(_) | Value::Array(_) = variable.value
            && let Some((_, contents)) = variable.to_string().split_once('=')
        {
            return Ok(Datum::Text(contents.to_owned()));
        }
        Ok(Datum::Number(match self {
            Self::Constant(datum) => return Ok(datum.clone()),
            Self::Register(register) => (register.get)(machine.registers()).into(),
            Self::System(variable) if reading == Reading::Address => variable.address.into(),
            Self::System(_) | Self::Memory(..) => match self.storage(machine)? {
                (address, 1) => machine.peek(address).into(),
                (address, _) => machine.peek_word(address).into(),
            },
            Self::Basic(..) => {
                let (address, _) = self.storage(machine)?;
                machine.peek_word(address).cast_signed().into()
            }
            Self::AddressOf(stored) => stored.storage(machine)?.0.into(),
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                let left = left.evaluate(machine, reading)?;
                operator.apply(left, right.evaluate(machine, reading)?)?
            }
        }))
    }
}

impl Operator {
    /// True is -1, as in BASIC.
    fn apply(self, left: Datum, right: Datum) -> Result<i32> {
        match (self, left, right) {
            (Self::Arithmetic(apply), Datum::Number(left), Datum::Number(right)) => {
                apply(left, right).context("overflow or division by zero")
            }
            (Self::Comparison(holds), Datum::Number(left), Datum::Number(right)) => {
                Ok(-i32::from(holds(left.cmp(&right))))
            }
            // Only `=` and `<>`: the ZX80 orders its characters in a way of its own.
            (Self::Comparison(holds), Datum::Text(left), Datum::Text(right))
                if holds(0.cmp(&1)) == holds(1.cmp(&0)) =>
            {
                Ok(-i32::from(holds(left.cmp(&right))))
            }
            _ => bail!("a string can only be compared with another, by = or <>"),
        }
    }
}

/// `A` and `A()` are different variables, but `A` will do for the array if there is no other.
fn variable(machine: &Machine, name: &str, subscripted: bool) -> Result<Variable> {
    let image = program::image(machine)?;
    let find = |array: bool| {
        image
            .variables()
            .find(|found| found.name == name && matches!(found.value, Value::Array(_)) == array)
    };
    let kind = if subscripted { "array" } else { "variable" };
    find(subscripted)
        .or_else(|| find(true))
        .ok_or_else(|| anyhow!("there is no {kind} {name} yet"))
}

/// A negative number is taken in two's complement.
fn fit(number: i32, size: usize) -> Result<u16> {
    let (span, unit) = match size {
        1 => (0x100, "a byte"),
        _ => (0x1_0000, "16 bits"),
    };
    if !(-span / 2..span).contains(&number) {
        bail!("{number} does not fit in {unit}");
    }
    Ok(number.rem_euclid(span) as u16)
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::messages::printable(&self.text))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(&crate::messages::printable(text)),
        }
    }
}
