//! What holds for every listing, and for the machine code that some carry.

use std::fs;

use zx80_basic::code::NEWLINE;
use zx80_basic::sysvar::PROGRAM;
use zx80_basic::{Form, Listing};
use zx80_machine::FrameRate;
use zx80_programs::{ALL, LIFE_AS_PRINTED, LIFE_LARGE, Program, SNAKE};
use zx80_runner::State;
use zx80_runner::keystroke::{DOWN, keys_for};

use super::{PATIENCE, load};
use crate::support::{image_of, in_checkout};

const WITH_MACHINE_CODE: [Program; 2] = [LIFE_LARGE, SNAKE];

/// The names of the files in `basic/` with this extension, in order.
fn files(extension: &str) -> Vec<String> {
    let entries = fs::read_dir(in_checkout("basic")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter_map(|name| name.strip_suffix(extension).map(str::to_owned))
        .collect();
    names.sort();
    names
}

fn names(programs: &[Program]) -> Vec<&str> {
    let mut names: Vec<_> = programs.iter().map(|program| program.name).collect();
    names.sort_unstable();
    names
}

#[test]
fn every_file_is_bundled_and_described() {
    assert_eq!(files(".bas"), names(ALL));
    assert_eq!(files(".asm"), names(&WITH_MACHINE_CODE));
    let readme = fs::read_to_string(in_checkout("basic/README.md")).unwrap();
    for name in names(ALL) {
        assert!(readme.contains(&format!("| `{name}.bas` |")), "{name}");
    }
}

#[test]
fn only_the_misprinted_listing_has_a_warning() {
    for program in ALL.iter().filter(|&&program| program != LIFE_AS_PRINTED) {
        let listing = Listing::parse(program.text, Form::Bas);
        let diagnostics = listing.diagnostics();
        assert!(diagnostics.is_empty(), "{}: {diagnostics:?}", program.name);
    }
}

#[test]
fn the_machine_code_is_what_its_source_assembles_to() {
    for Program { name, text, .. } in WITH_MACHINE_CODE {
        let assembly = zx80_asm::assemble_file(in_checkout(&format!("basic/{name}.asm")))
            .unwrap_or_else(|error| panic!("{error}"));
        let image = image_of(text);
        let lines_size = image.program_bytes().len() - image.hidden_bytes().len();
        let address = PROGRAM + u16::try_from(lines_size).unwrap();
        assert!(
            assembly.origin == address && text.contains(&format!("USR({address})")),
            "{name}.asm needs `org {address}`, and {name}.bas `USR({address})`"
        );

        let line = |bytes: &[u8]| {
            let bytes: String = bytes.iter().map(|byte| format!(" {byte:02X}")).collect();
            format!("#zx80:hidden{bytes}\n")
        };
        let lines: String = assembly.bytes.chunks(16).map(line).collect();
        assert!(
            image.hidden_bytes() == assembly.bytes,
            "{name}.bas should end with these lines:\n{lines}"
        );
    }
}

/// The listing copies codes 40h to 7Fh raw into the display file, where they would be executed.
#[test]
fn the_editor_never_lists_the_machine_code() {
    for program in WITH_MACHINE_CODE {
        let image = image_of(program.text);
        assert!(image.hidden_bytes()[0] >= 0x40, "it must end the program");
        let is_harmless = |code: &u8| code & 0xC0 != NEWLINE & 0xC0;
        assert!(image.lines().all(|line| line.text.iter().all(is_harmless)));

        let mut zx80 = load(program, FrameRate::Hz50);
        for command in ["LIST", "LIST 9999", "LIST 10"] {
            zx80.enter(command).unwrap();
            zx80.press([keys_for(DOWN).unwrap(); 6]);
            assert_eq!(zx80.wait(PATIENCE), State::Editor);
            let listed = zx80.rows().map(|row| !row.is_empty());
            let listed = listed[..22].iter().filter(|&&is_used| is_used).count();
            assert!(listed <= image.lines().count(), "{:?}", zx80.text());
        }
        assert!(zx80.text().iter().any(|row| row.contains("USR(")));
        assert_eq!(zx80.image().unwrap().program_bytes(), image.program_bytes());
    }
}
