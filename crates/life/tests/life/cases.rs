//! Recorded results, from Golly and from counting neighbours one by one.

use serde::Deserialize;
use zx80_life::{Pattern, Update};

#[derive(Debug, Deserialize, PartialEq)]
struct Placed {
    x: i64,
    y: i64,
    rle: String,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    rule: String,
    world: String,
    start: Placed,
    generations: u64,
    population: u64,
    expected: Option<Placed>,
}

fn run_all(cases: &str, update: Update, count: usize) {
    assert_eq!(cases.lines().count(), count);
    for line in cases.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let Placed { x, y, ref rle } = case.start;
        let mut world = crate::world(&case.rule, &case.world, rle, (x, y));
        assert_eq!(world.rule().to_string(), case.rule);
        world.set_update(update).unwrap();
        world.advance(case.generations).unwrap();
        assert_eq!(world.population(), case.population, "{}", case.name);
        if let Some(expected) = case.expected {
            let bounds = world.bounds().unwrap_or_default();
            let found = Placed {
                x: bounds.x,
                y: bounds.y,
                rle: world.cells().rle(),
            };
            assert_eq!(found, expected, "{}", case.name);
        }
    }
}

#[test]
fn simultaneous_update() {
    run_all(
        include_str!("../data/cases.jsonl"),
        Update::Simultaneous,
        196,
    );
}

#[test]
fn sequential_update() {
    run_all(
        include_str!("../data/sequential.jsonl"),
        Update::Sequential,
        12,
    );
}

#[test]
fn pattern_files() {
    #[derive(Deserialize)]
    struct File {
        name: String,
        text: String,
        rule: String,
        world: String,
        rle: String,
    }
    let files = include_str!("../data/formats.jsonl");
    assert_eq!(files.lines().count(), 32);
    for line in files.lines() {
        let file: File = serde_json::from_str(line).unwrap();
        let pattern = Pattern::parse(file.text.as_bytes()).expect(&file.name);
        let world = zx80_life::World::from_pattern(&pattern).expect(&file.name);
        assert_eq!(world.rule().to_string(), file.rule, "{}", file.name);
        assert_eq!(
            world.topology().to_string(),
            file.world.replace(' ', ":"),
            "{}",
            file.name
        );
        assert_eq!(world.cells().rle(), file.rle, "{}", file.name);
    }
}
