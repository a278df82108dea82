//! Listings as people really write and save them.

use zx80_basic::{Form, Listing};

use crate::{diagnostics, image};

#[track_caller]
fn assert_same(written: &str, clean: &str) {
    assert_eq!(
        image(written).program_bytes(),
        image(clean).program_bytes(),
        "{written:?}"
    );
}

fn text_of_line(line: &str) -> Vec<u8> {
    image(line).lines().next().unwrap().text.to_vec()
}

#[test]
fn a_line_is_stored_as_typing_it_would() {
    assert_eq!(
        image("300 PRINT \"A+ ;\"; 2**X").program_bytes(),
        [
            0x01, 0x2C, 0xF4, 0x01, 0x26, 0xDD, 0x00, 0xD7, 0x01, 0xD7, 0x1E, 0xE2, 0x3D, 0x76
        ]
    );
    assert_eq!(
        text_of_line("1 REM  TO**"),
        [0xFE, 0x00, 0x39, 0x34, 0xDE, 0xDE]
    );
}

#[test]
fn spacing_and_spelling_make_no_difference() {
    for (written, clean) in [
        ("10 DIM A (63)", "10 DIM A(63)"),
        ("10 PRINT CHR $ (A (I)) ; - 1", "10 PRINT CHR$(A(I));-1"),
        (
            "10 goto 5\n20 Go  Sub 7\n30 gosub7",
            "10 GO TO 5\n20 GO SUB 7\n30 GO SUB 7",
        ),
        (
            "1 RAND\n2 RANDOMIZE 4\n3 CONT\n4 rand usr(0)",
            "1 RANDOMISE\n2 RANDOMISE 4\n3 CONTINUE\n4 RANDOMISE USR(0)",
        ),
        ("10IFX=1THENPRINT\"a\"", "10 IF X=1 THEN PRINT \"A\""),
        (
            "10 FORI=1TO10\n20NEXTI\n30LETA=1",
            "10 FOR I=1 TO 10\n20 NEXT I\n30 LET A=1",
        ),
        (
            "10 IF A=1ANDB$=\"\"OR(C)THEN RUN",
            "10 IF A=1 AND B$=\"\" OR (C) THEN RUN",
        ),
        ("10 IF NOT(A)THEN GOTO10", "10 IF NOT (A) THEN GO TO 10"),
        ("10 IF A ANDB ORC THEN CLS", "10 IF A AND B OR C THEN CLS"),
        ("10 PRINT 2 * * 3", "10 PRINT 2**3"),
        ("10 FOR I=A TOB", "10 FOR I=A TO B"),
        ("10 PRINT “A–B…”;\u{A0}1—2−3", "10 PRINT \"A-B...\";1-2-3"),
        (
            "\t  0010\tPRINT\u{200B} 1 \t\n\n \n20 REM A  \u{1A}",
            "10 PRINT 1\n20 REM A",
        ),
        (
            "10 CLS\r20 CLS\r\n30 CLS\u{2028}40 CLS\u{C}\n\0\0",
            "10 CLS\n20 CLS\n30 CLS\n40 CLS",
        ),
        ("１０ ＣＬＳ", "10 CLS"),
        ("20 STOP\n10 CLS\n20 NEW\n30 RUN\n30", "10 CLS\n20 NEW"),
    ] {
        assert_same(written, clean);
    }
}

#[test]
fn a_name_may_contain_a_keyword() {
    for name in [
        "TOTAL", "SCORE", "NOTE", "HAND", "ORB", "ANDY", "THENCE", "TO1", "PRINTER", "STEP", "END",
        "AT",
    ] {
        let letters: Vec<u8> = name
            .chars()
            .filter_map(zx80_basic::charset::from_char)
            .collect();
        let stored = text_of_line(&format!("1 IF {name} OR {name} THEN LET {name}=NOT {name}"));
        let name = &letters[..];
        assert_eq!(
            stored,
            [
                &[0xFA],
                name,
                &[0xE1],
                name,
                &[0xD5, 0xF0],
                name,
                &[0xE3, 0xDB],
                name
            ]
            .concat()
        );
    }
}

#[test]
fn eightyone_notation() {
    let written = "# a comment \\\n  #!/and another\n10 PRINT \"#\\\n 1\"\n@top:\nGOSUB @Sub\n@sub: GOTO @top\n20 RUN @end\n@end:";
    assert_same(
        written,
        "10 PRINT \"£ 1\"\n11 GO SUB 12\n12 GO TO 11\n20 RUN 21",
    );
    assert_same("PRINT", "1 PRINT");
    assert_eq!(
        text_of_line("1 PRINT \"%a% %+%\"%#\""),
        [0xF4, 0x01, 0xA6, 0x80, 0x93, 0x81, 0x8C, 0x01]
    );
    assert_eq!(text_of_line("1 REM \\3e\\00\\C9"), [0xFE, 0x3E, 0x00, 0xC9]);
}

#[test]
fn in_a_b80_file_its_notation_is_no_accident() {
    let listing = Listing::parse("10 PRINT \"#1% \"\nSTOP", Form::B80);
    assert_eq!(listing.diagnostics(), []);
    assert_eq!(listing.image(), Ok(&image("10 PRINT \"£1█\"\n11 STOP")));
}

#[test]
fn graphics_as_escapes_and_as_unicode() {
    let escapes = r"1 REM \  \: \..\' \ '\. \ .\.'\##\,,\~~\::\ :\''\.:\:.\':\:'\'.\@@\;;\!!";
    let codes: Vec<u8> = [0xFE, 0]
        .into_iter()
        .chain(2..=11)
        .chain([128])
        .chain(130..=139)
        .collect();
    assert_eq!(text_of_line(escapes), codes);
    assert_eq!(
        text_of_line("1 REM  ▌▄▘▝▖▗▞▒\u{1FB8F}\u{1FB8E}█▐▀▟▙▜▛▚\u{1FB90}\u{1FB91}\u{1FB92}"),
        codes
    );
}

#[test]
fn an_escape_keeps_its_blank_at_the_end_of_a_line() {
    assert_eq!(text_of_line("1 REM \\:    "), [0xFE, 2]);
    assert_eq!(text_of_line("1 REM \\:"), [0xFE, 2]);
    assert_eq!(text_of_line("1 REM \\  "), [0xFE, 0]);
    assert_eq!(text_of_line("1 REM % "), [0xFE, 128]);
}

#[test]
fn the_form_gives_the_encoding_unless_a_mark_does() {
    let clean = "10 PRINT \"£\"";
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (file, form) in [
        (&b"10 PRINT \x93\xA3\x94"[..], Form::B80),
        (format!("\u{FEFF}{clean}").as_bytes(), Form::B80),
        (&utf16, Form::Bas),
    ] {
        assert_eq!(Listing::read(file, form).image(), Ok(&image(clean)));
    }
}

#[test]
fn the_wrong_encoding_is_named() {
    for (file, form, words) in [
        (&b"10 PRINT \"\xA3\""[..], Form::Bas, "not UTF-8"),
        ("10 PRINT \"£\"".as_bytes(), Form::B80, "looks like UTF-8"),
        ("10\u{A0}CLS".as_bytes(), Form::B80, "looks like UTF-8"),
        ("10 PRINT \"▌\"".as_bytes(), Form::B80, "looks like UTF-8"),
        (
            b"1\x000\x00 \x00C\x00L\x00S\x00",
            Form::Bas,
            "not plain text",
        ),
    ] {
        let errors = diagnostics(&Listing::read(file, form), true);
        assert!(errors[0].1.contains(words), "{errors:?}");
    }
}
