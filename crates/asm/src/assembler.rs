//! The two passes: give every statement an address, then produce its bytes.

use std::iter::repeat_n;
use std::path::{Path, PathBuf};

use crate::encode::{byte, word};
use crate::error::Error;
use crate::source::{Action, Source, Statement};
use crate::symbols::{Resolver, Symbol, SymbolKind};

const ADDRESS_SPACE: i32 = 0x1_0000;

/// What `org` leaves in a gap: the state of an erased EPROM.
const PADDING: u8 = 0xFF;

/// An assembled program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assembly {
    /// The address of the first byte.
    pub origin: u16,
    /// The machine code.
    pub bytes: Vec<u8>,
    /// Every name, in the order of the source.
    pub symbols: Vec<Symbol>,
    /// The files that were read, for a build script's `cargo::rerun-if-changed`.
    pub files: Vec<PathBuf>,
}

impl Assembly {
    /// The value of a label or constant.
    pub fn value_of(&self, name: &str) -> Option<i32> {
        self.symbols
            .iter()
            .find(|symbol| symbol.name == name)
            .map(|symbol| symbol.value)
    }
}

/// Assembles source text. Any `include` is found from the current folder.
pub fn assemble(text: &str) -> Result<Assembly, Error> {
    assemble_source(Source::from_text(text)?)
}

/// Assembles a file and those that it includes.
pub fn assemble_file(path: impl AsRef<Path>) -> Result<Assembly, Error> {
    assemble_source(Source::from_file(path.as_ref())?)
}

fn assemble_source(source: Source) -> Result<Assembly, Error> {
    let mut resolver = Resolver::new(&source.statements)?;
    let origin = place(&source.statements, &mut resolver)?;
    let mut assembly = Assembly {
        origin,
        files: source.files,
        ..Assembly::default()
    };
    let mut mistakes = Vec::new();
    for (index, statement) in source.statements.iter().enumerate() {
        if let Err(message) = emit(&statement.action, index, &mut resolver, &mut assembly) {
            mistakes.push(statement.place.mistake(message));
        }
    }
    Error::unless_empty(mistakes)?;
    Ok(assembly)
}

/// Gives the resolver the address of each statement and of the end, and returns the origin.
fn place(statements: &[Statement], resolver: &mut Resolver) -> Result<u16, Error> {
    let (mut origin, mut address) = (0, 0);
    let mut mistakes = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        resolver.addresses.push(address);
        let sets_origin = address == origin && matches!(statement.action, Action::Origin(_));
        match address_after(&statement.action, index, sets_origin, resolver) {
            Ok(next) => address = next,
            Err(message) => mistakes.push(statement.place.mistake(message)),
        }
        if sets_origin {
            origin = address;
        }
    }
    resolver.addresses.push(address);
    Error::unless_empty(mistakes)?;
    Ok(origin as u16)
}

fn address_after(
    action: &Action,
    index: usize,
    sets_origin: bool,
    resolver: &mut Resolver,
) -> Result<i32, String> {
    let address = resolver.addresses[index];
    let size = match action {
        Action::Label(_) | Action::Constant(..) | Action::Assert { .. } => 0,
        Action::Instruction(encoder) => encoder.size(),
        Action::Bytes(values) => values.len(),
        Action::Words(values) => 2 * values.len(),
        Action::Space { count, .. } => {
            let count = resolver.evaluate(count, index)?;
            usize::try_from(count).map_err(|_| format!("`ds` cannot make {count} bytes"))?
        }
        Action::Origin(target) => {
            return match resolver.evaluate(target, index)? {
                target if !(0..ADDRESS_SPACE).contains(&target) => {
                    Err(format!("{target} is not an address"))
                }
                target if target < address && !sets_origin => Err(format!(
                    "`org` goes back from ${address:04X} to ${target:04X}: the code above is too long by {}",
                    address - target
                )),
                target => Ok(target),
            };
        }
    };
    if size > (ADDRESS_SPACE - address) as usize {
        return Err("the code runs past $FFFF".into());
    }
    Ok(address + size as i32)
}

fn emit(
    action: &Action,
    index: usize,
    resolver: &mut Resolver,
    assembly: &mut Assembly,
) -> Result<(), String> {
    let (address, next) = (resolver.addresses[index], resolver.addresses[index + 1]);
    let size = usize::try_from(next - address).unwrap_or(0);
    let Assembly { bytes, symbols, .. } = assembly;
    let mut evaluate = |expression: &_| resolver.evaluate(expression, index);
    match action {
        Action::Label(name) => symbols.push(resolver.symbol(name, SymbolKind::Label)?),
        Action::Constant(name, _) => symbols.push(resolver.symbol(name, SymbolKind::Constant)?),
        Action::Instruction(encoder) => bytes.extend(encoder.encode(address, evaluate)?),
        Action::Origin(_) if bytes.is_empty() => {}
        Action::Origin(_) => bytes.extend(repeat_n(PADDING, size)),
        Action::Space { fill, .. } => bytes.extend(repeat_n(byte(evaluate(fill)?)?, size)),
        Action::Bytes(values) => {
            for value in values {
                bytes.push(byte(evaluate(value)?)?);
            }
        }
        Action::Words(values) => {
            for value in values {
                bytes.extend(word(evaluate(value)?)?);
            }
        }
        Action::Assert { condition, message } => {
            if evaluate(condition)? == 0 {
                return Err(format!("assertion failed at ${address:04X}: {message}"));
            }
        }
    }
    Ok(())
}
