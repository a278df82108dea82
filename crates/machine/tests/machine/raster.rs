//! Makes ROMs that draw a screen of text with any timing that a test asks for.
//!
//! SP walks down a table in ROM that has a row's address and a value for R for each scan line.

use std::collections::BTreeSet;
use std::fmt::Write;

use zx80_machine::{FrameRate, Machine, Picture, RamSize};

/// The timing of one frame.
#[derive(Clone, Copy)]
pub struct Timing {
    /// The width of the vertical pulse that starts it.
    pub pulse: u64,
    pub first_text_line: usize,
    /// Sync pulses, the vertical one included.
    pub lines: usize,
}

pub const USUAL: Timing = Timing {
    pulse: 1256,
    first_text_line: 56,
    lines: 304,
};
pub const USUAL_60_HZ: Timing = Timing {
    pulse: 1256,
    first_text_line: 32,
    lines: 256,
};

#[derive(Clone)]
pub struct Raster {
    /// Repeated for ever.
    pub frames: Vec<Timing>,
    /// T-states in a line: an odd number.
    pub line: u64,
    /// T-states in the line before vertical sync: 50, or 64 or more.
    pub last_line: u64,
    pub rows: Vec<Vec<u8>>,
    pub shapes: Vec<u8>,
    /// Register I. The shapes are at 1E00h.
    pub i: u8,
}

impl Raster {
    /// Random text in random shapes. The first and last rows are full, and some others are empty.
    pub fn new(seed: u64, frames: &[Timing]) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let rows = (0..24).map(|row| {
            let length = if row % 23 == 0 {
                32
            } else {
                random.usize(..50).saturating_sub(9).min(32)
            };
            (0..length).map(|_| random.u8(..) & 0xBF).collect()
        });
        Self {
            frames: frames.to_vec(),
            line: 207,
            last_line: 209,
            rows: rows.collect(),
            shapes: (0..512).map(|_| random.u8(..)).collect(),
            i: 0x1E,
        }
    }

    pub fn machine(&self, rate: FrameRate) -> Machine {
        Machine::new(crate::rom(&self.source()), RamSize::K1, rate)
    }

    fn source(&self) -> String {
        // A line is 13 T-states of acknowledge, the handler's first instruction, 54 more and the fetches.
        let (first, t_states) = if self.line % 4 == 3 {
            ("nop", 4)
        } else {
            ("inc bc", 6)
        };
        let r = 127 - (self.line - 67 - t_states) / 4;
        let mut source = format!(
            " im 1
              ld a,{i}
              ld i,a
              ld hl,0       ; something for a true high-resolution picture to show
              ld de,4000h
              ld bc,1024
              ldir
              ld hl,frame0
              jp vertical
              ds 38h-$
              {first}
              pop de        ; sync falls
              pop hl
              pop af        ; sync rises
              jr c,vertical
line:         ld r,a
              ei
              jp (hl)
vertical:     {last_line}
              in a,(0FEh)
              jp (hl)
blank:        halt\n",
            i = self.i,
            last_line = delay(self.last_line - 50),
        );
        let mut tables = BTreeSet::new();
        for (number, frame) in self.frames.iter().enumerate() {
            let Timing {
                pulse,
                first_text_line,
                lines,
            } = *frame;
            tables.insert((first_text_line, lines));
            // Line sync follows the end of vertical sync by 187 T-states.
            let _ = writeln!(
                source,
                "frame{number}: {}
                 out (0FFh),a
                 ld ix,frame{}
                 ld sp,table{first_text_line}x{lines}
                 ld hl,blank+8000h
                 ld a,127-24
                 inc bc
                 jp line",
                delay(pulse - 26),
                (number + 1) % self.frames.len(),
            );
        }
        source += "next: jp (ix)\n";
        for (first_text_line, lines) in tables {
            let _ = writeln!(source, "table{first_text_line}x{lines}:");
            for line in 1..lines - 1 {
                let row = line
                    .checked_sub(first_text_line)
                    .map(|line| line / 8)
                    .filter(|&row| row < 24);
                let label = row.map_or("blank".into(), |row| format!("row{row}"));
                let _ = writeln!(source, " dw {label}+8000h,{}", r * 256);
            }
            source += " dw next,1\n";
        }
        for (number, row) in self.rows.iter().enumerate() {
            let _ = writeln!(source, "row{number}:\n{} halt", bytes(row));
        }
        source + " ds 1E00h-$\n" + &bytes(&self.shapes)
    }

    /// Checks every pixel and code of a picture whose text starts on `first_text_line`.
    pub fn assert_shown(&self, picture: &Picture, rate: FrameRate, first_text_line: usize) {
        assert_eq!(picture.text_rows().to_vec(), self.rows);
        for (index, black) in picture.pixels().enumerate() {
            let (x, y) = (index % Picture::WIDTH, index / Picture::WIDTH);
            let line = (y + rate.first_text_line()).wrapping_sub(Picture::TEXT_TOP);
            let row = self.rows.get(line.wrapping_sub(first_text_line) / 8);
            let code = row.and_then(|row| row.get(x.wrapping_sub(Picture::TEXT_LEFT) / 8));
            let expected = code.is_some_and(|&code| {
                let shape = self.shapes[usize::from(code & 0x3F) * 8 + line % 8];
                (shape << (x % 8) ^ code) & 0x80 != 0
            });
            assert_eq!(black, expected, "pixel {x},{y}");
        }
    }
}

pub fn bytes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!(" db {byte}\n")).collect()
}

/// Instructions that take exactly `t_states`, which is 0 or at least 10, and change only A, F and BC.
pub fn delay(mut t_states: u64) -> String {
    let mut source = String::from("\n");
    if t_states > 60 {
        let rounds = (t_states - 30) / 24;
        source += &format!(" ld bc,{rounds}\n dec bc\n ld a,b\n or c\n jp nz,$-3\n");
        t_states -= 10 + 24 * rounds;
    }
    for (instruction, length, bit) in [(" ld a,0\n", 7, 1), (" inc bc\n", 6, 2)] {
        if t_states & bit != 0 {
            source += instruction;
            t_states -= length;
        }
    }
    source + &" nop\n".repeat(t_states as usize / 4)
}
