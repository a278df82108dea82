//! From runs of bits to programs, or to the reason why a run is not one.

use std::fmt;

const RAM_START: usize = 0x4000;
const LARGEST_RAM: usize = 16384;
/// Where VARS and E_LINE are in an image, and where its program starts.
const VARS: usize = 8;
const E_LINE: usize = 10;
const PROGRAM: usize = 40;
const END_MARKER: u8 = 0x80;
/// Tools leave a few bytes after the end of an image.
const USUAL_PADDING: usize = 3;
/// How many bits' worth of noise may come just before a program.
const STRAY_BITS: usize = 16;
/// Bits that follow a broken recording within this many seconds are the rest of it.
const LONGEST_DROPOUT: f64 = 3.0;

/// One program on a tape.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Where its first bit is.
    pub start: Position,
    /// Where its last bit is.
    pub end: Position,
    /// The bytes from 4000h up to E_LINE, or why they cannot be had.
    pub image: Result<Vec<u8>, Fault>,
    /// How many of its bits, round a click or a dropout, were worked out from their timing.
    pub restored_bits: usize,
}

impl Recording {
    /// The length that its image has, or would have if it were whole.
    pub fn size(&self) -> Option<usize> {
        match self.image {
            Ok(ref image) => Some(image.len()),
            Err(Fault::CutOff { expected, .. } | Fault::Damaged { expected, .. }) => Some(expected),
            Err(Fault::NoStart | Fault::Zx81) => None,
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// A place on a tape. It displays as a player shows it: `1:05.2`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Position {
    /// The time from the start of the tape.
    pub seconds: f64,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.seconds * 10.0).round() as u64;
        write!(
            f,
            "{}:{:02}.{}",
            tenths / 600,
            tenths / 10 % 60,
            tenths % 10
        )
    }
}

/// Why a recording gives no image.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// The signal stops, or drops out, before E_LINE.
    #[error(
        "the recording is cut off or damaged: it breaks off at {at}, after {length} of its {expected} bytes"
    )]
    CutOff {
        /// Where the signal was lost.
        at: Position,
        /// The bytes read until then.
        length: usize,
        /// The bytes that E_LINE calls for.
        expected: usize,
    },
    /// A bit is missing, extra or doubtful.
    #[error("the recording is damaged at {at}, where its bits cannot be read with certainty")]
    Damaged {
        /// The first such place.
        at: Position,
        /// The bytes that E_LINE calls for.
        expected: usize,
    },
    /// The bits do not begin with a ZX80's system variables.
    #[error("the recording does not begin as a ZX80 program does: its start is missing or damaged")]
    NoStart,
    /// A ZX81 makes the same sounds, but its programs are different.
    #[error(
        "the recording is a ZX81 program, which the ZX80's 4K BASIC cannot load; use a ZX81 emulator"
    )]
    Zx81,
}

/// Bits with no silence between them.
pub(crate) struct Run {
    pub bits: Vec<bool>,
    /// When each starts, in seconds.
    pub times: Vec<f64>,
    /// The indices of the doubtful ones, in order.
    pub mistimed: Vec<usize>,
    pub restored_bits: usize,
}

impl Run {
    /// Enough to hold E_LINE.
    pub const SHORTEST: usize = 8 * (E_LINE + 2);

    /// Noise, speech and music give bursts too, but not in step.
    fn is_data(&self) -> bool {
        let ones = self.bits.iter().filter(|&&bit| bit).count();
        self.mistimed.len() < self.bits.len() / 8 && (1..self.bits.len()).contains(&ones)
    }

    fn position(&self, bit: usize) -> Position {
        Position {
            seconds: self.times[bit.min(self.times.len() - 1)],
        }
    }

