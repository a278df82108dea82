//! The places that commands name: lines and addresses.

use anyhow::{Result, bail, ensure};
use zx80_machine::Machine;

use super::addresses::{Names, is_same_byte};
use super::commands::Usage;
use super::program;
use super::session::Session;

/// Somewhere to stop, just before it runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Line(u16),
    Address(u16),
}

impl Place {
    /// A bare decimal number is a line, and anything else an address.
    pub fn parse(session: &Session, text: &str) -> Result<Self> {
        ensure!(!text.is_empty(), Usage);
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            let address = session.address(text.strip_prefix('*').unwrap_or(text))?;
            return Ok(Self::Address(address));
        }
        let wanted = text.parse().unwrap_or(u16::MAX);
        let image = program::image(session.machine())?;
        match image.lines().find(|line| line.number >= wanted) {
            Some(line) if line.number == wanted => Ok(Self::Line(wanted)),
            Some(line) => bail!("there is no line {text}; the next is {}", line.number),
            None => bail!("there is no line {text}; for an address, write *{text}"),
        }
    }

    /// Whether this is the address of the instruction that runs next.
    pub fn is_next(self, machine: &Machine) -> bool {
        let pc = machine.registers().pc;
        matches!(self, Self::Address(address)
            if is_same_byte(machine, address, pc) && !machine.is_halted())
    }

    pub fn describe(self, names: &Names) -> String {
        match self {
            Self::Line(number) => format!("line {number}"),
            Self::Address(address) => names.describe(address),
        }
    }
}
