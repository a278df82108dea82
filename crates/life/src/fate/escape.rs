//! Proving that a pattern on the plane has come apart for good.
//!
//! The cells are sorted into fleets by velocity, those that stay being a fleet like any other. If
//! each fleet repeats when run alone, and no two can ever come within reach of the same cell, then
//! the future of the whole is just theirs laid over one another.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::clusters::clusters;
use super::{Fate, earliest};
use crate::{Cells, Error, Rect, World};

/// The longest period of a fleet that is looked for.
pub const LONGEST_PERIOD: u64 = 2048;

/// The longest period of a single ship that is looked for.
const LONGEST_SHIP_PERIOD: u64 = 256;

/// `dx`,`dy` in `period` generations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Motion {
    dx: i64,
    dy: i64,
    period: i64,
}

impl Motion {
    const NONE: Self = Self {
        dx: 0,
        dy: 0,
        period: 1,
    };

    fn in_lowest_terms(self) -> Self {
        let Self { dx, dy, period } = self;
        let divides_all = |n: &i64| dx % n == 0 && dy % n == 0 && period % n == 0;
        let divisor = (1..=period).rfind(divides_all).unwrap_or(1);
        Self {
            dx: dx / divisor,
            dy: dy / divisor,
            period: period / divisor,
        }
    }
}

/// Cells that repeat, perhaps somewhere else.
struct Fleet {
    phases: Vec<Cells>,
    motion: Motion,
}

impl Fleet {
    /// Runs the cells alone, under the rule of `like`, until they come back.
    fn find(cells: Cells, like: &World, longest_period: u64) -> Result<Option<Self>, Error> {
        let (population, first) = (cells.population(), cells.bounds().unwrap_or_default());
        let mut world = World::holding(&cells, like.settings)?;
        // The phases are only kept once they are known to be wanted.
        for period in 1..=longest_period as i64 {
            world.advance(1)?;
            let now = world.population();
            if now == 0 || now > 8 * population + 64 {
                break;
            }
            let Some(bounds) = (now == population).then(|| world.bounds()).flatten() else {
                continue;
            };
            let (dx, dy) = (bounds.x - first.x, bounds.y - first.y);
            if bounds == first.moved(dx, dy) && world.cells() == cells.moved(dx, dy) {
                let mut phases = vec![cells];
                for _ in 1..period {
                    world.advance(1)?;
                    phases.push(world.cells().moved(-dx, -dy));
                }
                return Ok(Some(Self {
                    phases,
                    motion: Motion { dx, dy, period },
                }));
            }
        }
        Ok(None)
    }

    /// Its cells so many generations on, or back.
    fn at(&self, time: i64) -> Cells {
        let Motion { dx, dy, period } = self.motion;
        let cycles = time.div_euclid(period);
        self.phases[time.rem_euclid(period) as usize].moved(cycles * dx, cycles * dy)
    }

    /// Boxes that, gliding steadily with the fleet, hold all its cells at all times.
    fn hulls(&self, reach: u32) -> Vec<Rect> {
        let Motion { dx, dy, period } = self.motion;
        let mut words = Vec::new();
        for (time, phase) in (0..).zip(&self.phases) {
            let back = |distance: i64| -(distance * time).div_euclid(period);
            words.extend(phase.moved(back(dx), back(dy)).words());
        }
        // Those steps back were rounded down, by less than a cell.
        let rounding = u32::from((dx, dy) != (0, 0));
        let parts = clusters(&Cells::from_words(words), reach);
        parts
            .iter()
            .filter_map(Cells::bounds)
            .map(|hull| hull.grown(rounding))
            .collect()
    }
}

/// The whole future of a world, from `generation` onwards.
pub struct Escape {
    generation: u64,
    fleets: Vec<Fleet>,
    /// For each fleet.
    hulls: Vec<Vec<Rect>>,
    reach: u32,
    gliders: u64,
    other_ships: u64,
}

