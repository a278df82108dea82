//! Text as editors and word processors leave it, cut into lines of plain characters.

use std::ops::Range;

use crate::Diagnostic;

/// A line in plain characters, each of which knows where in the text it came from.
#[derive(Debug, Default)]
pub(crate) struct SourceLine {
    pub chars: Vec<char>,
    spans: Vec<Range<usize>>,
}

impl SourceLine {
    /// All of `text` as one line.
    pub fn new(text: &str) -> Self {
        let mut line = Self::default();
        line.append(text, 0);
        line
    }

    fn append(&mut self, text: &str, offset: usize) {
        for (index, original) in text.char_indices() {
            let (character, count) = plain(original);
            for _ in 0..count {
                self.chars.push(character);
                self.spans
                    .push(offset + index..offset + index + original.len_utf8());
            }
        }
    }

    /// The bytes of the text that these characters came from.
    pub fn span(&self, chars: Range<usize>) -> Range<usize> {
        join(&self.spans, chars)
    }

    /// The index of the first character from `start` on that is not `wanted`.
    pub fn skip(&self, start: usize, wanted: impl Fn(char) -> bool) -> usize {
        start
            + self.chars[start..]
                .iter()
                .take_while(|&&c| wanted(c))
                .count()
    }

    pub fn skip_blanks(&self, start: usize) -> usize {
        self.skip(start, |c| c == ' ')
    }

    pub fn text(&self, chars: Range<usize>) -> String {
        self.chars[chars].iter().collect()
    }

    /// The name of the label whose `@` is at `start`, in upper case, and the index after it.
    pub fn label(&self, start: usize) -> (String, usize) {
        let end = self.skip(start + 1, |c| c.is_alphanumeric() || c == '_');
        (self.text(start + 1..end).to_uppercase(), end)
    }
}

/// The span from the first to the last of some of `spans`. Of none, it is where they would be.
pub(crate) fn join(spans: &[Range<usize>], which: Range<usize>) -> Range<usize> {
    let end_of_all = spans.last().map_or(0, |last| last.end);
    let start = spans
        .get(which.start)
        .map_or(end_of_all, |first| first.start);
    if which.is_empty() {
        return start..start;
    }
    start..spans.get(which.end - 1).map_or(end_of_all, |last| last.end)
}

/// The character that was typed before a word processor improved it, and how many times.
fn plain(character: char) -> (char, usize) {
    match character {
        '!'..='~' => (character, 1),
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => ('"', 1),
        '‘' | '’' | '‚' | '′' => ('\'', 1),
        '\u{2010}'..='\u{2015}' | '−' => ('-', 1),
        '…' => ('.', 3),
        '×' => ('*', 1),
        // Full-width forms, from East Asian keyboards.
        '！'..='～' => (char::from((u32::from(character) - 0xFEE0) as u8), 1),
        // The end-of-file mark of DOS, the soft hyphen and the marks that have no width.
        '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => (' ', 0),
        _ if character.is_whitespace() => (' ', 1),
        _ => (character, 1),
    }
}

/// Refuses a file that only has the name of a listing, with one error rather than hundreds.
pub(crate) fn check_plain(text: &str) -> Result<(), Diagnostic> {
    let starts_with = |mark: &str| {
        text.get(..mark.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(mark))
    };
    let (at, reason, help) = if starts_with("{\\rtf") {
        (0, "it is rich text", "save it as plain text")
    } else if starts_with("<!doctype") || starts_with("<html") {
        (0, "it is a web page", "copy the listing from a browser")
    } else if let Some(zero) = text.find('\0') {
        let help = "save a listing as plain text in UTF-8; the name of a program image ends in .o";
        (zero, "it holds zero bytes", help)
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(
        at..at + 1,
        format!("this is not plain text: {reason}"),
        help,
    ))
}

/// `text` with every kind of line break as `\n`.
pub(crate) fn unify_line_breaks(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace(['\r', '\u{B}', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// The lines of `text`. One that ends in a backslash, unless it is a comment, has the next joined on.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = SourceLine> {
    let mut pieces = text.split('\n');
    let mut offset = 0;
    std::iter::from_fn(move || {
        let mut line = SourceLine::default();
        let mut is_comment = None;
        loop {
            let Some(piece) = pieces.next() else {
                return is_comment.map(|_| line);
            };
            line.append(piece, offset);
            offset += piece.len() + 1;
            let is_comment = *is_comment
                .get_or_insert_with(|| line.chars.get(line.skip_blanks(0)) == Some(&'#'));
            if is_comment || !piece.ends_with('\\') {
                return Some(line);
            }
            line.chars.pop();
            line.spans.pop();
        }
    })
}
