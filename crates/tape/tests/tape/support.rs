//! Images to put on tapes.

use zx80_tape::{Fault, Recording};

/// Random bytes with the pointers and end marker of a real image.
pub fn image(size: u16, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; size.into()];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes[8..10].copy_from_slice(&(0x4000 + size - 1).to_le_bytes());
    bytes[10..12].copy_from_slice(&(0x4000 + size).to_le_bytes());
    bytes[usize::from(size) - 1] = 0x80;
    bytes
}

/// What a ZX81 saves for an empty program called AB.
pub fn zx81_program() -> Vec<u8> {
    let mut ram = [0; 116];
    ram[3..5].copy_from_slice(&0x407D_u16.to_le_bytes());
    ram[7..9].copy_from_slice(&0x4096_u16.to_le_bytes());
    ram[11..13].copy_from_slice(&0x4097_u16.to_le_bytes());
    [&[0x26, 0xA7], &ram[..], &[0x76; 25], &[0x80]].concat()
}

pub fn images(recordings: Vec<Recording>) -> Vec<Result<Vec<u8>, Fault>> {
    recordings
        .into_iter()
        .map(|recording| recording.image)
        .collect()
}

/// With a few bytes changed, added or removed.
pub fn mangle(bytes: &[u8], seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let (at, any) = (random.usize(..bytes.len()), random.u8(..));
        match random.u8(..8) {
            0 => bytes.insert(at, any),
            1 => drop(bytes.remove(at)),
            2 => bytes[at] = 0,
            3 => bytes[at] = 0xFF,
            4 => bytes[at] = any % 0x40,
            5 => bytes[at] ^= 1 << (any % 8),
            _ => bytes[at] = any,
        }
    }
    bytes
}
