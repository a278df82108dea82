//! Typing whole commands and answers, and making sure that the machine will take them.

use zx80_basic::code::{CURSOR, NEWLINE, QUOTE};
use zx80_basic::{tokenize_line, tokenize_number, tokenize_string};
use zx80_machine::{Key, Keys};

use crate::keystroke::keys_for;
use crate::runner::PATIENCE;
use crate::state::has_syntax_marker;
use crate::{Error, InputKind, Runner, State};

impl Runner {
    /// Types a command or a numbered line, after dismissing any report. Its NEWLINE is left queued,
    /// so nothing has run yet. On an error the machine is as it was.
    pub fn enter(&mut self, line: &str) -> Result<(), Error> {
        let codes = tokenize_line(line).map_err(Error::Syntax)?;
        self.all_or_nothing(|runner| {
            runner.go_to_editor()?;
            runner.type_and_submit(&codes, &[])
        })
    }

    /// Answers an INPUT with a numeric expression or a string's contents, as [`enter`](Self::enter)
    /// types a command.
    pub fn answer(&mut self, answer: &str) -> Result<(), Error> {
        self.all_or_nothing(|runner| {
            let (codes, quote): (_, &[u8]) = match runner.wait(PATIENCE) {
                State::Input(InputKind::Number) => (tokenize_number(answer), &[]),
                State::Input(InputKind::String) => (tokenize_string(answer), &[QUOTE]),
                _ => return Err(Error::NoInput),
            };
            runner.type_and_submit(&codes.map_err(Error::Syntax)?, quote)
        })
    }

    /// Waits for the editor, dismissing a report if there is one.
    pub fn go_to_editor(&mut self) -> Result<(), Error> {
        if let State::Report(_) = self.wait(PATIENCE) {
            self.press_and_wait(Key::Newline.into())?;
        }
        (self.is_waiting() && self.state() == State::Editor)
            .then_some(())
            .ok_or(Error::NoEditor)
    }

    fn all_or_nothing(
        &mut self,
        task: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut attempt = self.clone();
        task(&mut attempt)?;
        *self = attempt;
        Ok(())
    }

    /// `quote` is what the machine has put on each side of the cursor.
    fn type_and_submit(&mut self, codes: &[u8], quote: &[u8]) -> Result<(), Error> {
        for (index, &code) in codes.iter().enumerate() {
            self.press_and_wait(keys_for(code).ok_or(Error::NoKey(code))?)?;
            let expected = [quote, &codes[..=index], &[CURSOR], quote, &[NEWLINE]].concat();
            match self.edit_line() {
                Some(line) if line == expected => {}
                Some(line) if line.len() == expected.len() => return Err(Error::NoKey(code)),
                _ => return Err(Error::NoRoom),
            }
        }
        if has_syntax_marker(self.machine()) {
            return Err(Error::Refused);
        }
        self.press([Key::Newline.into()]);
        Ok(())
    }

    fn press_and_wait(&mut self, keys: Keys) -> Result<(), Error> {
        self.press([keys]);
        self.run_till(PATIENCE, Self::is_waiting)
            .then_some(())
            .ok_or(Error::NotListening)
    }
}
