//! A machine on the bench: keys at the fastest pace, programs put straight into RAM, routines called.

use std::ops::{Deref, DerefMut};

use zx80_basic::sysvar::{D_FILE, DF_END, E_LINE, FRAMES, PPC, RAM_START, VARS};
use zx80_basic::{Image, charset, tokenize_line};
use zx80_machine::{CLOCK_HZ, FrameRate, Key, Keys, Machine, RamSize};
use zx80_runner::keystroke::keys_for;
use zx80_runner::open_firmware;

use crate::support::image_of;

pub const FRAME: u64 = FrameRate::Hz50.frame_period();
pub const PATIENCE: u64 = 20 * CLOCK_HZ;
/// Where [`Rig::start`] has a routine return to. Nothing is executed there.
pub const CALLER: u16 = 0x3FFF;
const START_EDITOR: u16 = 0x0283;

#[derive(Clone)]
pub struct Rig(Machine);

impl Deref for Rig {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.0
    }
}

impl Rig {
    pub fn at_rate(ram: RamSize, rate: FrameRate) -> Self {
        let mut rig = Self(Machine::new(open_firmware(), ram, rate));
        rig.settle();
        rig
    }

    pub fn new(ram: RamSize) -> Self {
        Self::at_rate(ram, FrameRate::Hz50)
    }

    /// In the editor, as if the image had been loaded.
    pub fn with_image(ram: RamSize, image: &Image) -> Self {
        let mut rig = Self::new(ram);
        rig.pause();
        rig.write(RAM_START, image.bytes());
        rig.registers_mut().pc = START_EDITOR;
        rig.settle();
        rig
    }

    pub fn with_listing(listing: &str) -> Self {
        Self::with_image(RamSize::K16, &image_of(listing))
    }

    /// At the report or INPUT that RUN comes to.
    pub fn after_running(listing: &str) -> Self {
        let mut rig = Self::with_listing(listing);
        rig.enter("RUN");
        rig
    }

