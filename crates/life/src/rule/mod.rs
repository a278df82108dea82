//! Which neighbours count, and how many of them give birth and survival.

mod parse;

use std::fmt;

use crate::Error;

/// A two-state rule that depends on the number of live neighbours.
///
/// It parses from any usual spelling (`B36/S23`, `b36s23`, `23/36`, `B2/S34H`,
/// `R5,C0,M1,S34..58,B34..45,NM`) or from one of [`Rule::NAMES`], and displays as Golly writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(pub(crate) Family);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Near(Near),
    Wide(Wide),
}

/// A B/S rule. Bit n of a mask stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Near {
    pub neighbourhood: Neighbourhood,
    pub birth: u16,
    pub survival: u16,
}

/// A Larger than Life rule. Each range holds its least and greatest count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide {
    pub radius: u32,
    pub shape: Shape,
    pub counts_itself: bool,
    pub birth: [u32; 2],
    pub survival: [u32; 2],
}

/// The neighbours of a cell under a B/S rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight.
    #[default]
    Moore,
    /// North, south, east and west: the suffix `V`.
    VonNeumann,
    /// All but north-east and south-west: the suffix `H`.
    Hexagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Square,
    Diamond,
    Disc,
}

impl Neighbourhood {
    /// The number of neighbours.
    pub const fn size(self) -> u32 {
        match self {
            Self::Moore => 8,
            Self::VonNeumann => 4,
            Self::Hexagonal => 6,
        }
    }
}

impl Near {
    pub const LIFE: Self = Self {
        neighbourhood: Neighbourhood::Moore,
        birth: 1 << 3,
        survival: 1 << 2 | 1 << 3,
    };
}

impl Wide {
    /// How far the neighbourhood reaches to either side, `offset` rows or columns from its middle.
    pub fn reach(self, offset: i64) -> i64 {
        let radius = i64::from(self.radius);
        match self.shape {
            Shape::Square => radius,
            Shape::Diamond => radius - offset.abs(),
            // In whole numbers, a distance below r + 1/2 is a square of at most r² + r.
            Shape::Disc => (radius * radius + radius - offset * offset).isqrt(),
        }
    }
}

impl Rule {
    /// Conway's own rule, B3/S23.
    pub const LIFE: Self = Self(Family::Near(Near::LIFE));

    /// The greatest radius of a Larger than Life rule.
    pub const MAX_RADIUS: u32 = 500;

    /// The rules that have names. Case, spaces and hyphens do not matter in them.
    ///
    /// `Majority` is what NetLogo tutorials call by that name, but is no majority vote. `Vote` is.
    pub const NAMES: &[(&str, &str)] = &[
        ("Life", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("Seeds", "B2/S"),
        ("Sierpinski", "B1/S12"),
        ("Majority", "B5678/S1234"),
        ("Vote", "B5678/S45678"),
        ("DayAndNight", "B3678/S34678"),
        ("Maze", "B3/S12345"),
        ("Replicator", "B1357/S1357"),
        ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ];

    /// The B/S rule with these numbers of live neighbours for birth and for survival.
    pub fn new(
        birth: &[u32],
        survival: &[u32],
        neighbourhood: Neighbourhood,
    ) -> Result<Self, Error> {
        let size = neighbourhood.size();
        let mask = |counts: &[u32]| match counts.iter().find(|&&count| count > size) {
            None => Ok(counts.iter().fold(0, |mask, count| mask | 1 << count)),
            Some(count) => Err(Error::BadRule {
                text: count.to_string(),
                reason: format!("a cell has only {size} neighbours"),
            }),
        };
        let (birth, survival) = (mask(birth)?, mask(survival)?);
        Ok(Self(Family::Near(Near {
            neighbourhood,
            birth,
            survival,
        })))
    }

    /// Its name in [`Rule::NAMES`], if it has one.
    pub fn name(self) -> Option<&'static str> {
        let spelling = self.to_string();
        let named = Self::NAMES.iter().find(|(_, rule)| *rule == spelling);
        named.map(|(name, _)| *name)
    }

    /// How many cells away the furthest neighbour is, along a row or a column.
    pub const fn radius(self) -> u32 {
        match self.0 {
            Family::Near(_) => 1,
            Family::Wide(wide) => wide.radius,
        }
    }

    /// Whether a cell is alive in the next generation. `neighbours` never includes the cell itself.
    #[inline]
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        match self.0 {
            Family::Near(near) => {
                let mask = if alive { near.survival } else { near.birth };
                mask.unbounded_shr(neighbours) & 1 != 0
            }
            Family::Wide(wide) => {
                let [least, most] = if alive { wide.survival } else { wide.birth };
                let count = neighbours.saturating_add((alive && wide.counts_itself).into());
                (least..=most).contains(&count)
            }
        }
    }

    /// Each row of the neighbourhood, the cell itself included, as `(dy, first dx, last dx)`.
    pub(crate) fn rows(self) -> Vec<(i64, i64, i64)> {
        let radius = i64::from(self.radius());
        let row = |dy: i64| match self.0 {
            Family::Wide(wide) => (dy, -wide.reach(dy), wide.reach(dy)),
            Family::Near(near) => match near.neighbourhood {
                Neighbourhood::Moore => (dy, -1, 1),
                Neighbourhood::VonNeumann => (dy, dy.abs() - 1, 1 - dy.abs()),
                Neighbourhood::Hexagonal => (dy, (dy - 1).max(-1), (dy + 1).min(1)),
            },
        };
        (-radius..=radius).map(row).collect()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Family::Near(near) => {
                let digits = |mask: u16| -> String {
                    let counts = (0..=8).filter(|count| mask >> count & 1 != 0);
                    counts.map(|count| char::from(b'0' + count)).collect()
                };
                let suffix = match near.neighbourhood {
                    Neighbourhood::Moore => "",
                    Neighbourhood::VonNeumann => "V",
                    Neighbourhood::Hexagonal => "H",
                };
                write!(
                    f,
                    "B{}/S{}{suffix}",
                    digits(near.birth),
                    digits(near.survival)
                )
            }
            Family::Wide(wide) => {
                let (radius, middle) = (wide.radius, u8::from(wide.counts_itself));
                let ([s0, s1], [b0, b1]) = (wide.survival, wide.birth);
                let shape = match wide.shape {
                    Shape::Square => 'M',
                    Shape::Diamond => 'N',
                    Shape::Disc => 'C',
                };
                write!(f, "R{radius},C0,M{middle},S{s0}..{s1},B{b0}..{b1},N{shape}")
            }
        }
    }
}
