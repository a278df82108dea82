//! The plane, as tiles wherever there is life.
//!
//! A tile owns 48 x 48 cells, and keeps a copy of the 8 cells around them, so it can run 8
//! generations in registers without looking at its neighbours. If none of its 64 x 64 cells is
//! then different, it sleeps until a neighbour changes them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Settings;
use super::logic::{Circuit, LANES, Line, Row, Vector, select, with_circuit};
use crate::cells::set_bits;
use crate::rule::Near;
use crate::{Cells, Rect};

const MARGIN: u32 = 8;
const SIDE: i64 = 48;

/// The bits of a row that are in the west margin, the tile's own, and in the east margin.
const COLUMNS: [u64; 3] = [0xFF, 0x00FF_FFFF_FFFF_FF00, 0xFF << 56];
const OWN: Line = {
    let own = COLUMNS[1];
    Line([0, own, own, own, own, own, own, 0])
};

/// Directions are numbered in reading order, from north-west to south-east.
const WEST: usize = 3;
const ITSELF: usize = 4;
const EAST: usize = 5;

/// The fewest waking tiles that are worth sharing between threads.
const PARALLEL_TILES: usize = 2048;

/// The place of a tile that is not in use.
const NOWHERE: (i64, i64) = (i64::MIN, i64::MIN);

#[derive(Clone)]
struct Tile {
    /// Row y, counted from the top of the margin, is lane y / 8 of line y % 8. So the rows above
    /// and below are in the neighbouring lines, and the margins are the first and last lanes.
    lines: [Line; 8],
    /// Its row and column among the tiles.
    place: (i64, i64),
    /// Where each neighbour was last found. It may since have been reused.
    neighbours: [u32; 9],
    /// A bit for each direction in which the tile there needs to hear of a change.
    news: u16,
    awake: bool,
}

#[derive(Clone, Default)]
pub struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<(i64, i64), u32>,
    unused: Vec<u32>,
    awake: Vec<u32>,
    /// The generations in the last step. Sleeping tiles are known to repeat only over as many.
    stride: u32,
}

/// The place of the tile that owns a cell, and the cell's line, lane and bit in it.
fn locate(x: i64, y: i64) -> ((i64, i64), usize, usize, u32) {
    let row = y.rem_euclid(SIDE) as usize + MARGIN as usize;
    let bit = x.rem_euclid(SIDE) as u32 + MARGIN;
    (
        (y.div_euclid(SIDE), x.div_euclid(SIDE)),
        row % 8,
        row / 8,
        bit,
    )
}

impl Tiles {
    /// `None` if the cells need more than `memory_limit`.
    pub fn new(cells: &Cells, memory_limit: u64) -> Option<Self> {
        let mut plane = Self::default();
        for word in cells.words() {
            let (mut x, mut bits) = (word.x, word.bits);
            while bits != 0 {
                let (place, line, lane, bit) = locate(x, word.y);
                let part = bits << bit & COLUMNS[1];
                if part != 0 {
                    let tile = plane.find_or_add(place);
                    plane.tiles[tile as usize].lines[line].0[lane] |= part;
                }
                let taken = 64 - MARGIN - bit;
                (x, bits) = (x + i64::from(taken), bits >> taken);
            }
            plane.fits(memory_limit).then_some(())?;
        }
        for tile in 0..plane.tiles.len() as u32 {
            plane.announce(tile, plane.tiles[tile as usize].occupied());
            plane.fits(memory_limit).then_some(())?;
        }
        Some(plane)
    }

    fn fits(&self, memory_limit: u64) -> bool {
        // The index and the lists take about a cache line a tile.
        (self.index.len() * (size_of::<Tile>() + 64)) as u64 <= memory_limit
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        let (place, line, lane, bit) = locate(x, y);
        let tile = self
            .index
            .get(&place)
            .map(|&tile| &self.tiles[tile as usize]);
        tile.is_some_and(|tile| tile.lines[line].0[lane] >> bit & 1 == 1)
    }

    pub fn toggle(&mut self, x: i64, y: i64) {
        let (place, line, lane, bit) = locate(x, y);
        let tile = self.find_or_add(place);
        self.tiles[tile as usize].lines[line].0[lane] ^= 1 << bit;
        let mut change = Line::default();
        change.0[lane] = 1 << bit;
        self.announce(tile, change);
    }

    /// Passes on a change made between steps.
    fn announce(&mut self, tile: u32, change: Line) {
        dispatch!(Level::new(), simd => {
            self.tiles[tile as usize].news = news(change.load(simd));
            self.spread_news(simd, tile);
        });
    }

