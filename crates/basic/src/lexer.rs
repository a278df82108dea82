//! One line of text to the codes that typing it would store.

use std::collections::HashMap;
use std::ops::Range;

use crate::source::{self, SourceLine};
use crate::{Diagnostic, advice, charset, code};

/// The line number that each label stands for.
pub(crate) type Labels = HashMap<String, u32>;

/// Spellings besides the ZX80's own. They are tried last, since some are the start of those.
const OTHER_SPELLINGS: [(&str, u8); 3] = [
    ("RANDOMIZE", code::RANDOMISE),
    ("RAND", code::RANDOMISE),
    ("CONT", code::CONTINUE),
];

/// The tokens that are spelt as words and do not start a statement.
pub(crate) const OPERATOR_WORDS: [u8; 5] = [code::THEN, code::TO, code::AND, code::OR, code::NOT];

/// Stands in for a character that has no code, so that the rest of the line can still be read.
pub(crate) const UNREADABLE: u8 = 0x7F;

/// Looking no further ahead for the end of a name keeps the time linear.
const LONGEST_LIKELY_NAME: usize = 40;

/// A line's codes, each of which knows where in the text it came from.
#[derive(Debug, Default)]
pub(crate) struct Lexed {
    pub codes: Vec<u8>,
    spans: Vec<Range<usize>>,
    /// Whether any code was written as `\HH`, which exempts the line from the syntax check.
    pub has_raw_bytes: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Lexed {
    /// The bytes of the text that these codes came from.
    pub fn span(&self, codes: Range<usize>) -> Range<usize> {
        source::join(&self.spans, codes)
    }
}

pub(crate) struct Lexer<'a> {
    line: &'a SourceLine,
    labels: &'a Labels,
    at: usize,
    /// Whether the cursor would be a K.
    keyword_is_due: bool,
    /// Whether this is between IF and THEN.
    in_condition: bool,
    /// The indices of the codes that a blank parts from a name or number before them.
    gaps: Vec<usize>,
    out: Lexed,
}

impl<'a> Lexer<'a> {
    pub fn new(line: &'a SourceLine, start: usize, labels: &'a Labels) -> Self {
        Self {
            line,
            labels,
            at: start,
            keyword_is_due: false,
            in_condition: false,
            gaps: Vec::new(),
            out: Lexed::default(),
        }
    }

    pub fn statement(mut self) -> Lexed {
        self.keyword_is_due = true;
        self.expression()
    }

    pub fn expression(mut self) -> Lexed {
        while let Some(next) = self.peek(0) {
            match next {
                ' ' => self.blanks(),
                _ if self.keyword_is_due && self.keyword() => {}
                '"' => self.string(),
                '@' => self.label(),
                '*' if let Some(length) = self.spelt("* *") => self.emit(code::POWER, length),
                _ if next.is_ascii_alphabetic() => self.word(),
                _ => {
                    self.character();
                    // A colon is an error, but what follows it is best read as a statement.
                    self.keyword_is_due |= next == ':';
                }
            }
        }
        if !self.out.has_raw_bytes {
            self.keep_gaps();
        }
        self.out
    }

    /// Reads the whole line as the inside of a string.
    pub fn literal(mut self) -> Lexed {
        while self.peek(0).is_some() {
            self.character();
        }
        self.out
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.line.chars.get(self.at + ahead).copied()
    }

    /// Stores `code` for the next `length` characters.
    fn emit(&mut self, code: u8, length: usize) {
        self.out.codes.push(code);
        self.out
            .spans
            .push(self.line.span(self.at..self.at + length));
        self.at += length;
        self.keyword_is_due &= code == code::SPACE;
    }

    /// Reports the next `length` characters. A run of unreadable ones is one mistake.
    fn reject(&mut self, length: usize, diagnose: impl FnOnce(Range<usize>) -> Diagnostic) {
        let span = self.line.span(self.at..self.at + length);
        match self.out.diagnostics.last_mut() {
            Some(last) if last.is_error() && last.span.end >= span.start => {
                last.span.end = span.end
            }
            _ => self.out.diagnostics.push(diagnose(span)),
        }
        self.emit(UNREADABLE, length);
    }

    fn blanks(&mut self) {
        self.at = self.line.skip_blanks(self.at);
        let follows_word = self
            .out
            .codes
            .last()
            .is_some_and(|&last| code::is_alphanumeric(last));
        if follows_word {
            self.gaps.push(self.out.codes.len());
        }
    }

    /// Stores the blank in `PRINT A B`, for the syntax check to find. Without it the line would
    /// quietly mean something else.
    fn keep_gaps(&mut self) {
        let (codes, spans) = (
            std::mem::take(&mut self.out.codes),
            std::mem::take(&mut self.out.spans),
        );
        let mut gaps = self.gaps.iter().peekable();
        for (index, (code, span)) in codes.into_iter().zip(spans).enumerate() {
            if gaps.next_if_eq(&&index).is_some() && code::is_alphanumeric(code) {
                self.out.codes.push(code::SPACE);
                self.out.spans.push(span.start..span.start);
            }
            self.out.codes.push(code);
            self.out.spans.push(span);
        }
    }

    /// How many characters spell `word` here, in either case. A blank in it stands for any number.
    fn spelt(&self, word: &str) -> Option<usize> {
        let mut at = self.at;
        for letter in word.chars() {
            if letter == ' ' {
                at = self.line.skip_blanks(at);
            } else if self.line.chars.get(at)?.eq_ignore_ascii_case(&letter) {
                at += 1;
            } else {
                return None;
            }
        }
        Some(at - self.at)
    }

