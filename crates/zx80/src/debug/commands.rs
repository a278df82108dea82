//! From a typed line to its command, and `help`.

mod table;

use std::fmt;
use std::io::Write;

use anyhow::{Result, anyhow, bail};
use zx80_runner::State;

use self::table::{EXPRESSIONS, GROUPS};
use super::session::Session;

/// How alike a misspelling and a name must be, from 0 to 1.
const ALIKE: f64 = 0.6;
const HELP_WIDTH: usize = 80;

struct Command {
    /// Its name, then the others that it answers to.
    names: &'static [&'static str],
    arguments: &'static str,
    /// One line, then any details.
    help: &'static str,
    action: fn(&mut Session, &str) -> Result<()>,
}

/// The arguments are not of the command's form. The message is made from its help.
#[derive(Debug)]
pub struct Usage;

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("wrong arguments")
    }
}

impl std::error::Error for Usage {}

impl Command {
    fn form(&self) -> String {
        format!("{} {}", self.names[0], self.arguments)
            .trim_end()
            .to_owned()
    }
}

fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| *commands)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|command| command.names[0])
}

/// The commands that a word is one of the names of, or else the start of.
fn called(word: &str) -> Vec<&'static Command> {
    let word = word.to_ascii_lowercase();
    match all().find(|command| command.names.contains(&&*word)) {
        Some(command) => vec![command],
        None if word.is_empty() => Vec::new(),
        None => all()
            .filter(|command| command.names[0].starts_with(&word))
            .collect(),
    }
}

fn find(word: &str) -> Result<&'static Command> {
    match called(word)[..] {
        [command] => Ok(command),
        [] => {
            let every_name = all().flat_map(|command| command.names).copied();
            match closest(word, every_name) {
                Some(name) => bail!("there is no command `{word}`; did you mean `{name}`?"),
                None => bail!("there is no command `{word}`; `help` lists them"),
            }
        }
        ref several => {
            let names: Vec<_> = several.iter().map(|command| command.names[0]).collect();
            bail!("`{word}` could be {}; write more of it", names.join(" or "))
        }
    }
}

pub fn obey(session: &mut Session, line: &str) -> Result<()> {
    session.repeat.clear();
    let end = line.find(|c: char| c.is_whitespace() || "/*$".contains(c));
    let (word, arguments) = line.split_at(end.filter(|&end| end > 0).unwrap_or(line.len()));
    let command =
        find(word).map_err(|error| meant_for_the_machine(session, line).unwrap_or(error))?;
    let arguments = arguments.trim();
    if ["step", "next", "stepi", "nexti", "continue", "finish"].contains(&command.names[0]) {
        line.clone_into(&mut session.repeat);
    }
    let outcome = match (command.arguments, arguments) {
        ("", "") => (command.action)(session, ""),
        ("", _) => Err(Usage.into()),
        _ => (command.action)(session, arguments),
    };
    outcome.map_err(|error| match error.downcast() {
        Ok(Usage) => anyhow!(
            "write `{}`; see `help {}`",
            command.form(),
            command.names[0]
        ),
        Err(error) => error,
    })
}

fn meant_for_the_machine(session: &Session, line: &str) -> Option<anyhow::Error> {
    let is_number = line.parse::<i16>().is_ok();
    let command = match session.run.runner.state() {
        State::Input(_) if is_number => "answer",
        _ if !is_number && zx80_basic::tokenize_line(line).is_ok() => "type",
        _ => return None,
    };
    Some(anyhow!(
        "to give that to the ZX80, write `{command} {line}`"
    ))
}

/// The name that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(HELP_WIDTH).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase())
    };
    let best = names
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.filter(|name| likeness(name) >= ALIKE)
}

/// Arguments, between blanks or commas.
pub fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words.filter(|word| !word.is_empty()).collect()
}

pub fn count(text: &str) -> Result<usize, Usage> {
    text.parse().ok().filter(|&count| count > 0).ok_or(Usage)
}

fn help(session: &mut Session, topic: &str) -> Result<()> {
    let out = &mut session.out;
    if topic.len() > 2 && "expressions".starts_with(topic) {
        return Ok(out.write_all(EXPRESSIONS.as_bytes())?);
    }
    if !topic.is_empty() {
        let command = find(topic)?;
        writeln!(out, "{}", command.form())?;
        let indented = textwrap::Options::new(HELP_WIDTH)
            .initial_indent("  ")
            .subsequent_indent("  ");
        writeln!(out, "{}", textwrap::fill(command.help, indented))?;
        if let [_, others @ ..] = command.names
            && !others.is_empty()
        {
            writeln!(out, "  Also: {}", others.join(", "))?;
        }
        return Ok(());
    }
    for (title, commands) in GROUPS {
        writeln!(out, "{title}")?;
        for command in *commands {
            let summary = command.help.lines().next().unwrap_or_default();
            writeln!(out, "  {:<29} {summary}", command.form())?;
        }
    }
    Ok(writeln!(
        out,
        "A command can be cut short: b, c, s, n, si, ni, p, l, bt, q. An empty line\n\
         repeats a step. See also `help COMMAND` and `help expressions`."
    )?)
}

/// gdb's way to ask.
fn info(session: &mut Session, subject: &str) -> Result<()> {
    const SUBJECTS: [(&str, &str); 10] = [
        ("breakpoints", "breakpoints"),
        ("watchpoints", "breakpoints"),
        ("registers", "registers"),
        ("variables", "variables"),
        ("locals", "variables"),
        ("memory", "map"),
        ("map", "map"),
        ("stack", "backtrace"),
        ("system", "system"),
        ("display", "display"),
    ];
    let subject = subject.to_ascii_lowercase();
    match SUBJECTS.iter().find(|(name, _)| name.starts_with(&subject)) {
        Some((_, command)) if !subject.is_empty() => obey(session, command),
        _ => bail!(
            "write `info` and one of breakpoints, registers, variables, memory, stack, system"
        ),
    }
}
