//! The television: a line oscillator and a frame oscillator, which run free until a pulse pulls
//! them in, and a beam that is black while sync is low.
//!
//! The set does no work between events. [`Television::advance`] catches the oscillators up, and
//! black is painted when the pulse or the frame ends.

use std::sync::Arc;

use crate::picture::{Picture, Spot};
use crate::signal::{FrameRate, VERTICAL_PULSE};

/// The line oscillator's own period, in T-states.
const LINE: u64 = 207;
/// It waits this long for a pulse before it starts the next line by itself.
pub(crate) const LONGEST_LINE: u64 = 230;
/// A pulse sooner than this does not start another line.
const SHORTEST_LINE: u64 = LINE / 2;
/// A line's usual pulse. The end of vertical sync counts as the end of one.
const LINE_PULSE: u64 = 20;
/// A pulse that ends this early in the line is hidden by the beam's return.
const LINE_BLANKING: u64 = 48;
/// A locked frame oscillator ignores vertical sync before this line, and gives up at the other.
const SHORTEST_FRAME: usize = 224;
pub(crate) const LONGEST_FRAME: usize = 460;
/// After this many vertical pulses of one width, a longer one jolts the picture.
pub(crate) const PULSES_TO_SETTLE: u64 = 4;
/// The least and the most that a jolt displaces it, in lines.
const SMALLEST_SLIP: usize = 4;
pub(crate) const LARGEST_SLIP: usize = 96;
const T_STATES_IN_A_CHARACTER: u64 = 4;

/// The set that the ZX80 is plugged into.
#[derive(Clone)]
pub struct Television {
    /// The scan line, when it began, and whether a pulse began it.
    pub(crate) line: usize,
    pub(crate) line_began: u64,
    pub(crate) line_locked: bool,
    /// Whether vertical sync began this frame, and whether another has come too soon since.
    pub(crate) frame_locked: bool,
    pub(crate) disturbed: bool,
    pub(crate) beam: Beam,
    /// The width of the last vertical pulse, and how many in a row have been like it.
    pub(crate) vertical_width: u64,
    pub(crate) like_pulses: u64,
    /// How many lines too low this frame is.
    pub(crate) slip: usize,
    pub(crate) drawing: Picture,
    pub(crate) shown: Arc<Picture>,
    pub(crate) good: Option<Arc<Picture>>,
    pub(crate) pictures: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beam {
    Lit,
    /// Sync has been low since this spot.
    DarkFrom(Spot),
    /// Sync has been low since before this frame.
    Dark,
}

impl Television {
    pub(crate) fn new(rate: FrameRate) -> Self {
        let mut cold = Picture::white(rate);
        cold.darken(None, None);
        Self {
            line: 0,
            line_began: 0,
            line_locked: false,
            frame_locked: false,
            disturbed: false,
            beam: Beam::Lit,
            vertical_width: 0,
            like_pulses: 0,
            slip: 0,
            drawing: Picture::white(rate),
            shown: Arc::new(cold),
            good: None,
            pictures: 0,
        }
    }

    /// The last finished picture, as a real set shows it: displaced after a key press, and black
    /// while the machine computes.
    pub fn picture(&self) -> &Picture {
        &self.shown
    }

    /// The last whole frame that came between two vertical syncs, in its proper place.
    pub fn good_picture(&self) -> Option<&Picture> {
        self.good.as_deref()
    }

    /// How many pictures the set has finished, with a signal or without.
    pub fn picture_count(&self) -> u64 {
        self.pictures
    }

    /// Lets the oscillators run up to `time`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, time: u64) {
        if time - self.line_began > LONGEST_LINE {
            self.run_free(time);
        }
    }

    #[cold]
    fn run_free(&mut self, time: u64) {
        let lines = (time - self.line_began - LONGEST_LINE).div_ceil(LINE);
        self.line_began += lines * LINE;
        self.line_locked = false;
        self.move_down(lines);
    }

    #[inline(always)]
    fn move_down(&mut self, lines: u64) {
        let line = self.line as u64 + lines;
        if line < self.frame_length() as u64 {
            self.line = line as usize;
        } else {
            self.fly_back_unprompted(line);
        }
    }

    /// The line at which the frame oscillator flies back by itself.
    #[inline(always)]
    pub(crate) fn frame_length(&self) -> usize {
        match (self.frame_locked, self.drawing.rate) {
            (true, _) => LONGEST_FRAME,
            (false, FrameRate::Hz50) => 312,
            (false, FrameRate::Hz60) => 262,
        }
    }

    #[cold]
    fn fly_back_unprompted(&mut self, mut line: u64) {
        line -= self.frame_length() as u64;
        self.finish_without_sync();
        let length = self.frame_length() as u64;
        if line >= length {
            // Any further frames were all alike.
            self.finish_without_sync();
            self.pictures += line / length - 1;
        }
        self.line = (line % length) as usize;
    }

