//! A Zilog Z80 (NMOS), exact to the T-state.
//!
//! It has every opcode, documented or not, all eight flag bits, the hidden MEMPTR and Q registers,
//! the three interrupt modes and NMI. It knows nothing of any machine: a [`Bus`] is told of each
//! machine cycle and the T-state at which it starts. There are no wait states.
//!
//! ```
//! use zx80_z80::{Bus, Z80};
//!
//! struct Ram([u8; 256]);
//!
//! impl Bus for Ram {
//!     fn read(&mut self, _time: u64, address: u16) -> u8 {
//!         self.0[usize::from(address) % 256]
//!     }
//!     fn write(&mut self, _time: u64, address: u16, value: u8) {
//!         self.0[usize::from(address) % 256] = value;
//!     }
//! }
//!
//! let mut ram = Ram([0; 256]);
//! ram.0[..4].copy_from_slice(&[0x3E, 21, 0x87, 0x76]); // LD A,21; ADD A,A; HALT
//! let mut cpu = Z80::default();
//! while !cpu.halted {
//!     cpu.step(&mut ram);
//! }
//! assert_eq!((cpu.registers.a, cpu.time), (42, 15));
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bus;
mod execute;
pub mod flags;
mod state;

pub use bus::{Bus, Fetch};
pub use state::{InterruptMode, Prefix, Registers, Z80};
