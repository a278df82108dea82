//! The plane, as tiles wherever there is life. Those in which nothing happens are asleep.

use fearless_simd::prelude::*;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Settings;
use super::logic::AnyCircuit;
use super::tile::{COLUMNS, ITSELF, MARGIN, OWN, SIDE, Tile, locate, news};
use super::vectors::{Line, Vector, WIDEST, vectorised};
use crate::cells::set_bits;
use crate::rule::Near;
use crate::{Cells, Rect};

/// The fewest waking tiles that are worth sharing between threads.
const PARALLEL_TILES: usize = 2048;

/// The place of a tile that is not in use.
const NOWHERE: (i64, i64) = (i64::MIN, i64::MIN);

#[derive(Clone, Default)]
pub struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<(i64, i64), u32>,
    unused: Vec<u32>,
    awake: Vec<u32>,
    /// The generations in the last step. Sleeping tiles are known to repeat only over as many.
    stride: u32,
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
        vectorised!(WIDEST, simd => {
            self.tiles[tile as usize].news = news(change.load(simd));
            self.spread_news(simd, tile);
        });
    }

    pub fn population(&self) -> u64 {
        vectorised!(WIDEST, simd => {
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
        let circuit = AnyCircuit::new(rule);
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
            self.step(&circuit, &stepped, settings);
            vectorised!(settings.vector_bits, simd => self.finish_step(simd, &stepped));
            left -= u64::from(stride);
        }
        generations - left
    }

    fn step(&mut self, circuit: &AnyCircuit, awake: &[u32], settings: &Settings) {
        let stride = self.stride;
        let step = |tiles: &mut [Tile], chosen: &[u32]| {
            vectorised!(settings.vector_bits, simd => for &tile in chosen {
                tiles[tile as usize].step(simd, circuit, stride);
            });
        };
        if settings.parallel && awake.len() >= PARALLEL_TILES && awake.len() >= self.tiles.len() / 8
        {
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
            if !tile.awake && tile.used_lanes(simd) == 0 {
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