    /// Whether a letter or digit stands this far ahead.
    fn word_goes_on(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|c| c.is_ascii_alphanumeric())
    }

    /// Reads a statement's keyword, which needs no blank after it, if there is one.
    fn keyword(&mut self) -> bool {
        let own =
            (code::LIST..=code::REM).filter_map(|code| Some((charset::token_text(code)?, code)));
        let mut spellings = own.chain(OTHER_SPELLINGS);
        let Some((keyword, length)) =
            spellings.find_map(|(word, code)| Some((code, self.spelt(word)?)))
        else {
            return false;
        };
        // `REMAINDER=1` is an assignment that lacks its LET, not a remark.
        let end = (length..LONGEST_LIKELY_NAME).find(|&ahead| !self.word_goes_on(ahead));
        let is_assigned = end.is_some_and(|end| {
            end > length && self.line.chars.get(self.line.skip_blanks(self.at + end)) == Some(&'=')
        });
        if is_assigned && !matches!(keyword, code::LET | code::FOR | code::IF) {
            return false;
        }
        self.emit(keyword, length);
        self.in_condition = keyword == code::IF;
        if keyword == code::REM {
            self.remark();
        }
        true
    }

    /// Reads the rest of the line, but for the blank after REM and those at the end.
    fn remark(&mut self) {
        self.at += usize::from(self.peek(0) == Some(' '));
        let end = self
            .line
            .chars
            .iter()
            .rposition(|&c| c != ' ')
            .map_or(0, |last| last + 1);
        while self.at < end {
            self.character();
        }
        self.at = self.line.chars.len();
    }

    fn string(&mut self) {
        self.emit(code::QUOTE, 1);
        while let Some(next) = self.peek(0) {
            self.character();
            if next == '"' {
                break;
            }
        }
    }

    /// Reads a name, or an operator that is spelt in letters.
    fn word(&mut self) {
        let operator = OPERATOR_WORDS.into_iter().find_map(|operator| {
            let length = self.spelt(charset::token_text(operator)?)?;
            (!self.word_goes_on(length) || self.starts_word(operator, length))
                .then_some((operator, length))
        });
        if let Some((operator, length)) = operator {
            self.emit(operator, length);
            self.keyword_is_due = operator == code::THEN;
        } else {
            while self.word_goes_on(0) {
                self.character();
            }
        }
    }

    /// Whether the start of a longer word is an operator, as in `1TO9`, rather than a name, as in
    /// `TOTAL`. It can be only after a value, where no name may stand.
    fn starts_word(&self, operator: u8, length: usize) -> bool {
        let follows_value = self.out.codes.last().is_some_and(|&last| {
            code::is_alphanumeric(last)
                || matches!(last, code::CLOSE_BRACKET | code::QUOTE | code::DOLLAR)
        });
        follows_value
            && match operator {
                code::THEN | code::TO => true,
                // `PRINT A ORDER` has more likely lost a semicolon than a blank.
                code::AND | code::OR => {
                    self.in_condition
                        || self.line.chars[self.at - 1] != ' '
                        || self.peek(length).is_some_and(|c| c.is_ascii_digit())
                }
                _ => false,
            }
    }

    fn label(&mut self) {
        let (name, end) = self.line.label(self.at);
        let length = end - self.at;
        match self.labels.get(&name) {
            Some(number) => {
                // Digits on either side must not run into the number.
                self.blanks();
                let start = self.at;
                for digit in number.to_string().chars().filter_map(charset::from_char) {
                    self.at = start;
                    self.emit(digit, length);
                }
            }
            None if name.is_empty() => self.character(),
            None => self.reject(length, |span| {
                Diagnostic::error(
                    span,
                    "there is no such label",
                    "put `@name:` in front of the line that it stands for",
                )
            }),
        }
    }

    /// Reads one character or escape.
    fn character(&mut self) {
        let next = self.peek(1);
        match self.line.chars[self.at] {
            '\\' => self.escape(),
            '%' => match next.map_or(Some(code::SPACE), |c| charset::from_char(pound(c))) {
                // At the end of a line, an editor has trimmed the blank of `% `.
                Some(code) => self.emit(code ^ code::INVERSE, 1 + usize::from(next.is_some())),
                None => self.reject(1, |span| advice::no_such_character(span, '%', next)),
            },
            other => match charset::typed(pound(other)) {
                Some(code) => self.emit(code, 1),
                None => self.reject(1, |span| advice::no_such_character(span, other, next)),
            },
        }
    }

    fn escape(&mut self) {
        let length = (self.line.chars.len() - self.at).min(3);
        // At the end of a line, an editor may have trimmed the blank of `\: `.
        let pair = [1, 2].map(|ahead| self.peek(ahead).unwrap_or(' '));
        if let [Some(high), Some(low)] = pair.map(|digit| digit.to_digit(16)) {
            self.out.has_raw_bytes = true;
            self.emit((high * 16 + low) as u8, length);
        } else if let Some(graphic) =
            charset::from_escape(pair).filter(|&code| code != code::SPACE || length == 3)
        {
            self.emit(graphic, length);
        } else {
            let ahead = &self.line.chars[self.at..];
            let braces = (pair[0] == '{')
                .then(|| ahead.iter().take(8).position(|&c| c == '}'))
                .flatten();
            let before_quote = ahead[..length].iter().position(|&c| c == '"');
            let length = braces
                .map(|close| close + 1)
                .or(before_quote)
                .unwrap_or(length);
            let escape = self.line.text(self.at..self.at + length);
            self.reject(length, |span| advice::unknown_escape(span, &escape));
        }
    }
}

/// `#` stands for `£`, which ASCII lacks.
fn pound(character: char) -> char {
    if character == '#' { '£' } else { character }
}
