//! What can go wrong at the machine.

use zx80_basic::Diagnostic;
use zx80_machine::RamSize;

/// Why something could not be typed or loaded.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A command or a tape needs the editor.
    #[error("the machine is not waiting in the BASIC editor")]
    NoEditor,
    /// An answer needs an INPUT.
    #[error("the machine is not waiting at an INPUT")]
    NoInput,
    /// The picture did not come back after a key.
    #[error("the machine stopped reading its keyboard")]
    NotListening,
    /// LOAD was typed, and nothing read the cassette socket.
    #[error("LOAD did not listen to the tape")]
    NotLoading,
    /// The image leaves no room to type RUN.
    #[error("the program takes {size} bytes, too many for {}K of RAM", ram.kilobytes())]
    TooLarge {
        /// The size of the image.
        size: usize,
        /// What is fitted.
        ram: RamSize,
    },
    /// The text is not ZX80 BASIC.
    #[error("{0}")]
    Syntax(Diagnostic),
    /// Inverse characters, for one, have no key.
    #[error("the ZX80 has no key for character {0}")]
    NoKey(u8),
    /// The keys were pressed, but the line did not take them all.
    #[error("there is no room in memory to type it")]
    NoRoom,
    /// The syntax marker shows, so NEWLINE would be ignored.
    #[error("the ZX80 marks it as a syntax error")]
    Refused,
}
