use zx80_basic::{Image, Listing, code, sysvar};
use zx80_machine::{Key, Keys};

use super::*;

/// Makes one frame with no help from the firmware, and leaves in HL the half-row from 1 to 5.
const FRAME: &str = "
frame:  ld a,0F7h
        in a,(0FEh)
        cpl
        and 31
        ld l,a
        ld h,0
        ld b,90
sync:   djnz sync
        out (0FFh),a
        ld bc,2400
lines:  dec bc
        ld a,b
        or c
        jr nz,lines
";

/// A program that has `FRAME` and then `ending` hidden behind its lines, at address 16512.
fn game(ending: &str, lines: &str) -> User {
    let listing = Listing::parse(lines, Form::Bas);
    let mut program = listing.image().unwrap().program_bytes().to_vec();
    program.resize(usize::from(16512 - sysvar::PROGRAM), code::NEWLINE);
    let source = format!(" org 16512\n{FRAME}{ending}");
    program.extend(zx80_asm::assemble(&source).unwrap().bytes);
    let image = Image::new(&program, &[code::END_OF_VARIABLES], 0).unwrap();
    User::with_listing(&list(&image, Form::Bas), &[])
}

fn endless_game() -> User {
    game(" jr frame", "2 RANDOMISE USR(16512)")
}

fn down(user: &mut User) -> Keys {
    user.tick(TICK);
    user.runner().machine().keys()
}

#[test]
fn several_keys_go_down_at_once_and_stay_down() {
    let mut user = endless_game();
    assert_eq!(user.runner().state(), State::FlickerFree);
    user.press(HostKey::Key5, Some('5'));
    assert_eq!(down(&mut user), Key::Digit5.into());
    user.press(HostKey::Space, Some(' '));
    user.press(HostKey::Up, None);
    for _ in 0..100 {
        let expected = [Key::Digit5, Key::Space, Key::Digit7];
        assert_eq!(down(&mut user), expected.into_iter().collect());
    }
    user.release(HostKey::Key5);
    user.release(HostKey::Up);
    user.press(HostKey::LeftShift, None);
    assert_eq!(down(&mut user), Keys::from(Key::Space).with(Key::Shift));
}

#[test]
fn the_shortest_tap_lasts_three_frames_and_does_not_come_again() {
    let mut user = endless_game();
    user.type_text("z");
    let ticks: Vec<_> = (0..50).map(|_| down(&mut user) == Key::Z.into()).collect();
    assert_eq!(ticks[..3], [true; 3]);
    assert!(!ticks[5..].contains(&true));
}

#[test]
fn a_game_in_basic_sees_held_keys_and_none_is_typed_afterwards() {
    let lines = "2 IF NOT USR(16512)=17 THEN GO TO 2\n3 INPUT A";
    let mut user = game(" ret", lines);
    user.type_text("2323");
    user.press(HostKey::Key1, Some('1'));
    user.wait(0.5);
    user.press(HostKey::Key5, Some('5'));
    user.wait(0.5);
    user.release(HostKey::Key1);
    user.release(HostKey::Key5);
    user.wait(2.0);
    assert!(user.is_at(State::Input(zx80_runner::InputKind::Number)));
}

#[test]
fn hurrying_leaves_a_game_its_pace() {
    let mut user = endless_game();
    user.tap(HostKey::F7);
    let start = user.runner().now();
    user.type_text("58585858");
    user.wait(2.0);
    assert!((user.runner().now() - start).abs_diff(6_500_000) < 100);
}
