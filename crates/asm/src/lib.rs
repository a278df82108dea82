//! A small Z80 assembler and disassembler. Both work from one table of instruction forms, which
//! includes the undocumented ones.
//!
//! ```
//! let assembly = zx80_asm::assemble(
//!     "        org $4000
//!      delay:  ld b,COUNT
//!      .again: djnz .again
//!              ret
//!      COUNT   equ 2 * 5",
//! )?;
//! assert_eq!(assembly.bytes, [0x06, 10, 0x10, 0xFE, 0xC9]);
//! assert_eq!(assembly.value_of("delay.again"), Some(0x4002));
//!
//! let jump = zx80_asm::disassemble(0x4002, |address| assembly.bytes[usize::from(address - 0x4000)]);
//! assert_eq!(jump.to_string(), "djnz $4002");
//! # Ok::<(), zx80_asm::Error>(())
//! ```
//!
//! # The source language
//!
//! A line is `[label:] [instruction or directive] [; comment]`. Mnemonics, registers and directives
//! may be in either case; names are case-sensitive. There are no macros.
//!
//! | Form | Meaning |
//! |---|---|
//! | `name:` | A label |
//! | `.name:` | A label local to the previous global one; elsewhere it is `global.name` |
//! | `NAME equ expr` | A constant, which may use names defined later |
//! | `org expr` | Sets the origin; once there is code, pads with FFh up to the address |
//! | `db 1, "text"` | Bytes. Strings are ASCII, with the escapes `\\`, `\"` and `\n` |
//! | `dw expr, ...` | Words, low byte first |
//! | `ds count[, fill]` | `count` bytes of `fill`, or of zero |
//! | `include "file"` | The lines of a file, found from the folder of the file that names it |
//! | `assert expr[, "message"]` | An error if `expr` is zero |
//!
//! Numbers are written `123`, `$FF`, `0xFF`, `0FFh`, `%1010` or `'c'`, and `$` is the address of the
//! line. The operators, with C's precedence, are `! ~ - + high low` (unary), `* / %`, `+ -`,
//! `<< >>`, `< <= > >=`, `== !=`, `&`, `^`, `|`, `&&` and `||`. An operand refers to memory only if
//! one pair of brackets encloses all of it, so `ld a,(1+2)*3` loads 9.
//!
//! The undocumented instructions are written `ld ixh,b`, `sll a`, `in f,(c)`, `out (c),0` and
//! `rlc (ix+1),b`.

#![warn(missing_docs)]

mod assembler;
mod disassembler;
mod encode;
mod error;
mod expression;
mod forms;
mod operand;
mod source;
mod symbols;

pub use assembler::{Assembly, assemble, assemble_file};
pub use disassembler::{Instruction, disassemble};
pub use error::{Error, Mistake};
pub use symbols::{Symbol, SymbolKind};
