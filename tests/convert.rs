//! `zx80 convert`, and reading every form of file.

use std::io::Cursor;

use zx80_basic::Image;
use zx80_machine::{CLOCK_HZ, RamSize};
use zx80_runner::{Runner, State};
use zx80_tape::{tzx, wav};

use crate::support::recordings::CASES;
use crate::support::{Sandbox, image_of};

const HELLO: &str = "10 PRINT \"HELLO\"\n20 GO TO 10\n";
const EXTENSIONS: [&str; 7] = ["bas", "txt", "b80", "o", "80", "wav", "tzx"];

fn image_in(sandbox: &Sandbox, name: &str) -> Image {
    Image::parse(&sandbox.read(name)).unwrap()
}

/// One WAV file of these recordings, one after another.
fn tape_of(recordings: &[&[u8]]) -> Vec<u8> {
    const HEADER: usize = 44;
    let mut file = wav::write(recordings[0]);
    for bytes in &recordings[1..] {
        file.extend(&wav::write(bytes)[HEADER..]);
    }
    let length = file.len() as u32;
    file[4..8].copy_from_slice(&(length - 8).to_le_bytes());
    file[40..HEADER].copy_from_slice(&(length - HEADER as u32).to_le_bytes());
    file
}

#[test]
fn every_form_converts_to_every_other() {
    let sandbox = Sandbox::new();
    sandbox.write("hello.bas", HELLO);
    for from in EXTENSIONS {
        let first = format!("my first [1980].{}", from.to_uppercase());
        sandbox.zx80(&["convert", "hello.bas", &first]).success();
        for to in EXTENSIONS {
            let second = format!("from-{from}.{to}");
            let outcome = sandbox.zx80(&["convert", &first, &second]);
            assert_eq!(
                (outcome.status, &*outcome.stdout, &*outcome.stderr),
                (Some(0), "", "")
            );
            assert_eq!(
                sandbox.zx80(&["convert", &second, "-"]).success(),
                HELLO,
                "{second}"
            );
        }
    }
}

#[test]
fn each_extension_writes_its_own_form() {
    let sandbox = Sandbox::new();
    let listing = "10 PRINT \"▌\"\n";
    sandbox.write("in.bas", listing);
    for extension in EXTENSIONS {
        sandbox
            .zx80(&["convert", "in.bas", &format!("out.{extension}")])
            .success();
    }
    let image = image_of(listing).bytes().to_vec();
    assert_eq!(sandbox.read("out.txt"), listing.as_bytes());
    assert!(
        String::from_utf8(sandbox.read("out.b80"))
            .unwrap()
            .contains(r#"PRINT "\: ""#)
    );
    assert_eq!(sandbox.read("out.o"), image);
    assert_eq!(sandbox.read("out.80"), image);
    assert_eq!(
        wav::read(Cursor::new(sandbox.read("out.wav"))).unwrap()[0]
            .image
            .as_ref(),
        Ok(&image)
    );
    assert_eq!(
        tzx::read(&sandbox.read("out.tzx")).unwrap()[0]
            .image
            .as_ref(),
        Ok(&image)
    );
}

#[test]
fn every_form_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("in.bas", "10 PRINT 6*7");
    for name in EXTENSIONS.map(|extension| format!("out.{extension}")) {
        sandbox.zx80(&["convert", "in.bas", &name]).success();
        assert_eq!(
            sandbox.zx80(&["run", &name]).success().lines().next(),
            Some("42"),
            "{name}"
        );
    }
}

