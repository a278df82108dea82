//! Each mistake is marked, named, and met with what to write instead.

use zx80_basic::{Form, Image, Listing};

use crate::{assert_one, diagnostics, image};

#[test]
fn habits_from_other_basics() {
    for (line, marked, words) in [
        ("IF A<>B THEN STOP", "<>", "NOT A=B"),
        ("IF A > < B THEN STOP", "> <", "NOT A=B"),
        ("IF A!=B THEN STOP", "!", "NOT A=B"),
        ("IF A<=B THEN STOP", "<=", "NOT A>B"),
        ("IF A>=B THEN STOP", ">=", "NOT A<B"),
        ("IF A==B THEN STOP", "==", "write `=`"),
        ("FOR I=1 TO 9 STEP 2", "STEP", "no STEP"),
        ("FOR I=9 TO 1STEP-1", "STEP", "no STEP"),
        ("CLS: PRINT \"A:B\"", ":", "line of its own"),
        ("IF A THEN 100", "100", "THEN GO TO 100"),
        ("A=1", "A", "LET A="),
        ("IF A THEN B$=\"\"", "B$", "LET B$="),
        ("A(1)=1", "A", "LET A("),
        ("REMAINDER=1", "REMAINDER", "LET REMAINDER="),
        ("PRINTER = 1", "PRINTER", "LET PRINTER="),
        ("INPUT \"NAME\";A$", "\"NAME\"", "no prompt"),
        ("INPUT A,B", ",", "only one variable"),
        ("END", "END", "STOP"),
        ("LET A=1.5", ".5", "no decimals"),
        ("PRINT AT 1,2;\"A\"", "AT", "no PRINT AT"),
        ("PRINT TAB(3);1", "TAB", "no TAB"),
        ("LET A$=INKEY$", "INKEY$", "INPUT A$"),
        ("LET A=INT(B)", "INT", "whole"),
        ("PRINT PEEK 16384", "PEEK", "PEEK(...)"),
        ("PRINT CHR$ 38", "CHR$", "CHR$(...)"),
        ("PRINT 2^3", "^", "**"),
        ("PRINT A MOD 2", "MOD", "A-(A/B)*B"),
        ("IF A THEN CLS ELSE STOP", "ELSE", "second `IF`"),
        ("DATA 1,2", "DATA", "no DATA"),
        ("? 1", "?", "PRINT"),
        ("SAVE \"GAME\"", "\"GAME\"", "no names"),
        ("LET A$=B$+C$", "+", "not joined"),
        ("LET NAME$=\"\"", "NAME$", "one letter"),
        ("DIM A(2,2)", ",", "one dimension"),
        ("DIM A$(2)", "A$", "no arrays of strings"),
        ("LET A%=1", "%=", "needs none"),
        ("PRINT \"A\"\"B\"", "\"B\"", "CHR$(212)"),
        ("NEXT", "", "NEXT I"),
    ] {
        assert_one(&format!("10 {line}"), true, marked, words);
    }
}

#[test]
fn slips() {
    for (line, marked, words) in [
        ("", "", "empty"),
        ("# just a comment\n", "", "empty"),
        ("10 PRIMT 1", "PRIMT", "did you mean `PRINT`"),
        ("A game at last", "A", "`REM` or `#`"),
        ("10 G0 TO 5", "G0", "`GO TO`"),
        ("1O CLS", "O", "the digit 0"),
        ("10 GO TO 1OO", "OO", "the digit 0"),
        ("10 GO TO 1Ø", "Ø", "slashed zero"),
        ("10 PRINT &H10", "&", "decimal"),
        ("10 PRINT 1&lt;2", "&", "HTML"),
        ("10 PRINT 1;\n  \"B\"", "\"B\"", "rest of the line above"),
        ("10 CLS\nRUN", "RUN", "no line number"),
        ("NEW\n10 CLS", "NEW", "no line number"),
        ("{\\rtf1\\ansi\n10 CLS\\par}", "{", "rich text"),
        ("<!DOCTYPE html>\n<p>10 CLS", "<", "web page"),
        ("10 PRINT \"HI", "\"HI", "no closing quote"),
        ("10 PRINT \"100%\"", "\"100%\"", "inverse quote"),
        ("10 PRINT \"50% OFF\"", "% ", "per cent"),
        ("10 PRINT \"HI!!\"", "!!", "no `!`"),
        ("10 REM IT’S", "’", "no apostrophe"),
        ("10 REM \u{1B}", "\u{1B}", "`\\u{1b}`"),
        ("10 PRINT \"\\{42}\"", "\\{42}", "unknown escape `\\{42}`"),
        ("10 PRINT \"\\n\"", "\\n", "unknown escape `\\n`"),
        ("10 REM \\ ", "\\ ", "very last character"),
        ("10 PRINT (1", "", "`)` is missing"),
        ("10 PRINT 1)", ")", "closes no bracket"),
        ("10 PRINT 32768", "32768", "32767"),
        ("10 LET A=\"X\"", "\"X\"", "a number is needed"),
        ("10 LET A$=1", "1", "a string is needed"),
        ("10 LET TO=1", "TO", "keyword"),
        ("10 FOR ROW=1 TO 2", "ROW", "one letter"),
        ("10 IF A GOTO 5", "GOTO", "needs THEN"),
        ("10 IF A=BTHEN CLS", "BTHEN", "blank in front of THEN"),
        ("10 CLS 1+1", "1+1", "CLS is complete"),
        ("10 GOTO @nowhere", "@nowhere", "no such label"),
        ("@a: CLS\n@a: CLS", "@a", "already in use"),
        ("10 CLS\nCLS\n11 STOP", "11", "two lines would be number 11"),
        ("0 CLS", "0", "1 to 9999"),
        ("10000 CLS", "10000", "1 to 9999"),
        ("99999999999 CLS", "99999999999", "1 to 9999"),
        ("#zx80:future 1", "#zx80:future 1", "unknown directive"),
        ("#zx80:hidden 1 23", "#zx80:hidden 1 23", "two hex digits"),
        ("#zx80:set FLAGX=32", "#zx80:set FLAGX=32", "cannot be set"),
    ] {
        assert_one(line, true, marked, words);
    }
}

