//! Advancing a [`Sheet`].
//!
//! The columns are split into a band for each thread, and each band is given copies of the columns
//! beside it: as many on each side as the generations that it will run before they are copied
//! again. A column's next generation overwrites the column to its left, and later generations
//! follow two columns behind, while the data is still in the cache.

use std::mem::take;

use fearless_simd::prelude::*;

use rayon::prelude::*;

use super::Settings;
use super::logic::{AnyCircuit, Circuit, Row, select, with_circuit};
use super::sheet::{Column, Shape, Sheet};
use super::vectors::{LANES, Line, Register, Vector, vectorised};
use crate::rule::Near;

/// The fewest lines that are worth a thread.
const LINES_PER_THREAD: usize = 8192;

/// The columns to copy on each side of a band, and so the generations in a pass. They are wasted
/// work, so only wide bands have many.
pub fn margin_for(band_width: usize) -> usize {
    (band_width / 32).clamp(1, 8)
}

impl Sheet {
    pub fn advance(&mut self, rule: Near, generations: u64, settings: &Settings) {
        let (shape, bits) = (self.shape, settings.vector_bits);
        let worthwhile = (shape.columns * shape.rows / LINES_PER_THREAD).min(shape.columns / 4);
        let threads = match settings.parallel && worthwhile > 1 {
            true => rayon::current_num_threads().min(worthwhile),
            false => 1,
        };
        let band_width = shape.columns.div_ceil(threads);
        let (circuit, edges) = (&AnyCircuit::new(rule), Edges::new(&shape));
        vectorised!(bits, simd => for column in &mut self.columns {
            edges.close(simd, column);
        });
        let mut bands = Vec::new();
        let mut left = generations;
        while left > 0 {
            let margin = left.min(margin_for(band_width) as u64) as usize;
            vectorised!(bits, simd => self.split(simd, band_width, margin, &mut bands));

            let sweep = |(index, band): (usize, &mut [Column])| {
                let first = (index * band_width) as isize - margin as isize;
                vectorised!(bits, simd => sweep(simd, circuit, &edges, band, first, margin));
            };
            if band_width < shape.columns {
                bands
                    .par_chunks_mut(band_width + 2 * margin)
                    .enumerate()
                    .for_each(sweep);
            } else {
                sweep((0, &mut bands));
            }

            let mut slots = self.columns.iter_mut();
            for band in bands.chunks_mut(band_width + 2 * margin) {
                let (results, spare) = band.split_at_mut(band.len() - 2 * margin);
                results
                    .iter_mut()
                    .zip(&mut slots)
                    .for_each(|(result, slot)| *slot = take(result));
                self.spare.extend(spare.iter_mut().map(take));
            }
            left -= margin as u64;
        }
    }

    /// Moves the columns into `bands`, each band between its margins.
    #[inline(always)]
    fn split<S: Simd>(
        &mut self,
        simd: S,
        band_width: usize,
        margin: usize,
        bands: &mut Vec<Column>,
    ) {
        let Shape {
            width,
            columns,
            wrap_x,
            ..
        } = self.shape;
        // Padding just past a wrapped edge must hold the cells from the other side.
        for x in (width..64 * columns).take(if wrap_x { margin } else { 0 }) {
            let (column, bit) = self.shape.locate_x(x);
            let mut copy = self.spare_column();
            self.copy_column(simd, &mut copy, column, 0, Some((x - width, bit)));
            std::mem::swap(&mut copy, &mut self.columns[column]);
            self.spare.push(copy);
        }

        bands.clear();
        for start in (0..columns).step_by(band_width) {
            let (start, end) = (start as isize, (start + band_width).min(columns) as isize);
            for column in start - margin as isize..end + margin as isize {
                let is_margin = !(start..end).contains(&column);
                bands.push(if is_margin {
                    self.margin_column(simd, column)
                } else {
                    Column::default()
                });
            }
        }
        let mut own = self.columns.iter_mut();
        for band in bands.chunks_mut(band_width + 2 * margin) {
            let end = band.len() - margin;
            band[margin..end]
                .iter_mut()
                .zip(&mut own)
                .for_each(|(slot, own)| *slot = take(own));
        }
    }

    /// A copy of any column. One past the side of a block is in the next block, a bit along.
    #[inline(always)]
    fn margin_column<S: Simd>(&mut self, simd: S, column: isize) -> Column {
        let Shape {
            width,
            columns,
            wrap_x,
            ..
        } = self.shape;
        let (source, shift, x, bit) = if column < 0 {
            (
                columns.wrapping_add_signed(column),
                1,
                width.wrapping_add_signed(column),
                0,
            )
        } else if column as usize >= columns {
            (
                column as usize - columns,
                -1,
                (63 * columns + column as usize) % width,
                63,
            )
        } else {
            (column as usize, 0, 0, 0)
        };
        let mut copy = self.spare_column();
        self.copy_column(
            simd,
            &mut copy,
            source,
            shift,
            (wrap_x && shift != 0).then_some((x, bit)),
        );
        copy
    }

