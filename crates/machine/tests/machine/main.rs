//! The board and the television, driven by small programs of our own.

mod board;
mod comparison;
mod odd_roms;
mod pair;
mod raster;
mod reference;
mod runs;
mod snapshots;
mod television;

use zx80_machine::{FrameRate, Machine, RamSize, Rom};

/// An 8K ROM that starts with this source.
fn rom(source: &str) -> Rom {
    let mut image = zx80_asm::assemble(source).unwrap().bytes;
    image.resize(8192, 0);
    Rom::new(&image).unwrap()
}

/// A 1K, 50 Hz machine that runs these instructions, separated by `/`, and then halts.
fn machine_running(instructions: &str) -> Machine {
    let source = format!(" {}\n halt\n", instructions.replace('/', "\n"));
    Machine::new(rom(&source), RamSize::K1, FrameRate::Hz50)
}