    fn image(&self) -> Result<Vec<u8>, Fault> {
        let damage_within = |bits: std::ops::Range<usize>, expected| {
            let first = self.mistimed.iter().find(|bit| bits.contains(bit));
            first.map(|&bit| Fault::Damaged {
                at: self.position(bit),
                expected,
            })
        };
        for skipped in 0..=STRAY_BITS {
            if let Some(image) = whole_image(&self.bits[skipped..], skipped == 0) {
                // Whatever follows the last bit may come at any time.
                return damage_within(skipped..skipped + 8 * image.len() - 1, image.len())
                    .map_or(Ok(image), Err);
            }
        }
        let bytes = pack(&self.bits);
        if is_zx81(&bytes) {
            return Err(Fault::Zx81);
        }
        let expected = size_of(&bytes)
            .filter(|&size| size <= LARGEST_RAM && has_sound_vars(&bytes, size))
            .ok_or(Fault::NoStart)?;
        let (at, length) = (self.position(self.bits.len()), bytes.len());
        let at_the_end = if length < expected {
            Fault::CutOff {
                at,
                length,
                expected,
            }
        } else {
            Fault::Damaged { at, expected }
        };
        Err(damage_within(0..self.bits.len() - 2, expected).unwrap_or(at_the_end))
    }
}

/// Adds a run to the recordings before it, unless it is noise.
pub(crate) fn add_run(recordings: &mut Vec<Recording>, run: &Run) {
    if !run.is_data() {
        return;
    }
    let (start, end, image) = (run.position(0), run.position(run.bits.len()), run.image());
    match recordings.last_mut() {
        Some(last)
            if last.image.is_err()
                && image.is_err()
                && start.seconds - last.end.seconds < LONGEST_DROPOUT =>
        {
            last.end = end;
        }
        _ => recordings.push(Recording {
            start,
            end,
            image,
            restored_bits: run.restored_bits,
        }),
    }
}

/// The image that `bits` start with, if its two ends agree. A bit lost or gained on the way would
/// move the end marker; an image that has no marker must fill the run in whole bytes.
fn whole_image(bits: &[bool], starts_the_run: bool) -> Option<Vec<u8>> {
    let size = size_of(&pack(&bits[..Run::SHORTEST.min(bits.len())]))?;
    let spare_bits = bits.len().checked_sub(8 * size)?;
    let image = pack(&bits[..8 * size]);
    let is_well_formed = has_sound_vars(&image, size) && image.ends_with(&[END_MARKER]);
    let ends_the_run = spare_bits <= 8 * USUAL_PADDING;
    let is_whole = if starts_the_run {
        is_well_formed || (ends_the_run && spare_bits % 8 == 0)
    } else {
        is_well_formed && ends_the_run
    };
    is_whole.then_some(image)
}

fn pack(bits: &[bool]) -> Vec<u8> {
    bits.chunks_exact(8)
        .map(|byte| {
            byte.iter()
                .fold(0, |value, &bit| value << 1 | u8::from(bit))
        })
        .collect()
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}

fn size_of(image: &[u8]) -> Option<usize> {
    word(image, E_LINE)?
        .checked_sub(RAM_START)
        .filter(|&size| size > PROGRAM)
}

fn has_sound_vars(image: &[u8], size: usize) -> bool {
    word(image, VARS).is_some_and(|vars| (RAM_START + PROGRAM..RAM_START + size).contains(&vars))
}

/// A ZX81 saves a name that ends in an inverse character, then RAM from 4009h: a version of 0 and,
/// in rising order, the addresses of its display, its variables and their end.
fn is_zx81(bytes: &[u8]) -> bool {
    let Some(end_of_name) = bytes.iter().take(128).position(|&byte| byte >= 0x80) else {
        return false;
    };
    let ram = &bytes[end_of_name + 1..];
    let pointers = [Some(0x407D), word(ram, 3), word(ram, 7), word(ram, 11)];
    pointers.is_sorted() && ram[0] <= 1
}

/// Puts in order what was found by several hearings of a tape. A recording that more than one of
/// them found counts once, from whichever heard it best.
pub(crate) fn merge(mut all: Vec<Recording>) -> Vec<Recording> {
    all.sort_by_key(|recording| {
        (
            recording.image.is_err(),
            recording.image == Err(Fault::NoStart),
            recording.restored_bits,
        )
    });
    let mut merged: Vec<Recording> = Vec::new();
    for recording in all {
        let repeats = |kept: &Recording| {
            // Two channels can hold two programs at once.
            let is_another = recording.image.is_ok()
                && recording.restored_bits == 0
                && recording.image != kept.image;
            kept.overlaps(&recording) && !is_another
        };
        if !merged.iter().any(repeats) {
            merged.push(recording);
        }
    }
    merged.sort_by(|a, b| a.start.seconds.total_cmp(&b.start.seconds));
    merged
}
