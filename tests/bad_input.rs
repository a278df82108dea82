//! Files that cannot be used: every command that takes one names the cause, and writes nothing.

use std::fs::{self, File};

use zx80_tape::{tzx, wav};

use crate::support::{Sandbox, image_of};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, name: &str, cause: &str) {
    let commands: [&[&str]; 3] = [
        &["convert", name, "out.o"],
        &["run", name, "--save", "out.o"],
        &["check", name],
    ];
    for command in commands {
        let outcome = sandbox.zx80(command);
        assert_eq!(outcome.status, Some(1), "{command:?}: {outcome:?}");
        let message = outcome.stderr.lines().next().unwrap_or_default();
        assert!(
            message.starts_with(&format!("error: {name}: ")) && message.contains(cause),
            "{command:?}: {outcome:?}"
        );
    }
    assert!(!sandbox.path("out.o").exists());
}

fn program() -> Vec<u8> {
    image_of("10 PRINT \"A LINE LONG ENOUGH TO CUT\"")
        .bytes()
        .to_vec()
}

/// An empty program as a ZX81 saves it, without its name.
fn zx81_program() -> Vec<u8> {
    let mut ram = [&[0; 116][..], &[0x76; 25], &[0x80]].concat();
    for (offset, address) in [(3, 0x407D_u16), (7, 0x4096), (11, 0x4097)] {
        ram[offset..offset + 2].copy_from_slice(&address.to_le_bytes());
    }
    ram
}

#[test]
fn a_missing_file_or_a_folder() {
    let sandbox = Sandbox::new();
    assert_refused(&sandbox, "absent.bas", "no such file");
    assert_refused(
        &sandbox,
        "basic/life.bas",
        "give just `life` for the bundled program",
    );
    for name in ["games", "games.o"] {
        fs::create_dir(sandbox.path(name)).unwrap();
        assert_refused(&sandbox, name, "this is a folder");
    }
}

#[test]
fn a_file_that_is_cut_short() {
    let sandbox = Sandbox::new();
    let (audio, blocks) = (wav::write(&program()), tzx::write(&program()));
    let cases: [(_, &[u8], _); 6] = [
        ("empty.o", &[], "empty"),
        ("cut.o", &program()[..60], "truncated"),
        ("empty.wav", &[], "not a WAV file"),
        (
            "cut.wav",
            &audio[..6 * 88_200],
            "cut off or damaged: it breaks off at 0:06.0",
        ),
        ("empty.tzx", &[], "not a TZX file"),
        (
            "cut.tzx",
            &blocks[..blocks.len() - 5],
            "truncated or damaged in block 2",
        ),
    ];
    for (name, bytes, cause) in cases {
        assert_refused(sandbox.write(name, bytes), name, cause);
    }
}

#[test]
fn a_zx81_program_under_any_name() {
    let sandbox = Sandbox::new();
    let named = [&[0xA6], &zx81_program()[..]].concat();
    let cases = [
        ("a.p", zx81_program()),
        ("a.81", named.clone()),
        ("a.o", zx81_program()),
        ("a.wav", wav::write(&named)),
        ("a.tzx", tzx::write(&named)),
    ];
    for (name, bytes) in cases {
        assert_refused(sandbox.write(name, bytes), name, "ZX81 program");
    }
}

#[test]
fn a_tape_with_no_whole_program() {
    let sandbox = Sandbox::new();
    assert_refused(
        sandbox.write("blank.wav", wav::write(&[])),
        "blank.wav",
        "no program was found",
    );
    assert_refused(
        sandbox.write("late.wav", wav::write(&program()[20..])),
        "late.wav",
        "start is missing",
    );
    for (lost, cause) in [(400, "damaged at 0:06.0"), (1200, "breaks off at 0:06.0")] {
        let mut audio = wav::write(&program());
        audio[6 * 88_200..][..lost].fill(0);
        assert_refused(sandbox.write("worn.wav", audio), "worn.wav", cause);
    }
}

#[test]
fn a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    let cases = [
        ("a.o", "not a ZX80 program image"),
        ("a.wav", "not a WAV file"),
        ("a.tzx", "not a TZX file"),
        ("a.mp3", "must be a WAV file"),
        ("a.zip", "unpack it"),
        ("a.tap", "ZX Spectrum"),
        ("a.rom", "--rom"),
        ("a.docx", "must be plain text"),
        ("a.xyz", "the extension .xyz is not known"),
    ];
    for (name, cause) in cases {
        assert_refused(
            sandbox.write(
                name,
                "10 PRINT \"THIS IS A LISTING, WHATEVER IT IS CALLED\"",
            ),
            name,
            cause,
        );
    }
}

#[test]
fn audio_under_the_name_of_an_image() {
    let sandbox = Sandbox::new();
    let cause = "not a ZX80 program image";
    assert_refused(sandbox.write("a.o", wav::write(&program())), "a.o", cause);
}

#[test]
fn a_file_past_its_limit() {
    let sandbox = Sandbox::new();
    let mut cases = vec![("a.bas", 1), ("a.o", 1), ("a.tzx", 64)];
    // Elsewhere, a file that is all holes may take up its full size on disk.
    if cfg!(unix) {
        cases.push(("a.wav", 4096));
    }
    for (name, mebibytes) in cases {
        File::create(sandbox.path(name))
            .unwrap()
            .set_len((mebibytes << 20) + 1)
            .unwrap();
        assert_refused(&sandbox, name, &format!("is {mebibytes} MiB"));
    }
}

#[cfg(unix)]
#[test]
fn audio_of_more_than_twelve_hours() {
    let sandbox = Sandbox::new();
    sandbox.write("long.wav", wav::write(&[]));
    let file = File::options()
        .write(true)
        .open(sandbox.path("long.wav"))
        .unwrap();
    file.set_len(12 * 3600 * 88_200 + 100).unwrap();
    assert_refused(&sandbox, "long.wav", "limit of 12 hours");
}

#[cfg(unix)]
#[test]
fn a_device_that_never_ends() {
    assert_refused(&Sandbox::new(), "/dev/zero", "too large");
}

#[test]
fn a_program_too_big_for_the_ram() {
    let listing: String = (1..100)
        .map(|line| format!("{line} REM TWENTY BYTES A LINE\n"))
        .collect();
    let sandbox = Sandbox::new();
    sandbox.write("big.tzx", tzx::write(image_of(&listing).bytes()));
    assert!(
        sandbox
            .zx80(&["run", "big.tzx", "--ram", "2"])
            .error()
            .contains("try --ram 16")
    );

    let mut huge = [program(), vec![0x80; 20_000]].concat();
    let e_line = 0x4000 + huge.len() as u16;
    huge[10..12].copy_from_slice(&e_line.to_le_bytes());
    assert_refused(sandbox.write("huge.o", &huge), "huge.o", "16K");
    assert_refused(
        sandbox.write("huge.tzx", tzx::write(&huge)),
        "huge.tzx",
        "16K",
    );
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let error = Sandbox::new()
        .zx80(&["convert", "\x1b[2J.bas", "out.o"])
        .error();
    assert!(error.starts_with(r"error: \u{1b}[2J.bas: "), "{error}");
}