    pub fn ram_top(&self) -> u16 {
        RAM_START + self.ram().len() as u16
    }

    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.poke(address, byte);
        }
    }

    /// The bytes between two of the system variables' pointers.
    pub fn between(&self, start: u16, end: u16) -> Vec<u8> {
        (self.peek_word(start)..self.peek_word(end))
            .map(|address| self.peek(address))
            .collect()
    }

    pub fn edit_line(&self) -> Vec<u8> {
        self.between(E_LINE, D_FILE)
    }

    pub fn variables(&self) -> Vec<u8> {
        self.between(VARS, E_LINE)
    }

    pub fn display_file(&self) -> Vec<u8> {
        self.between(D_FILE, DF_END)
    }

    pub fn image(&self) -> Image {
        Image::from_ram(self.ram()).unwrap()
    }

    /// Runs until there have been five whole frames, which is when a key would be taken.
    pub fn settle(&mut self) {
        assert!(self.settles_within(PATIENCE), "there is no picture");
    }

    pub fn settles_within(&mut self, patience: u64) -> bool {
        let deadline = self.now() + patience;
        let mut whole = 0;
        while whole < 5 {
            if !self.run_to_vertical_sync(deadline) {
                return false;
            }
            let is_whole = self.last_frame().period == self.frame_rate().frame_period();
            whole = if is_whole { whole + 1 } else { 0 };
        }
        true
    }

    /// Holds keys until the second scan that sees them has ended.
    pub fn tap(&mut self, keys: impl Into<Keys>) {
        self.tap_watching(keys.into(), |rig| rig.run_for(100));
    }

    /// The same, moving on by `advance`. The key's work has only just begun on return.
    pub fn tap_watching(&mut self, keys: Keys, mut advance: impl FnMut(&mut Self)) {
        const SCAN: u64 = 880;
        let frames = self.peek_word(FRAMES);
        self.set_keys(keys);
        let deadline = self.now() + 3 * FRAME;
        while self.peek_word(FRAMES) != frames.wrapping_add(2) {
            assert!(self.now() < deadline, "the keyboard is not being scanned");
            advance(self);
        }
        let end = self.now() + SCAN - 100;
        while self.now() < end {
            advance(self);
        }
        self.set_keys(Keys::NONE);
    }

    pub fn press(&mut self, keys: impl Into<Keys>) {
        self.tap(keys);
        self.settle();
    }

    pub fn type_codes(&mut self, codes: &[u8]) {
        for &code in codes {
            self.press(keys_for(code).unwrap());
        }
    }

    pub fn type_text(&mut self, text: &str) {
        let codes: Vec<_> = text.chars().map(|c| charset::typed(c).unwrap()).collect();
        self.type_codes(&codes);
    }

    /// Types a line, but for its NEWLINE, after dismissing any report.
    pub fn type_line(&mut self, line: &str) {
        if self.edit_line().is_empty() {
            self.press(Key::Newline);
        }
        self.type_codes(&tokenize_line(line).unwrap());
    }

    pub fn enter(&mut self, line: &str) {
        self.type_line(line);
        self.press(Key::Newline);
    }

    /// Types a command, and stops just as it has been accepted.
    pub fn begin(&mut self, line: &str) {
        self.type_line(line);
        self.tap(Key::Newline);
    }

    /// Runs until BASIC tests BREAK before its next line.
    pub fn run_to_next_line(&mut self) {
        let deadline = self.now() + PATIENCE;
        assert!(self.run_to_break_poll(deadline));
    }

    /// Types RUN, and stops just before `line`.
    pub fn run_up_to(&mut self, line: u16) {
        self.begin("RUN");
        while self.peek_word(PPC) != line {
            self.run_to_next_line();
        }
    }

    pub fn rows(&self) -> [&[u8]; 24] {
        let picture = self.television().good_picture().unwrap();
        picture.rows_from(self.frame_rate().first_text_line())
    }

    pub fn row(&self, row: usize) -> String {
        charset::row_text(self.rows()[row])
    }

    /// The rows above the last that are not empty.
    pub fn output(&self) -> Vec<String> {
        let rows = (0..23).map(|row| self.row(row));
        rows.filter(|row| !row.is_empty()).collect()
    }

    pub fn report(&self) -> String {
        self.row(23)
    }

    /// Stops at the start of a keyboard scan, and takes the wait's return address off the stack.
    pub fn pause(&mut self) {
        self.run_for(FRAME - 300);
        self.step_to(0x013F);
        self.registers_mut().sp += 2;
    }

    /// Steps until PC is `address`, and returns the time taken.
    pub fn step_to(&mut self, address: u16) -> u64 {
        let start = self.now();
        while self.registers().pc != address {
            assert!(self.now() < start + PATIENCE, "{address:04X} never came");
            self.step();
        }
        self.now() - start
    }

    pub fn push(&mut self, word: u16) {
        self.registers_mut().sp -= 2;
        let sp = self.registers().sp;
        self.poke_word(sp, word);
    }

    /// Enters a routine as a CALL would have.
    pub fn start(&mut self, address: u16) {
        self.push(CALLER);
        self.registers_mut().pc = address;
    }

    /// Runs a routine to its return, and gives the time taken.
    pub fn call(&mut self, address: u16) -> u64 {
        self.start(address);
        self.step_to(CALLER)
    }

    /// Steps until `done`, and returns the lowest that SP has been. The stack must stay clear of
    /// the display file.
    pub fn lowest_sp_until(&mut self, done: impl Fn(&Self) -> bool) -> u16 {
        let deadline = self.now() + PATIENCE;
        let mut lowest = self.registers().sp;
        while !done(self) {
            assert!(self.now() < deadline);
            self.step();
            let sp = self.registers().sp;
            // DF_END moves a byte at a time, so for a moment it can be a whole page out.
            let overlap = self.peek_word(DF_END).saturating_sub(sp);
            assert!(overlap == 0 || overlap > 128, "{overlap} bytes overlap");
            lowest = lowest.min(sp);
        }
        lowest
    }

    /// Lowers the top of the free memory as pending GO SUBs do. The machine stack comes down with it.
    pub fn lower_top_to(&mut self, top: u16) {
        let (sp, old_top) = (self.registers().sp, self.ram_top());
        let stack: Vec<_> = (sp..old_top).map(|address| self.peek(address)).collect();
        let new_sp = sp - (old_top - top);
        self.write(new_sp, &stack);
        self.registers_mut().sp = new_sp;
    }
}
