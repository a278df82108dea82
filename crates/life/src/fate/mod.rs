//! What becomes of a pattern. Every answer is proved by comparing cells, never by a hash or a trend.

mod clusters;
mod escape;

use std::fmt;

use crate::{Cells, Error, Rect, Topology, Update, World};
use escape::Escape;

/// The fewest generations for which a pattern is watched for a cycle.
const SHORTEST_WATCH: u64 = 64;

/// The plane is far quicker in strides, and they still land on a multiple of any period.
const STRIDE: u64 = 8;

/// What becomes of a world. `generation` is the first at which it holds, and `population` is the
/// number of live cells then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Fate {
    /// No cell lives, then or later.
    Dies { generation: u64 },
    /// Nothing changes.
    StillLife { generation: u64, population: u64 },
    /// The whole world repeats every `period` generations, as a glider on a torus also does.
    Oscillator {
        generation: u64,
        population: u64,
        period: u64,
    },
    /// The whole pattern moves by `dx`,`dy` every `period` generations.
    Spaceship {
        generation: u64,
        population: u64,
        period: u64,
        dx: i64,
        dy: i64,
    },
    /// Spaceships escape for ever, and nothing meets them again. What stays behind, if anything,
    /// repeats every `period` generations. `gliders` counts the ships that are Life's glider.
    Settles {
        generation: u64,
        population: u64,
        period: u64,
        gliders: u64,
        other_ships: u64,
    },
    /// None of those was shown to hold by this generation, the last that was asked for.
    Undecided { generation: u64, population: u64 },
}

impl Fate {
    /// The generation at which the fate sets in, or up to which it is undecided.
    pub fn generation(self) -> u64 {
        self.generation_and_population().0
    }

    /// The number of live cells at that generation.
    pub fn population(self) -> u64 {
        self.generation_and_population().1
    }

    fn generation_and_population(self) -> (u64, u64) {
        match self {
            Self::Dies { generation } => (generation, 0),
            Self::StillLife {
                generation,
                population,
            }
            | Self::Oscillator {
                generation,
                population,
                ..
            }
            | Self::Spaceship {
                generation,
                population,
                ..
            }
            | Self::Settles {
                generation,
                population,
                ..
            }
            | Self::Undecided {
                generation,
                population,
            } => (generation, population),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counted =
            |count, thing| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
        let when = format!(
            "generation {} with {}",
            self.generation(),
            counted(self.population(), "cell")
        );
        match *self {
            Self::Dies { generation } => write!(f, "dies at generation {generation}"),
            Self::StillLife { .. } => write!(f, "still life from {when}"),
            Self::Oscillator { period, .. } => {
                write!(f, "oscillator of period {period} from {when}")
            }
            Self::Spaceship { period, dx, dy, .. } => {
                write!(f, "spaceship of velocity ({dx},{dy})c/{period} from {when}")
            }
            Self::Settles {
                gliders,
                other_ships,
                ..
            } => {
                let ships = match (gliders, other_ships) {
                    (_, 0) => counted(gliders, "glider"),
                    (0, _) => counted(other_ships, "spaceship"),
                    _ => format!(
                        "{} and {}",
                        counted(gliders, "glider"),
                        counted(other_ships, "other spaceship")
                    ),
                };
                write!(f, "settles at {when}, {ships} escaping")
            }
            Self::Undecided { .. } => write!(f, "undecided at {when}"),
        }
    }
}

impl World {
    /// Finds what becomes of the world within `limit` more generations, leaving it as it is.
    ///
    /// A cycle takes a whole period to show itself, so the search runs a little past the limit. Of
    /// the cycles that start by the limit, it finds all with a period of up to 64 or a 64th of the
    /// limit, and most others. Under random update, only death and still life can be proved.
    pub fn fate(&self, limit: u64) -> Result<Fate, Error> {
        self.fate_with_progress(limit, |_| {})
    }

