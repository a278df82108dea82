//! Keywords spelt out letter by letter, turned into the single keys that the ZX80 wants.
//!
//! Where a keyword is due, letters wait here until they spell one. Elsewhere they go straight to
//! the machine, and a word such as THEN is rubbed out again and replaced once it has ended.
//! So are the spaces between words, as the tokenizer drops them: the ZX80 would refuse `RND (2)`, and
//! a listing spaced as in a book might not fit.

use zx80_basic::charset::{self, row_text, token_text};
use zx80_basic::code::{self, POWER, QUOTE, REM, SPACE, THEN, TIMES};
use zx80_runner::keystroke::{EDIT, RUBOUT, UP};

const JOINING_WORDS: [u8; 5] = [THEN, code::TO, code::AND, code::OR, code::NOT];

/// What stands to the left of the cursor.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub line: &'a [u8],
    /// It is the answer to an INPUT, and not a statement.
    pub is_answer: bool,
}

impl Context<'_> {
    /// Whether the cursor is K.
    pub fn wants_keyword(self) -> bool {
        let line = trim_end(self.line, |code| code == SPACE);
        let before_number = trim_end(line, code::is_digit);
        let at_start = before_number.iter().all(|&code| code == SPACE);
        !self.is_answer && !self.is_literal() && (at_start || line.ends_with(&[THEN]))
    }

    /// Whether the cursor is in a string or a remark.
    fn is_literal(self) -> bool {
        let quotes = self.line.iter().filter(|&&code| code == QUOTE).count();
        quotes % 2 == 1 || self.line.contains(&REM)
    }
}

/// Letters that no keyword starts with.
#[derive(Debug, PartialEq, Eq)]
pub struct NoSuchKeyword(pub String);

#[derive(Default)]
pub struct Speller {
    /// The start of a keyword, which the machine has not been given yet.
    letters: String,
}

impl Speller {
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// The codes to type when the user has typed `next`.
    pub fn translate(&mut self, context: Context, next: u8) -> Result<Vec<u8>, NoSuchKeyword> {
        if context.wants_keyword() {
            return self.spell_keyword(next);
        }
        self.letters.clear();
        let last = context.line.last().copied();
        // The machine shows a space after a word of its own accord.
        Ok(if next == SPACE && last.is_some_and(charset::is_word) {
            vec![]
        } else if context.is_literal() || next == RUBOUT {
            vec![next]
        } else if next == TIMES && last == Some(TIMES) {
            vec![RUBOUT, POWER]
        } else if let Some((length, word)) = finished_word(context.line, next) {
            let mut codes = vec![RUBOUT; length];
            codes.push(word);
            codes.extend((next != SPACE).then_some(next));
            codes
        } else if next == SPACE && !last.is_some_and(code::is_alphanumeric) {
            vec![]
        } else if last == Some(SPACE) && !code::is_alphanumeric(next) && !moves_cursor(next) {
            vec![RUBOUT, next]
        } else {
            vec![next]
        })
    }

    fn spell_keyword(&mut self, next: u8) -> Result<Vec<u8>, NoSuchKeyword> {
        if code::is_letter(next) {
            let letters = self.letters.clone() + &row_text(&[next]);
            let letters = letters.replace("RANDOMIZ", "RANDOMIS");
            return match keywords_starting(&letters)[..] {
                [] => Err(NoSuchKeyword(letters)),
                [keyword] if spelling(keyword) == letters => {
                    self.letters.clear();
                    Ok(vec![keyword])
                }
                _ => {
                    self.letters = letters;
                    Ok(vec![])
                }
            };
        }
        match (next, &keywords_starting(&self.letters)[..]) {
            (RUBOUT, _) if self.letters.pop().is_some() => Ok(vec![]),
            // Any start that only one keyword has will do for it.
            (_, &[keyword]) => {
                self.letters.clear();
                Ok([keyword, next]
                    .into_iter()
                    .filter(|&code| code != SPACE)
                    .collect())
            }
            (SPACE, _) => Ok(vec![]),
            _ if self.letters.is_empty() => Ok(vec![next]),
            _ => Err(NoSuchKeyword(self.letters.clone() + &shown(next))),
        }
    }
}

