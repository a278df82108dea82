//! The types of block in a TZX file.

use std::io::{BufReader, Read};

use flate2::read::ZlibDecoder;

use super::UNITS_PER_SECOND;
use super::fields::{Fields, Stop, bits, words};
use super::player::Player;
use crate::{Error, Recording};

const STANDARD_DATA: u8 = 0x10;
const TURBO_DATA: u8 = 0x11;
const PURE_TONE: u8 = 0x12;
const PULSE_SEQUENCE: u8 = 0x13;
const PURE_DATA: u8 = 0x14;
const DIRECT_RECORDING: u8 = 0x15;
const CSW_RECORDING: u8 = 0x18;
pub const GENERALIZED_DATA: u8 = 0x19;
pub const PAUSE: u8 = 0x20;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;

/// How a symbol of a generalized data block starts.
const START_WITH_EDGE: u8 = 0;
const START_LOW: u8 = 2;
pub const START_HIGH: u8 = 3;

/// A block that says to stop the tape stands for a pause of this many milliseconds.
const STOPPED: u64 = 1000;

/// What a block costs to read besides its bytes, so that a loop of silent ones is bounded too.
const STEPS_A_BLOCK: u64 = 50;

pub fn play(blocks: &[u8]) -> Result<Vec<Recording>, Error> {
    let mut player = Player::for_file_of(blocks.len());
    let mut file = Fields(blocks);
    let (mut number, mut has_spectrum_data) = (0, false);
    // Where the current loop starts, and how many more times it plays.
    let (mut loop_start, mut repeats) = ((file, number), 0);
    let mut damage = None;
    while let Some(&id) = file.0.split_off_first() {
        number += 1;
        has_spectrum_data |= matches!(id, STANDARD_DATA | TURBO_DATA);
        let unread = file.0.len();
        let played = match id {
            LOOP_START => file.number(2).map(|count| {
                (loop_start, repeats) = ((file, number), count.saturating_sub(1));
            }),
            LOOP_END if repeats > 0 => {
                (file, number) = loop_start;
                repeats -= 1;
                Ok(())
            }
            _ => play_block(id, &mut file, &mut player),
        };
        let steps = STEPS_A_BLOCK + unread.saturating_sub(file.0.len()) as u64;
        match played.and_then(|()| player.count_steps(steps)) {
            Ok(()) => {}
            Err(Stop::TooLong) => return Err(Error::TooLong),
            Err(Stop::Malformed) if (STANDARD_DATA..=GENERALIZED_DATA).contains(&id) => {
                return Err(Error::Block { number, id });
            }
            // Padding or a broken note after the programs does them no harm.
            Err(Stop::Malformed) => {
                damage = Some(Error::Block { number, id });
                break;
            }
        }
    }
    let recordings = player.finish();
    match damage.or(has_spectrum_data.then_some(Error::Spectrum)) {
        Some(error) if recordings.is_empty() => Err(error),
        _ => Ok(recordings),
    }
}

fn play_block(id: u8, file: &mut Fields, player: &mut Player) -> Result<(), Stop> {
    match id {
        PURE_TONE => {
            let (length, count) = (file.number(2)?, file.number(2)?);
            (0..count).try_for_each(|_| player.pulse(length))
        }
        PULSE_SEQUENCE => {
            let count = file.number(1)?;
            words(file.bytes(2 * count)?).try_for_each(|length| player.pulse(length))
        }
        PURE_DATA => {
            let lengths = [file.number(2)?, file.number(2)?];
            let (last_bits, pause) = (file.number(1)?, file.number(2)?);
            for bit in used_bits(file.counted(3)?, last_bits) {
                player.pulse(lengths[usize::from(bit)])?;
                player.pulse(lengths[usize::from(bit)])?;
            }
            player.pause(pause)
        }
        DIRECT_RECORDING => {
            let (interval, pause, last_bits) = (file.number(2)?, file.number(2)?, file.number(1)?);
            for level in used_bits(file.counted(3)?, last_bits) {
                player.set_level(level);
                player.wait(interval)?;
            }
            player.pause(pause)
        }
        CSW_RECORDING => play_csw(Fields(file.counted(4)?), player),
        GENERALIZED_DATA => play_generalized(Fields(file.counted(4)?), player),
        PAUSE => match file.number(2)? {
            0 => player.pause(STOPPED),
            pause => player.pause(pause),
        },
        _ => skip(id, file),
    }
}

