//! A line of standard input, from a pipe or a person.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, ensure};

/// In bytes. The ZX80's whole screen holds 768 characters.
const LONGEST_ANSWER: usize = 4096;

/// The next line, or `None` if the input has ended. Only a person is shown the `question`.
pub fn line(question: &str) -> Result<Option<String>> {
    let asks = io::stdin().is_terminal();
    if asks {
        anstream::eprint!("{question}");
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
    if asks && bytes.is_empty() {
        anstream::eprintln!();
    }
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok(text.lines().next().map(str::to_owned))
}
