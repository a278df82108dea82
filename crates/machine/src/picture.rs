//! One frame on the television's screen, and the character codes that made it.

use std::ops::Range;

use crate::FrameRate;

/// Pixels from the start of a line's sync pulse to the firmware's first column.
const FIRST_TEXT_PIXEL: usize = 116;
/// Pixels from the start of a line's sync pulse to the left edge of the screen.
const LEFT_EDGE: usize = FIRST_TEXT_PIXEL - Picture::TEXT_LEFT;
const TEXT_ROWS: usize = 24;
const LINES_IN_A_ROW: usize = 8;

/// A place in the raster: a scan line, and pixels from the start of its sync pulse.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub line: usize,
    pub pixel: usize,
}

/// A frame as the television showed it: 4:3, border included, one bit to each of the ZX80's pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(crate) rate: FrameRate,
    pub(crate) locked: bool,
    pub(crate) rows: Box<[[u8; Self::ROW_BYTES]]>,
    /// The codes of all scan lines, and where each line's begin, up to the last that has any.
    codes: Vec<u8>,
    line_starts: Vec<u32>,
}

impl Picture {
    /// The width in pixels.
    pub const WIDTH: usize = 384;
    /// The height in pixels.
    pub const HEIGHT: usize = 288;
    /// The bytes in a row of pixels.
    pub const ROW_BYTES: usize = Self::WIDTH / 8;
    /// The left edge of the firmware's 256 × 192 pixels of text, which are in the middle.
    pub const TEXT_LEFT: usize = 64;
    /// Their top edge, at both frame rates.
    pub const TEXT_TOP: usize = 48;

    pub(crate) fn white(rate: FrameRate) -> Self {
        Self {
            rate,
            locked: false,
            rows: vec![[0; Self::ROW_BYTES]; Self::HEIGHT].into(),
            codes: Vec::new(),
            line_starts: Vec::new(),
        }
    }

    /// Whether the set was locked to the signal, so that the picture is whole and in its place.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// All the pixels, a row at a time from the top. The high bit is leftmost, and 1 is black.
    pub fn bits(&self) -> &[u8] {
        self.rows.as_flattened()
    }

    /// Whether a pixel is black. Those outside the picture are not.
    pub fn is_black(&self, x: usize, y: usize) -> bool {
        let byte = self.rows.get(y).and_then(|row| row.get(x / 8));
        byte.is_some_and(|byte| byte << (x % 8) & 0x80 != 0)
    }

