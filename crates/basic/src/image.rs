//! Program images: RAM from 4000h up to E_LINE, as SAVE writes it and a `.o` file holds it.

use std::collections::BTreeMap;

use crate::sysvar::{self, SystemVariable, offset};
use crate::variables::Variables;
use crate::{code, words};

/// The size of the system variables.
pub(crate) const HEADER: usize = offset(sysvar::PROGRAM);
/// The firmware takes a higher line number for the end of the program.
pub(crate) const HIGHEST_STORED_LINE: u16 = 0x3FFF;
/// Tools leave a few bytes after the end of an image.
const USUAL_PADDING: usize = 3;

/// Why some bytes are not a ZX80 program.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// There are no bytes.
    #[error("the file is empty")]
    Empty,
    /// The bytes end within the system variables.
    #[error("the image is truncated: it has {length} bytes, and even an empty program has 41")]
    TooShort {
        /// The bytes present.
        length: usize,
    },
    /// The bytes end before E_LINE.
    #[error("the image is truncated: it has {length} of its {expected} bytes")]
    Truncated {
        /// The bytes present.
        length: usize,
        /// The bytes that E_LINE calls for.
        expected: usize,
    },
    /// The bytes are a program for the ZX81.
    #[error("this is a ZX81 program, which the ZX80's 4K BASIC cannot load; use a ZX81 emulator")]
    Zx81,
    /// No ZX80 has the memory for it.
    #[error("the program takes {size} bytes, too many for a ZX80 with the full 16K (16384 bytes)")]
    TooLarge {
        /// The size of the image.
        size: usize,
    },
    /// The system variables make no sense.
    #[error(
        "this is not a ZX80 program image: its pointers (VARS {vars:04X}h, E_LINE {e_line:04X}h) make no sense"
    )]
    NotAnImage {
        /// The word where VARS should be.
        vars: u16,
        /// The word where E_LINE should be.
        e_line: u16,
    },
}

/// A program, its variables and the system variables before them.
///
/// FLAGX is always 0, since a real ZX80 might otherwise load the image into the middle of an INPUT.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    bytes: Vec<u8>,
}

/// A stored program line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its number.
    pub number: u16,
    /// The address of its first number byte.
    pub address: u16,
    /// The codes between the number and the NEWLINE.
    pub text: &'a [u8],
}

impl Line<'_> {
    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        self.text.len() + 3
    }

    /// Whether it is a statement, usually a REM, that holds such a code. One that is no statement
    /// holds it on purpose, to start the program.
    fn hides_executed_code(&self) -> bool {
        self.text.first().copied().is_some_and(code::is_keyword)
            && self.text.iter().copied().any(code::is_executed)
    }
}

impl Image {
    /// The size of the largest image: all of 16K.
    pub const MAX_SIZE: usize = 16384;
    /// The size of the largest image that a 1K machine can still be told to RUN.
    pub const MAX_SIZE_IN_1K: usize = 980;

    /// Reads a `.o` or `.80` file. Bytes past E_LINE are dropped.
    pub fn parse(file: &[u8]) -> Result<Self, ImageError> {
        match Self::from_ram(file) {
            Ok(image) if file.len() - image.size() <= USUAL_PADDING && image.vars_is_sound() => {
                Ok(image)
            }
            _ if is_zx81(file) => Err(ImageError::Zx81),
            // Four letters, such as WAVE, can pass for the two pointers.
            Ok(image)
                if file.len() - image.size() > USUAL_PADDING
                    && image.lines().next().is_none()
                    && !image.bytes.ends_with(&[code::END_OF_VARIABLES]) =>
            {
                Err(ImageError::NotAnImage {
                    vars: image.pointer(sysvar::VARS),
                    e_line: image.pointer(sysvar::E_LINE),
                })
            }
            other => other,
        }
    }

