//! TZX files, which describe a tape as blocks of pulses.

mod blocks;
mod fields;
mod player;

use crate::signal::{GAPS, LEADER, PULSE_HIGH, PULSE_LOW, pulses_in};
use crate::{Error, Recording, T_STATES_PER_SECOND};

use self::blocks::{GENERALIZED_DATA, PAUSE, START_HIGH};

const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];

/// Lengths in a TZX file are in T-states of the ZX Spectrum.
const UNITS_PER_SECOND: u64 = 3_500_000;

/// The recordings in a TZX file, in order.
///
/// The tape is played straight through: loops are obeyed, but not jumps, calls or menus.
pub fn read(file: &[u8]) -> Result<Vec<Recording>, Error> {
    let blocks = file
        .strip_prefix(SIGNATURE)
        .and_then(|rest| rest.get(VERSION.len()..));
    blocks::play(blocks.ok_or(Error::NotTzx)?)
}

/// A TZX file of SAVE's signal: a pause, and the image in a generalized data block.
pub fn write(image: &[u8]) -> Vec<u8> {
    const LEVELS: u64 = 2 * pulses_in(true);
    const PAUSE_AFTER_MS: u16 = 1000;
    let units = |t_states: u64| {
        (t_states * UNITS_PER_SECOND + T_STATES_PER_SECOND / 2) / T_STATES_PER_SECOND
    };

    let mut block = PAUSE_AFTER_MS.to_le_bytes().to_vec();
    // There is no pilot tone; the data is one of two symbols for each bit.
    block.extend([0; 6]);
    block.extend((8 * image.len() as u32).to_le_bytes());
    block.extend([LEVELS as u8, 2]);
    for bit in [false, true] {
        let mut levels = [PULSE_HIGH, PULSE_LOW].repeat(pulses_in(bit) as usize);
        levels.pop();
        levels.push(GAPS[1]);
        levels.resize(LEVELS as usize, 0);
        block.push(START_HIGH);
        block.extend(
            levels
                .into_iter()
                .flat_map(|length| (units(length) as u16).to_le_bytes()),
        );
    }
    block.extend(image);

    let leader_ms = (LEADER * 1000 / T_STATES_PER_SECOND) as u16;
    let length = (block.len() as u32).to_le_bytes();
    [
        SIGNATURE,
        &VERSION,
        &[PAUSE],
        &leader_ms.to_le_bytes(),
        &[GENERALIZED_DATA],
        &length,
        &block,
    ]
    .concat()
}
