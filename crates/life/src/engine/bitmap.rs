//! A rectangle of cells in plain rows.

use crate::{Cells, Rect, Topology};

pub struct Bitmap {
    pub area: Rect,
    /// Words in a row, with a spare one so that any 64 cells can be read at once.
    stride: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn bytes(area: Rect) -> u64 {
        (area.width.div_ceil(64) + 1) * area.height * 8
    }

    /// What lies in `area`, which may overlap the edges of a wrapped world many times.
    pub fn new(cells: &Cells, topology: Topology, area: Rect) -> Self {
        let stride = area.width.div_ceil(64) as usize + 1;
        let mut bitmap = Self {
            area,
            stride,
            words: vec![0; stride * area.height as usize],
        };
        let (world, (wrap_x, wrap_y)) = (topology.area().unwrap_or_default(), topology.wrapping());
        for dy in images(wrap_y, world.bottom(), area.y, area.bottom()) {
            for dx in images(wrap_x, world.right(), area.x, area.right()) {
                for word in cells.words_in(area.moved(-dx, -dy)) {
                    let first = word.bits.trailing_zeros();
                    let x = (word.x + i64::from(first) + dx - area.x) as usize;
                    let at = (word.y + dy - area.y) as usize * stride + x / 64;
                    let spread = u128::from(word.bits >> first) << (x % 64);
                    bitmap.words[at] |= spread as u64;
                    bitmap.words[at + 1] |= (spread >> 64) as u64;
                }
            }
        }
        bitmap
    }

    /// The number of a cell. Those of its neighbours differ by the same amounts everywhere.
    #[inline(always)]
    pub fn index(&self, x: i64, y: i64) -> usize {
        (y - self.area.y) as usize * self.stride * 64 + (x - self.area.x) as usize
    }

    /// 64 cells from this one.
    #[inline(always)]
    pub fn bits(&self, index: usize) -> u64 {
        let pair = &self.words[index / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    #[inline(always)]
    pub fn toggle(&mut self, index: usize, change: bool) {
        self.words[index / 64] ^= u64::from(change) << (index % 64);
    }

    pub fn cells_in(&self, area: Rect) -> Cells {
        let mut cells = Cells::default();
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(64) {
                cells.push(x, y, self.bits(self.index(x, y)) & area.column_mask(x));
            }
        }
        cells
    }
}

/// Along one axis, the offset of each copy of the world that shows between `start` and `end`.
pub fn images(wraps: bool, side: i64, start: i64, end: i64) -> impl Iterator<Item = i64> {
    let copies = if wraps {
        start.div_euclid(side)..=(end - 1).div_euclid(side)
    } else {
        0..=0
    };
    copies.map(move |copy| copy * side)
}
