//! Debugging BASIC.

use super::{SQUARES, Subject};

/// The numbers of the lines that a trace shows.
fn traced(reply: &str) -> Vec<u16> {
    let numbers = reply.lines().filter_map(|line| {
        let (number, _) = line.strip_prefix("   ")?.split_once(' ')?;
        number.parse().ok()
    });
    numbers.collect()
}

#[test]
fn steps_into_over_and_out_of_a_subroutine() {
    Subject::listing(SQUARES).expect(&[
        ("step", "=> 10 INPUT N"),
        ("step", "...INPUT at line 10 wants a number..."),
        ("answer 1+2", "=> 20 FOR I=1 TO N"),
        ("next 2", "=> 40 NEXT I"),
        ("s 3", "=> 110 PRINT S"),
        ("bt", "=> 110 PRINT S\nfrom 30 GO SUB 100"),
        ("vars", "N=3\nI=2 TO 3, NEXT goes to 21\nS=4"),
        ("finish", "=> 40 NEXT I"),
        ("until 50", "=> 50 STOP"),
        (
            "c",
            "│ 1\n│ 4\n│ 9\n│\n│ 9/50\nEnded with report 9 at line 50: stopped.",
        ),
    ]);
}

#[test]
fn next_and_backtrace_follow_recursion() {
    let program = "10 LET D=0\n20 GO SUB 100\n30 STOP\n\
                   100 LET D=D+1\n110 IF D<3 THEN GO SUB 100\n120 LET D=D-1\n130 RETURN";
    let call = "from 110 IF D<3 THEN GO SUB 100";
    Subject::listing(program).expect(&[
        ("until 110", "=> 110..."),
        ("next", "=> 120..."),
        ("print D", "D = 1"),
        ("tbreak 120", "Temporary breakpoint 1 at line 120"),
        ("run", "Temporary breakpoint 1\n=> 120 LET D=D-1"),
        ("where", &format!("...\n{call}\n{call}\nfrom 20 GO SUB 100")),
        ("finish", "=> 120..."),
        ("print D", "D = 2"),
        ("info breakpoints", "No breakpoints or watchpoints."),
    ]);
}

#[test]
fn breakpoints_have_conditions_and_counts_and_outlive_a_restart() {
    Subject::listing(SQUARES).expect(&[
        ("break 10", "Breakpoint 1 at line 10"),
        ("b 110 if S>10 AND I<>5", "..."),
        ("c", "Breakpoint 1\n=> 10 INPUT N"),
        ("c", "...wants a number..."),
        ("a 9", "Breakpoint 2\n=> 110 PRINT S"),
        ("display I", "I = 4"),
        ("c 2", "Breakpoint 2\n=> 110 PRINT S\nI = 7"),
        ("undisplay", ""),
        (
            "list 100,120",
            "   100 LET S=I*I\n=> 110 PRINT S\n   120 RETURN",
        ),
        ("disable 2", ""),
        ("c", "...report 9..."),
        ("run", "Breakpoint 1\n=> 10 INPUT N"),
        (
            "i b",
            "Breakpoint 1 at line 10, hit 2 times\n\
             Breakpoint 2 at line 110 if S>10 AND I<>5, hit 3 times, disabled",
        ),
        ("delete", ""),
        ("run", "...wants a number..."),
    ]);
}

#[test]
fn a_watch_follows_a_variable_as_it_moves_and_to_the_last_line() {
    let program = "10 LET A$=\"X\"\n20 DIM B(2)\n30 LET A$=\"LONGER\"\n\
                   40 INPUT B(1)\n50 LET B(1)=B(1)\n60 LET B(1)=8";
    Subject::listing(program).expect(&[
        ("watch B(1)", "Watchpoint 1 on changes to B(1)"),
        (
            "c",
            "...B(1) changed from nothing to 0 in line 20\n=> 30...",
        ),
        ("c", "...wants a number..."),
        ("answer -7", "...from 0 to -7 in line 40\n=> 50..."),
        ("c", "...from -7 to 8 in line 60\nEnded with report 0..."),
        ("p a$", "a$ = \"LONGER\""),
        ("p A$=\"longer\"", "... = -1"),
        ("p B", "B = 0,8,0"),
    ]);
}