    /// All the pixels, a row at a time from the top: true for black.
    pub fn pixels(&self) -> impl Iterator<Item = bool> + '_ {
        self.bits()
            .iter()
            .flat_map(|&byte| (0..8).map(move |bit| byte << bit & 0x80 != 0))
    }

    /// The character codes that the video circuit latched on a scan line. Vertical sync starts line 0.
    pub fn codes(&self, line: usize) -> &[u8] {
        let start_of = |line| {
            self.line_starts
                .get(line)
                .map_or(self.codes.len(), |&at| at as usize)
        };
        &self.codes[start_of(line)..start_of(line.saturating_add(1))]
    }

    /// The codes on scan line `first` and on every eighth line after it.
    pub fn rows_from(&self, first: usize) -> [&[u8]; TEXT_ROWS] {
        std::array::from_fn(|row| self.codes(first.saturating_add(row * LINES_IN_A_ROW)))
    }

    /// The codes of the 24 rows of text.
    ///
    /// They start on [`FrameRate::first_text_line`] if the text fits there, as the firmware's always
    /// does. For a program with a display of its own, they start as near to it as takes the text in.
    pub fn text_rows(&self) -> [&[u8]; TEXT_ROWS] {
        let usual = self.rate.first_text_line();
        let Some(first) = (0..self.lines_with_codes()).find(|&line| !self.codes(line).is_empty())
        else {
            return self.rows_from(usual);
        };
        let rows_used = (self.lines_with_codes() - first).div_ceil(LINES_IN_A_ROW);
        let blank_rows_above = ((first + LINES_IN_A_ROW / 2).saturating_sub(usual)
            / LINES_IN_A_ROW)
            .min(TEXT_ROWS.saturating_sub(rows_used));
        self.rows_from(first - blank_rows_above * LINES_IN_A_ROW)
    }

    /// The number of the last scan line that has codes, plus one.
    pub(crate) fn lines_with_codes(&self) -> usize {
        self.line_starts.len()
    }

    /// Adds codes to a scan line, which is not above the last that has any.
    #[inline]
    pub(crate) fn latch(&mut self, line: usize, codes: &[u8]) {
        while self.line_starts.len() <= line {
            self.line_starts.push(self.codes.len() as u32);
        }
        self.codes.extend_from_slice(codes);
    }

    /// Makes room for as many codes as `other` has.
    pub(crate) fn reserve_like(&mut self, other: &Self) {
        self.codes.reserve_exact(other.codes.len());
        self.line_starts.reserve_exact(other.line_starts.len());
    }

    /// The row of the screen on which a scan line falls, which may be above or below it.
    fn y_of(&self, line: usize) -> isize {
        (line + Self::TEXT_TOP) as isize - self.rate.first_text_line() as isize
    }

    /// Draws eight pixels for each of `shapes`, from `spot` rightwards.
    #[inline]
    pub(crate) fn plot(&mut self, spot: Spot, shapes: &[u8]) {
        let Some(row) = self.rows.get_mut(self.y_of(spot.line) as usize) else {
            return;
        };
        let x = spot.pixel as isize - LEFT_EDGE as isize;
        let (column, shift) = (x.div_euclid(8), x.rem_euclid(8));
        // Each shape falls across two bytes.
        overlay(row, column, shapes, |shape| shape >> shift);
        overlay(row, column + 1, shapes, |shape| {
            (u16::from(shape) << (8 - shift)) as u8
        });
    }

    /// Blackens the raster between two spots. `None` is the very top, or the very bottom.
    pub(crate) fn darken(&mut self, from: Option<Spot>, to: Option<Spot>) {
        let offset_of = |spot: Spot| {
            let x = spot.pixel.saturating_sub(LEFT_EDGE).min(Self::WIDTH);
            let offset = self.y_of(spot.line) * Self::WIDTH as isize + x as isize;
            (offset.max(0) as usize).min(Self::WIDTH * Self::HEIGHT)
        };
        let pixels = from.map_or(0, offset_of)..to.map_or(Self::WIDTH * Self::HEIGHT, offset_of);
        set_bits(self.rows.as_flattened_mut(), pixels);
    }

    /// The same picture seen `lines` too low, under the black of the sync that displaced it.
    pub(crate) fn slipped(&self, lines: usize) -> Self {
        let mut picture = Self {
            locked: false,
            ..self.clone()
        };
        picture.rows.rotate_right(lines);
        picture.rows[..lines].as_flattened_mut().fill(0xFF);
        picture
    }
}

/// Blackens `row` with a part of each shape, starting at a column that may be off its left end.
#[inline(always)]
fn overlay(row: &mut [u8], column: isize, shapes: &[u8], part: impl Fn(u8) -> u8) {
    let row = row.get_mut(column.max(0) as usize..).unwrap_or_default();
    let shapes = shapes
        .get(column.min(0).unsigned_abs()..)
        .unwrap_or_default();
    for (byte, &shape) in row.iter_mut().zip(shapes) {
        *byte |= part(shape);
    }
}

fn set_bits(bytes: &mut [u8], bits: Range<usize>) {
    let whole = bits.start.div_ceil(8)..bits.end / 8;
    let head = bits.start..bits.end.min(whole.start * 8);
    let tail = bits.start.max(whole.end * 8)..bits.end;
    for bit in head.chain(tail) {
        bytes[bit / 8] |= 0x80 >> (bit % 8);
    }
    if !whole.is_empty() {
        bytes[whole].fill(0xFF);
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture")
            .field("locked", &self.locked)
            .field(
                "black_pixels",
                &self.pixels().filter(|&black| black).count(),
            )
            .field("text_rows", &self.text_rows())
            .finish()
    }
}
