//! Where commands come from: a person with a line editor, or a script. Also Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::commands;

pub const PROMPT: &str = "(zx80) ";
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

static BUSY: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C has been pressed during this command.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub enum Prompt {
    Person(Box<Editor<Words, DefaultHistory>>),
    Script,
}

impl Prompt {
    /// Tab completes a command or one of `names`.
    pub fn new(names: Vec<&'static str>) -> Result<Self> {
        let is_script = !io::stdin().is_terminal();
        ctrlc::set_handler(move || {
            if BUSY.load(Relaxed) {
                INTERRUPTED.store(true, Relaxed);
            } else if is_script {
                std::process::exit(INTERRUPTED_STATUS);
            }
        })?;
        if is_script {
            return Ok(Self::Script);
        }
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List);
        let mut editor = Editor::with_config(config.build())?;
        editor.set_helper(Some(Words(names)));
        Ok(Self::Person(Box::new(editor)))
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script)
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<String>> {
        match self {
            Self::Person(editor) => loop {
                match editor.readline(PROMPT) {
                    Err(ReadlineError::Interrupted) => {}
                    Err(ReadlineError::Eof) => return Ok(None),
                    line => return Ok(Some(line?)),
                }
            },
            Self::Script => {
                let line = crate::prompt::line("").context("cannot read the script")?;
                ensure!(
                    !line.as_ref().is_some_and(|line| line.contains('\0')),
                    "the script is UTF-16, or not text; save it as UTF-8"
                );
                Ok(line)
            }
        }
    }

    /// Carries out a command, during which Ctrl-C only asks the machine to stop.
    pub fn while_busy<T>(&self, command: impl FnOnce() -> T) -> T {
        INTERRUPTED.store(false, Relaxed);
        BUSY.store(true, Relaxed);
        let result = command();
        BUSY.store(false, Relaxed);
        result
    }
}

/// The names that Tab completes after a command.
pub struct Words(Vec<&'static str>);

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let in_word = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
        let before = line[..cursor].trim_end_matches(in_word);
        let words = match before.trim() {
            "" | "help" => commands::names().collect(),
            _ => self.0.clone(),
        };
        let typed = &line[before.len()..cursor];
        let matches = words.into_iter().filter(|word| word.starts_with(typed));
        Ok((before.len(), matches.map(str::to_owned).collect()))
    }
}

impl rustyline::Helper for Words {}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
