//! A square of the plane.
//!
//! A tile owns 48 x 48 cells, and keeps a copy of the 8 cells around them, so it can run 8
//! generations in registers without looking at its neighbours. If none of its 64 x 64 cells is
//! then different, it sleeps until a neighbour changes them.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::logic::{AnyCircuit, Circuit, Row, select, with_circuit};
use super::vectors::{LANES, Line, Register, Vector};
use crate::Rect;

pub const MARGIN: u32 = 8;
pub const SIDE: i64 = 48;

/// The bits of a row that are in the west margin, the tile's own, and in the east margin.
pub const COLUMNS: [u64; 3] = [0xFF, 0x00FF_FFFF_FFFF_FF00, 0xFF << 56];
pub const OWN: Line = {
    let own = COLUMNS[1];
    Line([0, own, own, own, own, own, own, 0])
};

/// Directions are numbered in reading order, from north-west to south-east.
const WEST: usize = 3;
pub const ITSELF: usize = 4;
const EAST: usize = 5;

#[derive(Clone)]
pub struct Tile {
    /// Row y, counted from the top of the margin, is lane y / 8 of line y % 8. So the rows above
    /// and below are in the neighbouring lines, and the margins are the first and last lanes.
    pub lines: [Line; 8],
    /// Its row and column among the tiles.
    pub place: (i64, i64),
    /// Where each neighbour was last found. It may since have been reused.
    pub neighbours: [u32; 9],
    /// A bit for each direction in which the tile there needs to hear of a change.
    pub news: u16,
    pub awake: bool,
}

/// The place of the tile that owns a cell, and the cell's line, lane and bit in it.
pub fn locate(x: i64, y: i64) -> ((i64, i64), usize, usize, u32) {
    let row = y.rem_euclid(SIDE) as usize + MARGIN as usize;
    let bit = x.rem_euclid(SIDE) as u32 + MARGIN;
    (
        (y.div_euclid(SIDE), x.div_euclid(SIDE)),
        row % 8,
        row / 8,
        bit,
    )
}

impl Tile {
    pub fn area(&self) -> Rect {
        Rect::new(
            self.place.1 * SIDE,
            self.place.0 * SIDE,
            SIDE as u64,
            SIDE as u64,
        )
    }

    /// One of its own rows, without the margins.
    pub fn row(&self, y: usize) -> u64 {
        (self.lines[y % 8].0[y / 8 + 1] & COLUMNS[1]) >> MARGIN
    }

    /// Its own cells, with all the lines laid over one another.
    pub fn occupied(&self) -> Line {
        let lane = |lane| self.lines.iter().fold(0, |bits, line| bits | line.0[lane]) & OWN.0[lane];
        Line(std::array::from_fn(lane))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let columns = self.occupied().0.iter().fold(0, |bits, lane| bits | lane) >> MARGIN;
        let (left, right) = (columns.trailing_zeros(), columns.checked_ilog2()?);
        let top = (0..SIDE as usize).find(|&y| self.row(y) != 0)?;
        let bottom = (0..SIDE as usize).rfind(|&y| self.row(y) != 0)?;
        let size = (u64::from(right - left + 1), (bottom - top + 1) as u64);
        Some(Rect::new(left.into(), top as i64, size.0, size.1).moved(self.area().x, self.area().y))
    }

    /// A bit for each lane that has a live cell, margins included.
    #[inline(always)]
    pub fn used_lanes<S: Simd>(&self, simd: S) -> u64 {
        let mut any = Vector::splat(simd, 0);
        for line in &self.lines {
            any |= line.load(simd);
        }
        any.simd_ne(0).to_bitmask()
    }