impl Escape {
    /// `None` if there is no proof yet, with fleets of up to `longest_period`.
    pub fn prove(world: &World, longest_period: u64) -> Result<Option<Self>, Error> {
        // Cells further apart than this have no neighbour in common.
        let reach = 2 * world.rule().radius();
        let mut motions = FxHashMap::default();
        let mut members = BTreeMap::<Motion, Vec<_>>::new();
        let (mut gliders, mut other_ships) = (0, 0);
        for cluster in clusters(&world.cells(), reach) {
            let (_, shape) = cluster.corner_and_shape();
            let motion = match motions.get(&shape) {
                Some(&motion) => motion,
                None => {
                    let alone = Fleet::find(
                        shape.clone(),
                        world,
                        longest_period.min(LONGEST_SHIP_PERIOD),
                    )?;
                    *motions
                        .entry(shape)
                        .or_insert(alone.map_or(Motion::NONE, |alone| alone.motion))
                }
            };
            match (motion.dx.abs(), motion.dy.abs(), motion.period) {
                (0, 0, _) => {}
                (1, 1, 4) if cluster.population() == 5 && world.rule().radius() == 1 => {
                    gliders += 1
                }
                _ => other_ships += 1,
            }
            members
                .entry(motion.in_lowest_terms())
                .or_default()
                .extend(cluster.words());
        }
        // One fleet alone is an oscillator or a spaceship.
        if members.len() < 2 {
            return Ok(None);
        }

        let mut fleets = Vec::new();
        for (velocity, words) in members {
            match Fleet::find(
                Cells::from_words(words),
                world,
                longest_period.min(LONGEST_PERIOD),
            )? {
                Some(fleet) if fleet.motion.in_lowest_terms() == velocity => fleets.push(fleet),
                _ => return Ok(None),
            }
        }
        let hulls = fleets.iter().map(|fleet| fleet.hulls(reach)).collect();
        let escape = Self {
            generation: world.generation(),
            fleets,
            hulls,
            reach,
            gliders,
            other_ships,
        };
        Ok(escape.is_clear_from(escape.generation).then_some(escape))
    }

    /// Dates the settling: the first generation since which the fleets have been all there is.
    pub fn fate(&self, start: &World) -> Result<Fate, Error> {
        let mut world = earliest(start, self.generation, |world| Ok(self.describes(world)))?;
        let (mut generation, mut population) = (world.generation(), world.population());
        // A passing ship can strike a spark that leaves no trace, and bisection may have missed it.
        for checked in 1u64.. {
            let described = self.describes(&world);
            if described && checked.is_power_of_two() && self.is_clear_from(world.generation()) {
                break;
            }
            world.advance(1)?;
            if !described {
                (generation, population) = (world.generation(), world.population());
            }
        }
        let staying = self
            .fleets
            .iter()
            .find(|fleet| (fleet.motion.dx, fleet.motion.dy) == (0, 0));
        let period = staying.map_or(1, |fleet| fleet.phases.len() as u64);
        let Self {
            gliders,
            other_ships,
            ..
        } = *self;
        Ok(Fate::Settles {
            generation,
            population,
            period,
            gliders,
            other_ships,
        })
    }

    fn describes(&self, world: &World) -> bool {
        let mut words = Vec::new();
        for fleet in &self.fleets {
            words.extend(fleet.at(self.time_of(world.generation())).words());
        }
        Cells::from_words(words) == world.cells()
    }

    /// Whether the fleets keep out of each other's reach from this generation onwards.
    fn is_clear_from(&self, generation: u64) -> bool {
        let time = self.time_of(generation);
        let fleets = || self.fleets.iter().zip(&self.hulls);
        fleets().enumerate().all(|(number, (fleet, ours))| {
            let whole = ours.iter().copied().reduce(Rect::union).unwrap_or_default();
            fleets().take(number).all(|(other, theirs)| {
                let meet = |ours: Rect, theirs: Rect| {
                    may_meet(
                        (ours.grown(self.reach), fleet.motion),
                        (theirs, other.motion),
                        time,
                    )
                };
                let mut near = theirs.iter().filter(|&&theirs| meet(whole, theirs));
                !near.any(|&theirs| ours.iter().any(|&ours| meet(ours, theirs)))
            })
        })
    }

    /// The fleets count time from the generation of the proof.
    fn time_of(&self, generation: u64) -> i64 {
        generation.wrapping_sub(self.generation).cast_signed()
    }
}

/// Whether two gliding boxes overlap at time `from` or later.
fn may_meet((a, a_motion): (Rect, Motion), (b, b_motion): (Rect, Motion), from: i64) -> bool {
    // Time is counted in units that make the relative velocity whole.
    let relative = |a: i64, b: i64| a * b_motion.period - b * a_motion.period;
    let axes = [
        (
            relative(a_motion.dx, b_motion.dx),
            b.x - (a.right() - 1),
            b.right() - 1 - a.x,
        ),
        (
            relative(a_motion.dy, b_motion.dy),
            b.y - (a.bottom() - 1),
            b.bottom() - 1 - a.y,
        ),
    ];
    // Each axis overlaps while least <= speed * time <= most. Times are (numerator, denominator).
    let (mut starts, mut ends) = ([(from, a_motion.period * b_motion.period); 3], [(1, 0); 2]);
    for (axis, (speed, least, most)) in axes.into_iter().enumerate() {
        match speed.signum() {
            0 if least > 0 || most < 0 => return false,
            0 => {}
            1 => (starts[axis], ends[axis]) = ((least, speed), (most, speed)),
            _ => (starts[axis], ends[axis]) = ((-most, -speed), (-least, -speed)),
        }
    }
    let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
    starts.iter().all(|start| {
        ends.iter()
            .all(|end| product(start.0, end.1) <= product(end.0, start.1))
    })
}
