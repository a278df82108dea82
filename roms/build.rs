//! Assembles the firmware, and writes its image and symbol table for `src/lib.rs` to include.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use zx80_asm::{Symbol, SymbolKind};

/// The most that the ROM socket takes.
const SIZE: usize = 8192;

fn main() {
    if let Err(error) = build() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn build() -> Result<(), Box<dyn Error>> {
    let assembly = zx80_asm::assemble_file("src/firmware.asm")?;
    for file in &assembly.files {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    if assembly.origin != 0 {
        return Err("the firmware must start at address 0".into());
    }
    let mut image = assembly.bytes;
    if image.len() > SIZE {
        return Err(format!(
            "the firmware is {} bytes, and the socket takes {SIZE}",
            image.len()
        )
        .into());
    }
    image.resize(SIZE, 0xFF);

    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    fs::write(folder.join("firmware.rom"), image)?;
    let symbols: String = assembly.symbols.iter().map(as_rust).collect();
    fs::write(folder.join("symbols.rs"), format!("[\n{symbols}]\n"))?;
    Ok(())
}

fn as_rust(Symbol { name, value, kind }: &Symbol) -> String {
    let (value, is_label) = (*value as u16, *kind == SymbolKind::Label);
    format!("Symbol {{ name: {name:?}, value: {value}, is_label: {is_label} }},\n")
}
