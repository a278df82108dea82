//! The world being played with, and the settings that NetLogo has sliders and switches for.

use std::time::Duration;

use zx80_life::{Cells, Error, Rect, Rule, Update, World};

use crate::gui::Pace;
use crate::life::counted;

/// Generations a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 60, 200, 1_000, 10_000, 1_000_000];
const USUAL_SPEED: usize = 3;
const DENSITY_STEPS: f64 = 20.0;

pub struct Model {
    pub world: World,
    pub is_running: bool,
    /// The cells and generation as they were last set up, by the command line, chance or the mouse.
    start: Option<(Cells, u64)>,
    density: f64,
    seed: u64,
    speed: usize,
    pace: Pace,
}

impl Model {
    pub fn new(world: World, density: f64, seed: u64) -> Self {
        Self {
            world,
            is_running: false,
            start: None,
            density,
            seed,
            speed: USUAL_SPEED,
            pace: Pace::default(),
        }
    }

    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.start
            .get_or_insert_with(|| (self.world.cells(), self.world.generation()));
        self.world
            .advance(generations)
            .inspect_err(|_| self.is_running = false)
    }

    /// Runs the generations that are due, for as long as there is time. Returns whether any were.
    pub fn pass_time(
        &mut self,
        elapsed: Duration,
        has_time: impl Fn() -> bool,
    ) -> Result<bool, Error> {
        if !self.is_running {
            return Ok(false);
        }
        let due = self.pace.steps(elapsed, SPEEDS[self.speed].into());
        let mut done = 0;
        while done < due && (done == 0 || has_time()) {
            let step = (done / 2).clamp(1, due - done);
            self.advance(step)?;
            done += step;
        }
        Ok(done > 0)
    }

    /// Cells outside a bounded world are ignored, so that a stroke may stray over its edge.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        if self.world.set(x, y, alive).is_ok() {
            self.start = None;
        }
    }

    pub fn clear(&mut self) -> Result<(), Error> {
        self.is_running = false;
        self.begin(&Cells::default(), 0)
    }

    /// Fills a bounded world afresh, or the `visible` part of the plane.
    pub fn randomise(&mut self, visible: Rect) -> Result<(), Error> {
        self.seed = self.seed.wrapping_add(1);
        let area = self.world.topology().area().unwrap_or(visible);
        self.begin(&Cells::random(area, self.density, self.seed)?, 0)
    }

    pub fn back_to_start(&mut self) -> Result<(), Error> {
        self.is_running = false;
        self.start
            .take()
            .map_or(Ok(()), |(cells, generation)| self.begin(&cells, generation))
    }

    fn begin(&mut self, cells: &Cells, generation: u64) -> Result<(), Error> {
        self.world.set_cells(cells)?;
        self.world.set_generation(generation);
        self.start = None;
        Ok(())
    }

    pub fn change_density(&mut self, steps: f64) {
        self.density =
            (((self.density * DENSITY_STEPS).round() + steps) / DENSITY_STEPS).clamp(0.0, 1.0);
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self
            .speed
            .saturating_add_signed(steps)
            .min(SPEEDS.len() - 1);
    }

    pub fn next_named_rule(&mut self) -> Result<(), Error> {
        let name = self.world.rule().name();
        let present = Rule::NAMES.iter().position(|named| Some(named.0) == name);
        let next = present.map_or(0, |index| (index + 1) % Rule::NAMES.len());
        self.world.set_rule(Rule::NAMES[next].1.parse()?)
    }

    pub fn toggle_wrapping(&mut self, x: bool, y: bool) -> Result<(), Error> {
        let topology = self.world.topology();
        let (wraps_x, wraps_y) = topology.wrapping();
        self.world
            .set_topology(topology.with_wrapping(wraps_x ^ x, wraps_y ^ y))
    }

    pub fn next_update_order(&mut self) -> Result<(), Error> {
        self.world.set_update(match self.world.update() {
            Update::Simultaneous => Update::Sequential,
            Update::Sequential => Update::Random { seed: self.seed },
            Update::Random { .. } => Update::Simultaneous,
        })
    }

    pub fn census(&self) -> String {
        format!(
            "generation {}, {}",
            self.world.generation(),
            counted(self.world.population(), "cell")
        )
    }

    pub fn activity(&self) -> String {
        let verb = if self.is_running { "running" } else { "paused" };
        format!("{verb}, {} a second", SPEEDS[self.speed])
    }

    pub fn settings(&self) -> String {
        let (world, rule) = (&self.world, self.world.rule());
        let name = rule
            .name()
            .map(|name| format!(" ({name})"))
            .unwrap_or_default();
        let density = self.density * 100.0;
        format!(
            "{rule}{name}   {}   {} update   density {density:.0}%",
            world.topology(),
            world.update()
        )
    }
}
