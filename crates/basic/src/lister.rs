//! An image as text that reads back as the same program and variables.

use crate::directive::{self, AS_STORED, HIDDEN, PREFIX, SET, VARIABLES};
use crate::lexer::{Labels, Lexer, OPERATOR_WORDS};
use crate::source::SourceLine;
use crate::words::{self, Kind};
use crate::{Form, Image, Line, Value, charset, code, syntax, sysvar};

const BYTES_IN_A_ROW: usize = 24;
/// The system variables that still count after LOAD.
const KEPT_BY_LOAD: [u16; 6] = [
    sysvar::E_PPC,
    sysvar::VARS,
    sysvar::S_TOP,
    sysvar::OLDPPC,
    sysvar::SEED,
    sysvar::FRAMES,
];

/// The listing of an image. [`Listing::read`](crate::Listing::read) turns it back into the same
/// program bytes and variables, whatever they are. In [`Form::B80`] it is all ASCII.
pub fn list(image: &Image, form: Form) -> String {
    let lines: Vec<Line> = image.lines().collect();
    let can_be_typed = lines.is_sorted_by(|a, b| a.number < b.number)
        && lines
            .iter()
            .all(|line| (1..=syntax::HIGHEST_LINE).contains(&line.number) && !line.text.is_empty());
    let mut rows = Vec::new();
    if !can_be_typed {
        rows.push(format!("{PREFIX}{AS_STORED}"));
    }
    rows.extend(lines.iter().map(|line| list_line(line, form)));
    rows.extend(byte_rows(HIDDEN, image.hidden_bytes()));
    rows.extend(variable_rows(image));
    rows.extend(settings_row(image, &lines));
    rows.into_iter().map(|row| row + "\n").collect()
}

/// One line of a listing, with its number and without a line break.
pub fn list_line(line: &Line, form: Form) -> String {
    let codes = line.text;
    if codes.is_empty() {
        return line.number.to_string();
    }
    // The fewer codes are written raw, the better it reads. Even one exempts a line that the
    // syntax check would refuse.
    let text = [codes.len(), codes.len() - 1, 1]
        .into_iter()
        .map(|readable| {
            (statement(&codes[..readable], form) + &raw(&codes[readable..]))
                .trim_end()
                .to_owned()
        })
        .find(|text| reads_back(text, codes))
        .unwrap_or_else(|| raw(codes));
    format!("{} {text}", line.number)
}

fn reads_back(text: &str, codes: &[u8]) -> bool {
    let read = Lexer::new(&SourceLine::new(text), 0, &Labels::new()).statement();
    read.codes == codes
        && read.diagnostics.is_empty()
        && (read.has_raw_bytes || syntax::check_statement(codes).is_ok())
}

/// A line spaced as the ZX80 lists it.
fn statement(codes: &[u8], form: Form) -> String {
    let mut text = String::new();
    let mut done = 0;
    let mut keyword_is_due = true;
    for word in words::split(codes) {
        text += &raw(&codes[done..word.codes.start]);
        done = word.codes.end;
        let own = &codes[word.codes];
        match &word.kind {
            &Kind::Symbol(token)
                if OPERATOR_WORDS.contains(&token) || keyword_is_due && code::is_keyword(token) =>
            {
                if !text.is_empty() && !text.ends_with(' ') {
                    text.push(' ');
                }
                text.extend(charset::token_text(token));
                text.push(' ');
                if token == code::REM {
                    return text + &remark(&codes[done..], form);
                }
            }
            Kind::Symbol(code::POWER) => text += "**",
            Kind::String => {
                let (inside, close) = own[1..]
                    .strip_suffix(&[code::QUOTE])
                    .map_or((&own[1..], ""), |inside| (inside, "\""));
                text += &format!("\"{}{close}", literal(inside, form));
            }
            // A variable can be called TO, spelt in letters.
            Kind::Name(name)
                if OPERATOR_WORDS
                    .iter()
                    .any(|&token| charset::token_text(token) == Some(name)) =>
            {
                text += &(raw(&own[..1]) + &name[1..]);
            }
            _ => text += &literal(own, form),
        }
        keyword_is_due = word.kind == Kind::Symbol(code::THEN);
    }
    text + &raw(&codes[done..])
}

