//! Sinclair ZX80 BASIC as data: the character set, listings as text, the syntax check and
//! program images. Nothing here runs a program; that is the firmware's job.
//!
//! ```
//! use zx80_basic::{Form, Image, Listing, list};
//!
//! let listing = Listing::read(b"20 goto 10\r\n10 print \"hi\";\r\n", Form::Bas);
//! let saved = listing.image().unwrap().bytes(); // the contents of a .o file
//!
//! let image = Image::parse(saved).unwrap();
//! assert_eq!(list(&image, Form::Bas), "10 PRINT \"HI\";\n20 GO TO 10\n");
//!
//! let wrong = Listing::parse("10 PRINT 1.5", Form::Bas);
//! let error = wrong.image().unwrap_err();
//! assert_eq!(wrong.position(error.span.start), (1, 11));
//! ```
#![warn(missing_docs)]

mod accidents;
mod advice;
pub mod charset;
pub mod code;
mod diagnostic;
mod directive;
mod image;
mod lexer;
mod lister;
mod listing;
mod source;
pub mod syntax;
pub mod sysvar;
mod traps;
mod typed;
mod variables;
mod words;

pub use diagnostic::{Diagnostic, Severity};
pub use image::{Image, ImageError, Line};
pub use lister::{list, list_line};
pub use listing::{Form, Listing};
pub use typed::{tokenize_line, tokenize_number, tokenize_string};
pub use variables::{Value, Variable, Variables};
