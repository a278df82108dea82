//! What the tests share.

pub mod desktop;
pub mod recordings;
mod sandbox;

use std::path::{Path, PathBuf};

use zx80_basic::{Form, Image, Listing, code, sysvar};

pub use sandbox::{Outcome, Sandbox};

/// A path in the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn image_of(listing: &str) -> Image {
    Listing::parse(listing, Form::Bas).image().unwrap().clone()
}

/// A program whose line 2 is `statement`, in which `CODE` stands for the address of `assembly`.
pub fn with_machine_code(assembly: &str, statement: &str) -> Image {
    const ADDRESS: u16 = 0x4080;
    let listing = format!("2 {}", statement.replace("CODE", &ADDRESS.to_string()));
    let mut program = image_of(&listing).program_bytes().to_vec();
    // A byte too high to start a line number ends the program, and hides what follows.
    program.resize(usize::from(ADDRESS - sysvar::PROGRAM), code::NEWLINE);
    program.extend(
        zx80_asm::assemble(&format!(" org {ADDRESS}\n {assembly}"))
            .unwrap()
            .bytes,
    );
    Image::new(&program, &[code::END_OF_VARIABLES], 2).unwrap()
}
