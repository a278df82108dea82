//! The engine through its public interface.

mod cases;
mod fates;
mod files;
mod golly;
mod reference;
mod rules;
mod worlds;

use zx80_life::{Pattern, World};

/// A world from the spellings of its rule and topology, with RLE or a picture at `at`.
fn world(rule: &str, topology: &str, pattern: &str, at: (i64, i64)) -> World {
    let mut world = World::new(rule.parse().unwrap(), topology.parse().unwrap()).unwrap();
    world
        .place(&Pattern::parse(pattern.as_bytes()).unwrap(), Some(at))
        .unwrap();
    world
}