    pub fn population(&self) -> u64 {
        dispatch!(Level::new(), simd => {
            let mut counts = Vector::splat(simd, 0);
            for tile in &self.tiles {
                for line in &tile.lines {
                    counts += (line.load(simd) & OWN.load(simd)).count_ones();
                }
            }
            counts.reduce_sum()
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for tile in self.tiles.iter().filter(|tile| tile.place != NOWHERE) {
            if !bounds.is_some_and(|bounds| bounds.holds(tile.area())) {
                bounds = bounds.into_iter().chain(tile.bounds()).reduce(Rect::union);
            }
        }
        bounds
    }

    pub fn cells_in(&self, area: Rect) -> Cells {
        let is_wanted =
            |tile: &&Tile| tile.place != NOWHERE && tile.area().intersection(area).is_some();
        let mut wanted: Vec<_> = self
            .tiles
            .iter()
            .filter(is_wanted)
            .map(|tile| (tile.place, tile))
            .collect();
        wanted.sort_unstable_by_key(|(place, _)| *place);
        let mut cells = Cells::default();
        for band in wanted.chunk_by(|a, b| a.0.0 == b.0.0) {
            let top = band[0].0.0 * SIDE;
            for y in top.max(area.y)..(top + SIDE).min(area.bottom()) {
                for &((_, column), tile) in band {
                    let (x, bits) = (column * SIDE, tile.row((y - top) as usize));
                    if bits != 0 {
                        cells.push(x, y, bits & area.column_mask(x));
                    }
                }
            }
        }
        cells
    }

    /// Returns the generations done, which are fewer than asked if memory ran out.
    pub fn advance(&mut self, rule: Near, generations: u64, settings: &Settings) -> u64 {
        let level = Level::new();
        let mut stepped = Vec::new();
        let mut left = generations;
        while left > 0 && self.fits(settings.memory_limit) {
            let stride = left.min(MARGIN.into()) as u32;
            if stride != self.stride {
                self.stride = stride;
                (0..self.tiles.len() as u32).for_each(|tile| self.wake(tile));
            }
            if self.awake.is_empty() {
                left %= u64::from(stride);
                continue;
            }
            stepped.clear();
            std::mem::swap(&mut stepped, &mut self.awake);
            with_circuit!(rule, circuit => self.step(level, circuit, &stepped, settings.parallel));
            dispatch!(level, simd => self.finish_step(simd, &stepped));
            left -= u64::from(stride);
        }
        generations - left
    }

    fn step(&mut self, level: Level, circuit: impl Circuit, awake: &[u32], parallel: bool) {
        let stride = self.stride;
        let step = |tiles: &mut [Tile], chosen: &[u32]| {
            dispatch!(level, simd => for &tile in chosen {
                tiles[tile as usize].step(simd, circuit, stride);
            });
        };
        if parallel && awake.len() >= PARALLEL_TILES && awake.len() >= self.tiles.len() / 8 {
            self.tiles.par_chunks_mut(256).for_each(|tiles| {
                let chosen = (0..).zip(&*tiles).filter(|(_, tile)| tile.awake);
                let chosen: Vec<u32> = chosen.map(|(number, _)| number).collect();
                step(tiles, &chosen);
            });
        } else {
            step(&mut self.tiles, awake);
        }
    }

    #[inline(always)]
    fn finish_step<S: Simd>(&mut self, simd: S, stepped: &[u32]) {
        for &tile in stepped {
            self.spread_news(simd, tile);
        }
        for &number in stepped {
            let tile = &mut self.tiles[number as usize];
            if !tile.awake && tile.is_blank(simd) {
                self.index
                    .remove(&std::mem::replace(&mut tile.place, NOWHERE));
                self.unused.push(number);
            }
        }
    }

    /// Copies a tile's changed edges into its neighbours' margins, and wakes all concerned.
    #[inline(always)]
    fn spread_news<S: Simd>(&mut self, simd: S, from: u32) {
        let news = self.tiles[from as usize].news;
        if news == 0 {
            return;
        }
        self.wake(from);
        for direction in set_bits(u64::from(news & !(1 << ITSELF))) {
            let direction = direction as usize;
            let to = self.neighbour(from, direction);
            self.wake(to);
            if let Ok([from, to]) = self.tiles.get_disjoint_mut([from as usize, to as usize]) {
                to.copy_edge(simd, from, direction);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, number: u32) {
        let tile = &mut self.tiles[number as usize];
        if !tile.awake && tile.place != NOWHERE {
            tile.awake = true;
            self.awake.push(number);
        }
    }

    #[inline(always)]
    fn neighbour(&mut self, of: u32, direction: usize) -> u32 {
        let Tile {
            place: (row, column),
            ref neighbours,
            ..
        } = self.tiles[of as usize];
        let place = (
            row + direction as i64 / 3 - 1,
            column + direction as i64 % 3 - 1,
        );
        let mut found = neighbours[direction];
        if self.tiles[found as usize].place != place {
            found = self.find_or_add(place);
            self.tiles[of as usize].neighbours[direction] = found;
        }
        found
    }

    #[inline(never)]
    fn find_or_add(&mut self, place: (i64, i64)) -> u32 {
        *self.index.entry(place).or_insert_with(|| {
            let number = self.unused.pop().unwrap_or_else(|| {
                let lines = Default::default();
                self.tiles.push(Tile {
                    lines,
                    place,
                    neighbours: [0; 9],
                    news: 0,
                    awake: false,
                });
                self.tiles.len() as u32 - 1
            });
            self.tiles[number as usize].place = place;
            number
        })
    }
}

impl Tile {
    fn area(&self) -> Rect {
        Rect::new(
            self.place.1 * SIDE,
            self.place.0 * SIDE,
            SIDE as u64,
            SIDE as u64,
        )
    }

    /// One of its own rows, without the margins.
    fn row(&self, y: usize) -> u64 {
        (self.lines[y % 8].0[y / 8 + 1] & COLUMNS[1]) >> MARGIN
    }

    /// Its own cells, with all the lines laid over one another.
    fn occupied(&self) -> Line {
        let lane = |lane| self.lines.iter().fold(0, |bits, line| bits | line.0[lane]) & OWN.0[lane];
        Line(std::array::from_fn(lane))
    }

    fn bounds(&self) -> Option<Rect> {
        let columns = self.occupied().0.iter().fold(0, |bits, lane| bits | lane) >> MARGIN;
        let (left, right) = (columns.trailing_zeros(), columns.checked_ilog2()?);
        let top = (0..SIDE as usize).find(|&y| self.row(y) != 0)?;
        let bottom = (0..SIDE as usize).rfind(|&y| self.row(y) != 0)?;
        let size = (u64::from(right - left + 1), (bottom - top + 1) as u64);
        Some(Rect::new(left.into(), top as i64, size.0, size.1).moved(self.area().x, self.area().y))
    }

    #[inline(always)]
    fn is_blank<S: Simd>(&self, simd: S) -> bool {
        let mut any = Vector::splat(simd, 0);
        for line in &self.lines {
            any |= line.load(simd);
        }
        any.simd_eq(0).all_true()
    }

    /// Advances its own cells by up to `MARGIN` generations, and goes to sleep.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, circuit: impl Circuit, generations: u32) {
        (self.awake, self.news) = (false, 0);
        if self.is_blank(simd) {
            return;
        }
        let mut cells = [Vector::splat(simd, 0); 8];
        for (cells, line) in cells.iter_mut().zip(&self.lines) {
            *cells = line.load(simd);
        }
        // What comes in at the edges is wrong, and spreads a cell a generation through the margin.
        for _ in 0..generations {
            let [a, b, c, d, e, f, g, h] = cells;
            let (a, b, c, d, e, f, g, h) = (
                row(a),
                row(b),
                row(c),
                row(d),
                row(e),
                row(f),
                row(g),
                row(h),
            );
            cells = [
                circuit.next(h.rotated::<{ LANES - 1 }>(), a, b),
                circuit.next(a, b, c),
                circuit.next(b, c, d),
                circuit.next(c, d, e),
                circuit.next(d, e, f),
                circuit.next(e, f, g),
                circuit.next(f, g, h),
                circuit.next(g, h, a.rotated::<1>()),
            ];
        }
        let own = OWN.load(simd);
        let mut change = Vector::splat(simd, 0);
        for (new, line) in cells.into_iter().zip(&mut self.lines) {
            let old = line.load(simd);
            change |= new ^ old;
            line.store(select(own, new, old));
        }
        self.news = news(change & own);
    }

    /// Fills the margin that faces `from`, as seen from which this tile lies in `direction`.
    #[inline(always)]
    fn copy_edge<S: Simd>(&mut self, simd: S, from: &Self, direction: usize) {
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

#[inline(always)]
fn row<S: Simd>(cells: Vector<S>) -> Row<S> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// The directions that a change concerns, given all its lines laid over one another.
#[inline(always)]
fn news<S: Simd>(change: Vector<S>) -> u16 {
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
