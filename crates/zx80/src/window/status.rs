//! What the window says: its title, and notices that last a few seconds.

use std::path::Path;
use std::time::Duration;

use zx80_machine::CLOCK_HZ;
use zx80_runner::State;

use super::emulator::{Emulator, Speed};
use super::scene::Notice;
use crate::messages::printable;

/// The editor loses the picture for less than this at each key, which is not worth a mention.
const NOTICEABLE: u64 = CLOCK_HZ / 4;

pub fn title(file: Option<&Path>, emulator: &Emulator, speed: Speed, paused: bool) -> String {
    let runner = emulator.runner();
    let name = file.and_then(Path::file_name);
    let speed = match speed {
        Speed::Times(1.0) => String::new(),
        Speed::Times(times) => format!(" at {times}x"),
        Speed::Max => " at full speed".into(),
    };
    let activity = match runner.state() {
        _ if paused => "paused (F8 goes on)".into(),
        State::Loading => "loading (Esc breaks)".into(),
        State::Saving => "saving".into(),
        State::Computing if emulator.blank_for() >= NOTICEABLE => {
            let seconds = emulator.blank_for() / CLOCK_HZ;
            format!("computing for {seconds} s (hold Tab to hurry, Esc breaks)")
        }
        State::Report(report) => format!("{report} (press a key)"),
        _ => "F1 for help".into(),
    };
    format!(
        "{}ZX80 {}K{speed} - {activity}",
        name.map_or(String::new(), |name| format!("{} - ", name.display())),
        runner.machine().ram_size().kilobytes(),
    )
}

#[derive(Default)]
pub struct Notices {
    /// The latest, and how much longer it shows.
    passing: Option<(Notice, Duration)>,
    /// A mistake in a watched file, which shows until it is mended.
    mistake: Option<Notice>,
}

impl Notices {
    pub fn showing(&self) -> Option<&Notice> {
        let passing = self.passing.as_ref().map(|(notice, _)| notice);
        passing.or(self.mistake.as_ref())
    }

    pub fn say(&mut self, text: &str) {
        self.show(notice(text, false));
    }

    /// For what is worth keeping in the terminal too, such as the name of a file.
    pub fn announce(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(news) => {
                log::info!("{news}");
                self.say(&news);
            }
            Err(error) => self.complain(&error),
        }
    }

    pub fn complain(&mut self, error: &anyhow::Error) {
        log::warn!("{error:#}");
        self.show(notice(&format!("{error:#}"), true));
    }

    pub fn set_mistake(&mut self, error: Option<&anyhow::Error>) {
        if let Some(error) = error {
            log::error!("{error:#}");
            self.passing = None;
        }
        self.mistake = error.map(|error| notice(&format!("{error:#}"), true));
    }

    pub fn dismiss(&mut self) {
        self.passing = None;
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.passing = (self.passing.take())
            .and_then(|(notice, left)| Some((notice, left.checked_sub(elapsed)?)));
    }

    fn show(&mut self, notice: Notice) {
        const GLANCE: Duration = Duration::from_millis(1500);
        const EACH_LETTER: Duration = Duration::from_millis(50);
        let length = GLANCE + EACH_LETTER * notice.text.len().min(200) as u32;
        self.passing = Some((notice, length));
    }
}

/// Messages start with a small letter, as a terminal's do, but a notice stands alone.
fn notice(text: &str, is_error: bool) -> Notice {
    let mut text = printable(text);
    let first_word = text.split(' ').next().unwrap_or_default();
    if first_word.chars().all(|letter| letter.is_ascii_lowercase())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    Notice { text, is_error }
}
