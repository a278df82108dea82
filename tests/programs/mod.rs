//! The bundled programs, each run in 1K and read off the television's picture.

mod bulls;
mod calendar;
mod life_large;
mod life_rules;
mod listings;
mod mandelbrot;
mod maze;
mod snake;

use std::collections::BTreeSet;

use zx80_basic::sysvar::{DF_EA, DF_END, RAM_START};
use zx80_machine::{CLOCK_HZ, FrameRate, Machine, Picture, RamSize};
use zx80_programs::Program;
use zx80_runner::{InputKind, Runner, State, open_firmware};

use crate::support::image_of;

const NUMBER: State = State::Input(InputKind::Number);
const PATIENCE: u64 = 300 * CLOCK_HZ;

/// A 1K machine in the editor, with the program loaded.
fn load(program: Program, rate: FrameRate) -> Runner {
    let mut zx80 = Runner::new(Machine::new(open_firmware(), RamSize::K1, rate));
    zx80.load(&image_of(program.text)).unwrap();
    zx80
}

/// A copy of a loaded machine, with RUN about to be entered.
fn run(loaded: &Runner, seed: u16) -> Runner {
    let mut zx80 = loaded.clone();
    zx80.enter("RUN").unwrap();
    zx80.seed(seed);
    zx80
}

/// The bytes from where a system variable points to the top of RAM.
fn free_above(zx80: &Runner, pointer: u16) -> usize {
    let used = zx80.machine().peek_word(pointer) - RAM_START;
    zx80.machine().ram().len() - usize::from(used)
}

/// Waits for a BASIC program to stop, which is when its screen is at its largest, and checks that
/// Sinclair's ROM would have had room too. That keeps up to 37 bytes clear when it prints, and its
/// stack, which nothing checks, goes 56 deep in the most nested of these programs' expressions.
fn wait(zx80: &mut Runner) -> State {
    let state = zx80.wait(PATIENCE);
    let (past_screen, past_output) = (free_above(zx80, DF_END), free_above(zx80, DF_EA));
    assert!(
        past_screen > 37 && past_output > 56,
        "only {past_screen} bytes are left, or {past_output} while running"
    );
    state
}

fn answer(zx80: &mut Runner, answer: impl ToString) -> State {
    zx80.answer(&answer.to_string()).unwrap();
    wait(zx80)
}

/// The `(x, y)` of each black quarter of a character, in the top left of the picture's pixels.
fn black_quarters(zx80: &Runner, width: usize, height: usize) -> BTreeSet<(i64, i64)> {
    let picture = zx80.machine().television().good_picture().unwrap();
    (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(|(x, y)| {
            picture.is_black(
                Picture::TEXT_LEFT + 4 * x + 2,
                Picture::TEXT_TOP + 4 * y + 2,
            )
        })
        .map(|(x, y)| (x as i64, y as i64))
        .collect()
}
