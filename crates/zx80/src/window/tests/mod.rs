//! Whole sessions, worked by events and a pretended clock.

mod files;
mod games;
mod pasting;
mod time;
mod typing;

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use tempfile::TempDir;
use zx80_basic::{Form, list};
use zx80_runner::{Runner, State};

use super::session::{Request, Session};
use crate::cli::Cli;
use crate::gui::{Event, HostKey, Modifiers, Press, Rect};

const TICK: Duration = Duration::from_millis(20);
const WINDOW: Rect = Rect::new(0, 0, 768, 576);
/// The pretended computer runs this many frames in a tick, when it hurries.
const FRAMES_IN_A_HURRY: u32 = 50;

struct User {
    session: Session,
    folder: TempDir,
}

impl User {
    fn new(args: &[&str]) -> Self {
        Self::in_folder(TempDir::new().unwrap(), args)
    }

    /// Starts `game.bas`, which holds `listing`.
    fn with_listing(listing: &str, args: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("game.bas");
        fs::write(&file, listing).unwrap();
        Self::in_folder(folder, &[&[file.to_str().unwrap()], args].concat())
    }

    fn in_folder(folder: TempDir, args: &[&str]) -> Self {
        let args = Cli::try_parse_from([&["zx80"], args].concat())
            .unwrap()
            .window;
        let folders = vec![folder.path().join("missing"), folder.path().into()];
        let mut user = Self {
            session: Session::start(&args, folders).unwrap(),
            folder,
        };
        user.wait(0.5);
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn runner(&self) -> &Runner {
        self.session.runner()
    }

    fn tick(&mut self, length: Duration) {
        let frames = Cell::new(0);
        let has_time = || frames.replace(frames.get() + 1) < FRAMES_IN_A_HURRY;
        self.session.advance(length, &has_time);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK.as_secs_f64()).round() as u32 {
            self.tick(TICK);
        }
    }

    /// Gives the seconds that it took.
    #[track_caller]
    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) -> f64 {
        for ticks in 0..3000 {
            if condition(self) {
                return (TICK * ticks).as_secs_f64();
            }
            self.tick(TICK);
        }
        panic!("{}: {:#?}", self.session.title(), self.runner().text());
    }

    #[track_caller]
    fn wait_for_row(&mut self, row: usize, text: &str) -> f64 {
        self.wait_until(|user| user.runner().is_waiting() && user.runner().text()[row] == text)
    }

    fn send(&mut self, event: Event) -> Option<Request> {
        self.session.handle(event, WINDOW)
    }

    fn press(&mut self, key: HostKey, character: Option<char>) {
        self.send(Event::Press(Press {
            key: Some(key),
            character,
            ..Press::default()
        }));
    }

    fn release(&mut self, key: HostKey) {
        self.send(Event::Release(key));
    }

    fn tap(&mut self, key: HostKey) {
        self.press(key, None);
        self.release(key);
    }

    fn tap_with_control(&mut self, key: HostKey) -> Option<Request> {
        self.send(Event::Press(Press {
            key: Some(key),
            modifiers: Modifiers {
                control: true,
                ..Modifiers::default()
            },
            ..Press::default()
        }))
    }

    /// All in one instant.
    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            if character == '\n' {
                self.tap(HostKey::Enter);
            } else {
                self.press(HostKey::Unknown, Some(character));
                self.release(HostKey::Unknown);
            }
        }
    }

    fn listing(&self) -> String {
        let listing = list(&self.runner().image().unwrap(), Form::Bas);
        let lines = listing.lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    #[track_caller]
    fn wait_for_listing(&mut self, listing: &str) -> f64 {
        let seconds = self.wait_until(|user| user.session.is_idle() && user.is_at(State::Editor));
        assert_eq!(self.listing(), listing);
        seconds
    }

    fn is_at(&self, state: State) -> bool {
        self.runner().is_waiting() && self.runner().state() == state
    }

    fn notice(&self) -> String {
        let notice = self.session.scene().notice;
        notice.map(|notice| notice.text).unwrap_or_default()
    }

    #[track_caller]
    fn wait_for_notice(&mut self, part: &str) {
        self.wait_until(|user| user.notice().contains(part));
    }
}