    /// Like [`World::fate`], and reports how many of the `limit` generations have been run.
    pub fn fate_with_progress(
        &self,
        limit: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Fate, Error> {
        let mut start = self.clone();
        // The search must be able to count the generations.
        let first = self.generation().min(u64::MAX / 2);
        start.set_generation(first);
        let limit = limit.min(u64::MAX / 4);
        let (fate, population) = search(&start, limit, &mut progress)?;
        let generation = first + limit;
        Ok(fate
            .filter(|fate| fate.generation() <= generation)
            .unwrap_or(Fate::Undecided {
                generation,
                population,
            }))
    }
}

/// Returns the fate, if one is shown, and the population at the limit, if that is reached.
fn search(
    start: &World,
    limit: u64,
    progress: &mut dyn FnMut(u64),
) -> Result<(Option<Fate>, u64), Error> {
    let on_plane = start.topology() == Topology::Plane;
    let is_random = matches!(start.update(), Update::Random { .. });
    let end = limit + (limit / 8).max(SHORTEST_WATCH).next_multiple_of(STRIDE);
    let close_watch = limit..limit + SHORTEST_WATCH;
    let mut world = start.clone();
    // As in Brent's method, the world is compared with itself as it was at the last power of two.
    let mut mark = Mark::new(&world);
    let mut at_limit = world.population();
    let (mut populations, mut watched_since) = (Vec::new(), 0);

    let mut elapsed = 0;
    while elapsed < end {
        let stride = match limit.checked_sub(elapsed) {
            _ if !on_plane || close_watch.contains(&elapsed) => 1,
            Some(left) => left.min(STRIDE),
            None => STRIDE,
        };
        match world.advance(stride) {
            // The generations that were asked for did fit.
            Err(_) if elapsed >= limit => break,
            result => result?,
        }
        elapsed += stride;
        progress(elapsed.min(limit));
        let population = on_plane.then(|| world.population());
        if let Some(offset) = mark.offset_of(&world, population) {
            let period = world.generation() - mark.world.generation();
            let (period, offset) = if on_plane {
                mark.first_return()?
            } else {
                (period, offset)
            };
            return Ok((Some(cycle(start, &mark.world, period, offset)?), at_limit));
        }
        if is_random || elapsed == limit || (elapsed < limit && elapsed.is_power_of_two()) {
            mark = Mark::new(&world);
        }
        if elapsed == limit {
            at_limit = world.population();
        }

        populations.extend(population);
        let watched = elapsed - watched_since;
        let is_due = elapsed < limit && watched >= (elapsed / 8).max(SHORTEST_WATCH);
        if is_due || [limit, close_watch.end, end].contains(&elapsed) {
            if repeats(&populations)
                && let Some(escape) = Escape::prove(&world, watched)?
            {
                return Ok((Some(escape.fate(start)?), at_limit));
            }
            populations.clear();
            watched_since = elapsed;
        }
    }
    Ok((None, at_limit))
}

/// Whether the numbers go at least twice through some cycle: a cheap sign that a proof may succeed.
fn repeats(numbers: &[u64]) -> bool {
    let periods = 1..=(numbers.len() / 2).min(escape::LONGEST_PERIOD as usize);
    periods
        .into_iter()
        .any(|period| numbers[period..].iter().zip(numbers).all(|(a, b)| a == b))
}

/// The fate of a world that is known to repeat from `repeating` onwards.
fn cycle(
    start: &World,
    repeating: &World,
    period: u64,
    (dx, dy): (i64, i64),
) -> Result<Fate, Error> {
    let first = if matches!(start.update(), Update::Random { .. }) {
        // It was compared every generation, so this was the first time.
        repeating.clone()
    } else {
        earliest(start, repeating.generation(), |world| {
            let mut later = world.clone();
            later.advance(period)?;
            Ok(Mark::new(world).offset_of(&later, None).is_some())
        })?
    };
    let (generation, population) = (first.generation(), first.population());
    Ok(match (period, dx, dy) {
        (1, 0, 0) if population == 0 => Fate::Dies { generation },
        (1, 0, 0) => Fate::StillLife {
            generation,
            population,
        },
        (_, 0, 0) => Fate::Oscillator {
            generation,
            population,
            period,
        },
        _ => Fate::Spaceship {
            generation,
            population,
            period,
            dx,
            dy,
        },
    })
}

/// Bisects for the generation at which `holds` becomes true, given that it is at generation `last`.
fn earliest(
    start: &World,
    mut last: u64,
    mut holds: impl FnMut(&World) -> Result<bool, Error>,
) -> Result<World, Error> {
    let mut first = start.clone();
    while first.generation() < last {
        let mut middle = first.clone();
        middle.advance((last - first.generation()) / 2)?;
        if holds(&middle)? {
            last = middle.generation();
        } else {
            middle.advance(1)?;
            first = middle;
        }
    }
    Ok(first)
}

/// A generation to compare later ones with.
struct Mark {
    world: World,
    population: u64,
    /// On the plane, where it may come back somewhere else.
    bounds: Option<Rect>,
    cells: std::cell::OnceCell<Cells>,
}

impl Mark {
    fn new(world: &World) -> Self {
        let (population, bounds) = match world.topology() {
            Topology::Plane => (world.population(), world.bounds()),
            Topology::Bounded { .. } => (0, None),
        };
        Self {
            world: world.clone(),
            population,
            bounds,
            cells: Default::default(),
        }
    }

    /// The period and the movement of a world that is known to come back.
    fn first_return(&self) -> Result<(u64, (i64, i64)), Error> {
        let mut later = self.world.clone();
        loop {
            later.advance(1)?;
            if let Some(offset) = self.offset_of(&later, None) {
                return Ok((later.generation() - self.world.generation(), offset));
            }
        }
    }

    /// How far the marked cells have moved, if `later` is a copy of them.
    fn offset_of(&self, later: &World, population: Option<u64>) -> Option<(i64, i64)> {
        let Some(then) = self.bounds else {
            return self.world.store.same_cells(&later.store).then_some((0, 0));
        };
        if population.unwrap_or_else(|| later.population()) != self.population {
            return None;
        }
        let now = later.bounds()?;
        let (dx, dy) = (now.x - then.x, now.y - then.y);
        let cells = || self.cells.get_or_init(|| self.world.cells());
        (now == then.moved(dx, dy) && later.cells() == cells().moved(dx, dy)).then_some((dx, dy))
    }
}
