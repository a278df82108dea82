//! A set of live cells, stored so that both a soup and two far-apart gliders are cheap.

use std::iter;

use crate::rect::low_bits;
use crate::{Error, MEMORY_LIMIT, Rect, Topology};

/// A set of live cells, each with its position.
///
/// Collect one from `(x, y)` pairs, or take one from a [`World`](crate::World).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    /// In reading order. None is empty, and each starts at a multiple of 64.
    words: Vec<Word>,
}

/// 64 cells of a row. Bit 0 is the cell at `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    pub y: i64,
    pub x: i64,
    pub bits: u64,
}

impl Word {
    pub const BYTES: u64 = size_of::<Self>() as u64;

    /// The bounding box of a word that is not empty.
    pub fn bounds(self) -> Rect {
        let first = self.bits.trailing_zeros();
        let width = 64 - self.bits.leading_zeros() - first;
        Rect::new(self.x + i64::from(first), self.y, width.into(), 1)
    }

    fn place(self) -> (i64, i64) {
        (self.y, self.x)
    }
}

impl Cells {
    /// Fills `area` at random: each cell is alive with probability `density`, from 0 to 1.
    /// A seed gives the same cells on every system.
    pub fn random(area: Rect, density: f64, seed: u64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::BadDensity);
        }
        let mut cells = Self::default();
        if area.width == 0 || area.height == 0 {
            return Ok(cells);
        }
        Topology::Plane.admit(area)?;
        cells.check_room(area.width.div_ceil(64).saturating_mul(area.height))?;

        // Each binary digit of the density, lowest first, halves the chance of being alive or of
        // being dead, for 64 cells at once.
        let fraction = (density * 2f64.powi(32)).round() as u64;
        let mut random = fastrand::Rng::with_seed(seed);
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(64) {
                let mut bits = if fraction >> 32 == 1 { u64::MAX } else { 0 };
                for digit in fraction.trailing_zeros()..32 {
                    let coins = random.u64(..);
                    bits = if fraction >> digit & 1 == 1 {
                        bits | coins
                    } else {
                        bits & coins
                    };
                }
                cells.push(x, y, bits & area.column_mask(x));
            }
        }
        Ok(cells)
    }

    /// Whether there are no live cells.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.bits.count_ones()))
            .sum()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.words
            .iter()
            .map(|word| word.bounds())
            .reduce(Rect::union)
    }

    /// Whether the cell is alive.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.find(x, y)
            .is_ok_and(|at| self.words[at].bits >> (x & 63) & 1 == 1)
    }

    /// Each live cell's `(x, y)`, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        self.words
            .iter()
            .flat_map(|word| set_bits(word.bits).map(move |bit| (word.x + i64::from(bit), word.y)))
    }

    /// Each unbroken row of live cells, as a rectangle one cell high, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Rect> + '_ {
        let mut rest = self.words.iter().copied().peekable();
        let mut word = Word {
            y: 0,
            x: 0,
            bits: 0,
        };
        iter::from_fn(move || {
            if word.bits == 0 {
                word = rest.next()?;
            }
            let first = word.bits.trailing_zeros();
            let x = word.x + i64::from(first);
            let mut end = first + (word.bits >> first).trailing_ones();
            while end == 64
                && let Some(next) =
                    rest.next_if(|next| next.place() == (word.y, word.x.saturating_add(64)))
            {
                word = next;
                end = word.bits.trailing_ones();
            }
            word.bits &= !low_bits(end.into());
            Some(Rect::new(
                x,
                word.y,
                word.x.wrapping_add(end.into()).wrapping_sub(x) as u64,
                1,
            ))
        })
    }

    /// The cells inside a rectangle.
    #[must_use]
    pub fn within(&self, area: Rect) -> Self {
        let area = area.intersection(Rect::EVERYWHERE).unwrap_or_default();
        Self {
            words: self.words_in(area).collect(),
        }
    }

    /// The cells that are in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self::from_words([self.words(), other.words()].concat())
    }

    pub(crate) fn moved(&self, dx: i64, dy: i64) -> Self {
        let mut moved = Self {
            words: Vec::with_capacity(self.words.len()),
        };
        for word in &self.words {
            moved.push(word.x + dx, word.y + dy, word.bits);
        }
        moved
    }

    /// The top-left corner of the bounding box, and the cells as seen from there.
    pub(crate) fn corner_and_shape(&self) -> ((i64, i64), Self) {
        let Rect { x, y, .. } = self.bounds().unwrap_or_default();
        ((x, y), self.moved(-x, -y))
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.words
    }

    /// The words that have live cells in `area`, trimmed to it.
    pub(crate) fn words_in(&self, area: Rect) -> impl Iterator<Item = Word> + '_ {
        let left = area.x & !63;
        let mut rest = self.words();
        let trimmed = iter::from_fn(move || {
            loop {
                let word = *rest.first().filter(|word| word.y < area.bottom())?;
                let row = if word.y < area.y || word.x < left {
                    word.y.max(area.y)
                } else if word.x >= area.right() {
                    word.y + 1
                } else {
                    rest = &rest[1..];
                    return Some(Word {
                        bits: word.bits & area.column_mask(word.x),
                        ..word
                    });
                };
                rest = skip_to(rest, (row, left));
            }
        });
        trimmed.filter(|word| word.bits != 0)
    }

    /// From aligned words in any order.
    pub(crate) fn from_words(mut words: Vec<Word>) -> Self {
        words.retain(|word| word.bits != 0);
        // The stable sort is quick on words that come in a few sorted batches, as most do.
        words.sort_by_key(|word| word.place());
        words.dedup_by(|word, kept| {
            let same = word.place() == kept.place();
            kept.bits |= if same { word.bits } else { 0 };
            same
        });
        Self { words }
    }

    /// Adds 64 cells from `x`. The live ones must follow, in reading order, all those added so far.
    #[inline]
    pub(crate) fn push(&mut self, x: i64, y: i64, bits: u64) {
        let (x, spread) = (x & !63, u128::from(bits) << (x & 63));
        for (x, bits) in [(x, spread as u64), (x + 64, (spread >> 64) as u64)] {
            match self.words.last_mut() {
                _ if bits == 0 => {}
                Some(last) if last.place() == (y, x) => last.bits |= bits,
                _ => self.words.push(Word { y, x, bits }),
            }
        }
    }

    /// Succeeds if so many more words would keep within the memory limit.
    #[inline]
    pub(crate) fn check_room(&self, words: u64) -> Result<(), Error> {
        if words.saturating_add(self.words.len() as u64) > MEMORY_LIMIT / Word::BYTES {
            return Err(Error::MemoryLimit {
                limit: MEMORY_LIMIT,
            });
        }
        Ok(())
    }

    pub(crate) fn set(&mut self, x: i64, y: i64, alive: bool) {
        let bits = 1 << (x & 63);
        match (self.find(x, y), alive) {
            (Ok(at), true) => self.words[at].bits |= bits,
            (Ok(at), false) if self.words[at].bits == bits => drop(self.words.remove(at)),
            (Ok(at), false) => self.words[at].bits &= !bits,
            (Err(at), true) => self.words.insert(
                at,
                Word {
                    y,
                    x: x & !63,
                    bits,
                },
            ),
            (Err(_), false) => {}
        }
    }

    fn find(&self, x: i64, y: i64) -> Result<usize, usize> {
        self.words
            .binary_search_by_key(&(y, x & !63), |word| word.place())
    }
}

/// Drops the words before a place, in time that follows the logarithm of how many there are.
fn skip_to(words: &[Word], place: (i64, i64)) -> &[Word] {
    let mut reach = 1;
    while words.get(reach).is_some_and(|word| word.place() < place) {
        reach *= 2;
    }
    let near = &words[..reach.min(words.len())];
    &words[near.partition_point(|word| word.place() < place)..]
}

/// The positions of a word's ones, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Collects `(x, y)` pairs, in any order.
impl FromIterator<(i64, i64)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let word = |(x, y): (i64, i64)| Word {
            y,
            x: x & !63,
            bits: 1 << (x & 63),
        };
        Self::from_words(cells.into_iter().map(word).collect())
    }
}
