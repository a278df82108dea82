//! Notes, warnings and errors: one line each, on standard error.

use std::io::Write;

use log::{Level, LevelFilter};

/// Sends `log::info!`, `warn!` and `error!` to standard error. `ZX80_LOG=warn` hides the notes.
pub fn start() {
    env_logger::Builder::new()
        .filter_module("zx80", LevelFilter::Info)
        .parse_env("ZX80_LOG")
        .format(|out, record| {
            let kind = match record.level() {
                Level::Error => "error",
                Level::Warn => "warning",
                _ => "note",
            };
            writeln!(out, "{kind}: {}", printable(&record.args().to_string()))
        })
        .init();
}

/// Spells out control characters, so that a file's name or text cannot command a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
