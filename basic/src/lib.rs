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

/// Life with a rule and a start that the user gives.
pub const LIFE_RULES: Program = program!(
    "life-rules",
    "Life on a 14x14 board, with your own rule and starting cells"
);

/// Life in machine code, with the screen as its world.
pub const LIFE_LARGE: Program = program!(
    "life-large",
    "Conway's Life on a 64x44 board, in machine code"
);

/// A flicker-free game in machine code.
pub const SNAKE: Program = program!("snake", "Snake, flicker-free: steer with 5, 6, 7 and 8");

/// A guessing game.
pub const BULLS: Program = program!("bulls", "Bulls and Cows: find four digits in ten guesses");

/// A maze maker.
pub const MAZE: Program = program!("maze", "A new maze each time");

/// A picture in fixed-point arithmetic.
pub const MANDELBROT: Program =
    program!("mandelbrot", "The Mandelbrot set, with whole numbers only");

/// A perpetual calendar.
pub const CALENDAR: Program = program!("calendar", "The calendar of any month");

/// Every bundled program.
pub const ALL: &[Program] = &[
    LIFE,
    LIFE_AS_PRINTED,
    LIFE_RULES,
    LIFE_LARGE,
    SNAKE,
    BULLS,
    MAZE,
    MANDELBROT,
    CALENDAR,
];

/// The program of that name, in upper or lower case.
pub fn find(name: &str) -> Option<&'static Program> {
    ALL.iter()
        .find(|program| program.name.eq_ignore_ascii_case(name))
}
