use zx80_basic::code;
use zx80_machine::{Key, Keys};
use zx80_runner::InputKind;

use super::*;
use crate::gui::{Button, Point};
use crate::window::keypad::target_at;
use crate::window::scene::Layout;

const ENDLESS: &str = "10 GO TO 10\n";
const SLOW_ECHO: &str = "10 FOR I=1 TO 9000\n20 NEXT I\n30 INPUT A$\n40 PRINT A$\n";

#[test]
fn a_burst_of_keys_all_arrives_and_soon() {
    let mut user = User::new(&[]);
    user.type_text("1100O\"AA  BB\";1+1=2\n20G1100\n");
    let seconds = user.wait_for_listing("20 GO TO 1100\n1100 PRINT \"AA  BB\";1+1=2\n");
    assert!(seconds < 1.0, "{seconds}");
}

#[test]
fn no_rhythm_of_overlapping_keys_loses_or_doubles_one() {
    use HostKey::{A, B, C, Space};
    let keys = [(A, 'A'), (B, 'B'), (C, 'C'), (Space, ' ')];
    let mut random = fastrand::Rng::with_seed(5);
    // A long listing makes the editor lose the picture for long after each line.
    let program: String = (100..130)
        .map(|line| format!("{line} REM {line:030}\n"))
        .collect();
    for hz in ["50", "60"] {
        let mut user = User::with_listing(&program, &["--no-run", "--hz", hz]);
        let mut expected = String::new();
        for line in 1..12 {
            user.type_text(&format!("{line}YX"));
            expected += &format!("{line} REM X");
            for _ in 0..8 {
                let (key, character) = random.choice(keys).unwrap();
                user.release(key);
                user.press(key, Some(character));
                expected.push(character);
                for _ in 0..random.u32(0..3) {
                    user.wait(random.f64() * random.f64() * 0.3);
                    user.release(random.choice(keys).unwrap().0);
                }
            }
            user.type_text("X\n");
            expected += "X\n";
            user.wait(random.f64() * 0.3);
        }
        keys.iter().for_each(|&(key, _)| user.release(key));
        user.wait_for_listing(&(expected + &program));
    }
}

#[test]
fn keys_typed_while_it_computes_answer_the_next_input() {
    let mut user = User::with_listing(SLOW_ECHO, &[]);
    assert!(!user.runner().has_picture());
    for character in "TO BE\n".chars() {
        user.type_text(&character.to_string());
        user.wait(0.1);
    }
    user.wait_for_row(0, "TO BE");
}

#[test]
fn a_key_pressed_as_the_picture_comes_back_is_typed_once() {
    let program = "10 FOR I=1 TO 4000\n20 NEXT I\n30 INPUT A\n";
    let ticks = {
        let mut user = User::with_listing(program, &[]);
        (user.wait_until(|user| user.runner().has_picture()) / 0.02) as u32
    };
    for delay in ticks - 3..ticks + 8 {
        let mut user = User::with_listing(program, &[]);
        user.wait(f64::from(delay) * 0.02);
        user.press(HostKey::Key0, Some('0'));
        user.wait(1.0);
        let line = [code::DIGIT_0, code::CURSOR, code::NEWLINE];
        assert_eq!(user.runner().edit_line(), Some(&line[..]), "{delay}");
    }
}

#[test]
fn a_held_key_is_typed_once_and_stays_down_but_backspace_repeats() {
    let mut user = User::new(&[]);
    let hold = |user: &mut User, key, character, ticks| {
        user.press(key, character);
        for _ in 0..ticks {
            user.wait(0.04);
            user.send(Event::Press(Press {
                key: Some(key),
                character,
                repeat: true,
                ..Press::default()
            }));
        }
    };
    user.type_text("1234");
    hold(&mut user, HostKey::Key5, Some('5'), 30);
    assert_eq!(user.runner().machine().keys(), Key::Digit5.into());
    user.release(HostKey::Key5);
    user.wait_for_row(23, "12345KS");
    hold(&mut user, HostKey::Backspace, None, 30);
    user.release(HostKey::Backspace);
    user.type_text("6");
    user.wait_for_row(23, "6K");
}