#[test]
fn the_audio_loads_when_played_into_the_cassette_socket_either_way_up() {
    let sandbox = Sandbox::new();
    sandbox.zx80(&["convert", "life", "life.wav"]).success();
    let file = sandbox.read("life.wav");
    let samples = file[44..].as_chunks().0;
    for sign in [1, -1] {
        let is_high = |index: usize| sign * i16::from_le_bytes(samples[index]) > i16::MAX / 2;
        let edges = (1..samples.len()).filter(|&index| is_high(index) != is_high(index - 1));
        let toggles: Vec<_> = edges
            .map(|index| index as u64 * CLOCK_HZ / 44_100)
            .collect();

        let mut runner = Runner::switch_on(RamSize::K1);
        runner.enter("LOAD").unwrap();
        assert_eq!(runner.wait(10 * CLOCK_HZ), State::Loading);
        runner.drive(|machine| machine.play_tape(toggles));
        runner.run_until(runner.now() + runner.machine().tape_remaining() + CLOCK_HZ);
        assert_eq!(runner.state(), State::Editor);
        let life = image_of(zx80_programs::LIFE.text);
        assert_eq!(
            runner.image().unwrap().program_bytes(),
            life.program_bytes()
        );
    }
}

#[test]
fn recorded_programs_and_their_variables_survive_a_trip_through_every_form() {
    let steps = CASES.iter().flat_map(|case| &case.steps);
    let saved =
        steps.filter_map(|step| Some((&step.program.as_ref()?.0, &step.variables.as_ref()?.0)));
    let mut saved: Vec<_> = saved
        .filter(|(program, variables)| program.len() > 20 && variables.len() > 4)
        .collect();
    fastrand::Rng::with_seed(4).shuffle(&mut saved);
    let sandbox = Sandbox::new();
    for (program, variables) in &saved[..8] {
        let image = Image::new(program, &[&variables[..], &[0x80]].concat(), 0).unwrap();
        sandbox.write("0.o", image.bytes());
        for pair in ["0.o", "1.wav", "2.bas", "3.tzx", "4.b80", "5.80"].windows(2) {
            sandbox
                .zx80(&["convert", pair[0], pair[1], "--force"])
                .success();
        }
        let back = image_in(&sandbox, "5.80");
        assert_eq!(back.program_bytes(), image.program_bytes());
        assert_eq!(back.variable_bytes(), image.variable_bytes());
    }
}

#[test]
fn bytes_past_the_end_are_dropped_and_flagx_is_cleared() {
    const FLAGX: usize = 0x19;
    let image = image_of(HELLO);
    let mut odd = [image.bytes(), &[1, 2, 3]].concat();
    odd[FLAGX] = 0x20;
    let sandbox = Sandbox::new();
    for (name, file) in [
        ("a.o", odd.clone()),
        ("a.wav", wav::write(&odd)),
        ("a.tzx", tzx::write(&odd)),
    ] {
        sandbox
            .write(name, file)
            .zx80(&["convert", name, "b.o", "--force"])
            .success();
        assert_eq!(sandbox.read("b.o"), image.bytes(), "{name}");
    }
}

#[test]
fn a_bundled_program_is_found_by_name_unless_a_file_has_it() {
    let sandbox = Sandbox::new();
    sandbox.zx80(&["convert", "life", "life.o"]).success();
    assert_eq!(
        image_in(&sandbox, "life.o"),
        image_of(zx80_programs::LIFE.text)
    );
    assert_eq!(
        sandbox
            .write("life", HELLO)
            .zx80(&["convert", "life", "-"])
            .success(),
        HELLO
    );
}

#[test]
fn a_tape_with_several_programs_says_so_and_lets_you_pick() {
    let [one, two] = [image_of(HELLO), image_of("10 STOP")];
    let sandbox = Sandbox::new();
    sandbox.write(
        "side.wav",
        tape_of(&[one.bytes(), &one.bytes()[..50], two.bytes()]),
    );
    let convert =
        |options: &[&str]| sandbox.zx80(&[&["convert", "side.wav", "-"], options].concat());
    assert_eq!(
        convert(&[]).error(),
        "error: side.wav: the tape holds 3 programs: 1 at 0:05.0 (58 bytes), 2 at 0:12.4 (damaged), \
         3 at 0:19.5 (45 bytes); pick one with --program N"
    );
    assert_eq!(convert(&["--program", "1"]).success(), HELLO);
    assert!(
        convert(&["--program", "2"])
            .error()
            .contains("after 50 of its 58 bytes")
    );
    assert_eq!(convert(&["--program", "3"]).success(), "10 STOP\n");
    assert!(
        convert(&["--program", "4"])
            .error()
            .contains("there is no program 4: the file holds only 3")
    );
    assert_eq!(convert(&["--program", "0"]).status, Some(2));
}

