//! The `#zx80:` comments, which carry what BASIC lines cannot say about an image.

use crate::Diagnostic;
use crate::source::SourceLine;
use crate::sysvar::{self, SystemVariable};

pub(crate) const PREFIX: &str = "#zx80:";
pub(crate) const AS_STORED: &str = "as-stored";
pub(crate) const HIDDEN: &str = "hidden";
pub(crate) const VARIABLES: &str = "variables";
pub(crate) const SET: &str = "set";

/// What the directives of a listing add up to.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Directives {
    /// Lines are stored as written, rather than as typing them would leave them.
    pub as_stored: bool,
    /// Program bytes after the last line.
    pub hidden: Vec<u8>,
    /// The whole variables area, with its end marker.
    pub variables: Option<Vec<u8>>,
    pub settings: Vec<(&'static SystemVariable, u16)>,
}

/// E_LINE follows from the image's length, and FLAGX is always 0.
pub(crate) fn can_be_set(variable: &SystemVariable) -> bool {
    !matches!(variable.address, sysvar::E_LINE | sysvar::FLAGX)
}

impl Directives {
    /// Takes in the comment that starts at `start`, if it is a directive.
    pub fn read(&mut self, line: &SourceLine, start: usize) -> Result<(), Diagnostic> {
        let end = line.skip(start + 1, |c| c != '#');
        let comment = line.text(start..end).to_ascii_lowercase();
        let Some(directive) = comment
            .strip_prefix(PREFIX)
            .filter(|rest| rest.starts_with(char::is_alphabetic))
        else {
            return Ok(());
        };
        let error =
            |message: &str, help: &str| Diagnostic::error(line.span(start..end), message, help);
        let bad_bytes = || {
            error(
                "these are not bytes",
                "write each as two hex digits, with blanks between: `3E 00 C9`",
            )
        };
        let (name, arguments) = directive.split_once(' ').unwrap_or((directive, ""));
        match name {
            AS_STORED if arguments.trim().is_empty() => self.as_stored = true,
            HIDDEN => self.hidden.extend(bytes(arguments).ok_or_else(bad_bytes)?),
            VARIABLES => self
                .variables
                .get_or_insert_default()
                .extend(bytes(arguments).ok_or_else(bad_bytes)?),
            SET => {
                for word in arguments.split_whitespace() {
                    self.settings.push(setting(word).ok_or_else(|| {
                        error(
                            "this does not set a system variable",
                            "write a name and a decimal value that fits it, such as `E_PPC=100`; E_LINE and FLAGX cannot be set",
                        )
                    })?);
                }
            }
            _ => {
                return Err(error(
                    "unknown directive",
                    "the directives are `#zx80:as-stored`, `#zx80:hidden`, `#zx80:variables` and `#zx80:set`; for a comment, put a blank after the `#`",
                ));
            }
        }
        Ok(())
    }
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    let byte = |word: &str| match word.as_bytes() {
        [high, _] if high.is_ascii_hexdigit() => u8::from_str_radix(word, 16).ok(),
        _ => None,
    };
    text.split_whitespace().map(byte).collect()
}

fn setting(word: &str) -> Option<(&'static SystemVariable, u16)> {
    let (name, value) = word.split_once('=')?;
    let variable = sysvar::find(name).filter(|variable| can_be_set(variable))?;
    let value: u16 = value.parse().ok()?;
    (variable.size == 2 || value <= 0xFF).then_some((variable, value))
}
