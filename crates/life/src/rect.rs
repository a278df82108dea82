/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// More than any pattern can reach, with room left for arithmetic on its edges.
    pub(crate) const EVERYWHERE: Self = Self::new(-1 << 61, -1 << 61, 1 << 62, 1 << 62);

    /// The rectangle whose top-left cell is `x`,`y`.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The first column to the right of the rectangle.
    pub const fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below the rectangle.
    pub const fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether the cell is inside.
    pub const fn contains(self, x: i64, y: i64) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
    }

    /// The cells that are in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    pub(crate) fn holds(self, inner: Self) -> bool {
        self.intersection(inner) == Some(inner)
    }

    pub(crate) fn grown(self, margin: u32) -> Self {
        let (by, both) = (i64::from(margin), 2 * u64::from(margin));
        Self::new(
            self.x - by,
            self.y - by,
            self.width + both,
            self.height + both,
        )
    }

    pub(crate) fn moved(self, dx: i64, dy: i64) -> Self {
        let (x, y) = (self.x.saturating_add(dx), self.y.saturating_add(dy));
        Self { x, y, ..self }
    }

    /// Of 64 cells in a row from column `x`, those within the rectangle's columns.
    pub(crate) fn column_mask(self, x: i64) -> u64 {
        low_bits(self.right() - x) & !low_bits(self.x - x)
    }
}

/// A word with its lowest `count` bits set: none if that is negative, all if it is over 64.
#[inline]
pub(crate) fn low_bits(count: i64) -> u64 {
    !u64::MAX.unbounded_shl(count.clamp(0, 64) as u32)
}
