//! Open firmware for the Sinclair ZX80: the editor, BASIC and the cassette routines, written afresh
//! in Z80 assembly and assembled when this crate is built.
//!
//! ```
//! use zx80_firmware::{IMAGE, SYMBOLS, value_of};
//!
//! assert_eq!(IMAGE.len(), 8192);
//!
//! // The processor starts at address 0.
//! let start = SYMBOLS.iter().find(|symbol| symbol.is_label && symbol.value == 0).unwrap();
//! assert_eq!(value_of(start.name), Some(0));
//! ```

#![no_std]
#![warn(missing_docs)]

/// The contents of the ROM, fit to burn into an 8K EPROM. Unused bytes are FFh.
pub static IMAGE: &[u8; 8192] = include_bytes!(concat!(env!("OUT_DIR"), "/firmware.rom"));

/// Every name in the source, in the order of its definition.
pub static SYMBOLS: &[Symbol] = &include!(concat!(env!("OUT_DIR"), "/symbols.rs"));

/// A name in the firmware's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name; a label within a routine is `routine.label`.
    pub name: &'static str,
    /// Its value; a negative constant is in two's complement.
    pub value: u16,
    /// Whether it marks a place in the ROM. The others are constants, such as the addresses of the
    /// system variables.
    pub is_label: bool,
}

/// The value of the label or constant with exactly this name.
pub fn value_of(name: &str) -> Option<u16> {
    SYMBOLS
        .iter()
        .find(|symbol| symbol.name == name)
        .map(|symbol| symbol.value)
}
