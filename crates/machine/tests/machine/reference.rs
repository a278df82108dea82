//! The reference board, a separate implementation in C around libz80ex, run in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use zx80_machine::{Keys, Machine};

pub struct Reference {
    process: Child,
    replies: BufReader<ChildStdout>,
}

/// The board's state, and the last frame that it finished.
#[derive(Deserialize)]
pub struct Observation {
    pub now: u64,
    /// AF, BC, DE, HL, their alternates, IX, IY, SP and I.
    pub registers: [u16; 12],
    /// In hex.
    pub ram: String,
    /// Times and new levels, since the last observation.
    pub edges: Vec<(u64, u8)>,
    pub period: u64,
    pub lines: u64,
    /// For each scan line, in hex.
    pub codes: Vec<String>,
    /// For each scan line, a `0` or `1` for each pixel from the start of its sync pulse.
    pub pixels: Vec<String>,
}

/// Where the board is kept: beside the repository.
pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference-board")
}

impl Reference {
    /// A board just switched on, with the same ROM, RAM size and frame rate as `machine`.
    pub fn like(machine: &Machine) -> Self {
        assert!(folder().is_dir(), "{} is missing", folder().display());
        let mut process = Command::new("python3")
            .args(["-c", include_str!("reference.py")])
            .arg(folder())
            .args([
                machine.ram().len().to_string(),
                machine.frame_rate().hz().to_string(),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("python3 is installed");
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut board = Self { process, replies };
        board.send(hex::encode(machine.rom().bytes()));
        board
    }

    pub fn set_keys(&mut self, keys: Keys) {
        let names: String = keys
            .iter()
            .map(|key| key.to_char().unwrap_or('^'))
            .collect();
        self.ask(json!(["hold", names]))
    }

    pub fn play_tape(&mut self, toggles: &[u64]) {
        self.ask(json!(["play", toggles]))
    }

    /// Returns the seconds of processor time that it took.
    pub fn run_until(&mut self, deadline: u64) -> f64 {
        self.ask(json!(["run_until", deadline]))
    }

    pub fn observe(&mut self, with_edges: bool) -> Observation {
        self.ask(json!(["observe", with_edges]))
    }

    fn send(&mut self, line: String) {
        let requests = self.process.stdin.as_mut().unwrap();
        requests
            .write_all((line + "\n").as_bytes())
            .expect("the reference board is running");
    }

    fn ask<T: DeserializeOwned>(&mut self, request: Value) -> T {
        self.send(request.to_string());
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply)
            .expect("the reference board replies: it needs a C compiler and libz80ex")
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        _ = self.process.wait();
    }
}
