//! The person at a ZX80: types, loads tapes, waits, and reads the screen.
//!
//! Everything goes through the machine's pins. Keys go in by the matrix, programs by the cassette
//! socket, and the screen is what the video circuit latched. The only other things used are the
//! system variables that every ZX80 firmware keeps, so Sinclair's ROM works as well as the open one.
//!
//! ```
//! use zx80_basic::{Form, Listing};
//! use zx80_machine::{CLOCK_HZ, RamSize};
//! use zx80_runner::{InputKind, Report, Runner, State};
//!
//! let listing = Listing::parse("10 INPUT N\n20 PRINT N*N", Form::Bas);
//! let mut zx80 = Runner::switch_on(RamSize::K1);
//! zx80.load(listing.image().unwrap())?;
//!
//! zx80.enter("RUN")?;
//! assert_eq!(zx80.wait(CLOCK_HZ), State::Input(InputKind::Number));
//! zx80.answer("12")?;
//! assert_eq!(zx80.wait(CLOCK_HZ), State::Report(Report { code: 0, line: 20 }));
//! assert_eq!(zx80.text()[0], "144");
//! # Ok::<(), zx80_runner::Error>(())
//! ```

#![warn(missing_docs)]

mod entering;
mod error;
pub mod keystroke;
mod loading;
mod recorder;
mod report;
mod runner;
mod state;
mod typist;
mod watch;

pub use error::Error;
pub use loading::{Loaded, fits};
pub use report::Report;
pub use runner::{Runner, open_firmware};
pub use state::{InputKind, State};
