//! Expressions: parsed once into postfix order, evaluated when the names in them have values.

/// Brackets and unary operators nest at most this deep, so that parsing cannot exhaust the stack.
const MAX_NESTING: usize = 64;

type Unary = fn(i32) -> i32;
type Binary = fn(i32, i32) -> Option<i32>;

const UNARY: &[(&str, Unary)] = &[
    ("-", i32::wrapping_neg),
    ("+", |x| x),
    ("~", |x| !x),
    ("!", |x| (x == 0).into()),
    ("high", |x| (x >> 8) & 0xFF),
    ("low", |x| x & 0xFF),
];

/// Spelling, precedence and meaning. A spelling comes before any that it starts with.
const BINARY: &[(&str, u8, Binary)] = &[
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("|", 3, |a, b| Some(a | b)),
    ("^", 4, |a, b| Some(a ^ b)),
    ("&", 5, |a, b| Some(a & b)),
    ("==", 6, |a, b| Some((a == b).into())),
    ("!=", 6, |a, b| Some((a != b).into())),
    ("<<", 8, |a, b| {
        a.checked_mul(2i32.checked_pow(b.try_into().ok()?)?)
    }),
    (">>", 8, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("<=", 7, |a, b| Some((a <= b).into())),
    (">=", 7, |a, b| Some((a >= b).into())),
    ("<", 7, |a, b| Some((a < b).into())),
    (">", 7, |a, b| Some((a > b).into())),
    ("+", 9, i32::checked_add),
    ("-", 9, i32::checked_sub),
    ("*", 10, i32::checked_mul),
    ("/", 10, i32::checked_div),
    ("%", 10, i32::checked_rem),
];

#[derive(Clone, Debug)]
enum Step {
    Number(i32),
    Here,
    Name(String),
    Unary(Unary),
    Binary(&'static str, Binary),
}

/// A parsed expression.
#[derive(Clone, Debug)]
pub struct Expression(Vec<Step>);

impl Expression {
    pub fn number(value: i32) -> Self {
        Self(vec![Step::Number(value)])
    }

    /// Parses all of `text`. Local names belong to the label `scope`.
    pub fn parse(text: &str, scope: &str) -> Result<Self, String> {
        let mut parser = Parser {
            rest: text,
            scope,
            steps: Vec::new(),
        };
        parser.binary(0, 0)?;
        match parser.rest.trim() {
            "" => Ok(Self(parser.steps)),
            rest => Err(format!("unexpected `{rest}`")),
        }
    }

    /// The value, given the address of the line, if it is known yet, and the values of names.
    pub fn evaluate(
        &self,
        here: Option<i32>,
        mut value_of: impl FnMut(&str) -> Result<i32, String>,
    ) -> Result<i32, String> {
        let mut stack = Vec::new();
        let pop = |stack: &mut Vec<i32>| {
            stack
                .pop()
                .expect("the parser gives each operator its operands")
        };
        for step in &self.0 {
            let value = match step {
                Step::Number(number) => *number,
                Step::Here => here.ok_or("`org` and `ds` cannot depend on a later `$`")?,
                Step::Name(name) => value_of(name)?,
                Step::Unary(apply) => apply(pop(&mut stack)),
                Step::Binary(spelling, apply) => {
                    let (right, left) = (pop(&mut stack), pop(&mut stack));
                    apply(left, right)
                        .ok_or_else(|| format!("cannot work out {left} {spelling} {right}"))?
                }
            };
            stack.push(value);
        }
        Ok(pop(&mut stack))
    }
}

/// Splits off the name or number that `text` starts with, which may be empty.
pub fn split_word(text: &str) -> (&str, &str) {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    text.split_at(text.find(|c| !in_word(c)).unwrap_or(text.len()))
}

/// The name by which the symbol table knows `name`, when it is written under the label `scope`.
pub fn full_name(name: &str, scope: &str) -> String {
    if name.starts_with('.') {
        format!("{scope}{name}")
    } else {
        name.to_owned()
    }
}

/// Whether a word is an operator, and so cannot be a name.
pub fn is_operator(word: &str) -> bool {
    UNARY
        .iter()
        .any(|(spelling, _)| word.eq_ignore_ascii_case(spelling))
}

/// If `text` starts with a quotation mark, the bytes of that string and what follows it.
pub fn split_string(text: &str) -> Result<Option<(Vec<u8>, &str)>, String> {
    let mut chars = text.chars();
    let Some(quote @ ('"' | '\'')) = chars.next() else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    loop {
        bytes.push(match chars.next().ok_or("the string is not closed")? {
            c if c == quote => return Ok(Some((bytes, chars.as_str()))),
            '\\' if quote == '"' => match chars.next() {
                Some('n') => b'\n',
                Some(c @ ('\\' | '"')) => c as u8,
                _ => return Err(r#"the only escapes are \\, \" and \n"#.into()),
            },
            c if c.is_ascii() => c as u8,
            c => return Err(format!("`{c}` is not ASCII")),
        });
    }
}

struct Parser<'a> {
    rest: &'a str,
    scope: &'a str,
    steps: Vec<Step>,
}

impl Parser<'_> {
    /// Parses terms joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8, nesting: usize) -> Result<(), String> {
        self.term(nesting)?;
        loop {
            self.rest = self.rest.trim_start();
            match BINARY
                .iter()
                .find(|operator| self.rest.starts_with(operator.0))
            {
                Some(&(spelling, precedence, apply)) if precedence > floor => {
                    self.rest = &self.rest[spelling.len()..];
                    self.binary(precedence, nesting + 1)?;
                    self.steps.push(Step::Binary(spelling, apply));
                }
                _ => return Ok(()),
            }
        }
    }

    fn term(&mut self, nesting: usize) -> Result<(), String> {
        if nesting > MAX_NESTING {
            return Err("the expression is nested too deeply".into());
        }
        let text = self.rest.trim_start();
        if let Some((bytes, rest)) = split_string(text)? {
            let [byte] = bytes[..] else {
                return Err("a string used as a number must have one character".into());
            };
            self.rest = rest;
            self.steps.push(Step::Number(byte.into()));
            return Ok(());
        }
        let first = text.chars().next().ok_or("a value is missing")?;
        let (token, rest) = match split_word(text) {
            ("", _) => text.split_at(first.len_utf8()),
            word => word,
        };
        self.rest = rest;
        if let Some(&(_, apply)) = UNARY
            .iter()
            .find(|operator| token.eq_ignore_ascii_case(operator.0))
        {
            self.term(nesting + 1)?;
            self.steps.push(Step::Unary(apply));
            return Ok(());
        }
        let step = match first {
            '(' => {
                self.binary(0, nesting + 1)?;
                self.rest = self.rest.strip_prefix(')').ok_or("a `)` is missing")?;
                return Ok(());
            }
            '$' | '%' => {
                self.rest = split_word(rest).1;
                match &text[..text.len() - self.rest.len()] {
                    "$" => Step::Here,
                    number => Step::Number(parse_number(number)?),
                }
            }
            '0'..='9' => Step::Number(parse_number(token)?),
            'a'..='z' | 'A'..='Z' | '_' | '.' => Step::Name(full_name(token, self.scope)),
            _ => return Err(format!("unexpected `{text}`")),
        };
        self.steps.push(step);
        Ok(())
    }
}

fn parse_number(text: &str) -> Result<i32, String> {
    let lower = text.to_ascii_lowercase();
    let hex = lower
        .strip_prefix('$')
        .or(lower.strip_prefix("0x"))
        .or(lower.strip_suffix('h'));
    match (lower.strip_prefix('%'), hex) {
        (Some(digits), _) => i32::from_str_radix(digits, 2),
        (_, Some(digits)) => i32::from_str_radix(digits, 16),
        _ => lower.parse(),
    }
    .map_err(|_| format!("`{text}` is not a number"))
}
