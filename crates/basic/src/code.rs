//! Names for the ZX80's character and token codes.
//!
//! The keys for `; , ( ) - + * / = > <` give tokens, even inside a string, and those are what is
//! named here. The screen shows them as the characters 10h to 1Ah.

/// A blank.
pub const SPACE: u8 = 0x00;
/// `"`, which also ends a stored string.
pub const QUOTE: u8 = 0x01;
/// `£`
pub const POUND: u8 = 0x0C;
/// `$`
pub const DOLLAR: u8 = 0x0D;
/// `:`
pub const COLON: u8 = 0x0E;
/// `?`
pub const QUESTION_MARK: u8 = 0x0F;
/// `.`
pub const FULL_STOP: u8 = 0x1B;
/// `0`; the other digits follow.
pub const DIGIT_0: u8 = 0x1C;
/// `9`
pub const DIGIT_9: u8 = 0x25;
/// `A`; the other letters follow.
pub const LETTER_A: u8 = 0x26;
/// `Z`
pub const LETTER_Z: u8 = 0x3F;
/// Ends a program line or a row of the screen.
pub const NEWLINE: u8 = 0x76;
/// Added to a character to show it white on black.
pub const INVERSE: u8 = 0x80;
/// Follows the last variable.
pub const END_OF_VARIABLES: u8 = 0x80;
/// The inverse `>` that marks the current line.
pub const CURRENT_LINE: u8 = 0x97;
/// The cursor in the edit line, and the inverse `K` that shows it where a keyword is due.
pub const CURSOR: u8 = 0xB0;
/// The inverse `L` that shows the cursor elsewhere.
pub const LETTER_CURSOR: u8 = 0xB1;
/// The inverse `S` that marks a fault.
pub const SYNTAX_MARKER: u8 = 0xB8;
/// Prints as a quote without ending a string. No key gives it.
pub const PRINTED_QUOTE: u8 = 0xD4;

/// `THEN`
pub const THEN: u8 = 0xD5;
/// `TO`
pub const TO: u8 = 0xD6;
/// `;`
pub const SEMICOLON: u8 = 0xD7;
/// `,`
pub const COMMA: u8 = 0xD8;
/// `)`
pub const CLOSE_BRACKET: u8 = 0xD9;
/// `(`
pub const OPEN_BRACKET: u8 = 0xDA;
/// `NOT`
pub const NOT: u8 = 0xDB;
/// `-`
pub const MINUS: u8 = 0xDC;
/// `+`
pub const PLUS: u8 = 0xDD;
/// `*`
pub const TIMES: u8 = 0xDE;
/// `/`
pub const DIVIDE: u8 = 0xDF;
/// `AND`
pub const AND: u8 = 0xE0;
/// `OR`
pub const OR: u8 = 0xE1;
/// `**`
pub const POWER: u8 = 0xE2;
/// `=`
pub const EQUALS: u8 = 0xE3;
/// `>`
pub const GREATER: u8 = 0xE4;
/// `<`
pub const LESS: u8 = 0xE5;
/// `LIST`
pub const LIST: u8 = 0xE6;
/// `RETURN`
pub const RETURN: u8 = 0xE7;
/// `CLS`
pub const CLS: u8 = 0xE8;
/// `DIM`
pub const DIM: u8 = 0xE9;
/// `SAVE`
pub const SAVE: u8 = 0xEA;
/// `FOR`
pub const FOR: u8 = 0xEB;
/// `GO TO`
pub const GO_TO: u8 = 0xEC;
/// `POKE`
pub const POKE: u8 = 0xED;
/// `INPUT`
pub const INPUT: u8 = 0xEE;
/// `RANDOMISE`
pub const RANDOMISE: u8 = 0xEF;
/// `LET`
pub const LET: u8 = 0xF0;
/// `NEXT`
pub const NEXT: u8 = 0xF3;
/// `PRINT`
pub const PRINT: u8 = 0xF4;
/// `NEW`
pub const NEW: u8 = 0xF6;
/// `RUN`
pub const RUN: u8 = 0xF7;
/// `STOP`
pub const STOP: u8 = 0xF8;
/// `CONTINUE`
pub const CONTINUE: u8 = 0xF9;
/// `IF`
pub const IF: u8 = 0xFA;
/// `GO SUB`
pub const GO_SUB: u8 = 0xFB;
/// `LOAD`
pub const LOAD: u8 = 0xFC;
/// `CLEAR`
pub const CLEAR: u8 = 0xFD;
/// `REM`
pub const REM: u8 = 0xFE;

/// Whether the code is one of `0` to `9`.
pub const fn is_digit(code: u8) -> bool {
    matches!(code, DIGIT_0..=DIGIT_9)
}

/// Whether the code is one of `A` to `Z`.
pub const fn is_letter(code: u8) -> bool {
    matches!(code, LETTER_A..=LETTER_Z)
}

/// Whether the code can be part of a name.
pub const fn is_alphanumeric(code: u8) -> bool {
    is_digit(code) || is_letter(code)
}

/// Whether the code is a keyword that starts a statement.
pub const fn is_keyword(code: u8) -> bool {
    matches!(code, LIST..=LET | NEXT | PRINT | NEW..=REM)
}

/// Whether the processor would execute the code if it were on the screen, as it is once listed.
pub(crate) fn is_executed(code: u8) -> bool {
    (0x40..0x80).contains(&code)
}
