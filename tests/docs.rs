//! Runs the commands in the README and the docs, and follows their links.
//!
//! In a block marked `console`, a line that starts with `$ ` is a command and the lines after it
//! are its output, where `...` stands for any lines. A command must succeed unless the next one is
//! `echo $?`. A block marked `basic NAME` is written to that file. One page's blocks share a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Sandbox, in_checkout};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(in_checkout(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn pages() -> Vec<PathBuf> {
    [".", "docs", "basic", "roms"]
        .into_iter()
        .flat_map(files_in)
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// Each fenced block's label and text.
fn blocks(markdown: &str) -> Vec<(String, String)> {
    let mut events = pulldown_cmark::TextMergeStream::new(Parser::new(markdown));
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) = event
            && let Some(Event::Text(text)) = events.next()
        {
            blocks.push((label.into_string(), text.into_string()));
        }
    }
    blocks
}

/// Each command of a `console` block, with the lines that it should print.
fn commands(block: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in block.lines() {
        match (line.strip_prefix("$ "), commands.last_mut()) {
            (Some(command), _) => commands.push((command, Vec::new())),
            (None, Some((_, output))) => output.push(line),
            (None, None) => panic!("a console block starts with {line:?}, not a command"),
        }
    }
    commands
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        ([line, rest @ ..], [other, others @ ..]) => {
            line.trim_end() == other.trim_end() && matches(rest, others)
        }
        _ => expected.iter().chain(actual).all(|line| line.is_empty()),
    }
}

/// Runs a command with `$?` set to the status of the one before it.
fn shell(sandbox: &Sandbox, command: &str, last_status: i32) -> (String, i32) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_zx80")).parent().unwrap();
    let script = format!("exec 2>&1; PATH=\"$0:$PATH\"; (exit {last_status}); {command}");
    let output = Command::new("sh")
        .args(["-c", &script])
        .arg(binaries)
        .current_dir(sandbox.path(""))
        .env_remove("ZX80_LOG")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    (text, output.status.code().unwrap())
}

/// Returns how many commands the page has, and adds a complaint for each that misbehaves.
fn try_page(page: &Path, complaints: &mut Vec<String>) -> usize {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("basic")).unwrap();
    for file in files_in("basic") {
        fs::copy(&file, sandbox.path("basic").join(file.file_name().unwrap())).unwrap();
    }
    let mut count = 0;
    for (label, text) in blocks(&fs::read_to_string(page).unwrap()) {
        if let Some(name) = label.strip_prefix("basic ") {
            sandbox.write(name, &text);
        } else if label == "console" {
            let commands = commands(&text);
            let mut status = 0;
            for (index, (command, expected)) in commands.iter().enumerate() {
                let output;
                (output, status) = shell(&sandbox, command, status);
                let shows_status = matches!(commands.get(index + 1), Some(("echo $?", _)));
                let actual: Vec<_> = output.lines().collect();
                if !matches(expected, &actual) || (status != 0 && !shows_status) {
                    let page = page.display();
                    complaints.push(format!("{page}: $ {command}\n{output}(status {status})"));
                }
            }
            count += commands.len();
        }
    }
    count
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_say() {
    let mut complaints = Vec::new();
    let count: usize = pages()
        .iter()
        .map(|page| try_page(page, &mut complaints))
        .sum();
    assert!(count > 0);
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && let Some(file) = dest_url.split('#').next()
                && !file.contains("://")
            {
                let target = page.with_file_name(file);
                assert!(target.exists(), "{}: {dest_url}", page.display());
            }
        }
    }
}
