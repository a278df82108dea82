//! Assembles a file: `cargo run -p zx80-asm --example assemble -- SOURCE OUT [SYMBOLS]`.
//!
//! SYMBOLS gets a line for each name: its value in hexadecimal, `label` or `constant`, and the name.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use zx80_asm::{Symbol, SymbolKind};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let ([source, out] | [source, out, _]) = &arguments[..] else {
        return Err("usage: assemble SOURCE OUT [SYMBOLS]".into());
    };
    let assembly = zx80_asm::assemble_file(source)?;
    fs::write(out, &assembly.bytes)?;
    if let Some(path) = arguments.get(2) {
        fs::write(path, assembly.symbols.iter().map(line).collect::<String>())?;
    }
    eprintln!(
        "{} bytes from ${:04X}",
        assembly.bytes.len(),
        assembly.origin
    );
    Ok(())
}

fn line(symbol: &Symbol) -> String {
    let kind = match symbol.kind {
        SymbolKind::Label => "label",
        SymbolKind::Constant => "constant",
    };
    format!("{:04X} {kind} {}\n", symbol.value, symbol.name)
}
