//! Seeded ROM images that do what no firmware would.

use fastrand::Rng;
use zx80_machine::{FrameRate, Key, Keys, Machine, RamSize, Rom};

use crate::raster::{Raster, Timing, USUAL};

const HALT: u8 = 0x76;
const RET: u8 = 0xC9;

/// A machine of some size and frame rate, with one of three kinds of ROM.
pub fn machine(random: &mut Rng) -> Machine {
    let ram = random.choice(RamSize::ALL).unwrap();
    let rate = random.choice([FrameRate::Hz50, FrameRate::Hz60]).unwrap();
    let image = match random.u8(..5) {
        0 => noise(random),
        1 => return uneven_raster(random).machine(rate),
        _ => jumble(random),
    };
    Machine::new(Rom::new(&image).unwrap(), ram, rate)
}

pub fn keys(random: &mut Rng) -> Keys {
    Key::ALL
        .into_iter()
        .filter(|_| random.u8(..10) == 0)
        .collect()
}

pub fn tape(random: &mut Rng) -> Vec<u64> {
    let mut toggles: Vec<u64> = (0..random.usize(..300))
        .map(|_| random.u64(..100_000))
        .collect();
    toggles.sort_unstable();
    toggles
}

/// Any byte but three opcodes in which libz80ex, the reference board's processor, departs from the
/// test sets: SCF and CCF, for it has no Q, and EX (SP),HL, whose writes it makes in the other order.
fn byte(random: &mut Rng) -> u8 {
    std::iter::repeat_with(|| random.u8(..))
        .find(|byte| !matches!(byte, 0x37 | 0x3F | 0xE3))
        .unwrap()
}

fn noise(random: &mut Rng) -> Vec<u8> {
    (0..4096 << random.u8(..2)).map(|_| byte(random)).collect()
}

fn uneven_raster(random: &mut Rng) -> Raster {
    let first_text_line = random.usize(1..70);
    let frames = [(); 2].map(|()| Timing {
        pulse: random.u64(100..30_000),
        lines: random.usize(270..480),
        first_text_line,
    });
    Raster {
        line: random.u64(103..130) * 2 + 1,
        i: random.u8(..),
        ..Raster::new(random.u64(..), &[USUAL, frames[0], frames[1]])
    }
}

/// Noise soon falls into a short loop. This runs straight through thousands of pieces that work the
/// video and sync circuits in every order, and leaves what it reads in RAM.
fn jumble(random: &mut Rng) -> Vec<u8> {
    const ROWS: usize = 0x1C00;
    let mut image = vec![0x31, 0x00, 0x44, 0xED, 0x56, 0x21, 0x00, 0x40, 0x18, 0x36]; // LD SP; IM 1; LD HL; JR 40h
    image.resize(0x38, 0);
    image.extend(std::iter::repeat_n(0x04, random.usize(..5))); // INC B
    image.resize(0x40, RET);
    while image.len() < ROWS - 16 {
        let (n, row) = (byte(random), (0x8000 + ROWS + random.usize(..0x300)) as u16);
        let [row_low, row_high] = row.to_le_bytes();
        image.extend(match random.u8(..16) {
            0 => vec![0xDB, 0xFE, 0x77, 0x2C], // IN A,(FEh); LD (HL),A; INC L
            1 => vec![0x01, n, byte(random), 0xED, 0xA2, 0x26, 0x41], // LD BC; INI; LD H,41h
            2 => vec![0x0E, n, 0xED, 0x58, 0x73, 0x2C], // LD C; IN E,(C); LD (HL),E; INC L
            3 | 4 => vec![0xD3, n],            // OUT (n),A
            5 => vec![0xFB],                   // EI
            6 => vec![0xFB, HALT],             // EI; HALT
            7 => vec![0x3E, n, 0xED, 0x4F],    // LD R,n
            8 => vec![0x3E, n, 0xED, 0x47],    // LD I,n
            9 => vec![0xED, 0x5F, 0xF5, 0xD1, 0x73, 0x2C, 0x72], // LD A,R; then F and A to RAM
            10 => vec![0x06, n, 0x10, 0xFE],   // LD B,n; DJNZ $
            11 => vec![0xDD, 0xFD, 0xDD, 0x23, 0xFD, 0x3C], // prefixes, INC IX, INC A
            12 => vec![0xCB, n & 0xC0 | random.u8(..8) << 3 | 6], // a bit instruction on (HL)
            13 => vec![0x80 | n & 0x3F],       // arithmetic
            _ => vec![0xCD, row_low, row_high], // CALL a row
        });
    }
    image.extend([0xC3, 0x40, 0x00]); // JP 40h
    image.resize(ROWS, 0);
    while image.len() < 0x2000 {
        image.extend((0..random.usize(..90)).map(|_| random.u8(..) & 0xBF));
        image.extend(match random.u8(..3) {
            0 => &[RET][..],
            1 => &[0xFB, 0x40, 0xFD, 0x00, RET],
            _ => &[0xFB, 0x00, RET],
        });
    }
    image.truncate(0x2000);
    image
}