    /// What SAVE would write, given a machine's RAM from 4000h on.
    pub fn from_ram(ram: &[u8]) -> Result<Self, ImageError> {
        let length = ram.len();
        if length == 0 {
            return Err(ImageError::Empty);
        }
        let (Some(vars), Some(e_line)) = (
            word(ram, offset(sysvar::VARS)),
            word(ram, offset(sysvar::E_LINE)),
        ) else {
            return Err(ImageError::TooShort { length });
        };
        let size = offset(e_line);
        // Machine code may use VARS for something else, so a length that fits is evidence enough.
        let is_plausible = (sysvar::PROGRAM..e_line).contains(&vars)
            || (size..=size + USUAL_PADDING).contains(&length);
        if e_line <= sysvar::PROGRAM || !is_plausible || size > length.max(Self::MAX_SIZE) {
            return Err(ImageError::NotAnImage { vars, e_line });
        }
        if size > Self::MAX_SIZE {
            return Err(ImageError::TooLarge { size });
        }
        let saved = ram.get(..size).ok_or(ImageError::Truncated {
            length,
            expected: size,
        })?;
        let mut bytes = saved.to_vec();
        bytes[offset(sysvar::FLAGX)] = 0;
        Ok(Self { bytes })
    }

    /// An image of these program and variable bytes, with the system variables that SAVE would
    /// give it. `variables` ends with [`code::END_OF_VARIABLES`].
    ///
    /// Listing machine code can crash a ZX80, so the editor is scrolled past any such lines.
    pub fn new(program: &[u8], variables: &[u8], current_line: u16) -> Result<Self, ImageError> {
        let size = HEADER + program.len() + variables.len();
        if size > Self::MAX_SIZE {
            return Err(ImageError::TooLarge { size });
        }
        if size == HEADER {
            return Err(ImageError::TooShort { length: size });
        }
        let mut bytes = [&[0; HEADER], program, variables].concat();
        let e_line = sysvar::RAM_START + size as u16;
        for variable in sysvar::ALL {
            // The edit line holds SAVE and a NEWLINE, and the screen is clear.
            let value = match variable.address {
                sysvar::ERR_NR => 0xFF,
                sysvar::FLAGS => 0x88,
                sysvar::PPC => (-2_i16).cast_unsigned(),
                sysvar::E_PPC => current_line,
                sysvar::VARS => sysvar::PROGRAM + program.len() as u16,
                sysvar::E_LINE => e_line,
                sysvar::P_PTR | sysvar::CH_ADD => e_line + 1,
                sysvar::D_FILE => e_line + 2,
                sysvar::DF_EA | sysvar::DF_END => e_line + 3,
                sysvar::DF_SZ => 2,
                sysvar::COLUMN => 33,
                sysvar::ROWS => 23,
                _ => 0,
            };
            variable.write(&mut bytes, value);
        }
        let mut image = Self { bytes };
        let unlistable = image.lines().filter(Line::hides_executed_code);
        if let Some(top) = unlistable.map(|line| line.number + 1).max() {
            image.set_pointer(sysvar::S_TOP, top);
            image.set_pointer(sysvar::E_PPC, top.max(current_line));
        }
        Ok(image)
    }

    /// The whole image, as a `.o` file or a tape holds it.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes of RAM that it takes, the system variables included.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The bytes from 4028h up to VARS.
    pub fn program_bytes(&self) -> &[u8] {
        &self.bytes[HEADER..self.end_of_program()]
    }

    /// The bytes from VARS up to E_LINE, the end marker included.
    pub fn variable_bytes(&self) -> &[u8] {
        &self.bytes[self.end_of_program()..]
    }

