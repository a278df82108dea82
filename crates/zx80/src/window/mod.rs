//! `zx80 [FILE]`: the emulator's window.
//!
//! This file has the options and the loop. The rest needs no display: a [`Session`] takes events
//! and the time that has passed, and gives a scene and a title.

mod controls;
mod emulator;
mod fingers;
mod history;
mod keymap;
mod keypad;
mod paste;
mod scene;
mod session;
mod spelling;
mod status;
mod storage;
#[cfg(test)]
mod tests;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use arboard::Clipboard;
use clap::{Args, ValueHint};
use zx80_machine::{CLOCK_HZ, Picture};

use self::controls::Switches;
use self::emulator::Speed;
use self::session::{Request, Session};
use crate::gui::{Display, Ticker};
use crate::launch::MachineArgs;

#[derive(Args)]
#[command(next_help_heading = "The window")]
pub struct WindowArgs {
    /// A listing, an image, a tape or a snapshot to start, or a name from `zx80 programs`
    #[arg(group = "source", value_hint = ValueHint::FilePath, help_heading = None)]
    file: Option<PathBuf>,

    /// The same as FILE
    #[arg(long, value_name = "FILE", group = "source")]
    load: Option<PathBuf>,

    /// Load the program, but do not start it
    #[arg(long, conflicts_with = "start")]
    no_run: bool,

    /// Load the file again whenever it is saved
    #[arg(long, requires = "source")]
    watch: bool,

    /// Run at N times true speed, such as 0.5 or 10, or as fast as possible
    #[arg(long, value_name = "N|max", default_value = "1")]
    speed: Speed,

    /// Open with N by N pixels for each of the ZX80's (1 to 8)
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,

    #[command(flatten)]
    switches: Switches,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &WindowArgs) -> Result<ExitCode> {
    let mut session = Session::start(args, storage::usual_folders())?;
    let scale = usize::from(args.scale);
    let (width, height) = (Picture::WIDTH * scale, Picture::HEIGHT * scale);
    let mut display = Display::open(&session.title(), width, height, "zx80 run FILE")?;
    // One tick to each of the firmware's frames, so that none is dropped or shown twice.
    let frame = args.machine.hz.frame_period() as f64 / CLOCK_HZ as f64;
    let mut ticker = Ticker::new(Duration::from_secs_f64(frame));
    let (mut clipboard, mut shown) = (None, None);
    while display.is_open() {
        let elapsed = ticker.wait();
        for event in display.events() {
            let outcome = match session.handle(event, display.bounds()) {
                None => Ok(()),
                Some(Request::Quit) => return Ok(ExitCode::SUCCESS),
                Some(Request::Paste) => connect(&mut clipboard)
                    .and_then(|it| it.get_text().context("there is no text to paste"))
                    .and_then(|text| session.paste(&text)),
                Some(Request::Copy(text)) => {
                    connect(&mut clipboard).and_then(|it| it.set_text(text).context("cannot copy"))
                }
            };
            session.show_any_error(outcome);
        }
        session.advance(elapsed, &|| ticker.has_time());
        display.set_title(&session.title());
        let scene = session.scene();
        display.show(shown.as_ref() != Some(&scene), |canvas| scene.draw(canvas))?;
        shown = Some(scene);
    }
    Ok(ExitCode::SUCCESS)
}

/// The connection is kept, since on Linux what was copied lasts only as long as it does.
fn connect(clipboard: &mut Option<Clipboard>) -> Result<&mut Clipboard> {
    Ok(match clipboard {
        Some(clipboard) => clipboard,
        vacant => vacant.insert(Clipboard::new().context("cannot reach the clipboard")?),
    })
}
