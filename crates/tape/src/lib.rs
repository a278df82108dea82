//! Sinclair ZX80 cassettes: program images to pulses and back, and [`wav`] and [`tzx`] files.
//!
//! An image is the machine's RAM from 4000h up to E_LINE, as in a `.o` file. On tape it follows a
//! silence, high bit first, with no name, length or checksum: a burst of four pulses is a 0, and one
//! of nine is a 1.
//!
//! ```
//! use zx80_tape::{Timing, from_toggles, to_toggles, wav};
//!
//! // An empty program: the system variables, with VARS and E_LINE set, and the end marker.
//! let mut image = vec![0; 41];
//! image[8..12].copy_from_slice(&[0x28, 0x40, 0x29, 0x40]);
//! image[40] = 0x80;
//!
//! let toggles = to_toggles(&image, Timing::Save);
//! assert_eq!(from_toggles(toggles)[0].image.as_ref(), Ok(&image));
//!
//! let file = std::io::Cursor::new(wav::write(&image));
//! let recordings = wav::read(file)?;
//! assert_eq!(recordings[0].start.to_string(), "0:05.0");
//! assert_eq!(recordings[0].image, Ok(image));
//! # Ok::<(), zx80_tape::Error>(())
//! ```

#![warn(missing_docs)]

mod audio;
mod bits;
mod error;
mod mending;
mod recording;
mod signal;
mod toggles;
pub mod tzx;
pub mod wav;

pub use error::{Error, MAX_HOURS};
pub use recording::{Fault, Position, Recording};
pub use signal::{T_STATES_PER_SECOND, Timing, to_toggles};
pub use toggles::from_toggles;