#[test]
fn dropping_blanks_never_joins_two_values() {
    assert_one("10 PRINT 1 2", true, "2", "`;` or `,`");
    assert_one("10 PRINT A B", true, "B", "`;` or `,`");
    assert_one("10 PRINT A ORDER", true, "ORDER", "`;` or `,`");
    assert_one("10 LET HIGH SCORE=1", true, "SCORE", "blank");
    assert_one("@a: GOTO 1@a", true, "@a", "complete");
    assert_one("@a: GOTO @a 1", true, "1", "complete");
}

#[test]
fn every_error_is_found_and_the_first_is_given() {
    let listing = Listing::parse(
        "10 CLS\r\n20 IF A<>1 THEN 10: END\r\n30 PRINT \"£!\";\\\r\n  1.5",
        Form::Bas,
    );
    let places: Vec<_> = listing
        .diagnostics()
        .iter()
        .map(|error| listing.position(error.span.start))
        .collect();
    assert_eq!(places, [(2, 8), (2, 17), (2, 19), (2, 21), (3, 12), (4, 4)]);
    assert_eq!(listing.image(), Err(&listing.diagnostics()[0]));
}

#[test]
fn a_line_with_a_raw_byte_is_exempt() {
    assert_eq!(image("0 \\65").program_bytes(), [0, 0, 0x65, 0x76]);
    assert_eq!(
        image("1 PRINT (\\00 A B").program_bytes(),
        [0, 1, 0xF4, 0xDA, 0, 0x26, 0x27, 0x76]
    );
    assert_one("1 PRINT (\"\\::\"", true, "", "missing");
}

#[test]
fn a_listing_may_fill_16k_but_no_more() {
    let of_size = |size: usize| format!("1 REM A\n2 REM {}\n3 CLS", "X".repeat(size - 54));
    assert_eq!(image(&of_size(Image::MAX_SIZE)).size(), Image::MAX_SIZE);
    assert_one(
        &of_size(Image::MAX_SIZE + 1),
        true,
        "3",
        "takes 16385 bytes",
    );
}

#[test]
fn deep_nesting_and_long_lines_are_no_trouble() {
    let depth = 30_000;
    for line in [
        format!("PRINT {}1{}", "-(NOT A(".repeat(depth), "))".repeat(depth)),
        "IF1THEN".repeat(depth),
    ] {
        assert_one(&format!("1 {line}"), true, "1", "16K");
    }
    for piece in ["1TO", "PRINT1THEN", "! ", "<> ", "\\{", "(", "GO "] {
        let errors = diagnostics(
            &Listing::parse(&format!("1 PRINT {}", piece.repeat(depth)), Form::Bas),
            true,
        );
        assert!((1..=9).contains(&errors.len()), "{piece}: {}", errors.len());
    }
}

#[test]
fn any_text_gives_an_image_or_errors_that_lie_within_it() {
    let pieces: Vec<&str> = "1|10 |\n|\n20 |\n5 | |PRINT |IF |THEN |LET |FOR |NEXT |DIM |GO TO |GO SUB |RUN|RETURN|REM|INPUT |TO|NOT |OR|STEP|\
        A|I|AB|A$|$|(|)|USR(|CHR$|\"|=|<|>|+|-|*|/|;|,|.|:|?|%|\\|\\76|\\00|\\D5|\\\n|@|@a|@a:|#|#zx80:|as-stored|variables |set |…|£|▌|\u{200B}|é|\r|32768"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(1980);
    for _ in 0..30_000 {
        let text: String = (0..random.usize(..14))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let listing = Listing::parse(&text, Form::Bas);
        assert_eq!(
            listing.image().is_ok(),
            diagnostics(&listing, true).is_empty(),
            "{text:?}"
        );
        assert!(
            diagnostics(&listing, false)
                .iter()
                .all(|(_, said)| !said.contains(char::is_control))
        );
        for typed in [
            zx80_basic::tokenize_line,
            zx80_basic::tokenize_number,
            zx80_basic::tokenize_string,
        ] {
            assert!(
                typed(&text)
                    .err()
                    .is_none_or(|error| text.get(error.span).is_some()),
                "{text:?}"
            );
        }
    }
}
