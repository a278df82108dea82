use zx80_machine::CLOCK_HZ;

use super::*;

const GENERATION_0: &str = "█   ███";
const GENERATION_1: &str = "█ █    ";

fn life(args: &[&str]) -> User {
    let mut user = User::new(&[&["--load", "life"], args].concat());
    user.wait_for_row(1, GENERATION_0);
    user
}

fn seconds_run(user: &mut User, action: impl FnOnce(&mut User)) -> f64 {
    let start = user.runner().now();
    action(user);
    (user.runner().now() as f64 - start as f64) / CLOCK_HZ as f64
}

#[test]
fn uneven_ticks_keep_true_time() {
    let mut random = fastrand::Rng::with_seed(6);
    for (speed, times) in [("1", 1.0), ("0.25", 0.25), ("3", 3.0)] {
        let mut user = User::new(&["--speed", speed]);
        let mut total = Duration::ZERO;
        let seconds = seconds_run(&mut user, |user| {
            for _ in 0..500 {
                let length = Duration::from_micros(random.u64(0..60_000));
                total += length;
                user.tick(length);
            }
        });
        assert!(
            (seconds - total.as_secs_f64() * times).abs() < 1e-5,
            "{speed}"
        );
    }
}

#[test]
fn a_speed_beyond_the_computer_leaves_no_debt() {
    let mut user = User::new(&["--speed", "1000000"]);
    assert!(seconds_run(&mut user, |user| user.tick(TICK)) < 3.0);
}

#[test]
fn pause_stops_time_and_keeps_what_is_typed() {
    let mut user = User::new(&[]);
    user.tap(HostKey::F8);
    user.type_text("12");
    assert_eq!(seconds_run(&mut user, |user| user.wait(1.0)), 0.0);
    assert!(user.session.title().contains("paused"));
    user.tap(HostKey::F8);
    user.wait_for_row(23, "12K");
}

#[test]
fn full_speed_lasts_while_its_key_is_held() {
    let mut user = User::new(&[]);
    user.press(HostKey::Tab, None);
    assert!(seconds_run(&mut user, |user| user.wait(0.2)) > 9.0);
    user.release(HostKey::Tab);
    assert!((seconds_run(&mut user, |user| user.wait(1.0)) - 1.0).abs() < 1e-5);
}

#[test]
fn while_life_thinks_the_screen_is_black_and_the_title_says_why() {
    let mut user = life(&[]);
    let board = user.session.scene().picture;
    user.type_text("1\n");
    user.wait(1.8);
    assert!(user.session.title().contains("computing for 1 s"));
    assert!(user.session.scene().picture.pixels().all(|black| black));
    user.tap(HostKey::F6);
    let held = user.session.scene().picture;
    assert_eq!(held.text_rows()[..10], board.text_rows()[..10]);
    assert!(user.wait_for_row(1, GENERATION_1) > 1.0);
    assert_eq!(user.session.title(), "life - ZX80 1K - F1 for help");
}

#[test]
fn a_key_makes_the_picture_jump_unless_it_is_held_steady() {
    for (args, jumps) in [(&[][..], true), (&["--steady"], false)] {
        let mut user = User::new(args);
        user.type_text("1");
        let jumped = (0..20).any(|_| {
            user.tick(TICK);
            !user.session.scene().picture.is_locked()
        });
        assert_eq!(jumped, jumps);
    }
}

#[test]
fn with_hurry_life_steps_at_once_and_then_waits_at_true_speed() {
    let mut user = life(&["--hurry"]);
    user.type_text("1\n");
    assert!(user.wait_for_row(1, GENERATION_1) < 0.7);
    assert!((seconds_run(&mut user, |user| user.wait(1.0)) - 1.0).abs() < 1e-5);
}

#[test]
fn rewinding_reaches_back_over_a_minute_and_play_goes_on_from_there() {
    let mut user = life(&[]);
    user.wait(5.0);
    user.type_text("1\n");
    user.wait(70.0);
    let seconds = seconds_run(&mut user, |user| {
        user.press(HostKey::PageUp, None);
        user.wait(14.0);
        user.release(HostKey::PageUp);
    });
    assert!((-75.0..-70.0).contains(&seconds), "{seconds}");
    assert_eq!(user.runner().text()[1], GENERATION_0);
    user.type_text("1\n");
    user.wait_for_row(1, GENERATION_1);
}

#[test]
fn a_reset_empties_the_machine_and_can_be_undone() {
    let mut user = User::with_listing("10 STOP\n", &["--no-run", "--ram", "4"]);
    user.wait(2.0);
    user.tap_with_control(HostKey::R);
    user.wait_for_listing("");
    assert!(user.session.title().contains("4K"));
    user.tap(HostKey::PageUp);
    user.wait_for_listing("10 STOP\n");
}

#[test]
fn randomise_differs_each_time_unless_there_is_a_seed() {
    let numbers = |args: &[&str]| {
        let number = |_| {
            let user = User::with_listing("10 RANDOMISE\n20 PRINT RND(32767)", args);
            user.runner().text()[0].parse::<u16>().unwrap()
        };
        (0..4)
            .map(number)
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    assert!(numbers(&[]) > 1);
    assert_eq!(numbers(&["--seed", "7"]), 1);
}
