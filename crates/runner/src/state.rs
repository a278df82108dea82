//! What the machine is doing, as told by the system variables that any ZX80 firmware keeps.

use zx80_basic::code::{CURSOR, DIGIT_0, NEWLINE, QUOTE};
use zx80_basic::sysvar::{D_FILE, E_LINE, ERR_NR, PPC, RAM_START, X_PTR};
use zx80_machine::Machine;

use crate::Report;

/// What the machine is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Running, with no picture.
    Computing,
    /// LOAD is listening to the cassette socket.
    Loading,
    /// SAVE is sending.
    Saving,
    /// A program is making a picture of its own.
    FlickerFree,
    /// Machine code has asked the firmware to wait for a key.
    KeyWait,
    /// The editor, with nothing typed.
    Editor,
    /// An INPUT, with nothing typed.
    Input(InputKind),
    /// A line or an answer is partly typed.
    Typing,
    /// A report, which any key dismisses.
    Report(Report),
}

/// What an INPUT wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// A numeric expression.
    Number,
    /// Text, between the quotes that the machine supplies.
    String,
}

/// The bytes from E_LINE up to D_FILE, unless those make no sense.
pub(crate) fn edit_line(machine: &Machine) -> Option<&[u8]> {
    let offset = |pointer| machine.peek_word(pointer).checked_sub(RAM_START);
    let (start, end) = (offset(E_LINE)?, offset(D_FILE)?);
    machine.ram().get(start.into()..end.into())
}

pub(crate) fn has_syntax_marker(machine: &Machine) -> bool {
    machine.peek_word(X_PTR) != 0
}

/// The report that ERR_NR and PPC describe. They are stale unless the machine is at one.
pub(crate) fn recorded_report(machine: &Machine) -> Report {
    Report {
        code: machine.peek(ERR_NR).wrapping_add(1),
        line: machine.peek_word(PPC).cast_signed(),
    }
}

/// What the firmware is waiting for, while it scans the keyboard. A report that is not on the
/// screen looks just like [`State::KeyWait`].
pub(crate) fn awaited(machine: &Machine) -> State {
    match edit_line(machine) {
        None => State::FlickerFree,
        Some([CURSOR, NEWLINE]) if has_syntax_marker(machine) => State::Input(InputKind::Number),
        Some([CURSOR, NEWLINE]) => State::Editor,
        Some([QUOTE, CURSOR, QUOTE, NEWLINE]) => State::Input(InputKind::String),
        Some([]) if shows_report(machine) => State::Report(recorded_report(machine)),
        Some(line) if line.contains(&CURSOR) => State::Typing,
        Some(_) => State::KeyWait,
    }
}

fn shows_report(machine: &Machine) -> bool {
    const SLASH: u8 = 0x15;
    let start = [DIGIT_0.wrapping_add(recorded_report(machine).code), SLASH];
    let picture = machine.television().good_picture();
    picture.is_some_and(|picture| picture.text_rows()[23].starts_with(&start))
}
