//! Everything that happens in the window, apart from the window itself.

mod commands;
mod input;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use zx80_basic::charset::token_text;
use zx80_machine::{Key, Keys, Picture, RamSize};
use zx80_runner::{Report, State};

use super::WindowArgs;
use super::controls::{self, Switches};
use super::emulator::{Emulator, Speed};
use super::history;
use super::keypad::{Keypad, Target};
use super::scene::{Notice, Scene};
use super::spelling::{NoSuchKeyword, keywords_starting};
use super::status::{self, Notices};
use super::storage::Storage;
use super::watch::Watcher;
use crate::gui::Pace;

/// How many times faster than it happened the past goes by.
const REWIND_SPEED: f64 = 5.0;

/// What only the window's loop can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Paste,
    Copy(String),
    Quit,
}

pub struct Session {
    emulator: Emulator,
    storage: Storage,
    watcher: Option<Watcher>,
    notices: Notices,
    switches: Switches,
    speed: Speed,
    paused: bool,
    shows_help: bool,
    full_speed_held: bool,
    rewind: Option<Rewind>,
    /// On the picture of the keyboard: what is pointed at, and whether SHIFT has been clicked.
    hovered: Option<Target>,
    shift_latched: bool,
    /// The report that has been put into words.
    explained: Option<Report>,
}

#[derive(Default)]
struct Rewind {
    pace: Pace,
    so_far: Duration,
}

impl Session {
    /// Files are written in the first of `folders` that will take them.
    pub fn start(args: &WindowArgs, folders: Vec<PathBuf>) -> Result<Self> {
        let mut storage = Storage::new(args, folders);
        let watched = storage.file().filter(|_| args.watch);
        if let Some(file) = watched {
            let name = file.display();
            ensure!(
                file.is_file(),
                "--watch needs a file, and {name} is not one"
            );
        }
        let watcher = watched.map(Watcher::new);
        let mut notices = Notices::default();
        let moment = match storage.start() {
            Ok((moment, notes)) => {
                notices.say(&welcome(&notes, storage.file().is_some(), args.switches));
                moment
            }
            Err(mistake) if args.watch => {
                let moment = storage.switch_on(None)?;
                notices.set_mistake(Some(&mistake));
                moment
            }
            Err(error) => return Err(error),
        };
        Ok(Self {
            emulator: Emulator::new(moment),
            storage,
            watcher,
            notices,
            switches: args.switches,
            speed: args.speed,
            paused: false,
            shows_help: false,
            full_speed_held: false,
            rewind: None,
            hovered: None,
            shift_latched: false,
            explained: None,
        })
    }

    #[cfg(test)]
    pub fn runner(&self) -> &zx80_runner::Runner {
        self.emulator.runner()
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.runner().is_waiting() && self.emulator.fingers.are_done(self.runner())
    }

    /// Lets `elapsed` pass. Anything done in a hurry goes on only while `has_time`.
    pub fn advance(&mut self, elapsed: Duration, has_time: &dyn Fn() -> bool) {
        self.notices.pass_time(elapsed);
        if (self.watcher.as_mut()).is_some_and(|watcher| watcher.has_changed(elapsed)) {
            self.reload();
        }
        if let Some(rewind) = &mut self.rewind {
            let rate = REWIND_SPEED / history::INTERVAL.as_secs_f64();
            let steps = rewind.pace.steps(elapsed, rate);
            self.step_back(steps);
        } else if !self.paused {
            let speed = self.speed();
            let mut attend = |runner: &mut _| {
                if let Some(news) = self.storage.attend(runner) {
                    self.notices.announce(news);
                }
            };
            let hurry = self.switches.hurry;
            (self.emulator).advance(elapsed, speed, hurry, has_time, &mut attend);
            self.explain_report();
            if let Some(NoSuchKeyword(letters)) = self.emulator.fingers.take_refusal() {
                let hint = "a statement needs one, such as LET or PRINT";
                (self.notices).say(&format!("no keyword starts with {letters}; {hint}"));
            }
        }
    }

