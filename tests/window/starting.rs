//! What happens before a window opens, which needs no display.

use crate::support::Sandbox;

#[test]
fn a_file_that_cannot_be_used_is_one_line_that_says_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bas", "10 PRINT 1\n20 IF A<>1 THEN STOP\n");
    sandbox
        .write("short.rom", [0; 100])
        .write("text.snapshot", "10 CLS\n");
    for (args, expected) in [
        (&["missing.bas"][..], "missing.bas: no such file; check"),
        (&["--load", "bad.bas"], "bad.bas:2:"),
        (&["--rom", "short.rom"], "4096 or 8192"),
        (&["text.snapshot"], "not a snapshot"),
        (&["--load", "life", "--watch"], "--watch needs a file"),
    ] {
        let error = sandbox.zx80(args).error();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn options_that_make_no_sense_are_wrong_usage() {
    for args in [
        "snake --load life",
        "--watch",
        "--speed 0",
        "--speed NaN",
        "--speed fast",
        "--scale 0",
        "--load life --no-run --start RUN",
    ] {
        let args: Vec<_> = args.split(' ').collect();
        assert_eq!(Sandbox::new().zx80(&args).status, Some(2), "{args:?}");
    }
}

/// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_error_offers_the_terminal() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[]);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"] {
        command.env_remove(variable);
    }
    let output = command.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1));
    assert!(error.starts_with("error: cannot open a window"), "{error}");
    assert!(error.contains("`zx80 run FILE`"), "{error}");
}

#[test]
fn the_bundled_programs_are_listed_and_printed() {
    let sandbox = Sandbox::new();
    let list = sandbox.zx80(&["programs"]).success();
    assert_eq!(list.lines().count(), zx80_programs::ALL.len());
    for (line, program) in list.lines().zip(zx80_programs::ALL) {
        assert!(line.starts_with(program.name) && line.ends_with(program.description));
        assert_eq!(
            sandbox.zx80(&["programs", program.name]).success(),
            program.text
        );
    }
    assert!(
        sandbox
            .zx80(&["programs", "none"])
            .error()
            .contains("`zx80 programs`")
    );
}
