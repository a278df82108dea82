//! Programs in by the cassette socket, and out again as images.

use zx80_basic::{Image, ImageError};
use zx80_machine::RamSize;
use zx80_tape::{Timing, to_toggles};

use crate::runner::PATIENCE;
use crate::{Error, Runner, State};

/// LOAD knows that the last bit is over only after some silence.
const LAST_GAP: u64 = 5_000;
/// What the edit line, an empty screen and the stack need, for RUN to be typed.
const ROOM_TO_RUN: usize = RamSize::K1.bytes() - Image::MAX_SIZE_IN_1K;

/// Where a tape left the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loaded {
    /// In the editor, listing the program.
    InEditor,
    /// Running it already. Nothing should be typed.
    SelfStarted,
}

/// Whether a machine with this much RAM can load the image and be told to RUN it.
pub fn fits(image: &Image, ram: RamSize) -> bool {
    image.size() + ROOM_TO_RUN <= ram.bytes()
}

impl Runner {
    /// Types LOAD and plays the image. If it starts itself, the machine is left at the tape's end.
    pub fn load(&mut self, image: &Image) -> Result<Loaded, Error> {
        let (size, ram) = (image.size(), self.machine().ram_size());
        if !fits(image, ram) {
            return Err(Error::TooLarge { size, ram });
        }
        self.enter("LOAD")?;
        if self.wait(PATIENCE) != State::Loading {
            return Err(Error::NotLoading);
        }
        self.play(image);
        self.run_until(self.now() + self.machine().tape_remaining() + LAST_GAP);
        self.drive(|machine| machine.stop_tape());

        let mut later = self.clone();
        later.run_till(PATIENCE, |runner| {
            runner.is_waiting() && runner.has_picture() || runner.state() == State::FlickerFree
        });
        if later.state() != State::Editor {
            return Ok(Loaded::SelfStarted);
        }
        *self = later;
        Ok(Loaded::InEditor)
    }

    /// Starts a tape of the image, as fast as LOAD can follow, and returns at once.
    pub fn play(&mut self, image: &Image) {
        let toggles = to_toggles(image.bytes(), Timing::Hurried);
        self.drive(|machine| machine.play_tape(toggles));
    }

    /// What SAVE would write. While BASIC is running, that is taken at the start of its next line,
    /// when no variable is half made.
    pub fn image(&self) -> Result<Image, ImageError> {
        let mut machine = self.machine().clone();
        if !self.is_waiting() {
            machine.run_to_break_poll(self.now() + PATIENCE);
        }
        Image::from_ram(machine.ram())
    }
}
