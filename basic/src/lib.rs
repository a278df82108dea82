//! The ZX80 BASIC programs that come with the `zx80` emulator, as text.
//!
//! ```
//! let life = zx80_programs::find("life").unwrap();
//! assert!(life.text.starts_with("100 DIM A"));
//! ```
#![no_std]
#![warn(missing_docs)]

/// One bundled listing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Program {
    /// The name of its file, without `.bas`.
    pub name: &'static str,
    /// What it does, in one line.
    pub description: &'static str,
    /// The listing.
    pub text: &'static str,
}

macro_rules! program {
    ($name:literal, $description:literal) => {
        Program {
            name: $name,
            description: $description,
            text: include_str!(concat!("../", $name, ".bas")),
        }
    };
}

/// The Melbourne House LIFE, repaired.
pub const LIFE: Program = program!(
    "life",
    "Conway's Life on a 7x9 board: the Melbourne House listing, repaired"
);

/// The Melbourne House LIFE with its misprints.
pub const LIFE_AS_PRINTED: Program = program!(
    "life-as-printed",
    "The same listing as it was printed, which does not play Life"
);

/// Every bundled program.
pub const ALL: &[Program] = &[LIFE, LIFE_AS_PRINTED];

/// The program of that name, in upper or lower case.
pub fn find(name: &str) -> Option<&'static Program> {
    ALL.iter()
        .find(|program| program.name.eq_ignore_ascii_case(name))
}
