//! The names that a source defines, and their values.

use std::collections::HashMap;

use crate::error::Error;
use crate::expression::Expression;
use crate::source::{Action, Statement};

/// A constant may rest on a chain of this many that are defined after it; a longer one is a loop.
const MAX_CHAIN: usize = 200;

/// How a name was defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// By `name:`, so it is a place in the code.
    Label,
    /// By `equ`.
    Constant,
}

/// A name defined in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name; a local one is in full, as `global.local`.
    pub name: String,
    /// Its value.
    pub value: i32,
    /// How it was defined.
    pub kind: SymbolKind,
}

/// Works out values on demand, so that names can be used before they are defined.
pub struct Resolver<'a> {
    statements: &'a [Statement],
    /// The index of the statement that defines each name.
    definitions: HashMap<&'a str, usize>,
    /// The address of each statement that has been placed so far.
    pub addresses: Vec<i32>,
    constants: HashMap<usize, i32>,
}

impl<'a> Resolver<'a> {
    pub fn new(statements: &'a [Statement]) -> Result<Self, Error> {
        let mut definitions = HashMap::new();
        let mut mistakes = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            if let Action::Label(name) | Action::Constant(name, _) = &statement.action
                && let Some(earlier) = definitions.insert(name.as_str(), index)
            {
                let earlier = &statements[earlier].place;
                let (file, line) = (earlier.file.display(), earlier.line);
                mistakes.push(
                    statement
                        .place
                        .mistake(format!("`{name}` is already defined at {file}:{line}")),
                );
            }
        }
        Error::unless_empty(mistakes)?;
        Ok(Self {
            statements,
            definitions,
            addresses: Vec::new(),
            constants: HashMap::new(),
        })
    }

    /// The value of an expression that is written in the statement with this index.
    pub fn evaluate(&mut self, expression: &Expression, statement: usize) -> Result<i32, String> {
        let here = self.addresses.get(statement).copied();
        expression.evaluate(here, |name| self.value_of(name, 0))
    }

    pub fn symbol(&mut self, name: &str, kind: SymbolKind) -> Result<Symbol, String> {
        Ok(Symbol {
            name: name.to_owned(),
            value: self.value_of(name, 0)?,
            kind,
        })
    }

    fn value_of(&mut self, name: &str, chain: usize) -> Result<i32, String> {
        let &index = self
            .definitions
            .get(name)
            .ok_or_else(|| format!("`{name}` is not defined"))?;
        let here = self.addresses.get(index).copied();
        let Action::Constant(_, expression) = &self.statements[index].action else {
            return here.ok_or_else(|| {
                format!("`org` and `ds` cannot depend on the later label `{name}`")
            });
        };
        if let Some(&value) = self.constants.get(&index) {
            return Ok(value);
        }
        if chain > MAX_CHAIN {
            return Err(format!("`{name}` is defined in terms of itself"));
        }
        let value = expression.evaluate(here, |name| self.value_of(name, chain + 1))?;
        self.constants.insert(index, value);
        Ok(value)
    }
}
