//! Reading source files into one flat list of statements.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::encode::Encoder;
use crate::error::{Error, Mistake};
use crate::expression::{Expression, full_name, is_operator, split_string, split_word};
use crate::operand::{is_register, unquoted};

#[derive(Debug)]
pub enum Action {
    Label(String),
    Constant(String, Expression),
    Origin(Expression),
    Bytes(Vec<Expression>),
    Words(Vec<Expression>),
    Space {
        count: Expression,
        fill: Expression,
    },
    Assert {
        condition: Expression,
        message: String,
    },
    Instruction(Encoder),
}

#[derive(Clone, Debug)]
pub struct Place {
    pub file: Rc<Path>,
    pub line: usize,
}

impl Place {
    pub fn mistake(&self, message: String) -> Mistake {
        Mistake {
            file: self.file.to_path_buf(),
            line: self.line,
            message,
        }
    }
}

#[derive(Debug)]
pub struct Statement {
    pub place: Place,
    pub action: Action,
}

#[derive(Debug, Default)]
pub struct Source {
    pub statements: Vec<Statement>,
    pub files: Vec<PathBuf>,
    mistakes: Vec<Mistake>,
    /// The last global label, which owns the local ones.
    scope: String,
    /// The files being read, outermost first.
    open_files: Vec<PathBuf>,
}

impl Source {
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let mut source = Self::default();
        source.read_text(text, Path::new("<source>"));
        source.finish()
    }

    pub fn from_file(path: &Path) -> Result<Self, Error> {
        let mut source = Self::default();
        if let Err(message) = source.read_file(path) {
            source.mistakes.push(
                Place {
                    file: path.into(),
                    line: 0,
                }
                .mistake(message),
            );
        }
        source.finish()
    }

    fn finish(mut self) -> Result<Self, Error> {
        Error::unless_empty(std::mem::take(&mut self.mistakes))?;
        Ok(self)
    }

    fn read_file(&mut self, path: &Path) -> Result<(), String> {
        let unreadable = |error| format!("cannot read {}: {error}", path.display());
        let identity = path.canonicalize().map_err(unreadable)?;
        if self.open_files.contains(&identity) {
            return Err(format!("{} includes itself", path.display()));
        }
        let text = fs::read_to_string(path).map_err(unreadable)?;
        self.files.push(path.to_owned());
        self.open_files.push(identity);
        self.read_text(&text, path);
        self.open_files.pop();
        Ok(())
    }

    fn read_text(&mut self, text: &str, file: &Path) {
        let file: Rc<Path> = file.into();
        for (line, text) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            let place = Place {
                file: file.clone(),
                line,
            };
            if let Err(message) = self.read_line(text, &place) {
                self.mistakes.push(place.mistake(message));
            }
        }
    }

    fn read_line(&mut self, text: &str, place: &Place) -> Result<(), String> {
        let (first, after_first) = split_word(text.trim_start());
        let after_colon = after_first.strip_prefix(':');
        let (second, after_second) = split_word(after_colon.unwrap_or(after_first).trim_start());
        if second.eq_ignore_ascii_case("equ") {
            let [value] = split_arguments(after_second)?[..] else {
                return Err("`equ` takes one value".into());
            };
            let action = Action::Constant(
                self.new_name(first)?,
                Expression::parse(value, &self.scope)?,
            );
            self.push(action, place);
            Ok(())
        } else if after_colon.is_some() {
            let name = self.new_name(first)?;
            if !first.starts_with('.') {
                self.scope.clone_from(&name);
            }
            self.push(Action::Label(name), place);
            self.read_operation(second, after_second, place)
        } else {
            self.read_operation(first, after_first, place)
        }
    }

    fn read_operation(&mut self, word: &str, rest: &str, place: &Place) -> Result<(), String> {
        let arguments = split_arguments(rest)?;
        let parse = |text: &str| Expression::parse(text, &self.scope);
        let word = word.to_ascii_lowercase();
        let action = match (word.as_str(), &arguments[..]) {
            ("", []) => return Ok(()),
            ("", _) => return Err(format!("unexpected `{}`", rest.trim())),
            ("include", [name]) => {
                return self.read_file(&place.file.with_file_name(quoted(name)?));
            }
            ("org", [address]) => Action::Origin(parse(address)?),
            ("db", [_, ..]) => Action::Bytes(self.byte_values(&arguments)?),
            ("dw", [_, ..]) => {
                Action::Words(arguments.into_iter().map(parse).collect::<Result<_, _>>()?)
            }
            ("ds", [count]) => Action::Space {
                count: parse(count)?,
                fill: Expression::number(0),
            },
            ("ds", [count, fill]) => Action::Space {
                count: parse(count)?,
                fill: parse(fill)?,
            },
            ("assert", [test]) => Action::Assert {
                condition: parse(test)?,
                message: (*test).to_owned(),
            },
            ("assert", [test, message]) => Action::Assert {
                condition: parse(test)?,
                message: quoted(message)?,
            },
            ("include" | "org" | "db" | "dw" | "ds" | "assert", _) => {
                return Err(format!(
                    "`{word}` cannot take {} arguments",
                    arguments.len()
                ));
            }
            _ => Action::Instruction(Encoder::new(&word, &arguments, &self.scope)?),
        };
        self.push(action, place);
        Ok(())
    }

    fn push(&mut self, action: Action, place: &Place) {
        self.statements.push(Statement {
            place: place.clone(),
            action,
        });
    }

    fn new_name(&self, word: &str) -> Result<String, String> {
        let is_well_formed = word.starts_with(|c: char| !c.is_ascii_digit());
        if !is_well_formed || is_register(word) || is_operator(word) {
            return Err(format!("`{word}` cannot be a name"));
        }
        Ok(full_name(word, &self.scope))
    }

    fn byte_values(&self, arguments: &[&str]) -> Result<Vec<Expression>, String> {
        let mut values = Vec::new();
        for argument in arguments {
            match split_string(argument)? {
                Some((bytes, "")) => values.extend(
                    bytes
                        .into_iter()
                        .map(|byte| Expression::number(byte.into())),
                ),
                _ => values.push(Expression::parse(argument, &self.scope)?),
            }
        }
        Ok(values)
    }
}

/// The trimmed pieces between commas, without the comment.
fn split_arguments(text: &str) -> Result<Vec<&str>, String> {
    let mut arguments = Vec::new();
    let (mut start, mut end) = (0, text.len());
    for (offset, c) in unquoted(text)? {
        match c {
            ',' => {
                arguments.push(text[start..offset].trim());
                start = offset + 1;
            }
            ';' => end = offset,
            _ => {}
        }
    }
    let last = text[start..end].trim();
    if !(last.is_empty() && arguments.is_empty()) {
        arguments.push(last);
    }
    Ok(arguments)
}

/// A file name or message.
fn quoted(text: &str) -> Result<String, String> {
    match split_string(text)? {
        Some((bytes, "")) => Ok(bytes.into_iter().map(char::from).collect()),
        _ => Err(format!("`{text}` should be in quotation marks")),
    }
}