fn remark(codes: &[u8], form: Form) -> String {
    let unprintable = codes
        .iter()
        .filter(|&&code| character(code, form).is_none())
        .count();
    let is_machine_code = unprintable * 4 > codes.len();
    if is_machine_code {
        return raw(codes);
    }
    match codes.split_last() {
        // Editors trim a blank at the end of a line.
        Some((&last, most)) if literal(&[last], form).ends_with(' ') => {
            literal(most, form) + &raw(&[last])
        }
        _ => literal(codes, form),
    }
}

/// Codes as they are written in a string or a REM.
pub(crate) fn literal(codes: &[u8], form: Form) -> String {
    codes
        .iter()
        .map(|&code| character(code, form).unwrap_or_else(|| raw(&[code])))
        .collect()
}

/// How one code is written, unless it must be a raw byte.
fn character(code: u8, form: Form) -> Option<String> {
    let in_form = |character| {
        if form == Form::B80 && character == '£' {
            '#'
        } else {
            character
        }
    };
    if let (Form::B80, 1.., Some([left, right])) = (form, code, charset::to_escape(code)) {
        return Some(format!("\\{left}{right}"));
    }
    let shown = charset::to_char(code).or_else(|| charset::token_text(code)?.parse().ok());
    match shown {
        Some(shown) => (charset::typed(shown) == Some(code)).then(|| in_form(shown).to_string()),
        None => charset::to_char(code.checked_sub(code::INVERSE)?)
            .map(|shown| format!("%{}", in_form(shown))),
    }
}

fn raw(codes: &[u8]) -> String {
    codes.iter().map(|code| format!("\\{code:02X}")).collect()
}

fn byte_rows(directive: &str, bytes: &[u8]) -> Vec<String> {
    let row = |bytes: &[u8]| {
        let hex: String = bytes.iter().map(|byte| format!(" {byte:02X}")).collect();
        format!("{PREFIX}{directive}{hex}")
    };
    bytes.chunks(BYTES_IN_A_ROW).map(row).collect()
}

/// The variables area, each variable starting a row that names it.
fn variable_rows(image: &Image) -> Vec<String> {
    let mut rest = image.variable_bytes();
    match rest {
        // With no program either, the listing would be empty, and that is taken for an accident.
        [code::END_OF_VARIABLES] if !image.program_bytes().is_empty() => return Vec::new(),
        [] => return vec![format!("{PREFIX}{VARIABLES}")],
        _ => {}
    }
    let mut rows = Vec::new();
    for variable in image.variables() {
        let (own, after) = rest.split_at(variable.size);
        let first = rows.len();
        rows.extend(byte_rows(VARIABLES, own));
        let note = match &variable.value {
            Value::Number(value) | Value::Loop { value, .. } => format!("={value}"),
            Value::Array(elements) => format!("({})", elements.len() - 1),
            Value::String(_) => String::new(),
        };
        if variable.name.is_ascii() {
            rows[first] += &format!("  # {}{note}", variable.name);
        }
        rest = after;
    }
    rows.extend(byte_rows(VARIABLES, rest));
    rows
}

/// The system variables that an unusual image may depend on, where reading the listing would not
/// give the same. An ordinary program is started with RUN, and needs none.
fn settings_row(image: &Image, lines: &[Line]) -> Option<String> {
    let may_start_itself = lines.iter().any(|line| {
        let codes = line.text.iter().copied();
        codes
            .take_while(|&code| code != code::REM)
            .any(code::is_executed)
    });
    let hides_code = lines
        .iter()
        .flat_map(|line| line.text)
        .any(|&code| code::is_executed(code));
    if !hides_code && image.variable_bytes().len() == 1 && image.hidden_bytes().is_empty() {
        return None;
    }
    let last_line = lines.last().map_or(0, |line| line.number);
    let usual = Image::new(image.program_bytes(), image.variable_bytes(), last_line).ok()?;
    let settings: String = sysvar::ALL
        .iter()
        .filter(|variable| directive::can_be_set(variable))
        .filter(|variable| may_start_itself || KEPT_BY_LOAD.contains(&variable.address))
        .filter(|variable| variable.read(image.bytes()) != variable.read(usual.bytes()))
        .map(|variable| format!(" {}={}", variable.name, variable.read(image.bytes())))
        .collect();
    (!settings.is_empty()).then(|| format!("{PREFIX}{SET}{settings}"))
}
