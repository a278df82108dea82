//! Cells, a rule and the passing of generations.

use std::fmt;
use std::str::FromStr;

use crate::engine::{Settings, Store};
use crate::error::excerpt;
use crate::{Cells, Error, MEMORY_LIMIT, Pattern, Rect, Rule, Topology};

/// The order in which cells take their next state.
///
/// It is spelt `simultaneous`, `sequential` or `random`, the last of which parses with seed 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Update {
    /// All at once, as Conway intended.
    #[default]
    Simultaneous,
    /// One at a time in reading order, each seeing the changes before it. Bounded worlds only.
    Sequential,
    /// One at a time in a new order each generation, as NetLogo's `ask`. Bounded worlds only.
    Random {
        /// The order depends only on this and the generation's number.
        seed: u64,
    },
}

impl FromStr for Update {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [
            Self::Simultaneous,
            Self::Sequential,
            Self::Random { seed: 0 },
        ]
        .into_iter()
        .find(|update| update.to_string().eq_ignore_ascii_case(text.trim()))
        .ok_or_else(|| Error::BadUpdate(excerpt(text)))
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Simultaneous => "simultaneous",
            Self::Sequential => "sequential",
            Self::Random { .. } => "random",
        })
    }
}

/// A running cellular automaton.
///
/// A method that fails leaves the world as it was, but for [`World::advance`].
#[derive(Clone)]
pub struct World {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    generation: u64,
}

impl World {
    /// An empty world at generation 0, with simultaneous update.
    pub fn new(rule: Rule, topology: Topology) -> Result<Self, Error> {
        let settings = Settings {
            rule,
            topology,
            update: Update::Simultaneous,
            parallel: true,
            vector_bits: u32::MAX,
            memory_limit: MEMORY_LIMIT,
        };
        Self::holding(&Cells::default(), settings)
    }

    /// The pattern in its own world, under its own rule, at its own generation. Where it names
    /// none, those are the plane, Life and 0.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, Error> {
        let (rule, topology) = (pattern.rule(), pattern.topology());
        let mut world = Self::new(rule.unwrap_or_default(), topology.unwrap_or_default())?;
        world.place(pattern, None)?;
        world.generation = pattern.generation();
        Ok(world)
    }

    pub(crate) fn holding(cells: &Cells, settings: Settings) -> Result<Self, Error> {
        let store = Store::new(cells, &settings)?;
        Ok(Self {
            settings,
            store,
            generation: 0,
        })
    }

    /// Adds a pattern's live cells, with its top-left corner `at` this `(x, y)`, or else at
    /// [`Pattern::corner_in`]. The pattern's rule and generation are not used.
    pub fn place(&mut self, pattern: &Pattern, at: Option<(i64, i64)>) -> Result<(), Error> {
        let Some(bounds) = pattern.cells().bounds() else {
            return Ok(());
        };
        let (x, y) = at.unwrap_or_else(|| pattern.corner_in(self.topology()));
        self.topology().admit(bounds.moved(x, y))?;
        let mut cells = pattern.cells().moved(x, y);
        if self.population() > 0 {
            cells = cells.union(&self.cells());
        }
        self.set_cells(&cells)
    }

    /// Replaces every cell. With `Cells::default()` this clears the world.
    pub fn set_cells(&mut self, cells: &Cells) -> Result<(), Error> {
        self.store = Store::new(cells, &self.settings)?;
        Ok(())
    }

    /// Whether a cell is alive. None outside a bounded world is.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.extent().contains(x, y) && self.store.get(x, y)
    }

    /// Makes one cell alive or dead.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.topology().admit(Rect::new(x, y, 1, 1))?;
        if self.store.get(x, y) != alive {
            self.store.toggle(x, y);
        }
        Ok(())
    }

    /// Runs so many generations. Many at once are much quicker than one at a time.
    ///
    /// If the cells outgrow the memory limit, the world stops, whole, at an earlier generation.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let done = self
            .store
            .advance(&self.settings, self.generation, generations);
        self.generation = self.generation.saturating_add(done);
        if done < generations {
            return Err(self.settings.out_of_memory());
        }
        Ok(())
    }

    /// Every live cell.
    pub fn cells(&self) -> Cells {
        self.store.cells_in(self.extent())
    }

    /// The live cells in a rectangle, such as the part of the world that a window shows.
    pub fn cells_in(&self, area: Rect) -> Cells {
        let area = area.intersection(self.extent());
        area.map(|area| self.store.cells_in(area))
            .unwrap_or_default()
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.store.population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds()
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.settings.rule
    }

    /// Changes the rule, keeping the cells.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.change(Settings {
            rule,
            ..self.settings
        })
    }

    /// The world's size and wrapping.
    pub fn topology(&self) -> Topology {
        self.settings.topology
    }

    /// Changes the size or the wrapping. The cells stay where they are, and must fit.
    pub fn set_topology(&mut self, topology: Topology) -> Result<(), Error> {
        self.change(Settings {
            topology,
            ..self.settings
        })
    }

    /// The order of update.
    pub fn update(&self) -> Update {
        self.settings.update
    }

    /// Changes the order of update, keeping the cells.
    pub fn set_update(&mut self, update: Update) -> Result<(), Error> {
        self.change(Settings {
            update,
            ..self.settings
        })
    }

    /// Large worlds use every core, through rayon's current pool. `false` keeps the work on the
    /// calling thread. The results are the same.
    pub fn set_parallel(&mut self, parallel: bool) {
        self.settings.parallel = parallel;
    }

    /// Generations are computed with the widest registers that the processor has. On x86-64, a limit
    /// of 256 bits keeps to AVX2 and one of 128 to SSE2. The results are the same.
    pub fn set_vector_limit(&mut self, bits: u32) {
        self.settings.vector_bits = bits;
    }

    /// Changes the memory limit from [`MEMORY_LIMIT`]. For a larger bounded world than that
    /// allows, start with a small one, raise the limit, and call [`World::set_topology`].
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.settings.memory_limit = bytes;
    }

    fn change(&mut self, settings: Settings) -> Result<(), Error> {
        if settings != self.settings {
            self.store = Store::new(&self.cells(), &settings)?;
            self.settings = settings;
        }
        Ok(())
    }

    fn extent(&self) -> Rect {
        self.topology().area().unwrap_or(Rect::EVERYWHERE)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("World")
            .field("settings", &self.settings)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .finish()
    }
}
