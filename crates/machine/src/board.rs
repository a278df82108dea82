//! The circuit around the processor.
//!
//! There is no video chip: the processor executes the display file. On a fetch with A15 high and
//! bit 6 of the byte low, the board keeps the byte and gives the processor a NOP, then uses the
//! refresh half of the cycle to read the character's shape. /INT is wired to A6, so R times the line.

use zx80_z80::{Bus, Fetch};

use crate::cassette::Cassette;
use crate::keyboard::Keys;
use crate::memory::{Memory, RamSize, Rom};
use crate::signal::{FrameRate, Meter, SyncEdge, VERTICAL_PULSE};
use crate::sync::{Clocked, Edge, SyncCircuit};
use crate::television::Television;

const A0: u16 = 0x0001;
const A6: u8 = 0x40;
const A15: u16 = 0x8000;
const NOP: u8 = 0x00;
/// A byte with this bit set is executed even in the display file.
const NOT_A_CHARACTER: u8 = 0x40;
const INVERSE: u8 = 0x80;
/// The half-row with BREAK in it.
const BREAK_PORT: u16 = 0x7FFE;
const FETCH_T_STATES: u64 = 4;
/// The most characters drawn in one stride: more than fit on a line.
const LONGEST_RUN: usize = 64;

/// The reads of port 7FFEh, the half-row with BREAK in it, which show what the firmware is doing.
///
/// BASIC reads it once before each line, and the keyboard scan once a frame. With sync low, LOAD
/// reads it every 49 to 70 T-states, and SAVE's leader every 3,378.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BreakPolls {
    /// How many there have been since switching on.
    pub count: u64,
    /// The time of the last.
    pub last: u64,
    /// T-states from the one before it to the last.
    pub interval: u64,
}

/// What ends a run before its deadline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    VerticalSync,
    BreakPoll,
}

#[derive(Clone)]
#[repr(C)] // Memory first, so that one pointer serves for it and the rest.
pub(crate) struct Board {
    pub memory: Memory,
    pub rate: FrameRate,
    pub keys: Keys,
    pub cassette: Cassette,
    sync: SyncCircuit,
    /// Which of a character's eight rows is being drawn.
    pub row: u8,
    pub meter: Meter,
    pub break_polls: BreakPolls,
    pub recording: Option<Vec<SyncEdge>>,
    pub television: Television,
    pub deadline: u64,
    pub awaited: Option<Event>,
    /// Bit 6 is A6 of the last memory or refresh address. Port addresses are not followed.
    address_bus: u8,
    /// Fetches below this address are only reads: the end of RAM while `sync` is settled, otherwise 0.
    plain_fetches_below: u16,
}

impl Board {
    pub fn new(rom: Rom, ram: RamSize, rate: FrameRate) -> Self {
        let memory = Memory::new(rom, ram);
        Self {
            plain_fetches_below: memory.end(),
            memory,
            rate,
            keys: Keys::NONE,
            cassette: Cassette::default(),
            sync: SyncCircuit::AT_REST,
            row: 0,
            meter: Meter::default(),
            break_polls: BreakPolls::default(),
            recording: None,
            television: Television::new(rate),
            deadline: 0,
            awaited: None,
            address_bus: 0,
        }
    }

    pub fn sync(&self) -> SyncCircuit {
        self.sync
    }

    #[inline(always)]
    pub fn change_sync(&mut self, change: impl FnOnce(&mut SyncCircuit)) {
        change(&mut self.sync);
        self.plain_fetches_below = if self.sync.is_settled() {
            self.memory.end()
        } else {
            0
        };
    }

    #[inline(always)]
    fn start_m1(&mut self, time: u64) {
        if self.plain_fetches_below == 0 {
            let Clocked {
                next,
                edge,
                settled,
            } = self.sync.clocked();
            self.sync = next;
            if settled {
                self.plain_fetches_below = self.memory.end();
            }
            match edge {
                Some(Edge::Falling) => {
                    self.row = (self.row + 1) % 8;
                    self.sync_falls(time);
                }
                Some(Edge::Rising) => self.sync_rises(time),
                None => {}
            }
        }
    }

    #[inline(never)]
    fn sync_falls(&mut self, time: u64) {
        self.meter.fall(time);
        self.television.sync_falls(time);
        self.record(SyncEdge { time, high: false });
    }

    #[inline(never)]
    fn sync_rises(&mut self, time: u64) {
        let width = self.meter.rise(time);
        if width >= VERTICAL_PULSE {
            self.announce(Event::VerticalSync);
        }
        self.television.sync_rises(time, width);
        self.record(SyncEdge { time, high: true });
    }

    #[inline(always)]
    fn record(&mut self, edge: SyncEdge) {
        if let Some(edges) = &mut self.recording {
            edges.push(edge);
        }
    }

    #[inline(always)]
    fn announce(&mut self, event: Event) {
        if self.awaited == Some(event) {
            self.deadline = 0;
        }
    }

    /// A fetch that may clock the flip-flops or draw a character.
    #[inline(always)]
    fn eventful_fetch(&mut self, time: u64, address: u16, refresh: u16, halted: bool) -> u8 {
        self.start_m1(time);
        let byte = self.memory.read(address);
        if address < A15 || halted || byte & NOT_A_CHARACTER != 0 {
            return byte;
        }
        self.draw_characters(time, address, refresh, 1);
        NOP
    }

