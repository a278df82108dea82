//! A bounded world, folded so that neighbouring cells lie in neighbouring vectors.
//!
//! The world is cut into 64 x 8 equal blocks, one for each bit of a vector, and all the blocks are
//! stacked. A block is `columns.len()` cells wide and `rows` high. Where the world does not divide
//! evenly, the last blocks run past its edges, into padding that holds rubbish.

use super::sweep::margin_for;
use super::vectors::{LANES, Line, WIDEST, vectorised};
use crate::rect::low_bits;
use crate::{Cells, Rect};

/// One column of every block, top to bottom, between copies of the rows above and below it.
pub type Column = Box<[Line]>;

#[derive(Clone)]
pub struct Sheet {
    pub(super) shape: Shape,
    pub(super) columns: Vec<Column>,
    /// Room for the columns that border each band.
    pub(super) spare: Vec<Column>,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
    pub columns: usize,
    pub rows: usize,
    pub wrap_x: bool,
    pub wrap_y: bool,
}

impl Shape {
    /// The column and bit that hold `x`.
    pub fn locate_x(&self, x: usize) -> (usize, usize) {
        (x % self.columns, x / self.columns)
    }

    /// The line and lane that hold `y`.
    pub fn locate_y(&self, y: usize) -> (usize, usize) {
        (y % self.rows + 1, y / self.rows)
    }

    pub fn blank_column(&self) -> Column {
        vec![Line::default(); self.rows + 2].into()
    }
}

impl Sheet {
    /// The memory that a world of this size takes.
    pub fn bytes(area: Rect) -> u64 {
        let lines = area.height.div_ceil(LANES as u64) + 2;
        let columns = area.width.div_ceil(64) as usize;
        (columns + 2 * margin_for(columns)) as u64 * lines * size_of::<Line>() as u64
    }

    pub fn new(cells: &Cells, area: Rect, (wrap_x, wrap_y): (bool, bool)) -> Self {
        let (width, height) = (area.width as usize, area.height as usize);
        let (columns, rows) = (width.div_ceil(64), height.div_ceil(LANES));
        let shape = Shape {
            width,
            height,
            columns,
            rows,
            wrap_x,
            wrap_y,
        };
        let mut sheet = Self {
            shape,
            columns: vec![shape.blank_column(); columns],
            spare: vec![shape.blank_column(); 2 * margin_for(columns)],
        };

        let mut row = vec![0; columns + 2];
        for words in cells.words().chunk_by(|a, b| a.y == b.y) {
            row.fill(0);
            words
                .iter()
                .for_each(|word| row[word.x as usize / 64] = word.bits);
            let (line, lane) = shape.locate_y(words[0].y as usize);
            for (group, members) in sheet.columns.chunks_mut(64).enumerate() {
                let mut square = std::array::from_fn(|bit| {
                    let x = bit * columns + group * 64;
                    ((u128::from(row[x / 64 + 1]) << 64 | u128::from(row[x / 64])) >> (x % 64))
                        as u64
                });
                transpose(&mut square);
                for (column, bits) in members.iter_mut().zip(square) {
                    column[line].0[lane] = bits;
                }
            }
        }
        sheet
    }

    pub fn cells_in(&self, area: Rect) -> Cells {
        let columns = self.shape.columns;
        let mut cells = Cells::default();
        let mut row = vec![0; columns + 2];
        for y in area.y..area.bottom() {
            row.fill(0);
            let (line, lane) = self.shape.locate_y(y as usize);
            for (group, members) in self.columns.chunks(64).enumerate() {
                let mut square = [0; 64];
                for (bits, column) in square.iter_mut().zip(members) {
                    *bits = column[line].0[lane];
                }
                if square == [0; 64] {
                    continue;
                }
                transpose(&mut square);
                for (bit, bits) in square.into_iter().enumerate() {
                    let x = bit * columns + group * 64;
                    let spread = u128::from(bits) << (x % 64);
                    row[x / 64] |= spread as u64;
                    row[x / 64 + 1] |= (spread >> 64) as u64;
                }
            }
            for x in (area.x & !63..area.right()).step_by(64) {
                cells.push(x, y, row[x as usize / 64] & area.column_mask(x));
            }
        }
        cells
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        let (column, bit) = self.shape.locate_x(x as usize);
        let (line, lane) = self.shape.locate_y(y as usize);
        self.columns[column][line].0[lane] >> bit & 1 == 1
    }

    pub fn toggle(&mut self, x: i64, y: i64) {
        let (column, bit) = self.shape.locate_x(x as usize);
        let (line, lane) = self.shape.locate_y(y as usize);
        self.columns[column][line].0[lane] ^= 1 << bit;
    }

    pub fn population(&self) -> u64 {
        vectorised!(WIDEST, _ => self.count())
    }

    #[inline(always)]
    fn count(&self) -> u64 {
        let mut counts = [0; LANES];
        for column in 0..self.shape.columns {
            for line in self.real_lines(column) {
                for lane in 0..LANES {
                    counts[lane] += u64::from(line[lane].count_ones());
                }
            }
        }
        counts.iter().sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let Shape { columns, rows, .. } = self.shape;
        let mut used_rows = vec![[0; LANES]; rows];
        let (mut left, mut right) = (usize::MAX, 0);
        for column in 0..columns {
            let mut used = 0;
            for (row, line) in used_rows.iter_mut().zip(self.real_lines(column)) {
                for lane in 0..LANES {
                    row[lane] |= line[lane];
                    used |= line[lane];
                }
            }
            if used != 0 {
                left = left.min(used.trailing_zeros() as usize * columns + column);
                right = right.max(used.ilog2() as usize * columns + column);
            }
        }
        let is_used = |y: &usize| used_rows[y % rows][y / rows] != 0;
        let top = (0..self.shape.height).find(is_used)?;
        let bottom = (0..self.shape.height).rfind(is_used)?;
        let (width, height) = (right - left + 1, bottom - top + 1);
        Some(Rect::new(
            left as i64,
            top as i64,
            width as u64,
            height as u64,
        ))
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        (0..self.shape.columns).all(|column| self.real_lines(column).eq(other.real_lines(column)))
    }

    /// A column's lines, with the padding cleared.
    #[inline(always)]
    fn real_lines(&self, column: usize) -> impl Iterator<Item = [u64; LANES]> {
        let Shape {
            width,
            height,
            columns,
            rows,
            ..
        } = self.shape;
        let real_bits = low_bits((width - column).div_ceil(columns) as i64);
        let real_lanes =
            |count| std::array::from_fn(|lane| if lane < count { real_bits } else { 0 });
        let masks: [[u64; LANES]; 2] = [real_lanes(height / rows), real_lanes(height / rows + 1)];
        let longer = height % rows;
        self.columns[column][1..=rows]
            .iter()
            .enumerate()
            .map(move |(row, line)| {
                let mask = &masks[usize::from(row < longer)];
                std::array::from_fn(|lane| line.0[lane] & mask[lane])
            })
    }
}

/// Reflects a square of bits in its diagonal, by swapping ever smaller quarters.
fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const SIDE: usize>(square: &mut [u64; 64]) {
        let low_quarters = u64::MAX / ((1 << SIDE) + 1);
        for block in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = block.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & low_quarters;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}
