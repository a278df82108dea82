//! The window's files: the one that it was started with, the tape recorder, and those it writes.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use zx80_basic::{Image, sysvar};
use zx80_machine::{Machine, Picture, RamSize};
use zx80_runner::{Runner, State, fits};

use super::WindowArgs;
use super::emulator::Moment;
use crate::files::numbered;
use crate::files::snapshot::{self, Snapshot};
use crate::launch::{MachineArgs, Start};
use crate::screen;

/// Where to write: the current folder or, so that no SAVE is lost, the next that will take a file.
pub fn usual_folders() -> Vec<PathBuf> {
    let folders = [
        env::current_dir().ok(),
        env::home_dir(),
        Some(env::temp_dir()),
    ];
    folders.into_iter().flatten().collect()
}

pub struct Storage {
    machine: MachineArgs,
    file: Option<PathBuf>,
    run: bool,
    folders: Vec<PathBuf>,
    /// The program in `file`, and the last that was saved.
    loaded: Option<Image>,
    saved: Option<Image>,
    /// Another way to start the program, for when it fails.
    pub other_start: Option<String>,
    last_snapshot: Option<PathBuf>,
    last_state: State,
}

impl Storage {
    pub fn new(args: &WindowArgs, folders: Vec<PathBuf>) -> Self {
        let file = args.file.clone().or_else(|| args.load.clone());
        Self {
            machine: args.machine.clone(),
            last_snapshot: file.clone().filter(|file| Snapshot::is_named_as_one(file)),
            file,
            run: !args.no_run,
            folders,
            loaded: None,
            saved: None,
            other_start: None,
            last_state: State::Computing,
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn ram_was_chosen(&self) -> bool {
        self.machine.ram.is_some()
    }

    /// A machine as the command line describes it, and notes on what was chosen for it.
    pub fn start(&mut self) -> Result<(Moment, Vec<String>)> {
        if let Some(file) = self.file().filter(|file| Snapshot::is_named_as_one(file)) {
            let (moment, note) = self.restore(file)?;
            log::info!("{note}");
            return Ok((moment, vec![note]));
        }
        let mut launched = self.machine.launch(self.file(), self.run)?;
        if launched.start != Start::Itself {
            self.stir_frames(&mut launched.runner);
        }
        self.other_start = launched.other_start();
        self.loaded = launched.image;
        Ok((self.moment(launched.runner), launched.notes))
    }

    /// A machine with nothing loaded.
    pub fn switch_on(&self, ram: Option<RamSize>) -> Result<Moment> {
        let machine = MachineArgs {
            ram: ram.or(self.machine.ram),
            ..self.machine.clone()
        };
        let mut runner = machine.launch(None, false)?.runner;
        self.stir_frames(&mut runner);
        Ok(self.moment(runner))
    }

    /// Nobody starts a real machine at the same instant twice, and RANDOMISE rests on that.
    fn stir_frames(&self, runner: &mut Runner) {
        if self.machine.seed.is_some() {
            return;
        }
        // The firmware clears RAM as it starts. A ROM with no editor is left alone.
        if runner.now() == 0 {
            let mut started = runner.clone();
            if started.go_to_editor().is_err() {
                return;
            }
            *runner = started;
        }
        runner.drive(|machine| machine.poke_word(sysvar::FRAMES, fastrand::u16(..)));
    }

    fn moment(&self, runner: Runner) -> Moment {
        let rom_name = match self.machine.rom.as_deref().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into(),
            None => concat!("the open firmware of zx80 ", env!("CARGO_PKG_VERSION")).into(),
        };
        Moment { runner, rom_name }
    }

    /// Works the tape recorder. Gives news of what it did, if it did anything.
    pub fn attend(&mut self, runner: &mut Runner) -> Option<Result<String>> {
        let last_state = std::mem::replace(&mut self.last_state, runner.state());
        if let Some(recording) = runner.take_saved() {
            return Some(self.keep_recording(&recording));
        }
        let is_playing = !runner.machine().tape_has_ended();
        match (last_state, runner.state()) {
            (State::Loading, State::Loading) => None,
            (_, State::Loading) if !is_playing => Some(self.play(runner)),
            (State::Loading, _) => {
                runner.drive(Machine::stop_tape);
                None
            }
            _ => None,
        }
    }

    fn keep_recording(&mut self, recording: &[u8]) -> Result<String> {
        let image = Image::parse(recording)
            .map_err(|_| anyhow!("SAVE did not finish, so no file was written"))?;
        let path = self.write("o", image.bytes());
        self.saved = Some(image);
        Ok(format!("saved the program as {}", path?.display()))
    }

    fn play(&self, runner: &mut Runner) -> Result<String> {
        let (image, name) = match (&self.loaded, self.file()) {
            (Some(image), Some(file)) => (Some(image), file.display().to_string()),
            _ => (self.saved.as_ref(), "what was last saved".into()),
        };
        let image = image
            .context("there is no tape to LOAD; press Esc, and start zx80 with a file's name")?;
        ensure!(
            fits(image, runner.machine().ram_size()),
            "{name} is too large for this machine's RAM; press Esc"
        );
        runner.play(image);
        Ok(format!("playing {name}"))
    }

    pub fn save_screenshot(&self, picture: &Picture) -> Result<String> {
        let path = self.write("png", &screen::bitmap(picture).to_png()?)?;
        Ok(format!("saved a screenshot as {}", path.display()))
    }

    pub fn save_snapshot(&mut self, moment: &Moment) -> Result<String> {
        // The first part of the recording would be missing from it.
        let is_saving = moment.runner.state() == State::Saving;
        ensure!(!is_saving, "a snapshot must wait until SAVE has finished");
        let snapshot = Snapshot {
            machine: moment.runner.machine().clone(),
            rom_name: moment.rom_name.to_string(),
        };
        let path = self.write(snapshot::EXTENSION, &snapshot.to_bytes()?)?;
        let news = format!("saved a snapshot as {}; F9 restores it", path.display());
        self.last_snapshot = Some(path);
        Ok(news)
    }

    /// The last snapshot of this session, or else of an earlier one with the same file.
    pub fn restore_last_snapshot(&self) -> Result<(Moment, String)> {
        let latest = |folder: &PathBuf| numbered::latest(folder, &self.stem(), snapshot::EXTENSION);
        let earlier = || latest(self.folders.iter().find(|folder| folder.is_dir())?);
        let path = self.last_snapshot.clone().or_else(earlier);
        self.restore(&path.context("there is no snapshot to restore; F5 saves one")?)
    }

    fn restore(&self, path: &Path) -> Result<(Moment, String)> {
        let Snapshot { machine, rom_name } = Snapshot::read(path)?;
        let mut news = format!("restored {}", path.display());
        if machine.rom().bytes() != self.machine.read_rom()?.bytes() {
            news += &format!(", with the ROM that it was made on: {rom_name}");
        }
        let moment = Moment {
            runner: Runner::new(machine),
            rom_name: rom_name.into(),
        };
        Ok((moment, news))
    }

    fn stem(&self) -> String {
        self.file().map_or("zx80".into(), numbered::stem_of)
    }

    fn write(&self, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
        let mut first_failure = None;
        for folder in &self.folders {
            match numbered::write(folder, &self.stem(), extension, bytes) {
                Ok(path) => return Ok(path),
                Err(error) => first_failure.get_or_insert(error),
            };
        }
        Err(first_failure.unwrap_or_else(|| anyhow!("there is no folder to write in")))
    }
}
