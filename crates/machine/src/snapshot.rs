//! A machine's whole state as bytes, from which it continues identically, to the T-state.
//!
//! The ROM is not included, nor is a recording of sync edges that is in progress.
//!
//! # The encoding, version 1
//!
//! Each value is an unsigned LEB128 number, unless it is said to be bytes. A flag is 0 or 1. A time
//! is in T-states since switching on; none is later than the machine's own, which is under 2⁶².
//!
//! | part | values, in order |
//! |---|---|
//! | header | the version; kilobytes of RAM; the frame rate in hertz; the time |
//! | processor | AF, BC, DE, HL, AF′, BC′, DE′, HL′, IX, IY, SP, PC, MEMPTR, I, R, Q, the interrupt mode; the flags IFF1, IFF2 and halted; a prefix fetched and not yet obeyed (DDh, FDh or 0) |
//! | RAM | its bytes |
//! | keyboard | the keys held: bit *n* for key *n* of [`Key::ALL`] |
//! | tape | the time it started; the number of toggles; each one's T-states after the one before, modulo 2⁶⁴ |
//! | sync | the flags Q1, Q2, Q3 and held; the character row counter |
//! | signal | the times at which the last pulse and the last whole vertical sync began; the pulses since that; the count of vertical syncs; the last frame's period and lines |
//! | port 7FFEh | the count of reads; the time of the last; the interval before it |
//! | line oscillator | the time its line began; a flag, that a pulse began it |
//! | frame oscillator | a flag, that vertical sync began the frame; a flag, that another came too soon; the scan line; the last vertical pulse's width; how many in a row were like it, up to 4; the lines by which the picture has slipped |
//! | beam | 0 if lit; 1 if dark since before this frame; or 2, and the scan line and pixel at which it went dark |
//! | pictures | the count of those finished; the one being drawn; the one shown; a flag, and if it is 1 the last good one |
//!
//! A picture is a flag, that it was locked; the bytes of [`Picture::bits`]; a number of scan lines;
//! and for each of those, the number of its character codes and their bytes.

mod numbers;

use std::sync::Arc;

use zx80_z80::{InterruptMode, Prefix, Registers, Z80};

use self::numbers::{Reader, Writer};
use crate::board::{Board, BreakPolls};
use crate::cassette::Cassette;
use crate::picture::Spot;
use crate::signal::Meter;
use crate::sync::SyncCircuit;
use crate::television::{Beam, LARGEST_SLIP, LONGEST_FRAME, LONGEST_LINE, PULSES_TO_SETTLE};
use crate::{Frame, FrameRate, Key, Machine, Picture, RamSize, Rom, Television};

const VERSION: u64 = 1;
/// Leaves room for times and counts to go on rising: 45,000 years of it.
const LATEST_TIME: u64 = (1 << 62) - 1;
const INTERRUPT_MODES: [InterruptMode; 3] =
    [InterruptMode::Zero, InterruptMode::One, InterruptMode::Two];

/// Why bytes are not a machine's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    /// They are in a version of the encoding that this release does not know.
    #[error(
        "the machine's state is in version {0} of the format, and this release reads version {VERSION}"
    )]
    UnknownVersion(u64),
    /// They end too soon.
    #[error("the machine's state is cut short")]
    Truncated,
    /// The named part holds a value that no machine could have.
    #[error("the machine's state is damaged: impossible {0}")]
    Invalid(&'static str),
}

type Result<T> = std::result::Result<T, SnapshotError>;

