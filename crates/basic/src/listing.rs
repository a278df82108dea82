//! A whole listing: its lines numbered, checked, put in order and made into an image.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::directive::Directives;
use crate::image::HIGHEST_STORED_LINE;
use crate::lexer::{Labels, Lexed, Lexer};
use crate::source::{self, SourceLine};
use crate::{Diagnostic, Image, accidents, advice, code, syntax, traps};

/// The two kinds of listing file. Either may hold any of the notation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// UTF-8, written with Unicode graphics.
    Bas,
    /// EightyOne's: Windows-1252, written with backslash escapes.
    B80,
}

/// A listing that has been read: its image or its errors, and any warnings.
#[derive(Debug, Clone)]
pub struct Listing {
    text: String,
    diagnostics: Vec<Diagnostic>,
    image: Result<Image, Diagnostic>,
}

impl Listing {
    /// Reads a file's bytes. A byte-order mark overrides the form's encoding.
    pub fn read(file: &[u8], form: Form) -> Self {
        let encoding = match form {
            Form::Bas => encoding_rs::UTF_8,
            Form::B80 => encoding_rs::WINDOWS_1252,
        };
        Self::parse(&encoding.decode(file).0, form)
    }

    /// Reads text that is already decoded.
    pub fn parse(text: &str, form: Form) -> Self {
        let text = source::unify_line_breaks(text);
        let mut reader = Reader::default();
        let image = reader.read(&text, form);
        let mut diagnostics = reader.diagnostics;
        diagnostics.extend(image.as_ref().err().cloned());
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let first_error = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let image = first_error.cloned().map_or(image, Err);
        Self {
            text,
            diagnostics,
            image,
        }
    }

    /// The program.
    ///
    /// # Errors
    /// The first error in the text.
    pub fn image(&self) -> Result<&Image, &Diagnostic> {
        self.image.as_ref()
    }

    /// Every error and warning, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The text that the diagnostics' spans refer to: decoded, and with `\n` for each line break.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column, both from 1, of a byte of [`text`](Self::text).
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        (before.matches('\n').count() + 1, column + 1)
    }
}

/// A line of the text that has its number, but is not yet tokenized: labels may still be unknown.
struct Numbered {
    source: SourceLine,
    number: u32,
    /// Where its number is written. Empty if it has none.
    digits: Range<usize>,
}

/// A tokenized line.
pub(crate) struct ProgramLine {
    pub number: u16,
    pub text: Lexed,
    /// The span of its number, or of its text if the number is implied.
    pub place: Range<usize>,
    pub is_numbered: bool,
    /// Whether it passes the syntax check.
    pub is_sound: bool,
}

