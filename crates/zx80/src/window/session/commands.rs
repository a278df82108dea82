//! What each of the window's controls does.

use anyhow::{Context, Result, ensure};
use zx80_basic::{Form, Image, list};
use zx80_machine::RamSize;
use zx80_runner::{InputKind, State, fits};

use super::{Request, Rewind, Session};
use crate::window::controls::Control;
use crate::window::emulator::Moment;
use crate::window::paste::{self, Paste};

/// A tap on the key goes back a second.
const FIRST_REWIND_STEPS: u64 = 4;

impl Session {
    pub(super) fn obey(&mut self, control: Control) -> Option<Request> {
        let switches = &mut self.switches;
        let mut toggle = |switch: &mut bool, on, off| {
            *switch = !*switch;
            self.notices.say(if *switch { on } else { off });
        };
        match control {
            Control::Help => self.shows_help = !self.shows_help,
            Control::Keyboard => {
                switches.keyboard = !switches.keyboard;
                self.shift_latched = false;
                self.notices.dismiss();
            }
            Control::Spell => toggle(
                &mut switches.spell,
                "keywords are spelt out: type PRINT in full",
                "each keyword is one key: O gives PRINT",
            ),
            Control::Positions => toggle(
                &mut switches.positions,
                "keys mean what they do on the real machine: Shift+Y gives a quote",
                "keys give the characters on them",
            ),
            Control::Steady => toggle(
                &mut switches.steady,
                "holding the last good picture",
                "showing the picture as a television did",
            ),
            Control::Hurry => toggle(
                &mut switches.hurry,
                "hurrying while there is no picture",
                "not hurrying",
            ),
            Control::Pause => {
                self.paused = !self.paused;
                self.notices.dismiss();
            }
            Control::FullSpeed => self.full_speed_held = true,
            Control::Rewind => {
                self.rewind = Some(Rewind::default());
                self.step_back(FIRST_REWIND_STEPS);
            }
            Control::Break if self.shows_help => self.shows_help = false,
            Control::Break => self.press_break(),
            Control::Reset => {
                let ram = self.emulator.runner().machine().ram_size();
                let news = "switched off and on; Page Up undoes it".to_owned();
                let reset = self.storage.switch_on(Some(ram));
                self.change_machine(reset.map(|moment| (moment, news)));
            }
            Control::Reload => self.reload(),
            Control::SaveSnapshot => {
                let news = self.storage.save_snapshot(&self.emulator.present);
                self.notices.announce(news);
            }
            Control::RestoreSnapshot => self.change_machine(self.storage.restore_last_snapshot()),
            Control::Screenshot => {
                let news = self.storage.save_screenshot(self.last_good_picture());
                self.notices.announce(news);
            }
            Control::Copy => match self.emulator.runner().image() {
                Ok(image) if !image.program_bytes().is_empty() => {
                    self.notices.say("copied the listing");
                    return Some(Request::Copy(listing_of(&image)));
                }
                _ => self.notices.say("there is no BASIC program to copy"),
            },
            Control::Paste => return Some(Request::Paste),
            Control::Quit => return Some(Request::Quit),
        }
        None
    }

    fn press_break(&mut self) {
        let runner = &mut self.emulator.present.runner;
        self.emulator.fingers.stop(runner);
        let way_out = match runner.state() {
            State::Input(InputKind::Number) => "answer 1/0",
            State::Input(InputKind::String) => "rub out the quotes and answer CHR$(1/0)",
            _ => return,
        };
        let text = format!("a ZX80 has no BREAK at an INPUT; to stop with an error, {way_out}");
        self.notices.say(&text);
    }

    fn change_machine(&mut self, change: Result<(Moment, String)>) {
        let news = change.map(|(moment, news)| {
            self.emulator.replace(moment);
            news
        });
        self.notices.announce(news);
    }

    pub(super) fn reload(&mut self) {
        let Some(name) = self.storage.file().map(|file| file.display().to_string()) else {
            return self
                .notices
                .say("there is no file to read; start zx80 with a file's name");
        };
        match self.storage.start() {
            Ok((moment, _)) => {
                self.notices.set_mistake(None);
                self.change_machine(Ok((moment, format!("read {name} again"))));
            }
            Err(mistake) if self.watcher.is_some() => self.notices.set_mistake(Some(&mistake)),
            Err(error) => self.notices.complain(&error),
        }
    }

    pub fn paste(&mut self, text: &str) -> Result<()> {
        let runner = self.emulator.runner();
        let takes_lines = matches!(runner.state(), State::Editor | State::Report(_))
            && self.emulator.fingers.are_done(runner);
        let Paste { listing, strokes } = Paste::read(text, takes_lines)?;
        if let Some(listing) = listing {
            ensure!(
                takes_lines,
                "a listing is pasted at an empty K cursor: stop the program or finish the line, \
                 or press Ctrl+R to reset"
            );
            self.add_lines(listing)?;
        }
        self.emulator.fingers.queue(strokes);
        Ok(())
    }

    /// They go in by the cassette socket, which is quick, and takes characters that no key gives.
    fn add_lines(&mut self, listing: Image) -> Result<()> {
        let mut news = match listing.lines().count() {
            1 => "pasted 1 line".to_owned(),
            lines => format!("pasted {lines} lines"),
        };
        let mut moment = self.emulator.present.clone();
        moment.runner.hold(Default::default());
        moment.runner.go_to_editor()?;
        let program = paste::merge(&moment.runner.image()?, listing)?;
        let outgrown = !fits(&program, moment.runner.machine().ram_size());
        if outgrown && !self.storage.ram_was_chosen() {
            moment = self.storage.switch_on(Some(RamSize::K16))?;
            news += ", and fitted 16K of RAM to hold them";
        }
        moment.runner.load(&program).context("nothing was pasted")?;
        self.change_machine(Ok((moment, news)));
        Ok(())
    }
}

/// The variables of a program that has run are left out, unless they may be its machine code.
fn listing_of(image: &Image) -> String {
    const NO_VARIABLES: &[u8] = &[zx80_basic::code::END_OF_VARIABLES];
    let bare = Image::new(image.program_bytes(), NO_VARIABLES, 0).ok();
    let bare = bare.filter(|_| !image.has_usr_call());
    list(bare.as_ref().unwrap_or(image), Form::Bas)
}