    fn finish_without_sync(&mut self) {
        if self.beam != Beam::Lit {
            self.darken_to(None);
            self.beam = Beam::Dark;
        }
        self.finish(false);
        self.frame_locked = false;
        self.slip = 0;
    }

    fn finish(&mut self, whole: bool) {
        let mut next = Picture::white(self.drawing.rate);
        next.reserve_like(&self.drawing);
        self.drawing.locked = whole;
        let picture = Arc::new(std::mem::replace(&mut self.drawing, next));
        if whole {
            self.good = Some(picture.clone());
        }
        self.shown = if self.slip == 0 {
            picture
        } else {
            Arc::new(picture.slipped(self.slip))
        };
        self.pictures += 1;
        self.disturbed = false;
    }

    #[inline(always)]
    fn spot(&self, time: u64) -> Spot {
        Spot {
            line: self.line,
            pixel: (time - self.line_began) as usize * 2,
        }
    }

    fn darken_to(&mut self, end: Option<Spot>) {
        match self.beam {
            Beam::Lit => {}
            Beam::DarkFrom(start) => self.drawing.darken(Some(start), end),
            Beam::Dark => self.drawing.darken(None, end),
        }
    }

    #[inline(always)]
    pub(crate) fn sync_falls(&mut self, time: u64) {
        self.advance(time);
        let due = time - self.line_began >= SHORTEST_LINE || (self.line == 0 && self.frame_locked);
        if due {
            self.move_down(1);
        }
        // An early pulse is noise to a locked oscillator, and pulls in one that is running free.
        if due || !self.line_locked {
            self.line_began = time;
            self.line_locked = true;
        }
        self.beam = Beam::DarkFrom(self.spot(time));
    }

    #[inline(always)]
    pub(crate) fn sync_rises(&mut self, time: u64, width: u64) {
        if width > LINE_BLANKING || time - self.line_began > LINE_BLANKING {
            self.end_visible_pulse(time, width);
        }
        self.beam = Beam::Lit;
    }

    #[cold]
    fn end_visible_pulse(&mut self, time: u64, width: u64) {
        self.advance(time);
        let vertical = width >= VERTICAL_PULSE;
        if vertical && (self.line >= SHORTEST_FRAME || !self.frame_locked) {
            self.fly_back(time, width);
        } else {
            self.darken_to(Some(self.spot(time)));
            self.disturbed |= vertical;
        }
    }

    /// Starts a frame at the end of vertical sync, so that the pulse's width does not move the picture.
    fn fly_back(&mut self, time: u64, width: u64) {
        let slip = self.next_slip(width);
        if self.frame_locked {
            self.finish(!self.disturbed);
        } else {
            self.drawing = Picture::white(self.drawing.rate);
        }
        self.slip = if slip < SMALLEST_SLIP { 0 } else { slip };
        self.like_pulses = if width.abs_diff(self.vertical_width) < LINE {
            (self.like_pulses + 1).min(PULSES_TO_SETTLE)
        } else {
            1
        };
        self.vertical_width = width;
        self.frame_locked = true;
        self.line = 0;
        self.line_began = time - LINE_PULSE;
        self.line_locked = true;
    }

    /// A set that had lost the signal, or had settled to shorter pulses, starts the picture too low
    /// and pulls it up over a few frames. One that is used to uneven pulses takes them in its stride.
    fn next_slip(&self, width: u64) -> usize {
        let extra_lines = width.saturating_sub(self.vertical_width) / LINE;
        if !self.frame_locked {
            self.line.min(LARGEST_SLIP)
        } else if self.like_pulses == PULSES_TO_SETTLE && extra_lines >= 2 * SMALLEST_SLIP as u64 {
            extra_lines.min(LARGEST_SLIP as u64) as usize
        } else {
            self.slip / 3
        }
    }

    /// Shows a run of characters whose first pixel is at `time`.
    #[inline]
    pub(crate) fn draw(&mut self, mut time: u64, mut codes: &[u8], mut shapes: &[u8]) {
        while !codes.is_empty() {
            self.advance(time);
            let room = (self.line_began + LONGEST_LINE - time) / T_STATES_IN_A_CHARACTER + 1;
            let count = codes.len().min(room as usize);
            self.drawing.latch(self.line, &codes[..count]);
            self.drawing.plot(self.spot(time), &shapes[..count]);
            (codes, shapes) = (&codes[count..], &shapes[count..]);
            time += count as u64 * T_STATES_IN_A_CHARACTER;
        }
    }
}

impl std::fmt::Debug for Television {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Television")
            .field("picture", self.picture())
            .finish_non_exhaustive()
    }
}
