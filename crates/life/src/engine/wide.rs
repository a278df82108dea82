//! Larger than Life.
//!
//! Moving a neighbourhood down a row adds the cells along its lower edge and drops those along its
//! upper one. The edges are made of straight strokes, and each stroke is the difference of two
//! running sums. A square has two strokes and a diamond four, whatever the radius.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Settings;
use super::bitmap::Bitmap;
use super::vectors::vectorised;
use crate::cells::Word;
use crate::rule::Wide;
use crate::{Cells, Rect};

/// The fewest cells that are worth sharing between threads.
const PARALLEL_CELLS: u64 = 1 << 19;

/// For each byte, how many of its bits are set up to and including each.
const RUNNING_SUMS: [[u16; 8]; 256] = {
    let mut sums = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        sums[byte][bit] = (byte & ((2 << bit) - 1)).count_ones() as u16;
        at += 1;
    }
    sums
};

/// The direction of a running sum: rightwards along a row, or down a diagonal.
#[derive(Clone, Copy, PartialEq)]
enum Along {
    Row,
    DownRight,
    DownLeft,
}

/// The running sum at one `(dx, dy)` from the cell, less that at another.
struct Stroke {
    along: Along,
    plus: (i64, i64),
    minus: (i64, i64),
}

/// Returns the generations done, which are fewer than asked if memory would run out.
pub fn advance(cells: &mut Cells, rule: Wide, generations: u64, settings: &Settings) -> u64 {
    let strokes = strokes(rule);

    for done in 0..generations {
        let blocks = blocks(cells, rule.radius, settings.topology.area());
        let words: u64 = blocks
            .iter()
            .map(|block| block.width.div_ceil(64) * block.height)
            .sum();
        if (words + cells.words().len() as u64) * Word::BYTES > settings.memory_limit {
            return done;
        }
        let step = |&block: &Rect| {
            let padded = Rect {
                width: block.width.next_multiple_of(64),
                ..block
            };
            let view = Bitmap::new(cells, settings.topology, padded.grown(rule.radius));
            vectorised!(settings.vector_bits, simd => step_block(simd, rule, &strokes, &view, block))
        };
        let results: Vec<Vec<Word>> = match settings.parallel && words * 64 >= PARALLEL_CELLS {
            true => blocks.par_iter().map(step).collect(),
            false => blocks.iter().map(step).collect(),
        };
        let next = Cells::from_words(results.concat());
        if next == *cells {
            break;
        }
        *cells = next;
    }
    generations
}

/// Rectangles that cover every cell that could live. Each starts at a multiple of 64.
fn blocks(cells: &Cells, radius: u32, world: Option<Rect>) -> Vec<Rect> {
    let side = (4 * radius).next_power_of_two().max(512);
    let shift = side.ilog2();
    let squares_over = |area: Rect| {
        let columns = area.x >> shift..=(area.right() - 1) >> shift;
        let rows = area.y >> shift..=(area.bottom() - 1) >> shift;
        rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
            .filter_map(move |(row, column)| {
                let square = Rect::new(column << shift, row << shift, side.into(), side.into());
                Some(((row, column), square.intersection(area)?))
            })
    };
    if let Some(world) = world {
        return squares_over(world).map(|(_, block)| block).collect();
    }

    let merged = |parts: &mut dyn Iterator<Item = ((i64, i64), Rect)>| {
        let mut merged = FxHashMap::<_, Rect>::default();
        for (square, part) in parts {
            merged
                .entry(square)
                .and_modify(|all| *all = all.union(part))
                .or_insert(part);
        }
        merged.into_values()
    };
    let live = merged(
        &mut cells
            .words()
            .iter()
            .map(|word| ((word.y >> shift, word.x >> shift), word.bounds())),
    );
    let reached = merged(&mut live.flat_map(|live| squares_over(live.grown(radius))));
    let aligned = |block: Rect| Rect {
        x: block.x & !63,
        width: block.width + (block.x & 63) as u64,
        ..block
    };
    let blocks: Vec<_> = reached.map(aligned).collect();
    // A small pattern that happens to lie across a corner is cheaper in one piece.
    match blocks.iter().copied().reduce(Rect::union) {
        Some(whole) if whole.width.max(whole.height) <= side.into() => vec![whole],
        _ => blocks,
    }
}

fn strokes(rule: Wide) -> Vec<Stroke> {
    let radius = i64::from(rule.radius);
    let mut strokes = Vec::new();
    for is_lower in [true, false] {
        let edge = |dx| {
            if is_lower {
                rule.reach(dx)
            } else {
                -rule.reach(dx) - 1
            }
        };
        let mut first = -radius;
        while first <= radius {
            let slope = if first < radius {
                edge(first + 1) - edge(first)
            } else {
                0
            };
            let continues =
                |dx: i64| dx < radius && slope.abs() <= 1 && edge(dx + 1) - edge(dx) == slope;
            let last = (first..radius).find(|&dx| !continues(dx)).unwrap_or(radius);
            let (along, end, before) = match slope {
                1 => (
                    Along::DownRight,
                    (last, edge(last)),
                    (first - 1, edge(first) - 1),
                ),
                -1 => (
                    Along::DownLeft,
                    (first, edge(first)),
                    (last + 1, edge(last) - 1),
                ),
                _ => (Along::Row, (last, edge(last)), (first - 1, edge(first))),
            };
            let (plus, minus) = if is_lower {
                (end, before)
            } else {
                (before, end)
            };
            strokes.push(Stroke { along, plus, minus });
            first = last + 1;
        }
    }
    strokes
}

