//! Scripts: their forms, their mistakes and their ends.

use super::{SQUARES, Subject};

#[test]
fn a_mistake_says_what_to_write_and_the_script_goes_on_to_fail() {
    let cases = [
        ("brek 10", "did you mean `break`?"),
        ("xyzzy", "`help` lists them"),
        ("re", "could be restart or registers"),
        ("break", "write `break PLACE [if TEST]`"),
        ("break 15", "the next is 20"),
        ("break 16427", "write *16427"),
        ("break 10 if J=1", "no variable or symbol `J`"),
        ("step 0", "write `step [N]`"),
        ("screen 1", "write `screen`"),
        ("delete 1", "`info breakpoints` lists them"),
        ("LET A=1", "write `type LET A=1`"),
        ("GO TO 10", "write `type GO TO 10`"),
        ("symbols xyzzy", "no name has `xyzzy`"),
        ("answer 1", "not waiting at an INPUT"),
        ("type PRINT 1.5", "no decimals"),
        ("press F1", "there is no key `F1`"),
        ("print S", "no variable S yet"),
        ("print a", "the register is `$a`"),
        ("print D_FIL", "did you mean `D_FILE`?"),
        ("print (1", "`)` is missing"),
        ("print 1/0", "division by zero"),
        ("set $a=256", "does not fit in a byte"),
        ("poke 100 1", "in ROM"),
        ("poke 16500 $af", "write ($af) or 0xaf"),
        ("rwatch S", "write `watch S`"),
        ("finish", "no GO SUB"),
        ("info", "one of breakpoints"),
        ("\x1b[2J", "`\\u{1b}[2J`"),
    ];
    let script: String = cases.iter().map(|case| format!("{}\n", case.0)).collect();
    let outcome = Subject::listing(SQUARES).outcome(script + "step");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stdout.ends_with("=> 10 INPUT N\n"), "{outcome:#?}");
    assert!(!outcome.stdout.contains('\x1b'));
    let errors: Vec<_> = outcome.stderr.lines().skip(1).collect();
    assert_eq!(errors.len(), cases.len(), "{errors:#?}");
    for (line, ((_, advice), error)) in (1..).zip(cases.iter().zip(errors)) {
        let start = format!("error: script line {line}: ");
        assert!(
            error.starts_with(&start) && error.contains(advice),
            "{error}"
        );
    }
}

#[test]
fn nothing_is_typed_into_a_running_program() {
    let subject = Subject::listing(SQUARES);
    assert!(subject.outcome("step\ntype CLS").error().contains("busy"));
    assert!(subject.outcome("c\ntype CLS").error().contains("`answer`"));
    assert!(subject.outcome("c\n5").error().contains("`answer 5`"));
}

#[test]
fn a_script_may_be_saved_in_any_usual_way() {
    let subject = Subject::listing(SQUARES);
    let plain = subject.outcome("break 10\nc\n").success();
    let windows = "\u{FEFF}# a comment\r\n\r\n  break\t10 \r\nc";
    assert_eq!(subject.outcome(windows).success(), plain);
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(subject.outcome(utf_16).error().contains("UTF-16"));
    assert_eq!(subject.outcome("quit\nnonsense").success(), "(zx80) quit\n");
    assert!(
        subject
            .outcome("x".repeat(200_000))
            .error()
            .contains("bytes long")
    );
}

#[test]
fn every_command_has_help_and_survives_any_arguments() {
    let subject = Subject::listing(SQUARES).with(&["--seconds", "0.02"]);
    let overview = subject.replies(&["help"]).remove(0);
    let names: Vec<_> = (overview.lines())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| name != "quit")
        .collect();
    assert!(names.len() > 30, "{overview}");
    let helps: String = names.iter().map(|name| format!("help {name}\n")).collect();
    let text = subject.outcome(helps + "help expressions\nhelp").success();
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );

    let pieces = [
        " ",
        " ",
        " ",
        "10",
        "0",
        "65535",
        "-1",
        "99999999999999999999",
        "16396",
        "$",
        "*",
        "&",
        "(",
        ")",
        "\"",
        "=",
        ",",
        "/",
        "$pc",
        "$sp",
        "D_FILE",
        "VARS",
        "I",
        " if ",
        "é",
        "s",
        "PEEK(",
    ];
    let mut random = fastrand::Rng::with_seed(1980);
    let mut script = String::new();
    for _ in 0..1500 {
        let name = random.choice(&names).unwrap();
        let arguments: String = (0..random.u8(1..4))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        script += &format!("{name} {arguments}\n");
    }
    let outcome = subject.outcome(script + "print 6*7");
    assert!(
        outcome.stdout.ends_with("6*7 = 42 ($2A)\n"),
        "{}",
        outcome.stderr
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_machine_and_restart_reads_the_file_again() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let subject = Subject::listing("10 GO TO 10").with(&["--seconds", "36000"]);
    let mut command = subject.sandbox.command(&subject.args);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut commands = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);

    // The trace shows that the machine is running.
    commands.write_all(b"trace\ncontinue\n").unwrap();
    assert!(lines.any(|line| line == "   10 GO TO 10"));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert!(lines.any(|line| line == "Interrupted."));

    subject.sandbox.write("program.bas", "20 STOP");
    commands.write_all(b"start\n").unwrap();
    drop(commands);
    assert_eq!(
        lines.collect::<Vec<_>>(),
        ["=> 10 GO TO 10", "(zx80) start", "=> 20 STOP"]
    );
    assert!(child.wait().unwrap().success());
}