#[derive(Default)]
struct Reader {
    labels: Labels,
    directives: Directives,
    /// Whether any line is written with a number.
    has_numbers: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Reader {
    fn read(&mut self, text: &str, form: Form) -> Result<Image, Diagnostic> {
        // Disks and exports pad a file with zeros.
        let text = text.trim_end_matches('\0');
        source::check_plain(text)?;
        let numbered = self.number_lines(text);
        if numbered.is_empty()
            && self.diagnostics.is_empty()
            && self.directives == Directives::default()
        {
            return Err(Diagnostic::error(
                0..0,
                "the listing is empty",
                "a program needs at least one line, such as `10 PRINT \"HELLO\"`",
            ));
        }
        self.has_numbers = numbered.iter().any(|line| !line.digits.is_empty());
        let mut lines: Vec<_> = numbered
            .into_iter()
            .filter_map(|line| self.tokenize(&line))
            .collect();
        let last_entered = lines.last().map_or(0, |line| line.number);
        if !self.directives.as_stored {
            lines = self.enter(lines);
        }
        if form == Form::Bas {
            self.diagnostics.extend(accidents::find(
                text,
                &lines,
                self.has_numbers && self.labels.is_empty(),
            ));
        }
        let variables = self.directives.variables.as_ref();
        self.diagnostics.extend(traps::find(
            &lines,
            variables.is_some_and(|bytes| bytes.len() > 1),
        ));
        self.build(&lines, last_entered)
    }

    fn number_lines(&mut self, text: &str) -> Vec<Numbered> {
        let mut lines: Vec<Numbered> = Vec::new();
        let mut waiting_labels = Vec::new();
        let following =
            |lines: &[Numbered]| lines.last().map_or(1, |last| last.number.saturating_add(1));
        for source in source::lines(text) {
            let mut start = source.skip_blanks(0);
            if source.chars.get(start) == Some(&'@')
                && let (name, end) = source.label(start)
                && !name.is_empty()
                && source.chars.get(end) == Some(&':')
            {
                waiting_labels.push((name, source.span(start..end)));
                start = source.skip_blanks(end + 1);
            }
            match source.chars.get(start) {
                None => {}
                Some('#') => self
                    .diagnostics
                    .extend(self.directives.read(&source, start).err()),
                Some(_) => {
                    let digits = start..source.skip(start, |c| c.is_ascii_digit());
                    let number = if digits.is_empty() {
                        following(&lines)
                    } else {
                        source.text(digits.clone()).parse().unwrap_or(u32::MAX)
                    };
                    self.define(&mut waiting_labels, number);
                    lines.push(Numbered {
                        source,
                        number,
                        digits,
                    });
                }
            }
        }
        self.define(&mut waiting_labels, following(&lines));
        lines
    }

    fn define(&mut self, labels: &mut Vec<(String, Range<usize>)>, number: u32) {
        for (name, span) in labels.drain(..) {
            if self.labels.insert(name, number).is_some() {
                let error =
                    Diagnostic::error(span, "this label is already in use", "give it another name");
                self.diagnostics.push(error);
            }
        }
    }

    fn tokenize(&mut self, line: &Numbered) -> Option<ProgramLine> {
        let mut text = Lexer::new(&line.source, line.digits.end, &self.labels).statement();
        advice::check(&mut text, syntax::check_statement);
        let is_numbered = !line.digits.is_empty();
        // Books and the ZX80's own screen wrap a line at 32 columns.
        if self.has_numbers
            && !is_numbered
            && line.number > 1
            && let Some(first) = text.diagnostics.first_mut()
        {
            first.help += "; if this is the rest of the line above, join the two";
        }
        self.diagnostics.append(&mut text.diagnostics);
        let place = if is_numbered {
            line.source.span(line.digits.clone())
        } else {
            text.span(0..text.codes.len())
        };
        let allowed = if text.has_raw_bytes || self.directives.as_stored {
            0..=HIGHEST_STORED_LINE
        } else {
            1..=syntax::HIGHEST_LINE
        };
        let Some(number) = u16::try_from(line.number)
            .ok()
            .filter(|number| allowed.contains(number))
        else {
            self.diagnostics.push(advice::bad_line_number(place));
            return None;
        };
        Some(ProgramLine {
            number,
            is_sound: syntax::check_statement(&text.codes).is_ok(),
            text,
            place,
            is_numbered,
        })
    }

    /// The program that typing these lines would leave.
    fn enter(&mut self, lines: Vec<ProgramLine>) -> Vec<ProgramLine> {
        let mut program: BTreeMap<u16, ProgramLine> = BTreeMap::new();
        for line in lines {
            let (number, place) = (line.number, line.place.clone());
            let earlier = program.remove(&number);
            if line.text.codes.is_empty() {
                let effect = if earlier.is_some() {
                    "deletes the earlier line"
                } else {
                    "stores no line"
                };
                let message = format!("a number by itself {effect} {number}");
                self.diagnostics.push(Diagnostic::warning(
                    place,
                    message,
                    "write a statement after it, or remove it",
                ));
                continue;
            }
            self.diagnostics.extend(earlier.map(|earlier| {
                if earlier.is_numbered && line.is_numbered {
                    let message = format!("line {number} is given twice, and this one replaces the earlier");
                    Diagnostic::warning(place, message, "renumber one of them to keep both")
                } else {
                    let message = format!("two lines would be number {number}, since a line with no number follows on from the one before");
                    Diagnostic::error(place, message, "leave a wider gap between the numbers")
                }
            }));
            program.insert(number, line);
        }
        program.into_values().collect()
    }

    fn build(&self, lines: &[ProgramLine], current_line: u16) -> Result<Image, Diagnostic> {
        let variables = self
            .directives
            .variables
            .as_deref()
            .unwrap_or(&[code::END_OF_VARIABLES]);
        let room = Image::MAX_SIZE.saturating_sub(crate::image::HEADER + variables.len());
        let mut program = Vec::new();
        let mut first_too_many = None;
        for line in lines {
            program.extend(line.number.to_be_bytes());
            program.extend(&line.text.codes);
            program.push(code::NEWLINE);
            if program.len() > room {
                first_too_many.get_or_insert(line.place.clone());
            }
        }
        program.extend(&self.directives.hidden);
        let mut image = Image::new(&program, variables, current_line).map_err(|error| {
            let help = if program.is_empty() && variables.is_empty() {
                "end the variables with 80"
            } else {
                "shorten it"
            };
            Diagnostic::error(first_too_many.unwrap_or_default(), error.to_string(), help)
        })?;
        for &(variable, value) in &self.directives.settings {
            image.set(variable, value);
        }
        Ok(image)
    }
}
