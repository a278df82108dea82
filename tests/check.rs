//! `zx80 check`, and the same check when a listing is loaded.

use crate::support::Sandbox;

#[test]
fn every_error_is_shown_with_its_place_and_what_to_write() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bad.bas",
        "10 INPUT A\r\n\r\n20 IF A<>1 THEN 10\r\n30 PRINT \"£\";(A\r\n",
    );
    let outcome = sandbox.zx80(&["check", "bad.bas"]);
    assert_eq!(outcome.status, Some(1));
    assert_eq!(outcome.stdout, "bad.bas: 3 errors\n");
    assert_eq!(
        outcome.stderr,
        r#"error: the ZX80 has no `<>`
 --> bad.bas:3:8
  |
3 | 20 IF A<>1 THEN 10
  |        ^^
  |
  = help: write `NOT A=B` for `A<>B`

error: THEN needs a statement, not a line number
 --> bad.bas:3:17
  |
3 | 20 IF A<>1 THEN 10
  |                 ^^
  |
  = help: write `THEN GO TO 10`

error: `)` is missing here
 --> bad.bas:4:16
  |
4 | 30 PRINT "£";(A
  |                ^
  |
  = help: add `)`

"#
    );
}

#[test]
fn the_bundled_programs_are_sound_but_for_the_misprint_in_life() {
    for program in zx80_programs::ALL {
        let outcome = Sandbox::new().zx80(&["check", "--strict", program.name]);
        if *program == zx80_programs::LIFE_AS_PRINTED {
            assert_eq!(outcome.status, Some(1));
            assert!(outcome.stdout.contains(": 1 warning;"), "{outcome:#?}");
            assert!(outcome.stderr.contains("| 510 NEXT I"), "{outcome:#?}");
        } else {
            assert_eq!(outcome.stderr, "");
            assert!(outcome.success().contains(": ok;"));
        }
    }
}

#[test]
fn a_warning_alone_does_not_fail() {
    let sandbox = Sandbox::new();
    sandbox.write("trap.bas", "10 REM\n20 PRINT 8/2*2\n");
    let summary = sandbox.zx80(&["check", "trap.bas"]).success();
    assert_eq!(
        summary,
        "trap.bas: 2 warnings; 2 lines, 54 bytes, 6% of 1K\n"
    );
}

#[test]
fn it_says_when_1k_is_not_enough() {
    let sandbox = Sandbox::new();
    let room = |listing: String| {
        sandbox
            .write("a.bas", listing)
            .zx80(&["check", "a.bas"])
            .success()
    };
    let arrays = |size: usize| room(format!("10 DIM A(255)\n20 DIM B({size})"));
    assert!(arrays(195).ends_with("with its arrays 969 bytes, 95% of 1K\n"));
    assert!(arrays(196).ends_with("needs at least --ram 2\n"));
    let remark = |size: usize| room(format!("1 REM {}", "X".repeat(size - 45)));
    assert!(remark(980).ends_with("980 bytes, 96% of 1K\n"));
    assert!(remark(981).ends_with("needs at least --ram 2\n"));
    assert!(remark(9000).ends_with("needs at least --ram 16\n"));
    assert!(remark(16384).ends_with("too large to run even in 16K\n"));
}

#[test]
fn images_and_tapes_are_checked_through_their_listings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 REM\n20 STOP\n");
    for name in ["a.o", "a.wav"] {
        sandbox.zx80(&["convert", "a.bas", name]).success();
        let outcome = sandbox.zx80(&["check", name]);
        assert!(
            outcome.stderr.contains(&format!("{name} (listed):1:4")),
            "{outcome:#?}"
        );
        assert!(outcome.success().contains("1 warning; 2 lines, 49 bytes"));
    }
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("good.bas", "1 CLS").write("short.o", [0; 5]);
    let outcome = sandbox.zx80(&["check", "missing.bas", "short.o", "good.bas"]);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("missing.bas: no such file"));
    assert!(outcome.stderr.contains("short.o: the image is truncated"));
    assert!(outcome.stdout.starts_with("good.bas: ok"));
}

#[test]
fn any_text_is_shown_without_its_control_characters() {
    let pieces: Vec<&str> = "\n|\n1 |\\\n|\t| |PRINT|\"|(|é|日本|\u{301}|\u{1B}[2J|\u{9B}|\u{7}|\u{202E}|\u{200B}|\u{C}|…|\\|<>|XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(4);
    let text: String = (0..6000)
        .map(|_| pieces[random.usize(..pieces.len())])
        .collect();
    let outcome = Sandbox::new()
        .write("a.bas", text)
        .zx80(&["check", "a.bas"]);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stdout.contains("errors"));
    assert!(
        !outcome
            .stderr
            .contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}')
    );
}

#[test]
fn loading_a_bad_listing_gives_one_line_that_says_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bas", "10 CLS\n20 A=1\n30 END\n");
    let error = sandbox.zx80(&["run", "bad.bas"]).error();
    for part in ["bad.bas:2:4: ", "write `LET A=`", "zx80 check"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_file_that_is_all_mistakes_is_counted_but_not_all_shown() {
    let outcome = Sandbox::new()
        .write("notes.txt", "10 X\n".repeat(10_050))
        .zx80(&["check", "notes.txt"]);
    assert_eq!(outcome.status, Some(1));
    assert!(
        outcome.stdout.contains("10050 errors"),
        "{}",
        outcome.stdout
    );
    assert_eq!(outcome.stderr.matches(" --> ").count(), 10_000);
    assert!(outcome.stderr.ends_with("is notes.txt a ZX80 listing?\n"));
}
