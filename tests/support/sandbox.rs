//! Runs the binary as a user would, in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The binary, ready to start in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zx80"));
        command.args(args).current_dir(self.0.path());
        command.env_remove("ZX80_LOG");
        command
    }

    pub fn zx80(&self, args: &[&str]) -> Outcome {
        self.zx80_with_input(args, "")
    }

    pub fn zx80_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        let output = assert_cmd::Command::from_std(self.command(args))
            .write_stdin(input.as_ref())
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap();
        Outcome {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Requires exit status 0, and gives standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// Requires exit status 1 with one line of error, last on standard error, and gives that line.
    #[track_caller]
    pub fn error(self) -> String {
        assert_eq!(self.status, Some(1), "{self:#?}");
        let from_error = |line: &&str| !line.starts_with("error: ");
        match self
            .stderr
            .lines()
            .skip_while(from_error)
            .collect::<Vec<_>>()[..]
        {
            [line] => line.to_owned(),
            _ => panic!("expected one line of error: {self:#?}"),
        }
    }
}