#[test]
fn a_second_copy_or_the_tail_of_an_older_program_needs_no_choice() {
    let image = image_of(HELLO);
    let sandbox = Sandbox::new();
    let cases: [(&[u8], _); 3] = [
        (
            &image.bytes()[..50],
            "note: the tape holds 2 copies of one program; using the one at 0:05.0",
        ),
        (
            image.bytes(),
            "note: the tape holds 2 copies of one program",
        ),
        (
            &image.bytes()[30..],
            "warning: skipped the end of another program, from 0:12.4",
        ),
    ];
    for (second, message) in cases {
        let outcome = sandbox
            .write("a.wav", tape_of(&[image.bytes(), second]))
            .zx80(&["convert", "a.wav", "-"]);
        assert!(outcome.stderr.starts_with(message), "{outcome:?}");
        assert_eq!(outcome.success(), HELLO);
    }
}

#[test]
fn the_best_copy_is_taken_and_restored_bits_are_owned_up_to() {
    let image = image_of(HELLO);
    let mut audio = tape_of(&[&image.bytes()[..50], image.bytes()]);
    let last_pulse = audio.iter().rposition(|&byte| byte != 0).unwrap();
    // The fourth bit from the end.
    audio[(last_pulse & !1) - 800..][..160].fill(0);
    let outcome = Sandbox::new()
        .write("a.wav", audio)
        .zx80(&["convert", "a.wav", "-"]);
    assert!(
        outcome.stderr.contains("worked out from their timing"),
        "{outcome:?}"
    );
    assert!(
        outcome.stderr.contains("using the one at 0:12."),
        "{outcome:?}"
    );
    assert_eq!(outcome.success(), HELLO);
}

#[test]
fn a_listings_extension_chooses_its_encoding_in_either_case() {
    let sandbox = Sandbox::new();
    sandbox.write("A GAME (1980).B80", b"10 PRINT \"\xA3\"");
    sandbox.write("game.txt", "10 PRINT \"£\"");
    for name in ["A GAME (1980).B80", "game.txt"] {
        let listed = sandbox.zx80(&["convert", name, "-"]).success();
        assert_eq!(listed, "10 PRINT \"£\"\n", "{name}");
    }
}

#[test]
fn nothing_is_replaced_unasked_and_an_input_never() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.bas", "10 stop")
        .write("bad.bas", "10 FROB")
        .write("b.o", "precious");
    assert!(
        sandbox
            .zx80(&["convert", "a.bas", "b.o"])
            .error()
            .contains("--force")
    );
    assert!(
        sandbox
            .zx80(&["convert", "bad.bas", "b.o", "--force"])
            .error()
            .contains("bad.bas:1:")
    );
    assert_eq!(sandbox.read("b.o"), b"precious");
    assert!(
        sandbox
            .zx80(&["convert", "a.bas", "./a.bas", "--force"])
            .error()
            .contains("never overwritten")
    );
    assert_eq!(sandbox.read("a.bas"), b"10 stop");
    sandbox
        .zx80(&["convert", "a.bas", "b.o", "--force"])
        .success();
    assert_eq!(image_in(&sandbox, "b.o"), image_of("10 STOP"));
}

#[test]
fn an_output_needs_a_known_extension() {
    let sandbox = Sandbox::new();
    for name in ["out.mp3", "out"] {
        assert!(
            sandbox
                .zx80(&["convert", "life", name])
                .error()
                .contains(".wav or .tzx")
        );
        assert!(!sandbox.path(name).exists());
    }
}
