//! The Sinclair ZX80's board, and a television to show it on.
//!
//! A [`Machine`] is a plain value: deterministic, cheap to clone, and with no clock, thread or I/O
//! inside. It knows nothing about any ROM. Keys go in by the matrix and programs by the cassette
//! socket; the picture and the cassette output come from the one sync line.
//!
//! ```
//! use zx80_machine::{FrameRate, Key, Keys, Machine, RamSize, Rom};
//!
//! // A ROM that copies the half-row from A to G into RAM, for ever.
//! let mut image = [0; 4096];
//! image[..9].copy_from_slice(&[
//!     0x3E, 0xFD, //       LD A,FDh
//!     0xDB, 0xFE, //       IN A,(FEh)
//!     0x32, 0x00, 0x40, // LD (4000h),A
//!     0x18, 0xF7, //       JR 0
//! ]);
//! let mut machine = Machine::new(Rom::new(&image)?, RamSize::K1, FrameRate::Hz50);
//! machine.set_keys(Keys::from(Key::S));
//! machine.run_for(1000);
//! assert_eq!(machine.peek(0x4000) & 0x1F, 0b11101);
//! assert_eq!(machine.peek(0x4400), machine.peek(0x4000)); // 1K repeats
//! # Ok::<(), zx80_machine::RomSizeError>(())
//! ```

#![warn(missing_docs)]

mod board;
mod cassette;
mod keyboard;
mod machine;
mod memory;
mod picture;
mod signal;
pub mod snapshot;
mod sync;
mod television;
mod trace;

pub use board::BreakPolls;
pub use keyboard::{Key, Keys};
pub use machine::Machine;
pub use memory::{RamSize, Rom, RomSizeError};
pub use picture::Picture;
pub use signal::{Frame, FrameRate, SyncEdge};
pub use snapshot::SnapshotError;
pub use television::Television;
pub use trace::{Access, AccessKind, Step};
pub use zx80_z80::{InterruptMode, Registers};

/// T-states in a second.
pub const CLOCK_HZ: u64 = 3_250_000;