    /// The lines that the firmware finds, in stored order.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let program = self.program_bytes();
        let mut start = 0;
        std::iter::from_fn(move || {
            let (number, rest) = program[start..].split_first_chunk()?;
            let number = Some(u16::from_be_bytes(*number))
                .filter(|&number| number <= HIGHEST_STORED_LINE)?;
            let text = &rest[..rest.iter().position(|&byte| byte == code::NEWLINE)?];
            let address = sysvar::PROGRAM + start as u16;
            let line = Line {
                number,
                address,
                text,
            };
            start += line.size();
            Some(line)
        })
    }

    /// The program bytes after the last line, where machine code can hide from LIST.
    pub fn hidden_bytes(&self) -> &[u8] {
        &self.program_bytes()[self.lines().map(|line| line.size()).sum()..]
    }

    /// The saved variables, oldest first.
    pub fn variables(&self) -> Variables<'_> {
        Variables::new(
            self.variable_bytes(),
            sysvar::RAM_START + self.end_of_program() as u16,
        )
    }

    /// Whether anything was saved where variables go, which RUN would erase.
    pub fn has_saved_variables(&self) -> bool {
        self.variable_bytes().len() > 1
    }

    /// Whether any line calls USR, outside strings and REMs.
    pub fn has_usr_call(&self) -> bool {
        self.lines()
            .any(|line| words::calls_usr(&words::split(line.text)))
    }

    /// The bytes that running it will add for arrays, counting each DIM of a fixed size.
    pub fn array_bytes(&self) -> usize {
        let mut sizes = BTreeMap::new();
        for line in self.lines() {
            if let [dim, name, _, highest @ .., _] = &words::split(line.text)[..]
                && dim.is(code::DIM)
                && let Some(highest @ 0..=255) = words::constant(highest)
            {
                // Of several DIMs for one letter, only one need run.
                sizes
                    .entry(line.text[name.codes.start])
                    .or_insert(4 + 2 * highest as usize);
            }
        }
        sizes.values().sum()
    }

    /// The least RAM in which it can be started and make those arrays. Its other variables and
    /// whatever it prints need more.
    pub fn least_ram(&self) -> usize {
        // DIM wants 29 bytes to spare after a clear screen of 24.
        const BEYOND_ARRAYS: usize = 54;
        match self.array_bytes() {
            // RUN would erase saved arrays before it made new ones.
            arrays if arrays > 0 && !self.has_saved_variables() => {
                self.size() + arrays + BEYOND_ARRAYS
            }
            _ => self.size() + 1024 - Self::MAX_SIZE_IN_1K,
        }
    }

    /// E_PPC: the line that the editor marks, or 0.
    pub fn current_line(&self) -> u16 {
        self.pointer(sysvar::E_PPC)
    }

    pub(crate) fn set(&mut self, variable: &SystemVariable, value: u16) {
        variable.write(&mut self.bytes, value);
    }

    fn pointer(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.bytes[offset(address)], self.bytes[offset(address) + 1]])
    }

    fn set_pointer(&mut self, address: u16, value: u16) {
        self.bytes[offset(address)..][..2].copy_from_slice(&value.to_le_bytes());
    }

    fn vars_is_sound(&self) -> bool {
        (HEADER..self.size()).contains(&offset(self.pointer(sysvar::VARS)))
    }

    /// Where VARS points. If that is outside the image, all of it counts as program.
    fn end_of_program(&self) -> usize {
        if self.vars_is_sound() {
            offset(self.pointer(sysvar::VARS))
        } else {
            self.size()
        }
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// A `.p` file is a ZX81's RAM from 4009h on. A `.81` file or a tape puts a name in front, whose
/// last character has bit 7 set.
fn is_zx81(file: &[u8]) -> bool {
    const START: u16 = 0x4009;
    const PROGRAM: u16 = 0x407D;
    let is_ram = |ram: &[u8]| {
        let pointer = |address: u16| word(ram, usize::from(address - START));
        let (Some(d_file), Some(vars), Some(e_line)) =
            (pointer(0x400C), pointer(0x4010), pointer(0x4014))
        else {
            return false;
        };
        ram[0] <= 1
            && [PROGRAM, d_file, vars, e_line].is_sorted()
            && ram.get(usize::from(d_file - START)) == Some(&code::NEWLINE)
    };
    let end_of_name = file
        .iter()
        .take(127)
        .position(|&byte| byte >= code::INVERSE);
    is_ram(file) || end_of_name.is_some_and(|end| is_ram(&file[end + 1..]))
}
