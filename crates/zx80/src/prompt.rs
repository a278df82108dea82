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
    let bytes = raw_line(io::stdin().lock()).context("cannot read standard input")?;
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

/// The bytes up to a line ending of any kind, which is given as `\n`, or to just past the limit.
fn raw_line(mut input: impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in input.by_ref().bytes().take(LONGEST_ANSWER + 1) {
        line.push(byte?);
        if let Some(b'\n' | b'\r') = line.last() {
            break;
        }
    }
    if let Some(last @ b'\r') = line.last_mut() {
        *last = b'\n';
        if input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
    }
    Ok(line)
}
