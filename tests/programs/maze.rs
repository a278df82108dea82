//! `maze.bas`.

use std::collections::BTreeSet;

use zx80_machine::FrameRate;
use zx80_programs::MAZE;
use zx80_runner::State;

use super::{black_quarters, load, run, wait};

const ACROSS: i64 = 22;
const DOWN: i64 = 14;

#[test]
fn there_is_exactly_one_way_between_any_two_rooms() {
    let loaded = load(MAZE, FrameRate::Hz50);
    let mut mazes = BTreeSet::new();
    for seed in 1..=8 {
        let mut zx80 = run(&loaded, seed * 1000);
        assert!(matches!(wait(&mut zx80), State::Report(report) if report.code == 0));
        let walls = black_quarters(&zx80, 64, 44);

        // Rooms are at even places from 2, with walls or doors between them.
        let mut reached = BTreeSet::from([(2, 2)]);
        let mut to_visit = vec![((2, 2), (2, 0))];
        let mut ways_out = Vec::new();
        while let Some(((x, y), came_from)) = to_visit.pop() {
            assert!(!walls.contains(&(x, y)));
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = (x + 2 * dx, y + 2 * dy);
                if walls.contains(&(x + dx, y + dy)) {
                    continue;
                }
                if !(2..=2 * ACROSS).contains(&next.0) || !(2..=2 * DOWN).contains(&next.1) {
                    ways_out.push(next);
                } else if next != came_from {
                    assert!(reached.insert(next), "a loop, with seed {seed}");
                    to_visit.push((next, (x, y)));
                }
            }
        }
        assert_eq!(reached.len() as i64, ACROSS * DOWN);
        assert_eq!(ways_out, [(2, 0), (2 * ACROSS, 2 * DOWN + 2)]);
        assert!(mazes.insert(walls), "the same maze twice");
    }
}
