use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{COORDINATE_LIMIT, Error, Rect};

/// The shape of a world, spelt `plane`, `box:WxH`, `torus:WxH`, `wrap-x:WxH` or `wrap-y:WxH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Endless in every direction.
    #[default]
    Plane,
    /// A rectangle whose top-left cell is 0,0. Beyond an edge that does not wrap, nothing is born.
    Bounded {
        /// From 1 to [`Topology::MAX_SIDE`].
        width: u32,
        /// From 1 to [`Topology::MAX_SIDE`].
        height: u32,
        /// Whether the left and right edges are joined.
        wrap_x: bool,
        /// Whether the top and bottom edges are joined.
        wrap_y: bool,
    },
}

const KINDS: [(&str, (bool, bool)); 4] = [
    ("box", (false, false)),
    ("torus", (true, true)),
    ("wrap-x", (true, false)),
    ("wrap-y", (false, true)),
];

impl Topology {
    /// The longest side of a bounded world.
    pub const MAX_SIDE: u32 = 100_000_000;

    /// A world with four walls.
    pub const fn boxed(width: u32, height: u32) -> Self {
        Self::Bounded {
            width,
            height,
            wrap_x: false,
            wrap_y: false,
        }
    }

    /// A world that wraps both ways.
    pub const fn torus(width: u32, height: u32) -> Self {
        Self::boxed(width, height).with_wrapping(true, true)
    }

    /// The same size of world, with other edges joined. The plane stays the plane.
    #[must_use]
    pub const fn with_wrapping(self, wrap_x: bool, wrap_y: bool) -> Self {
        match self {
            Self::Plane => self,
            Self::Bounded { width, height, .. } => Self::Bounded {
                width,
                height,
                wrap_x,
                wrap_y,
            },
        }
    }

    /// Whether it wraps in x, and in y.
    pub const fn wrapping(self) -> (bool, bool) {
        match self {
            Self::Plane => (false, false),
            Self::Bounded { wrap_x, wrap_y, .. } => (wrap_x, wrap_y),
        }
    }

    /// All the cells of a bounded world.
    pub const fn area(self) -> Option<Rect> {
        match self {
            Self::Plane => None,
            Self::Bounded { width, height, .. } => {
                Some(Rect::new(0, 0, width as u64, height as u64))
            }
        }
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let sides = 1..=u64::from(Self::MAX_SIDE);
        match self.area() {
            Some(area) if !sides.contains(&area.width) || !sides.contains(&area.height) => {
                Err(Error::BadTopology(self.to_string()))
            }
            _ => Ok(self),
        }
    }

    /// Succeeds if cells may be put anywhere in the rectangle.
    pub(crate) fn admit(self, cells: Rect) -> Result<(), Error> {
        const SIDE: u64 = 2 * COORDINATE_LIMIT as u64 + 1;
        const REACH: Rect = Rect::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT, SIDE, SIDE);
        match self.area() {
            Some(area) if !area.holds(cells) => Err(Error::DoesNotFit {
                cells,
                topology: self,
            }),
            None if !REACH.holds(cells) => Err(Error::TooFar),
            _ => Ok(()),
        }
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        if lower == "plane" {
            return Ok(Self::Plane);
        }
        let bounded = || {
            let (kind, size) = lower.split_once([':', ' '])?;
            let (_, (wrap_x, wrap_y)) = KINDS.into_iter().find(|(name, _)| *name == kind)?;
            let (width, height) = size.split_once(['x', '×'])?;
            let walled = Self::boxed(width.trim().parse().ok()?, height.trim().parse().ok()?);
            walled.with_wrapping(wrap_x, wrap_y).checked().ok()
        };
        bounded().ok_or_else(|| Error::BadTopology(excerpt(text)))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = KINDS.iter().find(|kind| kind.1 == self.wrapping());
        match self.area().zip(kind) {
            Some((area, (name, _))) => write!(f, "{name}:{}x{}", area.width, area.height),
            None => f.write_str("plane"),
        }
    }
}