#[test]
fn arrows_and_shift_enter_edit_a_line() {
    let mut user = User::with_listing("10 PRINT 13\n20 STOP\n", &["--no-run"]);
    for key in [HostKey::Home, HostKey::Down, HostKey::Down, HostKey::Up] {
        user.tap(key);
    }
    user.send(Event::Press(Press {
        key: Some(HostKey::Enter),
        modifiers: Modifiers {
            shift: true,
            ..Modifiers::default()
        },
        ..Press::default()
    }));
    user.release(HostKey::Enter);
    for key in [
        HostKey::Right,
        HostKey::Right,
        HostKey::Right,
        HostKey::Left,
    ] {
        user.tap(key);
    }
    user.type_text("2\n");
    user.wait_for_listing("10 PRINT 123\n20 STOP\n");
}

#[test]
fn space_or_escape_breaks_and_the_report_stays() {
    for keys in [" ", "XY ", "\u{1B}", "XY\u{1B}"] {
        let mut user = User::with_listing(ENDLESS, &[]);
        user.type_text(keys.trim_end_matches('\u{1B}'));
        if keys.ends_with('\u{1B}') {
            user.tap(HostKey::Escape);
        }
        let seconds = user.wait_for_row(23, "0/10");
        assert!(seconds < if keys == "XY " { 1.3 } else { 0.3 }, "{keys:?}");
        user.wait(2.0);
        assert_eq!(user.runner().text()[23], "0/10", "{keys:?}");
    }
}

#[test]
fn a_space_in_a_burst_dismisses_a_report_and_does_not_break() {
    let mut user = User::with_listing("10 FOR I=1 TO 99\n20 NEXT I\n", &["--no-run"]);
    user.type_text("R\n OI\n");
    user.wait_for_row(0, "100");
}

#[test]
fn escape_at_an_input_says_what_does_stop_it() {
    for (variable, kind, way_out) in [
        ("A", InputKind::Number, "1/0"),
        ("A$", InputKind::String, "CHR$(1/0)"),
    ] {
        let mut user = User::with_listing(&format!("10 INPUT {variable}\n20 RUN"), &[]);
        user.wait_until(|user| user.is_at(State::Input(kind)));
        user.tap(HostKey::Escape);
        assert!(user.notice().ends_with(way_out));
        for key in [HostKey::Right, HostKey::Backspace, HostKey::Backspace] {
            user.tap(key);
        }
        user.type_text(&format!("{way_out}\n"));
        user.wait_for_notice("Report 6 at line 10: arithmetic overflow");
    }
}

#[test]
fn life_can_be_spelt_out_in_1k_as_the_book_spaces_it() {
    let listed = User::new(&["--load", "life", "--no-run"]).listing();
    let mut user = User::new(&[]);
    user.tap(HostKey::F3);
    let lines = zx80_programs::find("life").unwrap().text.lines();
    for line in lines.filter(|line| line.starts_with(char::is_numeric)) {
        user.type_text(&format!("{}\n", line.to_lowercase()));
    }
    user.wait_for_listing(&listed);
}

#[test]
fn spelling_shows_its_letters_and_loses_none_to_a_report() {
    let mut user = User::new(&["--spell"]);
    user.type_text("print 1\n");
    user.press(HostKey::P, Some('p'));
    user.wait_for_notice("P_   POKE, PRINT");
    user.wait(1.0);
    user.type_text("rint 2**3 or 1\n");
    user.wait_for_row(0, "9");
    user.type_text("x");
    user.wait_for_notice("No keyword starts with X");
}

#[test]
fn the_pictured_keyboard_types_and_lights_up() {
    let mut user = User::new(&["--keyboard", "--spell"]);
    let area = Layout::new(WINDOW, true).keypad;
    let click = |user: &mut User, target| {
        let points = (area.y..area.bottom()).flat_map(|y| (0..768).map(move |x| Point { x, y }));
        let mut points = points.step_by(7);
        let point = points.find(|&point| target_at(area, point) == Some(target));
        user.send(Event::MouseDown(Button::Left, point.unwrap()));
        user.wait(0.3);
        let lit = user.session.scene().keypad.unwrap().pressed;
        user.send(Event::MouseUp(Button::Left));
        lit
    };
    assert_eq!(click(&mut user, (Key::O, false)), Key::O.into());
    click(&mut user, (Key::Digit6, false));
    let times = Keys::from(Key::Shift).with(Key::P);
    assert_eq!(click(&mut user, (Key::P, true)), times);
    click(&mut user, (Key::Shift, false));
    for key in [Key::J, Key::Digit7, Key::Newline] {
        click(&mut user, (key, false));
    }
    user.wait_for_row(0, "-42");
}
