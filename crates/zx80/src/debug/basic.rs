//! The commands that show what BASIC has: the program, the screen and the layout of memory.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use zx80_basic::code::NEWLINE;
use zx80_basic::sysvar::{self, D_FILE, DF_EA, DF_END, E_LINE, VARS};
use zx80_basic::{Form, Line, list_line};
use zx80_machine::Machine;
use zx80_runner::State;

use super::addresses::ram_top;
use super::commands::{Usage, words};
use super::lines::may_be_in_vertical_sync;
use super::motion::Position;
use super::place::Place;
use super::program;
use super::session::Session;

/// How many lines `list LINE` shows on each side.
const CONTEXT: usize = 5;
const COLUMNS: usize = 32;

fn write_line(session: &mut Session, line: &Line, marker: &str) -> Result<()> {
    Ok(writeln!(
        session.out,
        "{marker} {}",
        list_line(line, Form::Bas)
    )?)
}

pub fn show_line(session: &mut Session, number: u16, marker: &str) -> Result<()> {
    let image = program::image(session.machine())?;
    program::line(&image, number).map_or(Ok(()), |line| write_line(session, &line, marker))
}

pub fn list(session: &mut Session, range: &str) -> Result<()> {
    let image = program::image(session.machine())?;
    let mut lines: Vec<_> = image.lines().collect();
    let current = program::current_line(session.machine());
    let number = |word: &str| match word {
        "." => Ok(current),
        _ => word.parse::<u16>().map_err(|_| Usage),
    };
    match words(&range.replace('-', " "))[..] {
        [] => {}
        [middle] => {
            let middle = number(middle)?;
            let index = lines.iter().take_while(|line| line.number < middle).count();
            lines.truncate(index + CONTEXT + 1);
            lines.drain(..index.saturating_sub(CONTEXT));
        }
        [first, last] => {
            let range = number(first)?..=number(last)?;
            lines.retain(|line| range.contains(&line.number));
        }
        _ => bail!(Usage),
    }
    if lines.is_empty() {
        writeln!(session.out, "No lines.")?;
    }
    let is_running = match session.run.position {
        Position::Start => false,
        Position::Waiting => session.run.runner.state() != State::Editor,
        _ => true,
    };
    for line in lines {
        let marker = if line.number == current && is_running {
            "=>"
        } else if session.points.has_breakpoint(Place::Line(line.number)) {
            " *"
        } else {
            "  "
        };
        write_line(session, &line, marker)?;
    }
    Ok(())
}

pub fn backtrace(session: &mut Session, _: &str) -> Result<()> {
    session.show_position()?;
    let (Ok(image), false) = (
        program::image(session.machine()),
        session.run.position == Position::Start,
    ) else {
        return Ok(());
    };
    if let Position::Instruction | Position::Waiting = session.run.position {
        show_line(session, program::current_line(session.machine()), "in")?;
    }
    for caller in program::callers(session.machine(), &image).iter().rev() {
        match caller {
            Some(line) => write_line(session, line, "from")?,
            None => writeln!(session.out, "from a direct GO SUB")?,
        }
    }
    Ok(())
}

/// The runner takes three frames to miss the picture, in which BASIC can run many lines.
pub fn has_picture(session: &Session) -> bool {
    let (runner, machine) = (&session.run.runner, session.machine());
    let sync_is_stuck = machine.sync_low_since().is_some() && !may_be_in_vertical_sync(machine);
    runner.has_picture()
        && !matches!(session.run.position, Position::Line(_))
        && (runner.state() == State::FlickerFree || !sync_is_stuck)
}

pub fn screen(session: &mut Session, _: &str) -> Result<()> {
    let text = if has_picture(session) {
        crate::screen::text(&session.run.runner.rows())
    } else {
        let text = crate::screen::text(&printed_rows(session.machine()));
        let what = match &*text {
            "" => "Nothing has been printed.",
            _ => "Printed so far, read from the display file:",
        };
        writeln!(session.out, "The television has no picture. {what}")?;
        text
    };
    for row in text.lines() {
        writeln!(session.out, "{}", format!("│ {row}").trim_end())?;
    }
    Ok(())
}

/// The rows from D_FILE to DF_EA. The first byte is a NEWLINE that ends no row.
fn printed_rows(machine: &Machine) -> [&[u8]; 24] {
    let [start, end] = [D_FILE, DF_EA].map(|pointer| sysvar::offset(machine.peek_word(pointer)));
    let printed = machine.ram().get(start + 1..end).unwrap_or_default();
    let mut rows = printed.split(|&code| code == NEWLINE);
    std::array::from_fn(|_| {
        let row = rows.next().unwrap_or_default();
        &row[..row.len().min(COLUMNS)]
    })
}

pub fn map(session: &mut Session, _: &str) -> Result<()> {
    let machine = session.run.runner.machine();
    let areas = [
        (sysvar::RAM_START, "system variables"),
        (sysvar::PROGRAM, "program"),
        (machine.peek_word(VARS), "variables (VARS)"),
        (machine.peek_word(E_LINE), "edit line (E_LINE)"),
        (machine.peek_word(D_FILE), "display file (D_FILE)"),
        (machine.peek_word(DF_END), "free (DF_END)"),
        (machine.registers().sp, "stacks (SP)"),
        (ram_top(machine), ""),
    ];
    ensure!(
        areas.is_sorted_by_key(|area| area.0),
        "BASIC's pointers and SP are out of order: the firmware is starting or moving memory, \
         or machine code has taken over; see `system` and `registers`"
    );
    writeln!(session.out, "address       bytes")?;
    for (&(start, name), (end, _)) in areas.iter().zip(&areas[1..]) {
        let size = end - start;
        writeln!(session.out, "${start:04X} {start:>6} {size:>6}  {name}")?;
    }
    let (free, total) = (areas[6].0 - areas[5].0, machine.ram().len());
    Ok(writeln!(session.out, "{free} of {total} bytes free")?)
}
