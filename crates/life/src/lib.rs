//! Conway's Life and its relatives: any B/S or Larger than Life rule, on the unbounded plane or in
//! a world with walls or wrapped edges.
//!
//! ```
//! use zx80_life::{Fate, Pattern, Rule, Topology, World};
//!
//! let mut world = World::new(Rule::LIFE, Topology::Plane)?;
//! world.place(&Pattern::parse(b"*\n**\n *\n")?, None)?;
//! world.advance(2)?;
//! assert_eq!(world.cells().picture()?, " **\n*  *\n **\n");
//! assert_eq!(world.cells().rle(), "b2o$o2bo$b2o!");
//!
//! let pentomino = World::from_pattern(&Pattern::named("r-pentomino")?)?;
//! assert!(matches!(
//!     pentomino.fate(5000)?,
//!     Fate::Settles { generation: 1103, population: 116, gliders: 6, .. }
//! ));
//! # Ok::<(), zx80_life::Error>(())
//! ```
//!
//! A [`World`] runs a [`Rule`] in a [`Topology`]. It starts from a [`Pattern`], which is what a
//! file holds, and gives back [`Cells`]. Everywhere, x grows to the right and y downwards, and the
//! top-left cell of a bounded world is 0,0.

#![warn(missing_docs)]

mod cells;
mod engine;
mod error;
mod fate;
mod pattern;
mod rect;
mod rule;
mod topology;
mod world;

pub use cells::Cells;
pub use error::Error;
pub use fate::Fate;
pub use pattern::Pattern;
pub use rect::Rect;
pub use rule::{Neighbourhood, Rule};
pub use topology::Topology;
pub use world::{Update, World};

/// The bytes that a world's cells may take, unless [`World::set_memory_limit`] says otherwise.
pub const MEMORY_LIMIT: u64 = 1 << 30;

/// The most bytes in a pattern file, after decompression, and the most cells in a picture.
pub const FILE_LIMIT: usize = 256 << 20;

/// How far from 0,0 a cell may be placed on the plane, in either direction.
pub const COORDINATE_LIMIT: i64 = 1_000_000_000_000_000;
