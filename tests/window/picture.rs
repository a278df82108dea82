use super::*;
use crate::support::in_checkout;

const GENERATION_0: &str =
    "####### #...### .....## ..#.... ##.##.. #..#### .###.## #...#.. .######";
const GENERATION_1: &str =
    "####..# #.#.... ....#.# .#####. ##..... #.....# ###...# #...... .#####.";

fn board(shot: &Screenshot) -> String {
    let cells = |number| {
        format!("{:7}", row(shot, number))
            .replace('█', "#")
            .replace(' ', ".")
    };
    (0..9).map(cells).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn life_shows_generation_0_then_nothing_and_then_generation_1() {
    let (sandbox, life) = (Sandbox::new(), in_checkout("basic/life.bas"));
    let desktop = open(&sandbox, &["--load", life.to_str().unwrap()]);
    assert!(desktop.title().starts_with("life.bas - ZX80 1K"));
    desktop.wait_until("generation 0", || {
        board(&desktop.screenshot()) == GENERATION_0
    });
    desktop.wait_until("the title", || desktop.title().ends_with("F1 for help"));
    desktop.press("1 Return");
    desktop.wait_until("the title", || desktop.title().contains("computing"));
    // Paused, the generation cannot end during a slow screenshot.
    desktop.press("F8");
    desktop.wait_until("the pause", || desktop.title().contains("paused"));
    let shot = desktop.screenshot();
    assert_eq!((shot.width, shot.height), (768, 576));
    assert_eq!(row(&shot, 9), "█".repeat(32));
    desktop.press("F8");
    desktop.wait_until("generation 1", || {
        board(&desktop.screenshot()) == GENERATION_1
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn resizing_keeps_whole_pixels_and_help_comes_and_goes() {
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, &["--load", "life", "--scale", "1", "--no-run"]);
    let last_line = " 520>GO TO 200";
    let shows_listing = |corner, scale| {
        let shot = desktop.screenshot();
        (0..22).any(|row| row_at(&shot, corner, scale, row) == last_line)
    };
    desktop.wait_until("the listing", || shows_listing((0, 0), 1));
    desktop.resize(1300, 900);
    desktop.wait_until("three times the size", || shows_listing((74, 18), 3));
    desktop.press("F1");
    desktop.wait_until("the help", || !shows_listing((74, 18), 3));
    desktop.press("Escape");
    desktop.wait_until("the listing again", || shows_listing((74, 18), 3));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn files_are_written_where_it_was_started_and_a_snapshot_comes_back() {
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, &[]);
    desktop.type_text("10o42\ne\n");
    desktop.wait_until("SAVE", || desktop.messages().contains("zx80-1.o"));
    wait_for_row(&desktop, 0, "  10>PRINT 42");
    desktop.press("F5 F12 ctrl+r");
    wait_for_row(&desktop, 0, "");
    desktop.press("F9");
    wait_for_row(&desktop, 0, "  10>PRINT 42");
    desktop.xdotool(&["keydown", "ctrl+q"]);
    assert_eq!(desktop.exit_status(), Some(0));
    let debugged = sandbox.zx80_with_input(&["debug", "zx80-1.snapshot"], "c\ntype RUN");
    assert!(debugged.success().contains("(zx80) type RUN\n│ 42\n"));
    assert!(sandbox.read("zx80-1.png").starts_with(b"\x89PNG"));
    assert!(
        sandbox
            .zx80(&["run", "zx80-1.o"])
            .success()
            .starts_with("42\n")
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_watched_file_survives_a_mistake_and_time_can_be_hurried_and_rewound() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 PRINT 1\n");
    let desktop = open(&sandbox, &["--watch", "mine.bas"]);
    wait_for_row(&desktop, 0, "1");
    sandbox.write("mine.bas", "10 PRINT 1.5\n");
    desktop.wait_until("the mistake", || desktop.messages().contains("mine.bas:1:"));
    wait_for_row(&desktop, 0, "1");
    // At true speed this takes minutes.
    let slow = "10 FOR I=1 TO 9\n20 FOR J=1 TO 30000\n30 NEXT J\n40 NEXT I\n50 PRINT 2\n";
    sandbox.write("mine.bas", slow);
    desktop.wait_until("the new program", || desktop.title().contains("computing"));
    desktop.xdotool(&["keydown", "Tab"]);
    wait_for_row(&desktop, 0, "2");
    desktop.xdotool(&["keyup", "Tab", "keydown", "Prior"]);
    wait_for_row(&desktop, 0, "  10>PRINT 1");
}
