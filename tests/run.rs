//! `zx80 run`.

use std::io::{BufRead, BufReader, Cursor};
use std::process::Stdio;

use serde_json::{Value, json};
use zx80_basic::{Image, charset, code};

use crate::support::{Outcome, Sandbox, image_of, with_machine_code};

fn run(listing: &str, args: &[&str], input: &str) -> Outcome {
    let args = [&["run", "p.bas"], args].concat();
    Sandbox::new()
        .write("p.bas", listing)
        .zx80_with_input(&args, input)
}

fn run_image(image: &Image, args: &[&str]) -> Outcome {
    let args = [&["run", "p.o"], args].concat();
    Sandbox::new().write("p.o", image.bytes()).zx80(&args)
}

fn screens(json: &str) -> Vec<Value> {
    json.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn row(screen: &Value, y: usize) -> String {
    charset::row_text(&serde_json::from_value::<Vec<u8>>(screen["rows"][y].clone()).unwrap())
}

#[test]
fn the_screen_is_text_and_the_report_is_in_words() {
    let outcome = run("10 PRINT \"HI\"\n20 PRINT\n30 PRINT 6*7;CHR$(128)", &[], "");
    assert_eq!(
        outcome.stderr,
        "note: starting with RUN\nnote: report 0 at line 30: finished\n"
    );
    assert_eq!(outcome.success(), "HI\n\n42█\n\n0/30\n");
}

#[test]
fn json_has_a_line_for_each_wait() {
    let listing = "10 INPUT A\n20 INPUT B$\n30 PRINT A*2;B$";
    let screens = screens(&run(listing, &["--json"], "20+1\r\na+b").success());
    let states: Vec<_> = screens.iter().map(|screen| &screen["state"]).collect();
    assert_eq!(states, ["input", "input", "report"]);
    assert_eq!(screens[0]["report"], Value::Null);
    assert_eq!(screens[2]["report"], json!({"code": 0, "line": 30}));
    assert_eq!(screens[2]["rows"].as_array().unwrap().len(), 24);
    assert_eq!(row(&screens[2], 0), "42A+B");
    assert!(screens.is_sorted_by_key(|screen| screen["t_states"].as_u64().unwrap()));
}

#[test]
fn a_run_repeats_exactly_on_every_machine() {
    for machine in [
        ["--hz", "50"],
        ["--hz", "60"],
        ["--ram", "2"],
        ["--ram", "16"],
    ] {
        let args = [&["--json"], &machine[..]].concat();
        let once = || run("10 RANDOMISE\n20 PRINT RND(1000)", &args, "").success();
        let first = once();
        assert_eq!(row(&screens(&first)[0], 23), "0/20");
        assert_eq!(first, once());
    }
}

#[test]
fn the_seed_starts_the_random_numbers() {
    let printed = run("10 PRINT RND(100),RND(32767)", &["--seed", "12345"], "").success();
    assert!(printed.starts_with("51      27106\n"), "{printed}");
}

#[test]
fn it_needs_no_file() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.zx80(&["run"]).success(), "K\n");
    assert_eq!(
        sandbox.zx80(&["run", "--start", "print 2**10"]).success(),
        "1024\n\n0/-2\n"
    );
    let error = sandbox.zx80(&["run", "--start", "PRINT 1<>2"]).error();
    assert!(error.contains("PRINT 1<>2"), "{error}");
}

#[test]
fn each_ending_has_its_state_and_status() {
    for (listing, state, status) in [
        ("10 STOP", "report", 0),
        ("10 PRINT X", "report", 1),
        ("10 INPUT A", "input", 0),
        ("10 LIST", "editor", 0),
        ("10 NEW", "editor", 0),
        ("10 SAVE", "editor", 0),
        ("10 LOAD", "running", 1),
    ] {
        let outcome = run(listing, &["--json"], "");
        let states: Vec<_> = screens(&outcome.stdout)
            .iter()
            .map(|s| s["state"].clone())
            .collect();
        assert_eq!(
            (states, outcome.status),
            (vec![json!(state)], Some(status)),
            "{listing}"
        );
    }
}

