use zx80_basic::Image;

use super::*;
use crate::files::snapshot::Snapshot;

const PROGRAM: &str = "10 PRINT 42\n";

fn saved(user: &User, name: &str) -> String {
    let image = Image::parse(&fs::read(user.path(name)).unwrap()).unwrap();
    list(&image, Form::Bas)
}

#[test]
fn each_save_writes_a_new_file_and_says_where() {
    let mut user = User::with_listing(PROGRAM, &["--no-run"]);
    user.type_text("E\n");
    user.wait_for_notice(user.path("game-1.o").to_str().unwrap());
    user.type_text("20S\nE\n");
    user.wait_for_notice("game-2.o");
    assert_eq!(saved(&user, "game-1.o"), PROGRAM);
    assert_eq!(saved(&user, "game-2.o"), "10 PRINT 42\n20 STOP\n");
}

#[test]
fn load_plays_the_file_again_at_either_frame_rate() {
    for hz in ["50", "60"] {
        let mut user = User::with_listing(PROGRAM, &["--no-run", "--hz", hz]);
        for _ in 0..2 {
            user.type_text("Q\n");
            user.wait_for_listing("");
            user.type_text("W\n");
            assert!(user.wait_for_listing(PROGRAM) < 1.0);
        }
    }
}

#[test]
fn with_no_file_load_plays_what_was_saved_or_says_that_there_is_no_tape() {
    let mut user = User::new(&[]);
    user.type_text("10O42\nW\n");
    user.wait_for_notice("no tape");
    user.type_text(" ");
    user.wait_for_listing(PROGRAM);
    user.type_text("E\nQ\n");
    user.wait_for_listing("");
    user.type_text("W\n");
    user.wait_for_listing(PROGRAM);
    assert_eq!(saved(&user, "zx80-1.o"), PROGRAM);
}

#[test]
fn a_snapshot_taken_in_mid_calculation_continues_to_the_t_state() {
    let mut user = User::new(&["--load", "life"]);
    assert!(!user.runner().has_picture());
    user.tap(HostKey::F5);
    user.wait(4.0);
    let first_time = user.runner().machine().snapshot();
    user.tap(HostKey::F9);
    assert!(user.runner().machine().snapshot() != first_time);
    user.wait(4.0);
    let mut second_time = user.runner().machine().clone();
    let mut first_time =
        zx80_machine::Machine::restore(second_time.rom().clone(), &first_time).unwrap();
    // The two runs were cut into ticks differently.
    let end = first_time.now() + 1000;
    first_time.run_until(end);
    second_time.run_until(end);
    assert!(first_time.snapshot() == second_time.snapshot());
}

#[test]
fn a_snapshot_opens_later_with_the_rom_that_it_was_made_on() {
    let folder = TempDir::new().unwrap();
    let mut rom = zx80_firmware::IMAGE.to_vec();
    *rom.last_mut().unwrap() ^= 1;
    let rom_file = folder.path().join("other.rom");
    fs::write(&rom_file, &rom).unwrap();
    let mut user = User::in_folder(folder, &["--rom", rom_file.to_str().unwrap()]);
    user.type_text("10O42\n");
    user.wait_for_listing(PROGRAM);
    user.tap(HostKey::F5);
    let file = user.path("zx80-1.snapshot");
    assert_eq!(Snapshot::read(&file).unwrap().rom_name, "other.rom");

    let mut later = User::in_folder(user.folder, &[]);
    later.tap(HostKey::F9);
    assert!(later.notice().ends_with("made on: other.rom"));
    later.wait_for_listing(PROGRAM);
    let mut named = User::new(&[file.to_str().unwrap()]);
    named.wait_for_listing(PROGRAM);
    assert_eq!(named.runner().machine().rom().bytes(), rom);
}

#[test]
fn a_failed_restore_leaves_the_machine_alone() {
    let mut user = User::with_listing(PROGRAM, &["--no-run"]);
    user.tap(HostKey::F9);
    assert!(user.notice().contains("no snapshot"));
    fs::write(user.path("game-1.snapshot"), "ZX80 snapshot 1\n").unwrap();
    user.tap(HostKey::F9);
    assert!(user.notice().contains("damaged"));
    user.wait_for_listing(PROGRAM);
}

#[test]
fn a_screenshot_is_the_last_good_picture() {
    let mut user = User::with_listing(PROGRAM, &[]);
    user.tap(HostKey::F12);
    let picture = crate::screen::bitmap(&user.session.scene().picture);
    let file = fs::read(user.path("game-1.png")).unwrap();
    assert_eq!(file, picture.to_png().unwrap());
}

#[test]
fn watching_shows_a_mistake_until_it_is_mended() {
    let mut user = User::with_listing("10 PRINT 1.5\n", &["--watch"]);
    assert!(user.notice().contains("game.bas:1:11: "));
    fs::write(user.path("game.bas"), PROGRAM).unwrap();
    user.wait_for_row(0, "42");

    fs::write(user.path("game.bas"), "10 PRINT 42\n20 IF A<>1 THEN STOP\n").unwrap();
    user.wait(30.0);
    assert!(user.notice().contains("game.bas:2:"));
    assert_eq!(user.runner().text()[0], "42");

    // Some editors save by deleting the file and writing another.
    fs::remove_file(user.path("game.bas")).unwrap();
    user.wait(1.0);
    fs::write(user.path("game.bas"), "10 PRINT 7\n").unwrap();
    user.wait_for_row(0, "7");
    user.wait(20.0);
    assert_eq!(user.notice(), "");
}
