//! Answers for INPUT: lines of standard input, from a pipe or a person.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, ensure};
use zx80_runner::InputKind;

/// In bytes. The whole screen holds 768 characters.
const LONGEST_ANSWER: usize = 4096;

pub struct Answers {
    pub from_person: bool,
    ended: bool,
}

impl Answers {
    pub fn new() -> Self {
        Self {
            from_person: io::stdin().is_terminal(),
            ended: false,
        }
    }

    pub fn have_ended(&self) -> bool {
        self.ended
    }

    /// The next line, or `None` once the input has ended.
    pub fn next(&mut self, kind: InputKind) -> Result<Option<String>> {
        if self.from_person {
            anstream::eprint!(
                "{}? ",
                if kind == InputKind::Number {
                    "number"
                } else {
                    "text"
                }
            );
        }
        let mut bytes = Vec::new();
        let mut limited = io::stdin().lock().take(LONGEST_ANSWER as u64 + 1);
        limited
            .read_until(b'\n', &mut bytes)
            .context("cannot read standard input")?;
        ensure!(
            bytes.len() <= LONGEST_ANSWER,
            "an answer is over {LONGEST_ANSWER} bytes long; give one answer on each line"
        );
        self.ended = bytes.is_empty();
        if self.ended && self.from_person {
            anstream::eprintln!();
        }
        let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
        Ok(text.lines().next().map(str::to_owned))
    }
}