    /// Draws the characters at `address` onwards, up to `limit` of them, and returns how many.
    #[inline(never)]
    fn draw_characters(&mut self, time: u64, address: u16, refresh: u16, limit: usize) -> usize {
        let mut shapes = [0; LONGEST_RUN];
        let bytes = self.memory.onwards(address);
        let bytes = &bytes[..bytes.len().min(limit).min(LONGEST_RUN)];
        let end = bytes.iter().position(|byte| byte & NOT_A_CHARACTER != 0);
        let codes = &bytes[..end.unwrap_or(bytes.len())];
        let shapes = &mut shapes[..codes.len()];
        // The board drives A0 to A8 of the ROM only. RAM sees the plain refresh address.
        if Memory::is_ram(refresh) {
            for (fetches, shape) in (0..).zip(&mut *shapes) {
                *shape = self.memory.read(refresh_after(refresh, fetches));
            }
        } else {
            let row = refresh & 0xFE00 | u16::from(self.row);
            for (shape, code) in shapes.iter_mut().zip(codes) {
                *shape = self.memory.read_directly(row | u16::from(code & 0x3F) << 3);
            }
        }
        for (shape, code) in shapes.iter_mut().zip(codes) {
            *shape ^= if code & INVERSE != 0 { 0xFF } else { 0 };
        }
        self.television.draw(time + FETCH_T_STATES, codes, shapes);
        codes.len()
    }

    #[inline(never)]
    fn read_keyboard(&mut self, time: u64, port: u16) -> u8 {
        if self.sync.is_high() {
            self.sync_falls(time);
        }
        self.change_sync(SyncCircuit::hold);
        self.row = 0;
        if port == BREAK_PORT {
            let BreakPolls { count, last, .. } = self.break_polls;
            self.break_polls = BreakPolls {
                count: count + 1,
                last: time,
                interval: time - last,
            };
            self.announce(Event::BreakPoll);
        }
        self.keys.scan((port >> 8) as u8)
            | 1 << 5
            | u8::from(self.rate == FrameRate::Hz50) << 6
            | u8::from(self.cassette.is_high(time)) << 7
    }
}

/// The refresh address `fetches` later. R counts in its low seven bits.
#[inline(always)]
fn refresh_after(refresh: u16, fetches: u64) -> u16 {
    refresh & !0x7F | refresh.wrapping_add(fetches as u16) & 0x7F
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, _time: u64, address: u16) -> u8 {
        self.address_bus = address as u8;
        self.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, _time: u64, address: u16, value: u8) {
        self.address_bus = address as u8;
        self.memory.write(address, value);
    }

    #[inline(always)]
    fn fetch(&mut self, cycle: Fetch) -> u8 {
        let opcode = if cycle.address < self.plain_fetches_below {
            self.memory.read_directly(cycle.address)
        } else {
            std::hint::cold_path();
            self.eventful_fetch(cycle.time, cycle.address, cycle.refresh, cycle.halted)
        };
        self.address_bus = cycle.refresh as u8 & A6;
        opcode
    }

    #[inline(always)]
    fn input(&mut self, time: u64, port: u16) -> u8 {
        // /IORQ falls in the cycle's second T-state.
        if port & A0 == 0 {
            self.read_keyboard(time + 1, port)
        } else {
            0xFF
        }
    }

    #[inline(always)]
    fn output(&mut self, _time: u64, _port: u16, _value: u8) {
        self.change_sync(SyncCircuit::release);
    }

    #[inline(always)]
    fn interrupt_requested(&mut self, _time: u64) -> bool {
        self.address_bus & A6 == 0
    }

    #[inline(always)]
    fn acknowledge(&mut self, cycle: Fetch) -> u8 {
        self.start_m1(cycle.time);
        self.change_sync(SyncCircuit::acknowledge);
        0xFF
    }

    #[inline(always)]
    fn deadline(&self) -> u64 {
        self.deadline
    }

    #[inline(always)]
    fn stride(&mut self, first: Fetch, interruptible: bool) -> u32 {
        let drawing = !first.halted
            && first.address >= A15
            && self.memory.read(first.address) & NOT_A_CHARACTER == 0;
        if !(first.halted || drawing) || self.plain_fetches_below == 0 {
            return 0;
        }
        let r = first.refresh as u8 & 0x7F;
        let to_interrupt = match (interruptible, r & A6) {
            (false, _) => u32::MAX,
            (true, 0) => 1,
            (true, _) => u32::from(0x80 - r) + 1,
        };
        let to_deadline = self
            .deadline
            .saturating_sub(first.time)
            .div_ceil(FETCH_T_STATES);
        let mut fetches = to_deadline.min(to_interrupt.into());
        if drawing {
            fetches =
                self.draw_characters(first.time, first.address, first.refresh, fetches as usize)
                    as u64;
        }
        self.address_bus = refresh_after(first.refresh, fetches.wrapping_sub(1)) as u8;
        fetches as u32
    }
}
