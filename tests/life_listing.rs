//! The book's LIFE on a 1K machine, read off the picture and held against the native engine.

use zx80_life::{Cells, Rule, Topology, World};
use zx80_machine::{CLOCK_HZ, Picture, RamSize};
use zx80_programs::{LIFE, LIFE_AS_PRINTED};
use zx80_runner::{InputKind, Runner, State};

use crate::support::image_of;

const WIDTH: usize = 7;
const HEIGHT: usize = 9;

fn loaded(listing: &str) -> Runner {
    let mut runner = Runner::switch_on(RamSize::K1);
    runner.load(&image_of(listing)).unwrap();
    runner
}

/// Waits for the next board, and reads it from the television's pixels. `None` if any square is
/// neither all black nor all white.
fn next_board(runner: &mut Runner) -> Option<Cells> {
    assert_eq!(runner.wait(60 * CLOCK_HZ), State::Input(InputKind::Number));
    assert_eq!(runner.text()[HEIGHT], "PRESS 1");
    let picture = runner.machine().television().good_picture().unwrap();
    let is_black = |x, y| picture.is_black(Picture::TEXT_LEFT + x, Picture::TEXT_TOP + y);
    let pixels = (0..HEIGHT * 8).flat_map(|y| (0..WIDTH * 8).map(move |x| (x, y)));
    let is_clean = pixels
        .clone()
        .all(|(x, y)| is_black(x, y) == is_black(x & !7, y & !7));
    let live = pixels
        .filter(|&(x, y)| is_black(x, y))
        .map(|(x, y)| (x as i64 / 8, y as i64 / 8));
    is_clean.then(|| live.collect())
}

/// Starts the program, checks so many generations, and returns the first board.
fn plays_life(mut runner: Runner, generations: u64) -> Cells {
    runner.enter("RUN").unwrap();
    let first = next_board(&mut runner).unwrap();
    let mut world = World::new(Rule::LIFE, Topology::boxed(WIDTH as u32, HEIGHT as u32)).unwrap();
    world.set_cells(&first).unwrap();
    for generation in 1..=generations {
        runner.answer("1").unwrap();
        world.advance(1).unwrap();
        assert_eq!(
            next_board(&mut runner),
            Some(world.cells()),
            "generation {generation}"
        );
    }
    first
}

/// What Sinclair's ROM draws first after switching on.
const FIRST_BOARD: &str = "7o$o3b3o$5b2o$2bo$2ob2o$o2b4o$b3ob2o$o3bo$b6o!";

#[test]
fn a_hundred_generations_from_switching_on() {
    assert_eq!(plays_life(loaded(LIFE.text), 100).rle(), FIRST_BOARD);
}

#[test]
fn twenty_generations_from_each_of_25_seeds() {
    let (machine, mut random) = (loaded(LIFE.text), fastrand::Rng::with_seed(80));
    let starts: std::collections::HashSet<_> = (0..25)
        .map(|_| {
            let mut runner = machine.clone();
            runner
                .enter(&format!("RANDOMISE {}", random.i16(1..)))
                .unwrap();
            plays_life(runner, 20)
        })
        .collect();
    assert_eq!(starts.len(), 25);
}

#[test]
fn typed_key_by_key() {
    let mut runner = Runner::switch_on(RamSize::K1);
    for line in LIFE.text.lines() {
        runner.enter(line).unwrap();
    }
    assert_eq!(plays_life(runner, 20).rle(), FIRST_BOARD);
}

#[test]
fn as_printed_it_starts_alike_and_then_draws_rubbish() {
    let mut runner = loaded(LIFE_AS_PRINTED.text);
    runner.enter("RUN").unwrap();
    assert_eq!(next_board(&mut runner).unwrap().rle(), FIRST_BOARD);
    runner.answer("1").unwrap();
    assert_eq!(next_board(&mut runner), None);
}
