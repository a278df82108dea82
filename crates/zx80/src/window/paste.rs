//! Text from the clipboard. A listing is added to the program; anything else is typed.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use zx80_basic::code::NEWLINE;
use zx80_basic::{Form, Image, Listing, tokenize_line};

use super::fingers::Stroke;
use super::keymap::code_of_character;

/// Several times the longest listing that 16K can make.
const LONGEST: usize = 1 << 20;

pub struct Paste {
    pub listing: Option<Image>,
    /// What is typed after that.
    pub strokes: Vec<Stroke>,
}

impl Paste {
    /// `takes_lines` is whether a program line could be typed now, so that digits may start one.
    pub fn read(text: &str, takes_lines: bool) -> Result<Self> {
        ensure!(
            text.len() <= LONGEST,
            "there is too much text to paste; the limit is 1 MiB"
        );
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (body, commands) = split_off_commands(&text);
        let listing = Listing::parse(body, Form::Bas);
        let has_line_numbers = body.lines().any(is_numbered);
        let listing = match listing.image() {
            Ok(image) if image.lines().next().is_some() => Some(image.clone()),
            Err(mistake) if takes_lines && has_line_numbers => {
                let (line, column) = listing.position(mistake.span.start);
                return Err(anyhow!(
                    "nothing was pasted: line {line}, column {column}: {mistake}"
                ));
            }
            _ => None,
        };
        let strokes = match listing {
            Some(_) => strokes_for(&ended(commands))?,
            None => strokes_for(&text)?,
        };
        Ok(Self { listing, strokes })
    }
}

/// Whether a line has a number, and something after it.
fn is_numbered(line: &str) -> bool {
    let line = line.trim();
    let rest = line.trim_start_matches(|character: char| character.is_ascii_digit());
    rest.len() < line.len() && !rest.is_empty()
}

/// A listing is often followed by RUN.
fn split_off_commands(text: &str) -> (&str, &str) {
    let is_command = |line: &&str| {
        let unnumbered = line.trim_start().starts_with(char::is_alphabetic);
        line.trim().is_empty() || (unnumbered && tokenize_line(line.trim()).is_ok())
    };
    let commands = text.split_inclusive('\n').rev().take_while(is_command);
    text.split_at(text.len() - commands.map(str::len).sum::<usize>())
}

fn ended(commands: &str) -> String {
    let lines = commands.lines().map(str::trim);
    lines
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn strokes_for(text: &str) -> Result<Vec<Stroke>> {
    let stroke = |character| {
        let plain = match character {
            '“' | '”' => '"',
            '\t' | '\u{A0}' => ' ',
            other => other,
        };
        let code = code_of_character(plain).with_context(|| {
            format!("nothing was pasted: the ZX80 has no key for {character:?}")
        })?;
        Ok(Stroke { code, spelt: true })
    };
    text.chars().map(stroke).collect()
}

/// The program as it would be if the pasted lines had been typed into it.
pub fn merge(program: &Image, pasted: Image) -> Result<Image> {
    if program.program_bytes().is_empty() && !program.has_saved_variables() {
        return Ok(pasted);
    }
    let is_plain = |image: &Image| {
        let numbers: Vec<_> = image.lines().map(|line| line.number).collect();
        image.hidden_bytes().is_empty() && numbers.is_sorted_by(|a, b| a < b)
    };
    ensure!(
        is_plain(program) && is_plain(&pasted) && !pasted.has_saved_variables(),
        "nothing was pasted: a program with machine code or saved variables cannot be joined to \
         another; type NEW first"
    );
    let lines: BTreeMap<_, _> = (program.lines().chain(pasted.lines()))
        .map(|line| (line.number, line.text))
        .collect();
    let bytes: Vec<u8> = lines
        .into_iter()
        .flat_map(|(number, text)| [&number.to_be_bytes(), text, &[NEWLINE]].concat())
        .collect();
    let last = pasted.lines().last().map_or(0, |line| line.number);
    Image::new(&bytes, program.variable_bytes(), last).context("nothing was pasted")
}