#[test]
fn the_program_sees_what_is_set() {
    let program = "10 LET LONG=1\n20 DIM A(3)\n30 LET A=5\n40 FOR I=1 TO 1\n50 PRINT LONG;A(2);A;I";
    Subject::listing(program).expect(&[
        ("until 50", "=> 50..."),
        ("set LONG=-12", "LONG = -12"),
        ("set var A(I+1) = 3", "A(I+1) = 3"),
        ("set A=A-1", "A = 4"),
        ("set I=$9", "I = 9"),
        ("c", "│ -12349\n..."),
    ]);
}

#[test]
fn expressions_agree_with_basic() {
    fn expression(random: &mut fastrand::Rng, depth: u32) -> String {
        if depth == 0 {
            return random.u8(1..6).to_string();
        }
        let (left, right) = (expression(random, depth - 1), expression(random, depth - 1));
        match random.choice(["+", "-", "*", "/", "=", "<", ">", " AND ", " OR "]) {
            Some("/") => format!("-({left})/{}*2", random.u8(1..4)),
            Some("=") => format!("(NOT {left}={right})"),
            operator => format!("{left}{}{right}", operator.unwrap()),
        }
    }
    let mut random = fastrand::Rng::with_seed(80);
    let mut cases: Vec<_> = (0..18).map(|_| expression(&mut random, 3)).collect();
    cases.extend(["-2**2", "2**3**2", "1+NOT 2+3", "100/10*2"].map(String::from));
    let numbered = cases.iter().zip(1..);
    let program: String = numbered
        .map(|(case, line)| format!("{line} PRINT {case}\n"))
        .collect();
    let prints: Vec<_> = cases.iter().map(|case| format!("print {case}")).collect();
    let commands: Vec<_> = ["c"]
        .into_iter()
        .chain(prints.iter().map(|s| &**s))
        .collect();
    let replies = Subject::listing(&program)
        .with(&["--ram", "16"])
        .replies(&commands);
    assert!(replies[0].contains("report 0"), "{}", replies[0]);
    for (row, reply) in replies[0].lines().zip(&replies[1..]) {
        let value = reply.split(" = ").last().unwrap().split(' ').next();
        assert_eq!(row.strip_prefix("│ "), value, "{reply}");
    }
}

#[test]
fn the_screen_is_the_picture_or_else_what_has_been_printed() {
    Subject::listing("10 PRINT \"AB\"\n20 PRINT \"C\";\n30 INPUT A$\n40 CLS\n50 STOP").expect(&[
        ("step", "..."),
        (
            "screen",
            "The television has no picture. Nothing has been printed.",
        ),
        ("step 2", "=> 30 INPUT A$"),
        ("screen", "...from the display file:\n│ AB\n│ C"),
        ("step", "...wants a string..."),
        ("screen", "│ AB\n│ C\n│ \"L\""),
        ("answer \" HI\"", "=> 40 CLS"),
        ("screen", "...from the display file:\n│ AB\n│ C"),
        ("vars", "A$=\" HI\""),
    ]);
}

#[test]
fn the_map_accounts_for_every_byte() {
    // 8 and 4 bytes of program; an array of 2 + 2 x 10 bytes, and the end marker.
    let replies = Subject::listing("10 DIM A(9)\n20 STOP").replies(&["until 20", "map"]);
    let rows: Vec<_> = replies[1].lines().collect();
    let size = |row: &&str| row.split_whitespace().nth(2).unwrap().parse().unwrap();
    let sizes: Vec<usize> = rows[1..8].iter().map(size).collect();
    assert_eq!(sizes[..5], [40, 12, 23, 0, 1], "{rows:#?}");
    assert_eq!(sizes.iter().sum::<usize>(), 1024);
    assert_eq!(rows[8], format!("{} of 1024 bytes free", sizes[5]));
}