#[test]
fn errors_come_with_a_hint() {
    let hungry = "110 DIM A(255)\n120 DIM B(255)";
    let error = run(hungry, &[], "").error();
    assert_eq!(
        error,
        "error: report 4 at line 120: out of memory; try --ram 16"
    );
    assert_eq!(run(hungry, &["--ram", "16"], "").success(), "0/120\n");
}

#[test]
fn a_report_that_is_out_of_sight_is_still_read() {
    let listing = "10 POKE 16421,24\n20 FOR I=1 TO 24\n30 PRINT \"A\"\n40 NEXT I\n50 STOP";
    let screens = screens(&run(listing, &["--json"], "").success());
    assert_eq!(row(&screens[0], 23), "A");
    assert_eq!(screens[0]["report"], json!({"code": 9, "line": 50}));
}

#[test]
fn continue_goes_on_past_a_full_screen() {
    let listing = "10 FOR I=1 TO 60\n20 PRINT I\n30 NEXT I";
    assert!(
        run(listing, &[], "")
            .error()
            .contains("screen full; pass --continue")
    );
    let printed = run(listing, &["--continue"], "").success();
    let numbers: Vec<u32> = printed
        .lines()
        .filter_map(|line| line.parse().ok())
        .collect();
    assert_eq!(numbers, (1..=60).collect::<Vec<_>>());
}

#[test]
fn a_refused_answer_is_named() {
    let long = "9".repeat(1500);
    for (statement, answer) in [
        ("INPUT A", "1.5"),
        ("INPUT A", ""),
        ("INPUT A", "40000"),
        ("INPUT A", "\"X\""),
        ("INPUT A$", "say \"no\""),
        ("INPUT A$", "café"),
        ("INPUT A$", "█"),
        ("INPUT A$", &long),
    ] {
        let error = run(&format!("10 {statement}"), &[], &format!("{answer}\n")).error();
        assert!(error.contains(&format!("`{answer}`")), "{error}");
    }
    let error = run("10 INPUT A$", &[], "\u{1b}[2J\n").error();
    assert!(!error.contains('\u{1b}'), "{error}");
    assert!(
        run("10 INPUT A$", &[], &"A".repeat(100_000))
            .error()
            .contains("4096")
    );
}

#[test]
fn answers_keep_their_blanks_and_doubled_letters() {
    let listing = "10 INPUT A$\n20 INPUT B$\n30 PRINT \"<\";A$;\"><\";B$;\">\"";
    let printed = run(listing, &[], "\u{feff} hello  2,200 \n\n").success();
    assert!(printed.contains("< HELLO  2,200 ><>"), "{printed}");
}

#[test]
fn an_answer_that_causes_a_report_is_named() {
    let listing = "10 INPUT A\n20 PRINT 1/A";
    let last_line = |answer| {
        run(listing, &[], answer)
            .stderr
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        last_line("two"),
        "error: report 2 at line 10: variable not found, after the answer `two`"
    );
    assert_eq!(
        last_line("0"),
        "error: report 6 at line 20: arithmetic overflow or division by zero"
    );
}

#[test]
fn answers_may_have_any_line_ending() {
    let listing = "10 INPUT A\n20 INPUT B$\n30 INPUT C\n40 PRINT A;B$;C";
    for input in ["1\n\n2\n", "\u{FEFF}1\r\n\r\n2", "1\r\r2\r"] {
        let screens = run(listing, &[], input).success();
        assert!(screens.ends_with("12\n\n0/40\n"), "{input:?}: {screens}");
    }
}

#[test]
fn machine_code_in_a_rem_is_kept_off_the_screen() {
    // LD HL,9; RET; and then codes that would be executed if they were listed.
    let code = r"REM \21\09\00\C9\47\7E\77\40\50";
    for listing in [
        format!("1 {code}\n2 PRINT USR(16427)"),
        format!("2 PRINT USR(16427)\n1 {code}"),
        format!("1 {code}\n2 PRINT USR(16427)\n3 {code}"),
    ] {
        let screens = run(&listing, &["--seconds", "5"], "").success();
        assert!(screens.starts_with("9\n"), "{listing}: {screens}");
    }
}

