//! `life-large.bas`, beside the native engine and the book's program.

use zx80_basic::sysvar::{D_FILE, DF_END};
use zx80_life::{Cells, Rule, Topology, World};
use zx80_machine::{FrameRate, Key};
use zx80_programs::{LIFE, LIFE_LARGE};
use zx80_runner::keystroke::keys_for;
use zx80_runner::{Report, Runner, State};

use super::{NUMBER, PATIENCE, black_quarters, free_above, load, run};

const WIDTH: usize = 64;
const HEIGHT: usize = 44;

fn start(loaded: &Runner, seed: u16) -> Runner {
    let mut zx80 = run(loaded, seed);
    assert_eq!(zx80.wait(PATIENCE), NUMBER);
    zx80
}

fn board(zx80: &Runner) -> Cells {
    black_quarters(zx80, WIDTH, HEIGHT).into_iter().collect()
}

/// Gives each answer, and requires each new board to be the engine's.
fn compare<'a>(zx80: &mut Runner, answers: impl IntoIterator<Item = &'a str>) {
    let mut world = World::new(Rule::LIFE, Topology::boxed(WIDTH as u32, HEIGHT as u32)).unwrap();
    world.set_cells(&board(zx80)).unwrap();
    assert!(world.population() > 200);
    for answer in answers {
        zx80.answer(answer).unwrap();
        // Sinclair's ROM draws the answer's NEWLINE, which is 2 bytes short of DF_END, only if it
        // is further from the top than 33 bytes and 1 for the row below.
        assert!(free_above(zx80, DF_END) + 2 > 33 + 1, "{answer}");
        assert_eq!(zx80.wait(PATIENCE), NUMBER);
        world.advance(1).unwrap();
        assert_eq!(
            board(zx80).rle(),
            world.cells().rle(),
            "generation {}",
            world.generation()
        );
    }
}

#[test]
fn it_plays_life_for_300_generations() {
    let mut zx80 = start(&load(LIFE_LARGE, FrameRate::Hz50), 0);
    let corners = board(&zx80).bounds().unwrap();
    assert_eq!((corners.width, corners.height), (64, 44));
    compare(&mut zx80, ["1"; 300]);
}

#[test]
fn it_plays_life_from_any_seed() {
    let loaded = load(LIFE_LARGE, FrameRate::Hz50);
    let mut starts = Vec::new();
    for seed in 1..=12 {
        let mut zx80 = start(&loaded, seed * 5003);
        assert!(!starts.contains(&board(&zx80)));
        starts.push(board(&zx80));
        compare(&mut zx80, ["1"; 20]);
    }
}

/// The random start has no empty or solid blocks, and few crowded cells.
#[test]
fn it_plays_life_on_boards_of_every_block() {
    let started = start(&load(LIFE_LARGE, FrameRate::Hz60), 0);
    let mut random = fastrand::Rng::with_seed(9);
    for inverse_in_ten in 0..=10 {
        let mut zx80 = started.clone();
        zx80.drive(|machine| {
            let top = machine.peek_word(D_FILE) + 1;
            for offset in (0..22 * 33).filter(|offset| offset % 33 < 32) {
                let graphic = random.choice([0, 2, 3, 4, 5, 6, 7, 8]).unwrap();
                let inverse = u8::from(random.u8(..10) < inverse_in_ten) << 7;
                machine.poke(top + offset, graphic | inverse);
            }
        });
        zx80.run_until(zx80.now() + 3 * FrameRate::Hz60.frame_period());
        compare(&mut zx80, ["1"; 3]);
    }
}

#[test]
fn any_number_steps() {
    let mut zx80 = start(&load(LIFE_LARGE, FrameRate::Hz50), 0);
    compare(&mut zx80, ["0", "32767", "-32767", "2*3", "1"]);
}

#[test]
fn a_letter_stops_it_and_it_runs_again() {
    let mut zx80 = start(&load(LIFE_LARGE, FrameRate::Hz50), 0);
    zx80.answer("Q").unwrap();
    let stopped = State::Report(Report { code: 2, line: 600 });
    assert_eq!(zx80.wait(PATIENCE), stopped);
    compare(&mut start(&zx80, 7), ["1"; 2]);
}

/// The ZX80 then puts the listing where the world was.
#[test]
fn an_answer_too_long_for_memory_ends_it_cleanly() {
    let mut zx80 = start(&load(LIFE_LARGE, FrameRate::Hz50), 0);
    zx80.press([keys_for(zx80_basic::code::DIGIT_0).unwrap(); 20]);
    zx80.press([Key::Newline.into()]);
    let state = zx80.wait(PATIENCE);
    assert!(matches!(state, State::Report(Report { code: 0, .. })));
    compare(&mut start(&zx80, 7), ["1"; 2]);
}

/// T-states from pressing NEWLINE to the first whole frame of the next board.
fn time_to_step(zx80: &mut Runner) -> u64 {
    zx80.answer("1").unwrap();
    assert!(zx80.run_till(PATIENCE, |zx80| !zx80.machine().keys().is_empty()));
    let pressed = zx80.now();
    assert!(zx80.run_till(PATIENCE, |zx80| !zx80.has_picture()));
    assert!(zx80.run_till(PATIENCE, Runner::has_picture));
    zx80.now() - pressed
}

#[test]
fn it_is_over_100_times_as_fast_for_each_cell_as_the_books_program() {
    let [books, large] = [LIFE, LIFE_LARGE].map(|program| {
        let mut zx80 = start(&load(program, FrameRate::Hz50), 0);
        [(); 5].map(|()| time_to_step(&mut zx80))
    });
    println!("T-states a generation: {books:?} for life, {large:?} for life-large");
    let books_best = books.iter().min().unwrap() / (7 * 9);
    let large_worst = large.iter().max().unwrap() / (WIDTH * HEIGHT) as u64;
    assert!(
        books_best >= 100 * large_worst,
        "{books_best} T-states a cell against {large_worst}"
    );
}
