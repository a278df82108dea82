//! `life-rules.bas`, beside the native engine.

use zx80_life::{Cells, Rect, Topology, World};
use zx80_machine::FrameRate;
use zx80_programs::LIFE_RULES;
use zx80_runner::{InputKind, Runner, State};

use super::{NUMBER, answer, load, run, wait};

const SIDE: usize = 14;

/// A machine that has been given the rule, and asks for the first cell.
fn with_rule(survival: &str, birth: &str) -> Runner {
    let mut zx80 = run(&load(LIFE_RULES, FrameRate::Hz50), 0);
    assert_eq!(wait(&mut zx80), State::Input(InputKind::String));
    assert_eq!(zx80.text()[0], "SURVIVAL?");
    answer(&mut zx80, survival);
    assert_eq!(zx80.text()[0], "BIRTH?");
    assert_eq!(answer(&mut zx80, birth), NUMBER);
    zx80
}

fn give_pairs(zx80: &mut Runner, pairs: impl IntoIterator<Item = (i64, i64)>) {
    for (row, column) in pairs {
        answer(zx80, row);
        assert_eq!(answer(zx80, column), NUMBER);
    }
}

fn board(zx80: &Runner) -> Cells {
    let mut cells = Vec::new();
    for (row, y) in zx80.text()[..SIDE].iter().zip(0..) {
        assert!(row.chars().all(|cell| " *".contains(cell)), "{row}");
        cells.extend(row.match_indices('*').map(|(x, _)| (x as i64, y)));
    }
    cells.into_iter().collect()
}

/// Types the start in, and requires each board to be the engine's under `rule`.
fn compare(mut zx80: Runner, rule: &str, start: &Cells, generations: u64) {
    let topology = Topology::boxed(SIDE as u32, SIDE as u32);
    let mut world = World::new(rule.parse().unwrap(), topology).unwrap();
    world.set_cells(start).unwrap();
    give_pairs(&mut zx80, start.iter().map(|(x, y)| (y + 1, x + 1)));
    for generation in 0..=generations {
        assert_eq!(answer(&mut zx80, generation), NUMBER);
        assert_eq!(zx80.text()[SIDE], format!("GENERATION {generation}"));
        assert_eq!(board(&zx80), world.cells(), "{rule}, at {generation}");
        world.advance(1).unwrap();
    }
}

fn soup(density: f64, seed: u64) -> Cells {
    Cells::random(Rect::new(0, 0, 14, 14), density, seed).unwrap()
}

#[test]
fn a_t_becomes_traffic_lights() {
    let t = [(6, 6), (5, 7), (6, 7), (7, 7)].into_iter().collect();
    compare(with_rule("2, 3", "3"), "B3/S23", &t, 12);
}

#[test]
fn it_plays_life_up_to_the_walls() {
    for seed in 0..2 {
        compare(with_rule("23", "3"), "B3/S23", &soup(0.35, seed), 6);
    }
}

#[test]
fn it_plays_other_rules() {
    let rules = [("23", "36"), ("", "2"), ("1357", "1357"), ("34678", "3678")];
    for (seed, (survival, birth)) in (0..).zip(rules) {
        let rule = format!("B{birth}/S{survival}");
        compare(with_rule(survival, birth), &rule, &soup(0.3, seed), 4);
    }
}

#[test]
fn nought_and_eight_are_counts() {
    compare(with_rule("0", "18"), "B18/S0", &soup(0.05, 1), 3);
    compare(with_rule("80", "02"), "B02/S08", &soup(0.05, 2), 3);
    // This fills the board, which takes the most memory.
    compare(with_rule("8", "0"), "B0/S8", &Cells::default(), 3);
}

#[test]
fn other_characters_in_a_rule_are_passed_over() {
    compare(with_rule("3 OR 2.2", "B39"), "B3/S23", &soup(0.2, 5), 2);
}

#[test]
fn pairs_outside_the_box_are_left_out() {
    let mut zx80 = with_rule("23", "3");
    for pair in [(15, 1), (1, 15), (-1, 3), (3, 0), (32767, -32767)] {
        give_pairs(&mut zx80, [pair]);
        assert_eq!(zx80.text()[0], "OUTSIDE");
    }
    give_pairs(&mut zx80, [(14, 14), (1, 2), (1, 2)]);
    assert!(zx80.text()[0].starts_with("ROW?"));
    answer(&mut zx80, 0);
    assert_eq!(board(&zx80), [(1, 0), (13, 13)].into_iter().collect());
}
