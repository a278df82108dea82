//! Which keys give which character code.

use zx80_basic::charset;
use zx80_basic::code::*;
use zx80_machine::{Key, Keys};

/// Moves the current line up.
pub const UP: u8 = 0x70;
/// Moves the current line down.
pub const DOWN: u8 = 0x71;
/// Moves the cursor left.
pub const LEFT: u8 = 0x72;
/// Moves the cursor right.
pub const RIGHT: u8 = 0x73;
/// Lists from the top.
pub const HOME: u8 = 0x74;
/// Fetches the current line for editing.
pub const EDIT: u8 = 0x75;
/// Deletes leftwards.
pub const RUBOUT: u8 = 0x77;

/// What SHIFT makes of each key, in the order of [`Key::ALL`] after SHIFT itself.
#[rustfmt::skip]
const SHIFTED: [u8; 39] = [
            COLON,         SEMICOLON,    QUESTION_MARK, DIVIDE,
    0x09,   0x08,          0x06,         0x07,          0x0B, // graphics
    0x02,   0x03,          0x04,         0x05,          0x0A, // graphics
    NOT,    AND,           THEN,         TO,            LEFT,
    RUBOUT, HOME,          RIGHT,        UP,            DOWN,
    TIMES,  CLOSE_BRACKET, OPEN_BRACKET, DOLLAR,        QUOTE,
    EDIT,   EQUALS,        PLUS,         MINUS,         POWER,
    POUND,  COMMA,         GREATER,      LESS,          OR,
];

/// A keyword's code is this much above that of the letter which gives it at the K cursor.
const KEYWORD_OFFSET: u8 = 0xC0;

/// The code that a key gives at the L cursor, with or without SHIFT. SHIFT alone gives none.
pub fn code_of(key: Key, shift: bool) -> Option<u8> {
    match key.to_char()? {
        _ if shift => Some(SHIFTED[key as usize - 1]),
        '\n' => Some(NEWLINE),
        legend => charset::from_char(legend),
    }
}

/// The keyword that a key gives at the K cursor.
pub fn keyword_of(key: Key) -> Option<u8> {
    key.to_char().filter(char::is_ascii_alphabetic)?;
    Some(code_of(key, false)? + KEYWORD_OFFSET)
}

/// The keys to hold for a character, a token or an editing key's code. A keyword shares its key
/// with a letter, and the cursor decides which is typed. Inverse characters have no key.
pub fn keys_for(code: u8) -> Option<Keys> {
    Key::ALL.into_iter().find_map(|key| {
        if code_of(key, false) == Some(code) || keyword_of(key) == Some(code) {
            Some(key.into())
        } else {
            (code_of(key, true) == Some(code)).then(|| Keys::from(key).with(Key::Shift))
        }
    })
}