/// Passes a block that cannot hold a ZX80's signal.
fn skip(id: u8, file: &mut Fields) -> Result<(), Stop> {
    // The bytes before the count, the width of the count, and the size of what it counts.
    let (fixed, width, size) = match id {
        STANDARD_DATA => (2, 2, 1),
        TURBO_DATA => (15, 3, 1),
        0x21 | 0x30 => (0, 1, 1),            // group start, text
        0x22 | LOOP_END | 0x27 => (0, 0, 0), // group end, return
        0x23 => (2, 0, 0),                   // jump
        0x26 => (0, 2, 2),                   // calls
        0x28 | 0x32 => (0, 2, 1),            // menu, archive information
        0x31 => (1, 1, 1),                   // message
        0x33 => (0, 1, 3),                   // hardware
        0x34 => (8, 0, 0),                   // emulation
        0x35 => (16, 4, 1),                  // custom information
        0x40 => (1, 3, 1),                   // snapshot
        0x5A => (9, 0, 0),                   // the header of a file joined on
        _ => (0, 4, 1),                      // signal level, and the rule for all later types
    };
    file.bytes(fixed)?;
    let count = file.number(width)?;
    file.bytes(count * size).map(drop)
}

fn used_bits(bytes: &[u8], in_last_byte: u64) -> impl Iterator<Item = bool> {
    let unused = 8 - in_last_byte.min(8) as usize;
    bits(bytes).take((8 * bytes.len()).saturating_sub(unused))
}

/// The length of each pulse in samples, perhaps compressed: a byte, or a zero and four more.
fn play_csw(mut block: Fields, player: &mut Player) -> Result<(), Stop> {
    let (pause, rate, compression, count) = (
        block.number(2)?,
        block.number(3)?,
        block.number(1)?,
        block.number(4)?,
    );
    let mut data: Box<dyn Read> = match compression {
        1 => Box::new(block.0),
        2 => Box::new(BufReader::new(ZlibDecoder::new(block.0))),
        _ => return Err(Stop::Malformed),
    };
    let mut next = |width: usize| {
        let mut bytes = [0; 8];
        data.read_exact(&mut bytes[..width])
            .map_err(|_| Stop::Malformed)?;
        Ok(u64::from_le_bytes(bytes))
    };
    for _ in 0..count {
        let samples = match next(1)? {
            0 => next(4)?,
            samples => samples,
        };
        player.pulse(
            (samples * UNITS_PER_SECOND)
                .checked_div(rate)
                .ok_or(Stop::Malformed)?,
        )?;
    }
    player.pause(pause)
}

/// A pilot of repeated symbols and then packed data symbols, each part with its own alphabet.
fn play_generalized(mut block: Fields, player: &mut Player) -> Result<(), Stop> {
    let pause = block.number(2)?;
    let (pilot, data) = (Part::read(&mut block)?, Part::read(&mut block)?);

    let symbols = pilot.alphabet(&mut block)?;
    for _ in 0..pilot.count {
        let (symbol, repeats) = (block.number(1)? as usize, block.number(2)?);
        (0..repeats).try_for_each(|_| play_symbol(symbols.get(symbol), player))?;
    }

    let symbols = data.alphabet(&mut block)?;
    let width = data.symbols.next_power_of_two().ilog2();
    let mut stream = bits(block.bytes((data.count * u64::from(width)).div_ceil(8))?);
    for _ in 0..data.count {
        let symbol = stream
            .by_ref()
            .take(width as usize)
            .fold(0, |symbol, bit| symbol << 1 | usize::from(bit));
        play_symbol(symbols.get(symbol), player)?;
    }
    player.pause(pause)
}

struct Part {
    count: u64,
    longest_symbol: u64,
    symbols: u64,
}

impl Part {
    fn read(block: &mut Fields) -> Result<Self, Stop> {
        let (count, longest_symbol, symbols) =
            (block.number(4)?, block.number(1)?, block.number(1)?);
        Ok(Self {
            count,
            longest_symbol,
            symbols: if symbols == 0 { 256 } else { symbols },
        })
    }

    fn alphabet<'a>(&self, block: &mut Fields<'a>) -> Result<Vec<&'a [u8]>, Stop> {
        let symbols = if self.count == 0 { 0 } else { self.symbols };
        (0..symbols)
            .map(|_| block.bytes(1 + 2 * self.longest_symbol))
            .collect()
    }
}

fn play_symbol(symbol: Option<&&[u8]>, player: &mut Player) -> Result<(), Stop> {
    let (flags, lengths) = symbol
        .and_then(|symbol| symbol.split_first())
        .ok_or(Stop::Malformed)?;
    let mut lengths = words(lengths).take_while(|&length| length > 0);
    match flags & 3 {
        START_WITH_EDGE => player.flip(),
        START_LOW => player.set_level(false),
        START_HIGH => player.set_level(true),
        _ => {}
    }
    player.wait(lengths.next().unwrap_or(0))?;
    lengths.try_for_each(|length| player.pulse(length))
}
