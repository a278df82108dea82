//! The ZX80's characters and tokens as Unicode.
//!
//! ```
//! use zx80_basic::{charset, code};
//!
//! assert_eq!(charset::from_char('▛'), Some(135));
//! assert_eq!(charset::row_text(&[0x2D, 0x2E, 0x80]), "HI█");
//! assert_eq!(charset::token_text(code::GO_TO), Some("GO TO"));
//! ```

use crate::code;

#[rustfmt::skip]
const CHARACTERS: [char; 64] = [
    ' ', '"', '▌', '▄', '▘', '▝', '▖', '▗', '▞', '▒', '\u{1FB8F}', '\u{1FB8E}', '£', '$', ':', '?',
    '(', ')', '-', '+', '*', '/', '=', '>', '<', ';', ',', '.', '0', '1', '2', '3',
    '4', '5', '6', '7', '8', '9', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J',
    'K', 'L', 'M', 'N', 'O', 'P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X', 'Y', 'Z',
];

/// Each graphic: its code, its Unicode form, and what follows the backslash in EightyOne's escape.
const GRAPHICS: [(u8, char, [char; 2]); 22] = [
    (0, ' ', [' ', ' ']),
    (2, '▌', [':', ' ']),
    (3, '▄', ['.', '.']),
    (4, '▘', ['\'', ' ']),
    (5, '▝', [' ', '\'']),
    (6, '▖', ['.', ' ']),
    (7, '▗', [' ', '.']),
    (8, '▞', ['.', '\'']),
    (9, '▒', ['#', '#']),
    (10, '\u{1FB8F}', [',', ',']),
    (11, '\u{1FB8E}', ['~', '~']),
    (128, '█', [':', ':']),
    (130, '▐', [' ', ':']),
    (131, '▀', ['\'', '\'']),
    (132, '▟', ['.', ':']),
    (133, '▙', [':', '.']),
    (134, '▜', ['\'', ':']),
    (135, '▛', [':', '\'']),
    (136, '▚', ['\'', '.']),
    (137, '\u{1FB90}', ['@', '@']),
    (138, '\u{1FB91}', [';', ';']),
    (139, '\u{1FB92}', ['!', '!']),
];

/// The spellings of the codes from [`code::PRINTED_QUOTE`] up; an unused code has none.
#[rustfmt::skip]
const TOKENS: [&str; 44] = [
    "\"", "THEN", "TO", ";", ",", ")", "(", "NOT", "-", "+", "*", "/", "AND", "OR", "**", "=", ">",
    "<", "LIST", "RETURN", "CLS", "DIM", "SAVE", "FOR", "GO TO", "POKE", "INPUT", "RANDOMISE",
    "LET", "", "", "NEXT", "PRINT", "", "NEW", "RUN", "STOP", "CONTINUE", "IF", "GO SUB", "LOAD",
    "CLEAR", "REM", "",
];

/// The Unicode character that looks like this code. Tokens, unused codes and inverse letters,
/// digits and punctuation have none.
pub fn to_char(code: u8) -> Option<char> {
    let graphic = || GRAPHICS.iter().find(|graphic| graphic.0 == code);
    CHARACTERS
        .get(usize::from(code))
        .copied()
        .or_else(|| graphic().map(|graphic| graphic.1))
}

/// The screen code for a character, in upper or lower case. See also [`typed`].
pub fn from_char(character: char) -> Option<u8> {
    match character.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Some(code::LETTER_A + (letter as u8 - b'A')),
        digit @ '0'..='9' => Some(code::DIGIT_0 + (digit as u8 - b'0')),
        other => (0..code::DIGIT_0)
            .chain(128..=139)
            .find(|&code| to_char(code) == Some(other)),
    }
}

/// The code that typing a character stores: as [`from_char`], but the token for punctuation that
/// has one.
pub fn typed(character: char) -> Option<u8> {
    Some(match character {
        ';' => code::SEMICOLON,
        ',' => code::COMMA,
        ')' => code::CLOSE_BRACKET,
        '(' => code::OPEN_BRACKET,
        '-' => code::MINUS,
        '+' => code::PLUS,
        '*' => code::TIMES,
        '/' => code::DIVIDE,
        '=' => code::EQUALS,
        '>' => code::GREATER,
        '<' => code::LESS,
        _ => return from_char(character),
    })
}

/// How a token is spelt, without blanks round it.
pub fn token_text(code: u8) -> Option<&'static str> {
    let text = TOKENS[usize::from(code.checked_sub(code::PRINTED_QUOTE)?)];
    (!text.is_empty()).then_some(text)
}

/// Whether the code is a token that is shown as a word, with blanks round it.
pub fn is_word(code: u8) -> bool {
    token_text(code).is_some_and(|text| text.starts_with(char::is_alphabetic))
}

/// One place on the screen, as a terminal can show it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    /// The character.
    pub character: char,
    /// Whether it needs inverse video. A graphic never does: Unicode has its inverse.
    pub inverse: bool,
}

/// What the video circuit draws for a code. Like the circuit, this ignores bit 6.
pub fn cell(code: u8) -> Cell {
    let exact = to_char(code & !0x40);
    Cell {
        character: exact.unwrap_or(CHARACTERS[usize::from(code & 0x3F)]),
        inverse: exact.is_none(),
    }
}

/// A row of screen codes as plain text, one character for each, so that columns line up. Inverse
/// letters, digits and punctuation come out as ordinary ones; [`cell`] tells them apart.
pub fn row_text(codes: &[u8]) -> String {
    codes.iter().map(|&code| cell(code).character).collect()
}

/// The graphic that a backslash and these two characters stand for.
pub(crate) fn from_escape(pair: [char; 2]) -> Option<u8> {
    let graphic = GRAPHICS.iter().find(|graphic| graphic.2 == pair)?;
    Some(graphic.0)
}

/// The two characters that follow the backslash in a graphic's escape.
pub(crate) fn to_escape(code: u8) -> Option<[char; 2]> {
    let graphic = GRAPHICS.iter().find(|graphic| graphic.0 == code)?;
    Some(graphic.2)
}
