//! The emulator's window. Most of its logic is tested beside its code; here it gets real events.

mod keyboard;
mod picture;
mod starting;

use zx80_basic::charset;
use zx80_machine::Picture;

use crate::support::Sandbox;
use crate::support::desktop::{Desktop, Screenshot};

/// Where the character shapes are in any ZX80's ROM.
const SHAPES: usize = 0x0E00;

fn open(sandbox: &Sandbox, args: &[&str]) -> Desktop {
    Desktop::open(sandbox.command(args))
}

/// Reads a row of text from a picture whose top left corner is `corner`. A cell that is not
/// exactly a character, in pure black and white, reads as `~`.
fn row_at(shot: &Screenshot, corner: (isize, isize), scale: usize, row: usize) -> String {
    let left = (Picture::TEXT_LEFT * scale).strict_add_signed(corner.0);
    let top = ((Picture::TEXT_TOP + 8 * row) * scale).strict_add_signed(corner.1);
    let shows = |column: usize, code: u8| {
        let shape = &zx80_firmware::IMAGE[SHAPES + 8 * usize::from(code & 0x3F)..];
        let mut pixels = (0..8 * scale).flat_map(|y| (0..8 * scale).map(move |x| (x, y)));
        pixels.all(|(x, y)| {
            let is_black = (shape[y / scale] << (x / scale) ^ code) & 0x80 != 0;
            let colour = if is_black { 0 } else { 0xFF_FFFF };
            shot.pixel(left + 8 * scale * column + x, top + y) == colour
        })
    };
    let read = |column| match (0..64).chain(128..192).find(|&code| shows(column, code)) {
        Some(code) => charset::cell(code).character,
        None => '~',
    };
    (0..32).map(read).collect::<String>().trim_end().into()
}

/// The same, for a picture that fills the window.
fn row(shot: &Screenshot, row: usize) -> String {
    row_at(shot, (0, 0), shot.width / Picture::WIDTH, row)
}

#[track_caller]
fn wait_for_row(desktop: &Desktop, number: usize, text: &str) {
    desktop.wait_until(text, || row(&desktop.screenshot(), number) == text);
}