#[test]
fn the_first_warning_about_a_listing_is_shown() {
    let outcome = run("10 REM\n20 PRINT 8/2*2", &[], "");
    assert!(
        outcome
            .stderr
            .contains(":1:4: an empty REM skips the next line"),
        "{outcome:?}"
    );
    assert!(
        outcome.stderr.contains("`zx80 check` shows 1 more"),
        "{outcome:?}"
    );
}

#[test]
fn seconds_ends_a_run_that_goes_on() {
    let after = |seconds| {
        let screens = screens(&run("10 GO TO 10", &["--json", "--seconds", seconds], "").success());
        assert_eq!(screens[0]["state"], "running");
        screens[0]["t_states"].as_u64().unwrap()
    };
    assert!((after("2.5") - after("0.5")).abs_diff(6_500_000) < 50);
    assert_eq!(run("10 STOP", &["--seconds", "-1"], "").status, Some(2));
}

#[test]
fn an_endless_run_is_stopped_and_says_so() {
    // Halted, since an hour of that passes quickest.
    let error = run_image(&with_machine_code("halt", "RANDOMISE USR(CODE)"), &[]).error();
    assert!(
        error.contains("an hour") && error.contains("--seconds"),
        "{error}"
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 PRINT 1\n20 GO TO 10");
    let mut command = sandbox.command(&["run", "p.bas", "--continue"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "1");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "note: starting with RUN\n"
    );
}

#[test]
fn a_long_listing_gets_16k_and_a_note() {
    let listing: String = (1..=100)
        .map(|line| format!("{line} LET A=12345\n"))
        .collect();
    let outcome = run(&listing, &[], "");
    assert!(outcome.stderr.contains("16K"), "{outcome:?}");
    assert_eq!(outcome.success(), "0/100\n");
    assert!(
        run(&listing, &["--ram", "1"], "")
            .error()
            .contains("too many for 1K of RAM; try --ram 16")
    );
}

#[test]
fn saved_variables_with_a_usr_call_are_not_erased() {
    // A string that holds LD HL,1234 and RET, one byte after VARS.
    let variables = [
        0x86,
        0x21,
        0xD2,
        0x04,
        0xC9,
        code::QUOTE,
        code::END_OF_VARIABLES,
    ];
    let call = "100 PRINT USR(PEEK(16392)+256*PEEK(16393)+1)";
    let saved =
        |listing: &str| Image::new(image_of(listing).program_bytes(), &variables, 100).unwrap();

    let outcome = run_image(&saved(call), &[]);
    assert!(
        outcome.stderr.contains("starting with GO TO 1,"),
        "{outcome:?}"
    );
    assert_eq!(outcome.success(), "1234\n\n0/100\n");

    let awkward = saved(&format!("10 PRINT X\n{call}"));
    assert!(
        run_image(&awkward, &[])
            .error()
            .ends_with("try --start \"GO TO 100\"")
    );
    assert_eq!(
        run_image(&awkward, &["--start", "GO TO 100"]).success(),
        "1234\n\n0/100\n"
    );
}

#[test]
fn a_self_starting_tape_gets_nothing_typed() {
    let case = crate::support::recordings::CASES
        .iter()
        .find(|case| case.name == "machine-code/self-starting-tape")
        .unwrap();
    let image = Image::parse(&case.image.as_ref().unwrap().0).unwrap();
    let outcome = run_image(&image, &["--seconds", "1", "--json"]);
    assert!(outcome.stderr.contains("started itself"), "{outcome:?}");
    let screen = &screens(&outcome.success())[0];
    for (&y, codes) in case.steps[0].screen.as_ref().unwrap() {
        assert_eq!(screen["rows"][y], json!(codes.0));
    }
}

#[test]
fn scripted_keys_reach_machine_code() {
    // Completes the display file to 24 rows, waits for a key and returns the key word. The wait
    // overwrites CH_ADD, which BASIC needs back.
    let waits = "call 06E0h\n call 05C2h\n ld bc,0120h\n exx\n call 05C2h\n ld hl,(4026h)\n push hl\n call 013Fh\n pop hl\n ld (4026h),hl\n ld h,b\n ld l,c\n ret";
    let image = with_machine_code(waits, "PRINT USR(CODE)");
    assert!(run_image(&image, &[]).error().contains("waiting for a key"));
    let printed = run_image(&image, &["--keys", "shift+y"]).success();
    assert_eq!(printed, format!("{}\n\n0/2\n", 0xDEDF_u16.cast_signed()));
}

#[test]
fn a_held_space_breaks_and_taps_type() {
    assert_eq!(
        run("10 GO TO 10", &["--keys", "wait:1 SPACE:0.1"], "").success(),
        "0/10\n"
    );
    let listing = "10 INPUT A\n20 INPUT B\n30 PRINT A-B";
    assert!(
        run(listing, &["--keys", "1 1 NEWLINE"], "50\n")
            .success()
            .contains("39\n")
    );
    assert_eq!(run(listing, &["--keys", "F1"], "").status, Some(2));
}

#[test]
fn outputs_are_written_and_never_replaced_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 INPUT A\n20 PRINT CHR$(128)\n30 GO TO 10");
    let args = [
        "run",
        "p.bas",
        "--screenshot",
        "s.png",
        "--gif",
        "f.gif",
        "--save",
        "s.o",
    ];
    sandbox.zx80_with_input(&args, "5\n7\n").success();

    let mut png = png::Decoder::new(Cursor::new(sandbox.read("s.png")))
        .read_info()
        .unwrap();
    assert_eq!(png.info().size(), (384, 288));
    let mut pixels = vec![0; 384 * 288];
    png.next_frame(&mut pixels).unwrap();
    let is_black = |x: usize, y: usize| pixels[y * 384 + x] == 0;
    assert!(is_black(64, 48) && is_black(71, 63) && !is_black(63, 48) && !is_black(72, 48));

    let gif = gif::DecodeOptions::new()
        .read_info(Cursor::new(sandbox.read("f.gif")))
        .unwrap();
    assert_eq!(gif.into_iter().count(), 3);

    let saved = Image::parse(&sandbox.read("s.o")).unwrap();
    assert_eq!(saved.variable_bytes(), [0x66, 7, 0, 0x80]);

    assert!(sandbox.zx80(&args).error().contains("--force"));
    sandbox.zx80(&[&args[..], &["--force"]].concat()).success();
    let over_input = sandbox.zx80(&["run", "p.bas", "--save", "./p.bas", "--force"]);
    assert!(over_input.error().contains("is an input"));
    let twice = sandbox.zx80(&["run", "p.bas", "--gif", "x", "--screenshot", "x"]);
    assert!(twice.error().contains("two outputs"));
}

#[test]
fn any_rom_of_the_right_size_can_be_fitted() {
    let sandbox = Sandbox::new();
    sandbox.zx80(&["rom", "open.rom"]).success();
    assert_eq!(sandbox.read("open.rom"), zx80_firmware::IMAGE);
    assert!(
        sandbox
            .zx80(&["run", "life", "--rom", "open.rom"])
            .success()
            .contains("PRESS 1")
    );

    sandbox
        .write("short.rom", [0; 100])
        .write("blank.rom", [0; 4096]);
    assert!(
        sandbox
            .zx80(&["run", "--rom", "short.rom"])
            .error()
            .contains("4096 or 8192")
    );
    assert!(
        sandbox
            .zx80(&["run", "--rom", "none.rom"])
            .error()
            .contains("none.rom")
    );
    assert!(
        sandbox
            .zx80(&["run", "life", "--rom", "blank.rom"])
            .error()
            .contains("blank.rom")
    );
    sandbox
        .zx80(&["run", "--rom", "blank.rom", "--seconds", "1"])
        .success();
}