    /// Advances its own cells by up to `MARGIN` generations, and goes to sleep.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, circuit: &AnyCircuit, generations: u32) {
        (self.awake, self.news) = (false, 0);
        let used_lanes = self.used_lanes(simd);
        if used_lanes == 0 {
            return;
        }
        // Life spreads by at most one lane, so around two used lanes only four need computing.
        let top = used_lanes.trailing_zeros() as usize;
        let is_narrow = Register::<S>::LEN < LANES && used_lanes >> top < 4;
        let lanes = if is_narrow {
            top + LANES - 1..top + LANES + 3
        } else {
            0..LANES
        };
        let cells = with_circuit!(circuit, circuit => evolve(simd, &self.lines, lanes, circuit, generations));
        let own = OWN.load(simd);
        let mut change = Vector::splat(simd, 0);
        for (new, line) in cells.iter().zip(&mut self.lines) {
            let (new, old) = (new.load(simd), line.load(simd));
            change |= new ^ old;
            line.store(select(own, new, old));
        }
        self.news = news(change & own);
    }

    /// Fills the margin that faces `from`, as seen from which this tile lies in `direction`.
    #[inline(always)]
    pub fn copy_edge<S: Simd>(&mut self, simd: S, from: &Self, direction: usize) {
        let columns = COLUMNS[2 - direction % 3];
        let lines = self.lines.iter_mut().zip(&from.lines);
        if direction == WEST || direction == EAST {
            let mask = OWN
                .load(simd)
                .simd_ne(0)
                .select(Vector::splat(simd, columns), Vector::splat(simd, 0));
            for (to, from) in lines {
                let from = from.load(simd);
                to.store(select(
                    mask,
                    from << SIDE as u32 | from >> SIDE as u32,
                    to.load(simd),
                ));
            }
        } else {
            let (to_lane, from_lane) = if direction < WEST {
                (LANES - 1, 1)
            } else {
                (0, LANES - 2)
            };
            let turn = [SIDE as u32, 0, 64 - SIDE as u32][direction % 3];
            for (to, from) in lines {
                let to = &mut to.0[to_lane];
                *to ^= (*to ^ from.0[from_lane].rotate_left(turn)) & columns;
            }
        }
    }
}

/// Runs some lanes, which are counted round and round, and leaves the others empty. What comes in
/// at the edges is wrong, and spreads a cell a generation through the margin.
#[inline(always)]
fn evolve<S: Simd>(
    simd: S,
    lines: &[Line; 8],
    lanes: Range<usize>,
    circuit: impl Circuit,
    generations: u32,
) -> [Line; 8] {
    // Where a line takes several registers, its lanes are dealt out among them in turn, so that
    // the rows above and below are still in the neighbouring registers.
    let parts = lanes.len() / Register::<S>::LEN;
    let dealt = |part: usize, lane: usize| (lanes.start + lane * parts + part) % LANES;
    let mut cells = [Register::<S>::splat(simd, 0); 8 * LANES / 2];
    let cells = &mut cells[..8 * parts];
    for (part, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (cells, line) in cells.iter_mut().zip(lines) {
            *cells = Register::<S>::from_fn(simd, |lane| line.0[dealt(part, lane)]);
        }
    }

    let end = cells.len() - 1;
    for _ in 0..generations {
        let first = row::<S>(cells[0]);
        let (mut above, mut upper) = (row::<S>(cells[end]).rotated::<false>(), first);
        for pair in 0..4 * parts {
            let at = 2 * pair;
            let lower = row(cells[at + 1]);
            cells[at] = circuit.next::<S, true>(above, upper, lower);
            let below = if at + 1 < end {
                row(cells[at + 2])
            } else {
                first.rotated::<true>()
            };
            cells[at + 1] = circuit.next::<S, false>(upper, lower, below);
            (above, upper) = (lower, below);
        }
    }

    let mut lines = [Line::default(); 8];
    for (part, cells) in cells.as_chunks::<8>().0.iter().enumerate() {
        for (cells, line) in cells.iter().zip(&mut lines) {
            for (lane, &bits) in cells.as_slice().iter().enumerate() {
                line.0[dealt(part, lane)] = bits;
            }
        }
    }
    lines
}

#[inline(always)]
fn row<S: Simd>(cells: Register<S>) -> Row<S> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// The directions that a change concerns, given all its lines laid over one another.
#[inline(always)]
pub fn news<S: Simd>(change: Vector<S>) -> u16 {
    let mut news = 0;
    for (side, columns) in [COLUMNS[0] << MARGIN, COLUMNS[1], COLUMNS[2] >> MARGIN]
        .into_iter()
        .enumerate()
    {
        let lanes = (change & columns).simd_ne(0).to_bitmask() as u16;
        let (north, south) = (lanes >> 1 & 1, lanes >> (LANES - 2) & 1);
        news |= (north | u16::from(lanes != 0) << 3 | south << 6) << side;
    }
    news
}