    pub fn show_any_error(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notices.complain(&error);
        }
    }

    pub fn title(&self) -> String {
        status::title(
            self.storage.file(),
            &self.emulator,
            self.speed(),
            self.paused,
        )
    }

    pub fn scene(&self) -> Scene {
        let television = self.emulator.runner().machine().television();
        let holds_still = self.switches.steady || self.rewind.is_some();
        Scene {
            picture: match holds_still {
                true => self.last_good_picture().clone(),
                false => television.picture().clone(),
            },
            keypad: self.switches.keyboard.then(|| self.keypad()),
            notice: self.notice(),
            help: (self.shows_help).then(|| controls::help(self.switches, self.paused)),
        }
    }

    fn speed(&self) -> Speed {
        match self.full_speed_held {
            true => Speed::Max,
            false => self.speed,
        }
    }

    fn last_good_picture(&self) -> &Picture {
        let television = self.emulator.runner().machine().television();
        television.good_picture().unwrap_or(television.picture())
    }

    fn keypad(&self) -> Keypad {
        let runner = self.emulator.runner();
        let latched: Keys = self
            .shift_latched
            .then_some(Key::Shift)
            .into_iter()
            .collect();
        let context = self.emulator.fingers.context(runner);
        Keypad {
            pressed: runner.machine().keys() | latched,
            hovered: self.hovered,
            wants_keyword: context.is_some_and(|context| context.wants_keyword()),
        }
    }

    fn notice(&self) -> Option<Notice> {
        let letters = self.emulator.fingers.letters();
        let text = match self.notices.showing() {
            _ if self.shows_help => return None,
            Some(notice) if letters.is_empty() => return Some(notice.clone()),
            _ if self.paused => "Paused; F8 goes on".into(),
            _ if letters.is_empty() => return None,
            _ => {
                let keywords = keywords_starting(letters).into_iter();
                let keywords: Vec<_> = keywords.filter_map(token_text).collect();
                format!("{letters}_   {}", keywords.join(", "))
            }
        };
        Some(Notice {
            text,
            is_error: false,
        })
    }

    /// `4/120` tells a newcomer nothing.
    fn explain_report(&mut self) {
        let runner = self.emulator.runner();
        let report = match runner.state() {
            State::Report(report) if report.is_error() => Some(report),
            _ => None,
        };
        let is_new = std::mem::replace(&mut self.explained, report) != report;
        let Some(report) = report.filter(|_| is_new) else {
            return;
        };
        let hint = match report.code {
            Report::OUT_OF_MEMORY if runner.machine().ram_size() < RamSize::K16 => {
                Some("try --ram 16")
            }
            Report::SCREEN_FULL => Some("press a key, then CONTINUE"),
            _ => self.storage.other_start.as_deref(),
        };
        self.notices.complain(&match hint {
            Some(hint) => anyhow!("{report}; {hint}"),
            None => anyhow!("{report}"),
        });
    }

    fn step_back(&mut self, steps: u64) {
        let Some(rewind) = &mut self.rewind else {
            return;
        };
        for _ in 0..steps {
            let end = if self.emulator.step_back() {
                rewind.so_far += history::INTERVAL;
                ""
            } else {
                ", which is as far as it goes"
            };
            let seconds = rewind.so_far.as_secs_f64();
            self.notices.say(&format!("rewound {seconds:.0} s{end}"));
        }
    }
}

fn welcome(notes: &[String], has_file: bool, switches: Switches) -> String {
    const HELP: &str = "F1 shows every control";
    match notes {
        [] if has_file || switches.spell => HELP.into(),
        [] => format!("{HELP}. A keyword is one key, so O gives PRINT; F2 shows them all"),
        notes => format!("{HELP} ({})", notes.join("; ")),
    }
}
