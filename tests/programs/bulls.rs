//! `bulls.bas`, played by a solver that sees only the screen.

use std::collections::BTreeSet;

use zx80_machine::FrameRate;
use zx80_programs::BULLS;
use zx80_runner::{Runner, State};

use super::{NUMBER, answer, load, run, wait};

const FIRST_GUESS_ROW: usize = 3;

fn secrets() -> Vec<String> {
    let is_allowed = |number: &String| {
        let digits: BTreeSet<_> = number.chars().filter(|&digit| digit != '0').collect();
        digits.len() == 4
    };
    let numbers = (1000..10000).map(|number| number.to_string());
    numbers.filter(is_allowed).collect()
}

/// The row that the game should print.
fn marked(guess: &str, secret: &str) -> String {
    let pairs = guess.chars().zip(secret.chars());
    let bulls = pairs.filter(|(ours, theirs)| ours == theirs).count();
    let cows = guess.matches(|digit| secret.contains(digit)).count() - bulls;
    format!("{guess:8}{bulls:<8}{cows}")
}

/// Guesses the first secret that fits every mark so far, until the game ends.
fn solve(zx80: &mut Runner) -> String {
    let mut possible = secrets();
    for turn in 1..=10 {
        let guess = possible.first().expect("the marks disagree").clone();
        let state = answer(zx80, &guess);
        let rows = &zx80.text()[FIRST_GUESS_ROW + turn - 1..];
        possible.retain(|secret| marked(&guess, secret) == rows[0]);
        if state != NUMBER {
            assert_eq!(rows[0], marked(&guess, &guess));
            assert_eq!(rows[1], format!("FOUND IN {turn}"));
            return guess;
        }
    }
    panic!("the game went past ten guesses");
}

#[test]
fn its_marks_lead_to_the_secret() {
    let loaded = load(BULLS, FrameRate::Hz50);
    let found: BTreeSet<_> = (1..=10)
        .map(|seed| solve(&mut run(&loaded, seed * 777)))
        .collect();
    assert!(found.len() > 5, "{found:?}");
}

#[test]
fn bad_guesses_are_free_and_ten_wrong_ones_lose() {
    let mut zx80 = run(&load(BULLS, FrameRate::Hz50), 5);
    wait(&mut zx80);
    let secret = solve(&mut zx80.clone());
    for bad in [123, 12345, 1123, 1231, 1230, -1234] {
        assert_eq!(answer(&mut zx80, bad), NUMBER);
    }
    let wrong: String = secret.chars().rev().collect();
    let states = [(); 10].map(|()| answer(&mut zx80, &wrong));
    assert_eq!(states[..9], [NUMBER; 9]);
    assert!(matches!(states[9], State::Report(report) if !report.is_error()));
    let rows = &zx80.text()[FIRST_GUESS_ROW..];
    assert_eq!(rows[..10], vec![marked(&wrong, &secret); 10]);
    assert_eq!(rows[10], format!("IT WAS {secret}"));
}
