//! The keys that work the emulator, as against the ZX80, and the help that lists them.

use clap::Args;

use crate::gui::panels::HelpLine;
use crate::gui::{HostKey, Press};

/// What can be switched on and off, from the command line or by a key.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switches {
    /// Show the ZX80's keyboard, to read or to click (F2)
    #[arg(long)]
    pub keyboard: bool,

    /// Spell keywords out, in place of one key for each (F3)
    #[arg(long)]
    pub spell: bool,

    /// Give keys the meanings that they have on the real machine, with SHIFT too (F4)
    #[arg(long)]
    pub positions: bool,

    /// Hold the last good picture, so that it never jumps or goes black (F6)
    #[arg(long)]
    pub steady: bool,

    /// Run at full speed whenever there is no picture (F7)
    #[arg(long)]
    pub hurry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Help,
    Keyboard,
    Spell,
    Positions,
    Steady,
    Hurry,
    Pause,
    FullSpeed,
    Rewind,
    Break,
    Reset,
    Reload,
    SaveSnapshot,
    RestoreSnapshot,
    Screenshot,
    Paste,
    Copy,
    Quit,
}

pub const FULL_SPEED: HostKey = HostKey::Tab;
pub const REWIND: HostKey = HostKey::PageUp;

pub fn control_for(press: Press) -> Option<Control> {
    let modifiers = press.modifiers;
    if modifiers.control {
        // Outside Linux a key is a position, and only the character knows the layout.
        let letter = press.character.map(|letter| letter.to_ascii_lowercase());
        return Some(match (letter.filter(char::is_ascii), press.key) {
            (Some('v'), _) | (None, Some(HostKey::V)) => Control::Paste,
            (Some('c'), _) | (None, Some(HostKey::C)) => Control::Copy,
            (Some('r'), _) | (None, Some(HostKey::R)) => Control::Reset,
            (Some('l'), _) | (None, Some(HostKey::L)) => Control::Reload,
            (Some('q'), _) | (None, Some(HostKey::Q)) => Control::Quit,
            _ => return None,
        });
    }
    // Alt with Tab or F4 is the desktop's.
    Some(match press.key.filter(|_| !modifiers.alt)? {
        HostKey::F1 => Control::Help,
        HostKey::F2 => Control::Keyboard,
        HostKey::F3 => Control::Spell,
        HostKey::F4 => Control::Positions,
        HostKey::F5 => Control::SaveSnapshot,
        HostKey::F6 => Control::Steady,
        HostKey::F7 => Control::Hurry,
        HostKey::F8 | HostKey::Pause => Control::Pause,
        HostKey::F9 => Control::RestoreSnapshot,
        HostKey::F12 => Control::Screenshot,
        HostKey::Escape => Control::Break,
        HostKey::Insert if modifiers.shift => Control::Paste,
        FULL_SPEED => Control::FullSpeed,
        REWIND => Control::Rewind,
        _ => return None,
    })
}

#[rustfmt::skip]
pub fn help(switches: Switches, paused: bool) -> Vec<HelpLine<'static>> {
    use HelpLine::{Control, Heading, Switch};
    vec![
        Heading("Typing"),
        Switch("F2", "Show the ZX80's keyboard, to read or click", switches.keyboard),
        Switch("F3", "Spell keywords out (otherwise O is PRINT)", switches.spell),
        Switch("F4", "Use the real machine's key positions", switches.positions),
        Control("Alt+key", "The ZX80's SHIFT: THEN, TO, AND, graphics"),
        Control("Shift+Enter", "EDIT the line that ↑ and ↓ have marked"),
        Control("Esc, Space", "BREAK a running program"),
        Control("Ctrl+V, Ctrl+C", "Paste a listing or text; copy the listing"),
        Heading("Picture and time"),
        Switch("F6", "Hold the picture steady", switches.steady),
        Switch("F7", "Hurry while there is no picture", switches.hurry),
        Switch("F8", "Pause", paused),
        Control("Tab", "Full speed, while held"),
        Control("Page Up", "Rewind, while held"),
        Control("Ctrl+R", "Reset: switch off and on"),
        Heading("Files"),
        Control("SAVE, LOAD", "Write a new .o file; play the file again"),
        Control("Ctrl+L", "Read the file again and start it"),
        Control("F5, F9", "Save a snapshot; restore the last"),
        Control("F12", "Save a screenshot"),
        Heading("Window"),
        Control("F1", "Show or hide this list"),
        Control("Ctrl+Q", "Quit"),
    ]
}
