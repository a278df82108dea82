//! Updating a bounded world in place, a cell at a time.

use super::Settings;
use super::bitmap::{Bitmap, images};
use super::vectors::vectorised;
use crate::rect::low_bits;
use crate::{Cells, Rect, Rule, Update};

/// The memory that a sweep takes.
pub fn bytes(world: Rect, settings: &Settings) -> u64 {
    let bitmap = Bitmap::bytes(world.grown(settings.rule.radius()));
    match settings.update {
        Update::Simultaneous => 0,
        Update::Sequential => bitmap,
        Update::Random { .. } => bitmap + world.width * world.height * size_of::<[u32; 2]>() as u64,
    }
}

/// Runs `count` generations from number `first`.
pub fn advance(cells: &mut Cells, first: u64, count: u64, settings: &Settings) {
    let world = settings.topology.area().unwrap_or_default();
    let mut board = Board::new(cells, world, settings);
    let (width, height) = (world.width as u32, world.height as u32);
    let reading_order = || (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
    let mut order = Vec::new();
    for generation in 0..count {
        if let Update::Random { seed } = settings.update {
            order.clear();
            order.extend(reading_order());
            shuffle(&mut order, seed, first.wrapping_add(generation));
            vectorised!(settings.vector_bits, _ => for &[x, y] in &order {
                board.update(x.into(), y.into());
            });
        } else {
            vectorised!(settings.vector_bits, _ => for [x, y] in reading_order() {
                board.update(x.into(), y.into());
            });
        }
    }
    *cells = board.bitmap.cells_in(world);
}

/// Draws 64-bit numbers throughout, so that every system gets the same order.
fn shuffle(order: &mut [[u32; 2]], seed: u64, generation: u64) {
    let scrambled = |seed| fastrand::Rng::with_seed(seed).u64(..);
    let mut random = fastrand::Rng::with_seed(scrambled(scrambled(seed) ^ generation));
    for last in 1..order.len() {
        order.swap(last, random.u64(..=last as u64) as usize);
    }
}

struct Board {
    /// The world, and around it whatever its cells see beyond its edges.
    bitmap: Bitmap,
    world: Rect,
    wrapping: (bool, bool),
    /// The cells that appear nowhere else in the bitmap.
    inland: Rect,
    rule: Rule,
    /// The neighbourhood in pieces: where each starts from the cell, and which of 64 cells count.
    pieces: Vec<(usize, u64)>,
}

impl Board {
    fn new(cells: &Cells, world: Rect, settings: &Settings) -> Self {
        let (rule, radius) = (settings.rule, settings.rule.radius());
        let bitmap = Bitmap::new(cells, settings.topology, world.grown(radius));
        let mut pieces = Vec::new();
        for (dy, first, last) in rule.rows() {
            for dx in (first..=last).step_by(64) {
                let offset = bitmap.index(dx, dy).wrapping_sub(bitmap.index(0, 0));
                pieces.push((offset, low_bits(last + 1 - dx)));
            }
        }
        let inner = |side: u64| side.saturating_sub(2 * u64::from(radius));
        let inland = Rect::new(
            radius.into(),
            radius.into(),
            inner(world.width),
            inner(world.height),
        );
        Self {
            bitmap,
            world,
            wrapping: settings.topology.wrapping(),
            inland,
            rule,
            pieces,
        }
    }

    #[inline(always)]
    fn update(&mut self, x: i64, y: i64) {
        let cell = self.bitmap.index(x, y);
        let alive = self.bitmap.bits(cell) & 1 == 1;
        let mut total = 0;
        for &(offset, mask) in &self.pieces {
            total += (self.bitmap.bits(cell.wrapping_add(offset)) & mask).count_ones();
        }
        let changes = self.rule.next(alive, total - u32::from(alive)) != alive;
        if self.inland.contains(x, y) {
            self.bitmap.toggle(cell, changes);
        } else if changes {
            self.toggle_every_image(x, y);
        }
    }

    fn toggle_every_image(&mut self, x: i64, y: i64) {
        let (area, (wrap_x, wrap_y)) = (self.bitmap.area, self.wrapping);
        for dy in images(wrap_y, self.world.bottom(), area.y, area.bottom()) {
            for dx in images(wrap_x, self.world.right(), area.x, area.right()) {
                if area.contains(x + dx, y + dy) {
                    self.bitmap.toggle(self.bitmap.index(x + dx, y + dy), true);
                }
            }
        }
    }
}