impl Machine {
    /// The state of the machine, its tape and its television, as [`snapshot`](self) describes.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut out = Writer::default();
        let (kilobytes, hz) = (self.ram_size().kilobytes(), self.frame_rate().hz());
        out.numbers([VERSION, kilobytes as u64, hz.into(), self.now()]);
        write_processor(&mut out, &self.cpu);
        write_board(&mut out, &self.board);
        write_television(&mut out, self.television());
        out.finish()
    }

    /// The machine that gave this [`snapshot`](Self::snapshot), if `rom` is the one that it had.
    pub fn restore(rom: Rom, snapshot: &[u8]) -> Result<Self> {
        let input = &mut Reader::new(snapshot);
        match input.number("version")? {
            VERSION => {}
            other => return Err(SnapshotError::UnknownVersion(other)),
        }
        let ram = input.one_of("RAM size", RamSize::from_kilobytes)?;
        let rate = input.one_of("frame rate", FrameRate::from_hz)?;
        let now = input.up_to("time", LATEST_TIME)?;
        let mut machine = Self::new(rom, ram, rate);
        machine.cpu = read_processor(input, now)?;
        read_board(input, &mut machine.board, now)?;
        read_television(input, &mut machine.board.television, now)?;
        input.finish()?;
        Ok(machine)
    }
}

fn write_processor(out: &mut Writer, cpu: &Z80) {
    let r = &cpu.registers;
    out.numbers([
        r.af(),
        r.bc,
        r.de,
        r.hl,
        r.af_alt,
        r.bc_alt,
        r.de_alt,
        r.hl_alt,
    ]);
    out.numbers([r.ix, r.iy, r.sp, r.pc, r.memptr]);
    out.numbers([r.i, r.r, r.q, r.im as u8]);
    out.numbers([r.iff1, r.iff2, cpu.halted]);
    out.numbers([cpu.prefix.map_or(0, |prefix| prefix as u8)]);
}

fn read_processor(input: &mut Reader, time: u64) -> Result<Z80> {
    let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt] = input.numbers::<u16, _>("register")?;
    let [ix, iy, sp, pc, memptr] = input.numbers("register")?;
    let [i, r, q] = input.numbers("register")?;
    let im = input.one_of("interrupt mode", |mode: usize| {
        INTERRUPT_MODES.get(mode).copied()
    })?;
    let [iff1, iff2, halted] = input.flags("processor flag")?;
    let prefix = input.one_of("prefix", |opcode: u8| match opcode {
        0 => Some(None),
        0xDD => Some(Some(Prefix::Ix)),
        0xFD => Some(Some(Prefix::Iy)),
        _ => None,
    })?;
    let [a, f] = af.to_be_bytes();
    #[rustfmt::skip]
    let registers = Registers {
        a, f, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, r, im, iff1, iff2, memptr, q,
    };
    Ok(Z80 {
        registers,
        time,
        halted,
        prefix,
        nmi: false,
    })
}

fn write_board(out: &mut Writer, board: &Board) {
    out.bytes(board.memory.ram());
    out.numbers([board.keys.iter().map(|key| 1 << key as u32).sum::<u64>()]);

    let Cassette {
        toggles, started, ..
    } = &board.cassette;
    out.numbers([*started, toggles.len() as u64]);
    let before = std::iter::once(&0).chain(toggles.iter());
    out.numbers(
        toggles
            .iter()
            .zip(before)
            .map(|(toggle, before)| toggle.wrapping_sub(*before)),
    );

    let (sync, meter, polls) = (board.sync(), &board.meter, board.break_polls);
    out.numbers(sync.flags());
    out.numbers([board.row]);
    out.numbers([
        meter.fell,
        meter.frame_began,
        meter.pulses,
        meter.vertical_syncs,
    ]);
    out.numbers([meter.last_frame.period, meter.last_frame.lines]);
    out.numbers([polls.count, polls.last, polls.interval]);
}

