use zx80_basic::{Form, Listing};

use crate::{assert_one, diagnostics};

#[test]
fn traps_are_warned_of() {
    for (text, marked, words) in [
        ("10 REM  \n20 CLS", "REM", "skips the next line, 20"),
        ("10 IF 1 THEN REM\n20 CLS", "REM", "skips the next line, 20"),
        ("10 IF 1 THEN\n20 CLS", "THEN", "a false IF skips"),
        ("10 PRINT 100/10*2", "/10*", "binds tighter"),
        (
            "10 PRINT 1+(8/-ABS(1+1)**2*2)",
            "/-ABS(1+1)**2*",
            "binds tighter",
        ),
        ("10 NEXT I", "NEXT I", "the program has none"),
        (
            "10 FOR I=1 TO 2\n20 NEXT I\n30 NEXT I",
            "NEXT I",
            "no such loop",
        ),
        ("10 NEXT I\n20 FOR I=1 TO 2", "NEXT I", "no such loop"),
        ("10 FOR I=1 TO 2", "FOR I=1 TO 2", "no `NEXT I`"),
        ("10 FOR I=9 TO -1\n20 NEXT I", "FOR I=9 TO -1", "runs once"),
        (
            "10 FOR I=1 TO 32767\n20 NEXT I",
            "FOR I=1 TO 32767",
            "never ends",
        ),
        ("10 DIM A(256)", "DIM A(256)", "report 3"),
        ("10 LET SCORE=1\n20 PRINT SCROE;SCROE", "SCROE", "never set"),
        ("10 LET A=RND", "RND", "RND(...)"),
        ("10 LET A=1\n20 LET A(1)=1", "A", "no DIM"),
        ("10 POKE 1,\"A\"", "\"", "CODE(A$)"),
        ("10 DIM A(1)\n20 PRINT A(\"X\")", ")", "CODE(A$)"),
        ("10 LET PEEK(1)=2", ")", "POKE"),
        ("10 RETURN", "RETURN", "no GO SUB"),
        ("10 CLS\n10 STOP", "10", "given twice"),
        ("10 CLS\n10", "10", "deletes"),
        ("10 CLS\nSTOP", "STOP", "stored as line 11"),
        ("10 LET A=1\n20 PRINT NOTA", "NOTA", "`NOT A`"),
        ("10 PRINT \"50%.\"", "%.", "per cent"),
        ("10 PRINT \"##\"", "#", "stores `£`"),
    ] {
        assert_one(text, false, marked, words);
    }
}

#[test]
fn sound_programs_raise_no_alarm() {
    for text in [
        "10 REM A\n20 PRINT (8/2)*2;8*2/2;8/(2*2);8/2-1*2,8/2;2*2;\"1/2*2\"\n30 REM 1/2*2",
        "10 FOR I=1 TO 9\n20 IF I<5 THEN NEXT I\n30 PRINT I\n40 NEXT I",
        "10 FOR I=1 TO 9\n20 IF I=5 THEN GO TO 45\n30 NEXT I\n40 STOP\n50 NEXT I",
        "10 GO TO 40\n20 NEXT I\n30 STOP\n40 FOR I=1 TO 9\n50 GO TO 20",
        "10 GO SUB 40\n20 NEXT I\n30 STOP\n40 FOR I=1 TO 9\n50 RETURN",
        "10 FOR I=1 TO 2\n20 GO TO 20+10*I\n30 NEXT I\n40 NEXT I",
        "10 STOP\n20 FOR I=1 TO 1\n30 NEXT I",
        "10 INPUT A$\n20 DIM A(255)\n30 INPUT A(0)\n40 PRINT A$;A(0);\"1%A\"",
        "10 PRINT A\n#zx80:variables 66 05 00 80",
        "CLS\nSTOP",
        "10 STOP\n20 RETURN",
    ] {
        let listing = Listing::parse(text, Form::Bas);
        assert_eq!(listing.diagnostics(), [], "{text}");
    }
}

#[test]
fn an_error_brings_no_false_alarms_with_it() {
    let listing = Listing::parse(
        "10 A=1\n20 CLS:FOR I=A TO 9 STEP 2\n30 PRINT A\n40 NEXT I",
        Form::Bas,
    );
    assert_eq!(diagnostics(&listing, false), []);
}
