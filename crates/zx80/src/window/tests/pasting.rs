use zx80_machine::RamSize;

use super::*;

fn refusal(user: &mut User, text: &str) -> String {
    let before = user.runner().machine().snapshot();
    let error = user.session.paste(text).unwrap_err();
    assert!(user.runner().machine().snapshot() == before);
    format!("{error:#}")
}

fn too_long_for_1k() -> String {
    (1..40)
        .map(|line| format!("{line} REM {line:030}\n"))
        .collect()
}

#[test]
fn pasted_lines_join_the_program_as_typed_ones_would() {
    let mut user = User::with_listing("10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n", &[]);
    user.session.paste("20 print “█”\r\n 5 goto 20").unwrap();
    user.wait_for_listing("5 GO TO 20\n10 PRINT 1\n20 PRINT \"█\"\n30 PRINT 3\n");
}

#[test]
fn commands_after_a_listing_are_typed() {
    let mut user = User::new(&[]);
    user.session.paste("10 PRINT 6*7\n\nrun").unwrap();
    user.wait_for_row(0, "42");
}

#[test]
fn other_text_is_typed_at_the_cursor() {
    let mut user = User::with_listing("10 INPUT A$\n20 INPUT A\n30 PRINT A$;A", &[]);
    user.session.paste("1 or 2 \n6*7\n").unwrap();
    user.wait_for_row(0, "1 OR 2 42");
    user.session.paste("print 1+").unwrap();
    user.wait_for_row(23, "PRINT 1+LS");
    user.session.paste("2\n").unwrap();
    user.wait_for_row(0, "3");
}

#[test]
fn text_that_cannot_go_in_whole_does_not_go_in_at_all() {
    let mut user = User::new(&["--ram", "1"]);
    assert!(refusal(&mut user, "10 CLS\n20 PRINT 1.5").contains("line 2, column 11"));
    assert!(refusal(&mut user, "print \"hi!\"").contains("no key for '!'"));
    assert!(refusal(&mut user, &too_long_for_1k()).contains("too many for 1K"));
    assert!(refusal(&mut user, &"1".repeat(2 << 20)).contains("too much"));
    user.type_text("1");
    assert!(refusal(&mut user, "10 CLS").contains("finish the line"));
}

#[test]
fn a_long_listing_gets_the_ram_that_it_needs() {
    let mut user = User::with_listing("99 STOP\n", &["--no-run"]);
    user.session.paste(&too_long_for_1k()).unwrap();
    user.wait_for_listing(&(too_long_for_1k() + "99 STOP\n"));
    assert_eq!(user.runner().machine().ram_size(), RamSize::K16);
}

#[test]
fn copying_gives_the_listing_without_its_variables() {
    let listing = "10 LET A=1\n20 PRINT A\n";
    let mut user = User::with_listing(listing, &[]);
    let request = user.tap_with_control(HostKey::C);
    assert_eq!(request, Some(Request::Copy(listing.into())));
}