fn read_board(input: &mut Reader, board: &mut Board, now: u64) -> Result<()> {
    let ram = board.memory.ram_mut();
    ram.copy_from_slice(input.bytes(ram.len())?);
    let held = input.up_to("keys", (1u64 << Key::ALL.len()) - 1)?;
    board.keys = Key::ALL
        .into_iter()
        .filter(|&key| held >> key as u32 & 1 != 0)
        .collect();

    let started = input.up_to("tape", now)?;
    let mut toggle = 0u64;
    let toggles = (0..input.number::<u64>("tape")?).map(|_| {
        toggle = toggle.wrapping_add(input.number("tape")?);
        Ok(toggle)
    });
    board.cassette = Cassette::new(toggles.collect::<Result<_>>()?, started);

    let [q1, q2, q3, held] = input.flags("sync")?;
    if held && q3 {
        return Err(SnapshotError::Invalid("sync"));
    }
    board.change_sync(|sync| *sync = SyncCircuit::new([q1, q2, q3, held]));
    board.row = input.up_to("character row", 7)?;

    let fell = input.up_to("signal", now)?;
    board.meter = Meter {
        fell,
        frame_began: input.up_to("signal", fell)?,
        pulses: input.up_to("signal", now)?,
        vertical_syncs: input.up_to("signal", now)?,
        last_frame: Frame {
            period: input.up_to("signal", now)?,
            lines: input.up_to("signal", now)?,
        },
    };
    board.break_polls = BreakPolls {
        count: input.up_to("port reads", now)?,
        last: input.up_to("port reads", now)?,
        interval: input.up_to("port reads", now)?,
    };
    Ok(())
}

fn write_television(out: &mut Writer, set: &Television) {
    out.numbers([set.line_began]);
    out.numbers([set.line_locked, set.frame_locked, set.disturbed]);
    out.numbers([
        set.line as u64,
        set.vertical_width,
        set.like_pulses,
        set.slip as u64,
    ]);
    match set.beam {
        Beam::Lit => out.numbers([0u8]),
        Beam::Dark => out.numbers([1u8]),
        Beam::DarkFrom(spot) => out.numbers([2, spot.line as u64, spot.pixel as u64]),
    }
    out.numbers([set.pictures]);
    write_picture(out, &set.drawing);
    write_picture(out, &set.shown);
    out.numbers([set.good.is_some()]);
    if let Some(good) = &set.good {
        write_picture(out, good);
    }
}

fn read_television(input: &mut Reader, set: &mut Television, now: u64) -> Result<()> {
    const PART: &str = "television";
    let recent = now.saturating_sub(LONGEST_LINE)..=now;
    set.line_began = input.one_of(PART, |time| recent.contains(&time).then_some(time))?;
    [set.line_locked, set.frame_locked, set.disturbed] = input.flags(PART)?;
    set.line = input.up_to(PART, set.frame_length() - 1)?;
    set.vertical_width = input.up_to(PART, now)?;
    set.like_pulses = input.up_to(PART, PULSES_TO_SETTLE)?;
    set.slip = input.up_to(PART, LARGEST_SLIP)?;
    set.beam = match input.up_to(PART, 2u8)? {
        0 => Beam::Lit,
        1 => Beam::Dark,
        _ => Beam::DarkFrom(Spot {
            line: input.up_to(PART, set.line)?,
            pixel: input.up_to(PART, 2 * LONGEST_LINE as usize)?,
        }),
    };
    set.pictures = input.up_to(PART, now)?;
    let rate = set.drawing.rate;
    set.drawing = read_picture(input, rate, set.line + 1)?;
    set.shown = Arc::new(read_picture(input, rate, LONGEST_FRAME)?);
    if input.flags(PART)? == [true] {
        set.good = Some(Arc::new(read_picture(input, rate, LONGEST_FRAME)?));
    }
    Ok(())
}

fn write_picture(out: &mut Writer, picture: &Picture) {
    out.numbers([picture.locked]);
    out.bytes(picture.bits());
    out.numbers([picture.lines_with_codes() as u64]);
    for codes in (0..picture.lines_with_codes()).map(|line| picture.codes(line)) {
        out.numbers([codes.len() as u64]);
        out.bytes(codes);
    }
}

fn read_picture(input: &mut Reader, rate: FrameRate, most_lines: usize) -> Result<Picture> {
    let mut picture = Picture::white(rate);
    [picture.locked] = input.flags("picture")?;
    let bits = picture.rows.as_flattened_mut();
    bits.copy_from_slice(input.bytes(bits.len())?);
    for line in 0..input.up_to("picture", most_lines)? {
        let count: u8 = input.number("picture")?;
        if count > 0 {
            picture.latch(line, input.bytes(count.into())?);
        }
    }
    Ok(picture)
}