#[test]
fn lines_and_commands_can_be_typed_and_run_keeps_them() {
    Subject::listing("10 PRINT 1\n20 PRINT 2").expect(&[
        ("type go to 20", "│ 2\n..."),
        ("type 15 print 7", "...In the editor..."),
        ("run", "│ 1\n│ 7\n│ 2\n..."),
        ("restart", "Nothing has run yet."),
        ("run", "│ 1\n│ 2\n..."),
    ]);
    let mut bare = Subject::listing("");
    bare.args.pop();
    bare.expect(&[
        ("type 10 PRINT 6*7", "..."),
        ("start", "=> 10 PRINT 6*7"),
        ("c", "│ 42\n..."),
        ("press NEWLINE O 5 NEWLINE", "│ 5\n..."),
    ]);
}

#[test]
fn an_endless_program_is_stopped_at_a_line_and_by_break() {
    let subject = Subject::listing("10 GO TO 10").with(&["--seconds", "2"]);
    subject.expect(&[
        (
            "c",
            "Still running after 2.0 s of ZX80 time; `continue` goes on.\n=> 10 GO TO 10",
        ),
        ("c 0.5s", "Still running after 0.5 s..."),
        ("step 3", "=> 10 GO TO 10"),
        ("press BREAK", "...report 0 at line 10..."),
    ]);
}

/// Each of these reads port 7FFEh with PPC still set.
#[test]
fn scans_tapes_and_machine_code_are_not_taken_for_lines() {
    // The firmware's wait for a key needs a whole display file.
    let key_wait = "call $06E0\n call $05C2\n call $013F\n ld hl,0\n ret";
    let cases: [(Subject, &[&str], &[u16]); 7] = [
        (
            Subject::listing("10 STOP"),
            &["c", "press A", "type RUN"],
            &[10, 10],
        ),
        (
            Subject::listing("10 INPUT A\n20 INPUT B"),
            &["c", "a 1", "press 2 NEWLINE"],
            &[10, 20],
        ),
        (
            Subject::listing("10 IF X=0 THEN GO TO 20\n20 STOP"),
            &["c"],
            &[10],
        ),
        (
            Subject::listing("10 REM A\n20 SAVE"),
            &["c 1s", "c", "type RUN"],
            &[10, 20, 10, 20],
        ),
        (
            Subject::listing("10 LOAD"),
            &["c", "c", "press BREAK", "type RUN"],
            &[10, 10],
        ),
        (
            Subject::code("ld bc,$7FFE\n in a,(c)\n in a,(c)\n out ($FF),a\n ret"),
            &["c"],
            &[2],
        ),
        (Subject::code(key_wait), &["c", "press A"], &[2]),
    ];
    for (subject, commands, lines) in cases {
        let replies = subject.replies(&[&["trace"], commands].concat()).join("\n");
        assert_eq!(traced(&replies), lines, "{replies}");
    }
}

#[test]
fn looking_closely_changes_nothing() {
    let subject = Subject::listing(SQUARES).with(&["--hz", "60"]);
    let run = |setting| {
        let commands = [
            setting,
            "c",
            "answer 2",
            "x 16384 1024",
            "registers",
            "time",
        ];
        subject.replies(&commands)
    };
    let plain = run("trace off");
    let by_line = run("trace");
    let lines = [10, 20, 30, 100, 110, 120, 40, 30, 100, 110, 120, 40, 50];
    assert_eq!(traced(&by_line.join("\n")), lines);
    let by_instruction = run("watch 17000");
    for other in [by_line, by_instruction] {
        assert!(other[2].ends_with(&plain[2]));
        assert_eq!(other[3..], plain[3..]);
    }
}

#[test]
fn another_rom_has_lines_and_system_variables_but_no_labels() {
    let mut rom = *zx80_firmware::IMAGE;
    rom[0x0FFF] ^= 1; // The bottom line of Z.
    let subject = Subject::listing(SQUARES).with(&["--rom", "other.rom"]);
    subject.sandbox.write("other.rom", rom);
    subject.expect(&[
        ("until 10", "=> 10 INPUT N"),
        ("p PPC", "PPC = 10 ($0A)"),
        ("x/1i $0038", "   $0038  0D           dec c"),
    ]);
    let error = subject.outcome("break scan_line").error();
    assert!(error.contains("not the open firmware"), "{error}");
}
