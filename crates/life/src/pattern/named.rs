//! Patterns that have names.

use super::{Pattern, name_key};
use crate::error::excerpt;
use crate::{Cells, Error};

const LONGEST_LINE: i64 = 1_000_000;

/// Name, description and RLE.
#[rustfmt::skip]
const PATTERNS: &[(&str, &str, &str)] = &[
    ("worked-example", "four cells that become a beehive in two generations", "o$2o$bo!"),
    ("experiment-3", "four cells that become a beehive in three generations", "o$3o!"),
    ("beehive", "a still life of six cells", "b2o$o2bo$b2o!"),
    ("block", "the smallest still life", "2o$2o!"),
    ("blinker", "a row of three, with period 2", "3o!"),
    ("t-tetromino", "becomes the traffic lights at generation 9", "3o$bo!"),
    ("traffic-lights", "four blinkers", "2b3o2$o5bo$o5bo$o5bo2$2b3o!"),
    ("r-pentomino", "five cells that take 1,103 generations to settle", "b2o$2o$bo!"),
    ("latin-cross", "dies at generation 5", "bo$3o$bo$bo!"),
    ("cheshire-cat", "fades to a grin, then to a paw print", "bo2bo$b4o$o4bo$ob2obo$o4bo$b4o!"),
    ("grin", "all that is left of the Cheshire cat at generation 6", "o2bo$b2o!"),
    ("diagonal-chain", "seven cells corner to corner; diagonal-N has N", "o$bo$2bo$3bo$4bo$5bo$6bo!"),
    ("row-of-ten", "has period 15 from generation 2; row-N and column-N have N cells", "10o!"),
    ("single-cell", "the seed for the Sierpinski rule", "o!"),
    ("glider", "moves one cell diagonally every four generations", "bo$2bo$3o!"),
    ("lightweight-spaceship", "moves two cells every four generations", "o2bo$4bo$o3bo$b4o!"),
    ("diehard", "dies at generation 130", "6bo$2o$bo3b3o!"),
    ("acorn", "seven cells that take 5,206 generations to settle", "bo$3bo$2o2b3o!"),
    ("lidka", "13 cells that take over 29,000 generations to settle", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"),
    ("gosper-gun", "makes a glider every 30 generations",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    ("replicator", "copies itself under HighLife", "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"),
];

const ALIASES: [(&str, &str); 5] = [
    ("rowofthree", "row3"),
    ("columnofthree", "column3"),
    ("lwss", "lightweightspaceship"),
    ("gosperglidergun", "gospergun"),
    ("trafficlight", "trafficlights"),
];

/// The families whose names end in a length, and the step from each cell to the next.
const LINES: [(&str, (i64, i64)); 4] = [
    ("row", (1, 0)),
    ("column", (0, 1)),
    ("diagonal", (1, 1)),
    ("diagonalchain", (1, 1)),
];

impl Pattern {
    /// Each name that [`Pattern::named`] knows, with a short description.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        PATTERNS
            .iter()
            .map(|&(name, description, _)| (name, description))
    }

    /// One of [`Pattern::names`], or `row-N`, `column-N` or `diagonal-N` for N up to a million.
    /// Case, spaces and hyphens do not matter.
    pub fn named(name: &str) -> Result<Self, Error> {
        let key = name_key(name);
        let key = ALIASES
            .iter()
            .find(|alias| alias.0 == key)
            .map_or(&*key, |alias| alias.1);
        if let Some((.., rle)) = PATTERNS.iter().find(|(name, ..)| name_key(name) == key) {
            return Self::parse(rle.as_bytes());
        }
        let line = LINES.iter().find_map(|(family, (dx, dy))| {
            let length = key.strip_prefix(family)?.parse().ok();
            let length = length.filter(|length| (1..=LONGEST_LINE).contains(length))?;
            Some((0..length).map(|n| (n * dx, n * dy)).collect::<Cells>())
        });
        Self::from_cells(&line.ok_or_else(|| Error::UnknownName(excerpt(name)))?)
    }
}
