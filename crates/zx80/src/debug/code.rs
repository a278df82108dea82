//! The commands that show memory and machine code.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use zx80_asm::Instruction;
use zx80_basic::{charset, sysvar};
use zx80_machine::Machine;

use super::commands::{Usage, count, words};
use super::place::Place;
use super::registers;
use super::session::Session;

const BYTES_IN_A_ROW: usize = 16;
const USUAL_BYTES: usize = 64;
const USUAL_INSTRUCTIONS: usize = 10;
const ADDRESSES: usize = 0x1_0000;
/// An operand below this is far more likely to be a count than the address of a restart.
const LOWEST_NAMED_OPERAND: u16 = 0x40;

/// With A15 high the board draws a byte whose bit 6 is low, and gives the processor a NOP.
fn is_character(machine: &Machine, address: u16) -> bool {
    address >= 0x8000 && machine.peek(address) & 0x40 == 0
}

/// The instruction that the processor would get at `address`.
pub fn decode(machine: &Machine, address: u16) -> Instruction {
    if is_character(machine, address) {
        zx80_asm::disassemble(address, |_| 0)
    } else {
        zx80_asm::disassemble(address, |address| machine.peek(address))
    }
}

/// One instruction, with the name of its place.
pub fn row(session: &Session, address: u16, marker: &str) -> String {
    let place = session.names.describe(address);
    format!("{marker} {place}  {}", source(session, address))
}

/// An instruction's bytes and text.
fn source(session: &Session, address: u16) -> String {
    let (machine, names) = (session.machine(), &session.names);
    let instruction = decode(machine, address);
    let jumps = ["call", "jp", "jr", "djnz", "rst"].contains(&instruction.mnemonic);
    let text = instruction.with_names(|value| {
        names
            .at(value)
            .filter(|_| jumps || value >= LOWEST_NAMED_OPERAND)
    });
    let comment = if machine.is_halted() && address == machine.registers().pc {
        Some("not yet: halted until an interrupt".to_owned())
    } else if is_character(machine, address) {
        let character = charset::row_text(&[machine.peek(address)]);
        Some(format!("draws \"{character}\""))
    } else if text.contains("(iy+") && machine.registers().iy == sysvar::RAM_START {
        let variable = sysvar::RAM_START + u16::from(instruction.bytes[2]);
        Some(names.describe(variable))
    } else {
        None
    };
    let bytes = hex(&read(machine, address, instruction.bytes.len()));
    match comment {
        Some(comment) => format!("{bytes:<11}  {text}  ; {comment}"),
        None => format!("{bytes:<11}  {text}"),
    }
}

fn read(machine: &Machine, start: u16, count: usize) -> Vec<u8> {
    let byte = |offset| machine.peek(start.wrapping_add(offset as u16));
    (0..count).map(byte).collect()
}

fn hex(bytes: &[u8]) -> String {
    let pairs: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    pairs.join(" ")
}

/// `ADDRESS [COUNT]`.
fn extent(session: &Session, text: &str, usual: usize) -> Result<(u16, usize)> {
    let (address, count) = match words(text)[..] {
        [address] => (address, usual),
        [address, number] => (address, count(number)?),
        _ => bail!(Usage),
    };
    ensure!(count <= ADDRESSES, "the count can be {ADDRESSES} at most");
    Ok((session.address(address)?, count))
}

pub fn disassemble(session: &mut Session, text: &str) -> Result<()> {
    let text = if text.is_empty() { "$pc" } else { text };
    let (mut address, count) = extent(session, text, USUAL_INSTRUCTIONS)?;
    for _ in 0..count {
        if let Some(label) = session.names.at(address) {
            writeln!(session.out, "{label}:")?;
        }
        let marker = if address == session.machine().registers().pc {
            "=>"
        } else if session.points.has_breakpoint(Place::Address(address)) {
            " *"
        } else {
            "  "
        };
        let source = source(session, address);
        writeln!(session.out, "{marker} ${address:04X}  {source}")?;
        address = address.wrapping_add(decode(session.machine(), address).bytes.len() as u16);
    }
    session.repeat = format!("disassemble {address} {count}");
    Ok(())
}

pub fn examine(session: &mut Session, text: &str) -> Result<()> {
    // gdb's `x/16xb ADDRESS` and `x/5i ADDRESS`.
    if let Some(text) = text.strip_prefix('/') {
        let (format, address) = text.split_once(char::is_whitespace).ok_or(Usage)?;
        let letters = format.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = format!("{address} {}", &format[..format.len() - letters.len()]);
        return match letters {
            "i" => disassemble(session, &text),
            "" | "x" | "b" | "xb" | "bx" | "c" => dump(session, &text),
            _ => {
                bail!("`x` shows bytes, or instructions with `x/i`; `print *ADDRESS` shows a word")
            }
        };
    }
    dump(session, text)
}

fn dump(session: &mut Session, text: &str) -> Result<()> {
    let (mut address, count) = extent(session, text, USUAL_BYTES)?;
    for bytes in read(session.machine(), address, count).chunks(BYTES_IN_A_ROW) {
        let shown = |&code: &u8| match charset::token_text(code) {
            Some(token) if token.len() == 1 => token.to_owned(),
            _ if code & 0x40 == 0 => charset::row_text(&[code]),
            _ => "·".to_owned(),
        };
        let characters: String = bytes.iter().map(shown).collect();
        let row = format!("${address:04X}  {:<47}  {characters}", hex(bytes));
        writeln!(session.out, "{}", row.trim_end())?;
        address = address.wrapping_add(bytes.len() as u16);
    }
    session.repeat = format!("x {address} {count}");
    Ok(())
}

pub fn symbols(session: &mut Session, text: &str) -> Result<()> {
    let wanted = text.to_ascii_lowercase();
    let mut found = (session.names.addresses())
        .filter(|(_, name)| name.to_ascii_lowercase().contains(&wanted))
        .peekable();
    ensure!(found.peek().is_some(), "no name has `{text}` in it");
    for (address, name) in found {
        writeln!(session.out, "${address:04X}  {name}")?;
    }
    Ok(())
}

pub fn show_registers(session: &mut Session, _: &str) -> Result<()> {
    let table = registers::table(session.machine().registers());
    Ok(writeln!(session.out, "{table}")?)
}
