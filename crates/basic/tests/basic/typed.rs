use zx80_basic::code::{DIGIT_0, GO_TO, LETTER_A, MINUS, PLUS, PRINT, SPACE};
use zx80_basic::{tokenize_line, tokenize_number, tokenize_string};

#[test]
fn commands_and_program_lines() {
    assert_eq!(tokenize_line("goto 0\n"), Ok(vec![GO_TO, DIGIT_0]));
    assert_eq!(
        tokenize_line(" 1 print a"),
        Ok(vec![DIGIT_0 + 1, PRINT, LETTER_A])
    );
    assert_eq!(tokenize_line("1"), Ok(vec![DIGIT_0 + 1]));
    assert_eq!(tokenize_line("10000 CLS").unwrap_err().span, 0..5);
    assert_eq!(tokenize_line("GO TO").unwrap_err().span, 5..5);
}

#[test]
fn numeric_answers_are_expressions() {
    assert_eq!(
        tokenize_number(" -a + 0\r"),
        Ok(vec![MINUS, LETTER_A, PLUS, DIGIT_0])
    );
    for (answer, words) in [
        ("", "missing"),
        ("1.5", "decimals"),
        ("\"A\"", "number"),
        ("40000", "32767"),
        ("1 2", "complete"),
        ("1,000", "complete"),
    ] {
        let error = tokenize_number(answer).unwrap_err();
        assert!(error.message.contains(words), "{answer}: {error}");
    }
}

#[test]
fn string_answers_keep_their_blanks() {
    assert_eq!(
        tokenize_string(" a+ "),
        Ok(vec![SPACE, LETTER_A, PLUS, SPACE])
    );
    assert_eq!(tokenize_string(""), Ok(vec![]));
    assert_eq!(tokenize_string("a\"").unwrap_err().span, 1..2);
    assert_eq!(tokenize_string("50%").unwrap_err().span, 2..3);
    assert_eq!(tokenize_string("hi!").unwrap_err().span, 2..3);
}