    /// Copies a column, shifted left by `shift` bits, and sets one bit from the cells at some `x`.
    #[inline(always)]
    fn copy_column<S: Simd>(
        &self,
        simd: S,
        copy: &mut [Line],
        source: usize,
        shift: i32,
        patch: Option<(usize, usize)>,
    ) {
        let (x, to_bit) = patch.unwrap_or_default();
        let (from, from_bit) = self.shape.locate_x(x);
        let mask = Vector::splat(simd, u64::from(patch.is_some()) << to_bit);
        let offset = to_bit as i32 - from_bit as i32;
        let from = if patch.is_some() { from } else { source };
        for ((copy, line), other) in copy
            .iter_mut()
            .zip(&self.columns[source])
            .zip(&self.columns[from])
        {
            copy.store(select(
                mask,
                shifted(other.load(simd), offset),
                shifted(line.load(simd), shift),
            ));
        }
    }

    fn spare_column(&mut self) -> Column {
        self.spare
            .pop()
            .unwrap_or_else(|| self.shape.blank_column())
    }
}

#[inline(always)]
fn shifted<S: Simd>(vector: Vector<S>, left: i32) -> Vector<S> {
    if left < 0 {
        vector >> left.unsigned_abs()
    } else {
        vector << left as u32
    }
}

/// Runs `margin` generations of a band whose first column, margin included, is number `first`.
#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    circuit: &AnyCircuit,
    edges: &Edges,
    band: &mut [Column],
    first: isize,
    margin: usize,
) {
    for front in 0..band.len() - 2 {
        for generation in 0..margin.min(front / 2 + 1) {
            let at = front - 2 * generation;
            if let [west, middle, east, ..] = &mut band[at..] {
                with_circuit!(circuit, circuit => step_column(simd, circuit, west, middle, east));
                edges.build_walls(simd, west, first + (at + generation + 1) as isize);
                edges.close(simd, west);
            }
        }
    }
}

/// Overwrites `west` with the next generation of `middle`.
#[inline(always)]
fn step_column<S: Simd>(
    simd: S,
    circuit: impl Circuit,
    west: &mut [Line],
    middle: &[Line],
    east: &[Line],
) {
    let (middle, east) = (&middle[..west.len()], &east[..west.len()]);
    for lane in (0..LANES).step_by(Register::<S>::LEN) {
        macro_rules! row {
            ($at:expr) => {
                Row::<S>::new(
                    west[$at].load_part(simd, lane),
                    middle[$at].load_part(simd, lane),
                    east[$at].load_part(simd, lane),
                )
            };
        }
        let (mut above, mut row) = (row!(0), row!(1));
        let mut at = 1;
        while at < west.len() - 2 {
            let below = row!(at + 1);
            west[at].store_part::<S>(lane, circuit.next::<S, true>(above, row, below));
            let further = row!(at + 2);
            west[at + 1].store_part::<S>(lane, circuit.next::<S, false>(row, below, further));
            (above, row, at) = (below, further, at + 2);
        }
        if at + 1 < west.len() {
            let below = row!(at + 1);
            west[at].store_part::<S>(lane, circuit.next::<S, true>(above, row, below));
        }
    }
}

/// What must be done to each new column for the world's edges, worked out once.
struct Edges {
    /// The columns, and the bits in them, of the cells just outside the left and right walls.
    walls: [(isize, u64); 4],
    /// All ones if the top and bottom are joined.
    wraps: u64,
    /// The line and lane of the bottom row.
    last_row: (usize, usize),
    /// The line of the row below that, and a mask of its lane, if it is in the padding.
    row_beyond: (usize, Line),
}

impl Edges {
    fn new(shape: &Shape) -> Self {
        let (column, bit) = shape.locate_x(shape.width);
        let right_wall = |blocks: isize| {
            let bit = 1u64.unbounded_shl((bit as isize - blocks) as u32);
            (column as isize + blocks * shape.columns as isize, bit)
        };
        let walls = [(-1, 1), right_wall(-1), right_wall(0), right_wall(1)];
        let (line, lane) = shape.locate_y(shape.height);
        Self {
            walls: if shape.wrap_x { [(0, 0); 4] } else { walls },
            wraps: if shape.wrap_y { u64::MAX } else { 0 },
            last_row: shape.locate_y(shape.height - 1),
            row_beyond: (
                line,
                Line(std::array::from_fn(
                    |n| if n == lane { u64::MAX } else { 0 },
                )),
            ),
        }
    }

    /// Kills whatever was born in a side wall.
    #[inline(always)]
    fn build_walls<S: Simd>(&self, simd: S, lines: &mut [Line], column: isize) {
        let wall = self.walls.iter().fold(0, |bits, wall| {
            bits | if wall.0 == column { wall.1 } else { 0 }
        });
        if wall != 0 {
            for line in lines {
                line.store(line.load(simd) & !wall);
            }
        }
    }

    /// Puts the right neighbours above the top row and below the bottom row of every block.
    #[inline(always)]
    fn close<S: Simd>(&self, simd: S, lines: &mut [Line]) {
        let top_row = Vector::splat(simd, lines[1].0[0] & self.wraps);
        let last_row = Vector::splat(simd, lines[self.last_row.0].0[self.last_row.1] & self.wraps);
        let beyond = &mut lines[self.row_beyond.0];
        beyond.store(select(
            self.row_beyond.1.load(simd),
            top_row,
            beyond.load(simd),
        ));

        let end = lines.len() - 1;
        let (first, last) = (lines[1].load(simd), lines[end - 1].load(simd));
        lines[0].store(last_row.slide::<{ LANES - 1 }>(last));
        lines[end].store(first.slide::<1>(top_row));
    }
}