/// Running sums over the last few rows of a view. They wrap round, but their differences are right.
struct Sums {
    /// By [`Along`]. Each row has a zero at either end.
    tables: [Vec<u16>; 3],
    stride: usize,
    /// The number of rows kept, less one: a mask.
    last_row: usize,
}

impl Sums {
    fn new(view: Rect, radius: u32, diagonals: bool) -> Self {
        let stride = view.width.next_multiple_of(64) as usize + 2;
        let rows = (2 * radius as usize + 3).next_power_of_two();
        let tables =
            [true, diagonals, diagonals].map(|used| vec![0; if used { stride * rows } else { 0 }]);
        Self {
            tables,
            stride,
            last_row: rows - 1,
        }
    }

    #[inline(always)]
    fn start(&self, y: i64) -> usize {
        (y as usize & self.last_row) * self.stride
    }

    #[inline(always)]
    fn add_row(&mut self, view: &Bitmap, y: i64) {
        let (start, above, width) = (self.start(y), self.start(y - 1), self.stride - 2);
        let [rows, down_right, down_left] = &mut self.tables;
        let row = &mut rows[start..=start + width];
        let first_cell = view.index(view.area.x, y);
        let mut total = 0u16;
        for (word, sums) in row[1..].as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let bytes = view.bits(first_cell + word * 64).to_le_bytes();
            for (sums, byte) in sums.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
                let within = &RUNNING_SUMS[usize::from(byte)];
                *sums = std::array::from_fn(|bit| total.wrapping_add(within[bit]));
                total = total.wrapping_add(byte.count_ones() as u16);
            }
        }
        for (table, from) in [(down_right, above), (down_left, above + 2)] {
            if let Ok([new, old]) =
                table.get_disjoint_mut([start + 1..start + 1 + width, from..from + width])
            {
                for ((new, old), (sum, before)) in
                    new.iter_mut().zip(&*old).zip(row[1..].iter().zip(&*row))
                {
                    *new = old.wrapping_add(sum.wrapping_sub(*before));
                }
            }
        }
    }

    /// A row of sums, from column `x` of the view.
    #[inline(always)]
    fn row(&self, along: Along, x: i64, y: i64) -> &[u16] {
        &self.tables[along as usize][self.start(y) + (x + 1) as usize..]
    }
}

/// The next generation of `block`, given a view of it and all its neighbours.
#[inline(always)]
fn step_block<S: Simd>(
    simd: S,
    rule: Wide,
    strokes: &[Stroke],
    view: &Bitmap,
    block: Rect,
) -> Vec<Word> {
    let radius = i64::from(rule.radius);
    let mut sums = Sums::new(
        view.area,
        rule.radius,
        strokes.iter().any(|stroke| stroke.along != Along::Row),
    );
    let width = block.width.next_multiple_of(64) as usize;
    let (mut totals, mut changes) = (vec![0u32; width], vec![0u16; width]);
    // The totals include the cell itself.
    let survival = rule
        .survival
        .map(|count| count + u32::from(!rule.counts_itself));
    let mut words = Vec::with_capacity(width / 64 * block.height as usize);

    // Start so far above that the neighbourhood is outside the view, and its total 0.
    for y in block.y - 2 * radius..block.bottom() {
        sums.add_row(view, y + radius);
        changes.fill(0);
        for &Stroke { along, plus, minus } in strokes {
            let plus = sums.row(along, radius + plus.0, y + plus.1);
            let minus = sums.row(along, radius + minus.0, y + minus.1);
            for (change, (plus, minus)) in changes.iter_mut().zip(plus.iter().zip(minus)) {
                *change = change.wrapping_add(plus.wrapping_sub(*minus));
            }
        }
        for (total, change) in totals.iter_mut().zip(&changes) {
            *total = total.wrapping_add_signed(change.cast_signed().into());
        }
        if y < block.y {
            continue;
        }
        for (x, totals) in (block.x..).step_by(64).zip(totals.as_chunks().0) {
            let alive = view.bits(view.index(x, y));
            let bits = alive & in_range(simd, totals, survival)
                | !alive & in_range(simd, totals, rule.birth);
            words.push(Word {
                y,
                x,
                bits: bits & block.column_mask(x),
            });
        }
    }
    words
}

#[inline(always)]
fn in_range<S: Simd>(simd: S, totals: &[u32; 64], [least, most]: [u32; 2]) -> u64 {
    let mut bits = 0;
    for (quarter, totals) in totals.as_chunks().0.iter().enumerate() {
        let excess = u32x16::load_array_ref(simd, totals) - least;
        bits |= excess.simd_le(most - least).to_bitmask() << (16 * quarter);
    }
    bits
}