/// The keywords that these letters could be the start of.
pub fn keywords_starting(letters: &str) -> Vec<u8> {
    let fits = |&code: &u8| code::is_keyword(code) && spelling(code).starts_with(letters);
    (code::LIST..=REM).filter(fits).collect()
}

fn spelling(token: u8) -> String {
    token_text(token).unwrap_or_default().replace(' ', "")
}

fn shown(code: u8) -> String {
    match token_text(code) {
        Some(text) => text.into(),
        None => charset::to_char(code).map(String::from).unwrap_or_default(),
    }
}

/// If `next` ends a joining word: how many codes it takes with the spaces before it, and its token.
fn finished_word(line: &[u8], next: u8) -> Option<(usize, u8)> {
    let before = trim_end(line, code::is_letter);
    let letters = row_text(&line[before.len()..]);
    let word = JOINING_WORDS
        .into_iter()
        .find(|&word| spelling(word) == letters)?;
    let before_digits = trim_end(before, code::is_digit);
    let in_a_name = before_digits.last().is_some_and(|&it| code::is_letter(it));
    // TO9 could be a name, but not in 1TO9.
    let after_number = before_digits.len() < before.len();
    let goes_on = code::is_letter(next) || (code::is_digit(next) && !after_number);
    let kept = trim_end(before, |code| code == SPACE);
    (!in_a_name && !goes_on && !moves_cursor(next)).then_some((line.len() - kept.len(), word))
}

fn moves_cursor(code: u8) -> bool {
    (UP..=EDIT).contains(&code)
}

fn trim_end(codes: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    let kept = codes.iter().rposition(|&code| !unwanted(code));
    &codes[..kept.map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use zx80_basic::tokenize_line;

    use super::*;
    use crate::window::keymap::code_of_character;

    /// The line that typing `text` leaves; `~` is RUBOUT.
    fn typed(text: &str, is_answer: bool) -> Result<Vec<u8>, NoSuchKeyword> {
        let (mut speller, mut line) = (Speller::default(), Vec::new());
        for character in text.chars().chain(['\n']) {
            let next = code_of_character(character).unwrap_or(RUBOUT);
            let context = Context {
                line: &line,
                is_answer,
            };
            for code in speller.translate(context, next)? {
                match code {
                    RUBOUT => drop(line.pop()),
                    _ => line.push(code),
                }
            }
        }
        assert_eq!(line.pop(), Some(code::NEWLINE));
        Ok(line)
    }

    #[test]
    fn spelling_gives_what_the_tokenizer_gives() {
        for text in [
            "10 PRINT \"GO TO THEN OR ** \";A",
            "20 if not a=1 and b or c then go to 10",
            "30 IF A THEN IF B THEN GOSUB 5",
            "40 LET TOTAL=1",
            "50 FOR I=1TO9",
            "60 LET ORE=FLOOR+TO1**2",
            "70 REM NOT TO BE OR",
            "RANDOMIZE 5",
            "PRINT NOT(A)AND(B)",
            "80  LET A (I + 1)  =  RND (2) ** - B1 ",
            "90 IF ( A$ = \" A \" ) OR NOT B  THEN PRINT CHR$ (1) ; 2",
        ] {
            assert_eq!(
                typed(text, false),
                Ok(tokenize_line(text).unwrap()),
                "{text}"
            );
        }
    }

    #[test]
    fn every_keyword_can_be_spelt() {
        for keyword in keywords_starting("") {
            let text = token_text(keyword).unwrap();
            assert_eq!(typed(text, false), Ok(vec![keyword]), "{text}");
        }
        assert_eq!(keywords_starting("").len(), 22);
    }

    #[test]
    fn a_start_that_is_clear_is_enough_and_can_be_corrected() {
        assert_eq!(typed("PO~R 1", false), typed("PRINT 1", false));
        assert_eq!(typed("PRINT~RAND 1", false), typed("RANDOMISE 1", false));
    }

    #[test]
    fn letters_that_start_no_keyword_are_refused() {
        assert_eq!(typed("10 A=1", false), Err(NoSuchKeyword("A".into())));
        assert_eq!(typed("10 I=1", false), Err(NoSuchKeyword("I=".into())));
    }

    #[test]
    fn an_answer_has_no_keyword() {
        let expected = [code::LETTER_A, code::OR, code::DIGIT_0];
        assert_eq!(typed("A OR 0", true).unwrap(), expected);
    }
}
