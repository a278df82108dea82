//! The commands that show and change variables, registers and bytes.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use zx80_basic::sysvar;

use super::addresses::is_ram;
use super::commands::{Usage, words};
use super::expression::{Datum, Expression, Node};
use super::motion::Position;
use super::program;
use super::session::Session;

/// BASIC's numbers are shown as BASIC would, and the machine's in hexadecimal as well.
fn equation(session: &Session, expression: &Expression) -> Result<String> {
    let value = expression.value(session.machine())?;
    Ok(match value {
        Datum::Number(number @ 0..) if !expression.root.is_basic() => {
            let digits = if number > 0xFF { 4 } else { 2 };
            format!("{expression} = {number} (${number:0digits$X})")
        }
        _ => format!("{expression} = {value}"),
    })
}

pub fn print(session: &mut Session, text: &str) -> Result<()> {
    // gdb's `print/x`.
    let (text, in_hex) = text
        .strip_prefix("/x")
        .map_or((text, false), |rest| (rest, true));
    ensure!(!text.is_empty(), Usage);
    let expression = session.parse(text)?;
    let text = if in_hex {
        format!(
            "{expression} = ${:04X}",
            expression.bytes(session.machine(), 2)?
        )
    } else {
        equation(session, &expression)?
    };
    Ok(writeln!(session.out, "{text}")?)
}

pub fn display(session: &mut Session, text: &str) -> Result<()> {
    if !text.is_empty() {
        let expression = session.parse(text)?;
        session.displays.push(expression);
    }
    show_displays(session)
}

pub fn undisplay(session: &mut Session, _: &str) -> Result<()> {
    session.displays.clear();
    Ok(())
}

pub fn show_displays(session: &mut Session) -> Result<()> {
    for expression in &session.displays {
        let text =
            equation(session, expression).unwrap_or_else(|why| format!("{expression}: {why}"));
        writeln!(session.out, "{text}")?;
    }
    Ok(())
}

pub fn variables(session: &mut Session, _: &str) -> Result<()> {
    let image = program::image(session.machine())?;
    if image.variables().next().is_none() {
        writeln!(session.out, "No variables.")?;
    }
    for variable in image.variables() {
        writeln!(session.out, "{variable}")?;
    }
    Ok(())
}

pub fn system_variables(session: &mut Session, _: &str) -> Result<()> {
    for variable in sysvar::ALL {
        let value = variable.read(session.machine().ram());
        let hex = format!("${value:0digits$X}", digits = 2 * variable.size);
        let (address, name) = (variable.address, variable.name);
        writeln!(
            session.out,
            "${address:04X} {address}  {name:<7}{hex:>6} {value:>5}"
        )?;
    }
    Ok(())
}

pub fn set(session: &mut Session, text: &str) -> Result<()> {
    let text = ["variable ", "var "]
        .iter()
        .find_map(|word| text.strip_prefix(word))
        .unwrap_or(text);
    let (target, value) = text.split_once('=').or(text.split_once(' ')).ok_or(Usage)?;
    // A number cannot be set, so here `$DE` is the register too.
    let target = match target.trim() {
        register if register.starts_with('$') => session.parse(&register.to_ascii_lowercase())?,
        target => session.parse(target)?,
    };
    let value = session.parse(value)?;
    if let Node::Register(register) = target.root {
        let value = value.bytes(session.machine(), register.size)?;
        session.run.runner.drive(|machine| {
            (register.set)(machine.registers_mut(), value);
            machine.set_halted(machine.is_halted() && register.name != "pc");
        });
        if register.name == "pc" {
            session.run.position = Position::Instruction;
        }
    } else {
        let (address, size) = target.root.storage(session.machine())?;
        let value = value.bytes(session.machine(), size)?;
        store(session, address, &value.to_le_bytes()[..size])?;
    }
    let text = equation(session, &target)?;
    Ok(writeln!(session.out, "{text}")?)
}

pub fn poke(session: &mut Session, text: &str) -> Result<()> {
    let [address, values @ ..] = &words(text)[..] else {
        bail!(Usage);
    };
    ensure!(!values.is_empty(), Usage);
    let byte = |&text: &&str| {
        let value = session.parse(text)?;
        if let (Node::Register(_), Some(digits)) = (&value.root, text.strip_prefix('$'))
            && u8::from_str_radix(digits, 16).is_ok()
        {
            bail!("`{text}` could be a register or a byte; write ({text}) or 0x{digits}");
        }
        Ok(value.bytes(session.machine(), 1)? as u8)
    };
    let bytes = values.iter().map(byte).collect::<Result<Vec<_>>>()?;
    store(session, session.address(address)?, &bytes)
}

fn store(session: &mut Session, start: u16, bytes: &[u8]) -> Result<()> {
    let addresses = (0..bytes.len()).map(|offset| start.wrapping_add(offset as u16));
    if let Some(address) = addresses.clone().find(|&address| !is_ram(address)) {
        bail!("${address:04X} is in ROM, which cannot be changed; RAM starts at $4000 (16384)");
    }
    session.run.runner.drive(|machine| {
        for (address, &byte) in addresses.zip(bytes) {
            machine.poke(address, byte);
        }
    });
    session.points.look(session.run.runner.machine());
    Ok(())
}
