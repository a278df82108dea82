//! The ways of storing and advancing cells, and the choice between them.

mod bitmap;
mod logic;
mod sequential;
mod sheet;
mod sweep;
mod tile;
mod tiles;
mod vectors;
mod wide;

use crate::cells::Word;
use crate::rule::{Family, Near};
use crate::{Cells, Error, Rect, Rule, Topology, Update};
use sheet::Sheet;
use tiles::Tiles;

/// Everything about a world but its cells and generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub rule: Rule,
    pub topology: Topology,
    pub update: Update,
    pub parallel: bool,
    pub vector_bits: u32,
    pub memory_limit: u64,
}

impl Settings {
    pub fn out_of_memory(&self) -> Error {
        Error::MemoryLimit {
            limit: self.memory_limit,
        }
    }
}

/// Cells in the layout that suits their settings. Coordinates given to it are inside the world.
#[derive(Clone)]
pub(crate) enum Store {
    /// A B/S rule on the plane.
    Tiles(Tiles, Near),
    /// A B/S rule in a bounded world.
    Sheet(Sheet, Near),
    /// Larger than Life, and any rule a cell at a time.
    Plain(Cells),
}

impl Store {
    pub fn new(cells: &Cells, settings: &Settings) -> Result<Self, Error> {
        let Settings { rule, update, .. } = *settings;
        let topology = settings.topology.checked()?;
        cells
            .bounds()
            .map_or(Ok(()), |bounds| topology.admit(bounds))?;
        let within_limit = |bytes| bytes <= settings.memory_limit;
        let store = match (topology.area(), rule.0, update) {
            (None, ..) if rule.next(false, 0) => return Err(Error::FillsThePlane(rule)),
            (None, _, Update::Sequential | Update::Random { .. }) => {
                return Err(Error::EndlessSweep);
            }
            (None, Family::Near(near), _) => {
                Tiles::new(cells, settings.memory_limit).map(|tiles| Self::Tiles(tiles, near))
            }
            (None, Family::Wide(_), _) => Some(Self::Plain(cells.clone())),
            (Some(area), Family::Near(near), Update::Simultaneous) => {
                within_limit(Sheet::bytes(area))
                    .then(|| Self::Sheet(Sheet::new(cells, area, topology.wrapping()), near))
            }
            (Some(area), ..) => {
                let two_generations = 2 * area.width.div_ceil(64) * area.height * Word::BYTES;
                within_limit(two_generations + sequential::bytes(area, settings))
                    .then(|| Self::Plain(cells.clone()))
            }
        };
        store.ok_or_else(|| settings.out_of_memory())
    }

    /// Runs `count` generations from number `first`, or fewer if memory runs out. Returns how many.
    pub fn advance(&mut self, settings: &Settings, first: u64, count: u64) -> u64 {
        match self {
            Self::Tiles(tiles, rule) => return tiles.advance(*rule, count, settings),
            Self::Sheet(sheet, rule) => sheet.advance(*rule, count, settings),
            Self::Plain(cells) => match (settings.rule.0, settings.update) {
                (Family::Wide(rule), Update::Simultaneous) => {
                    return wide::advance(cells, rule, count, settings);
                }
                _ => sequential::advance(cells, first, count, settings),
            },
        }
        count
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        match self {
            Self::Tiles(tiles, _) => tiles.get(x, y),
            Self::Sheet(sheet, _) => sheet.get(x, y),
            Self::Plain(cells) => cells.contains(x, y),
        }
    }

    pub fn toggle(&mut self, x: i64, y: i64) {
        match self {
            Self::Tiles(tiles, _) => tiles.toggle(x, y),
            Self::Sheet(sheet, _) => sheet.toggle(x, y),
            Self::Plain(cells) => cells.set(x, y, !cells.contains(x, y)),
        }
    }

    pub fn cells_in(&self, area: Rect) -> Cells {
        match self {
            Self::Tiles(tiles, _) => tiles.cells_in(area),
            Self::Sheet(sheet, _) => sheet.cells_in(area),
            Self::Plain(cells) => cells.within(area),
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Tiles(tiles, _) => tiles.population(),
            Self::Sheet(sheet, _) => sheet.population(),
            Self::Plain(cells) => cells.population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Tiles(tiles, _) => tiles.bounds(),
            Self::Sheet(sheet, _) => sheet.bounds(),
            Self::Plain(cells) => cells.bounds(),
        }
    }

    /// Whether two stores with the same settings hold the same cells.
    pub fn same_cells(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sheet(a, _), Self::Sheet(b, _)) => a.same_cells(b),
            (Self::Plain(a), Self::Plain(b)) => a == b,
            _ => self.cells_in(Rect::EVERYWHERE) == other.cells_in(Rect::EVERYWHERE),
        }
    }
}
