//! `zx80 life`. The experiments page of the docs has more examples, which are also run.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::support::desktop::Desktop;
use crate::support::{Outcome, Sandbox};

fn life_in(sandbox: &Sandbox, args: &str) -> Outcome {
    let args: Vec<_> = ["life"].into_iter().chain(args.split(' ')).collect();
    sandbox.zx80(&args)
}

fn life(args: &str) -> Outcome {
    life_in(&Sandbox::new(), args)
}

fn json_of(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.success()).unwrap()
}

#[test]
fn json_gives_the_last_generation_and_its_place() {
    assert_eq!(
        json_of(life("run worked-example --at -5,7 --generations 2 --json")),
        json!({"generation": 2, "population": 6, "x": -6, "y": 7, "rle": "b2o$o2bo$b2o!"})
    );
    assert_eq!(
        json_of(life(
            "run blinker --world box:3x1 --at 0,0 --generations 2 --json"
        )),
        json!({"generation": 2, "population": 0, "x": 0, "y": 0, "rle": "!"})
    );
}

#[test]
fn every_nth_generation_is_printed_and_the_last() {
    let printed = life("run block -n 10 --every 4").success();
    let headings: Vec<_> = printed
        .lines()
        .filter_map(|line| line.split_once(':'))
        .map(|it| it.0)
        .collect();
    assert_eq!(headings, ["G0", "G4", "G8", "G10"]);
    assert_eq!(
        life("run block -n 0").success(),
        "G0: 4 cells at 0,0\n**\n**\n"
    );
}

#[test]
fn a_written_world_carries_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let start = "run --world wrap-x:37x21 --rule highlife --density 40% --seed 9";
    assert_eq!(
        life_in(&sandbox, &format!("{start} -n 12 -o w.rle")).success(),
        ""
    );
    assert_eq!(
        json_of(life_in(&sandbox, "run w.rle -n 30 --json")),
        json_of(life(&format!("{start} -n 42 --json")))
    );
    assert!(
        life_in(&sandbox, "run block -o w.rle")
            .error()
            .contains("--force")
    );
    assert!(
        life_in(&sandbox, "run w.rle -o w.rle --force")
            .error()
            .contains("is an input")
    );
}

#[test]
fn pictures_show_the_cells_white_on_black() {
    let sandbox = Sandbox::new();
    life_in(&sandbox, "run blinker -n 1 --scale 1 -o b.png").success();
    let mut png = png::Decoder::new(Cursor::new(sandbox.read("b.png")))
        .read_info()
        .unwrap();
    let mut pixels = [9; 15];
    png.next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0]);

    life_in(&sandbox, "run glider -n 8 --scale 2 -o g.gif").success();
    let gif = gif::DecodeOptions::new()
        .read_info(Cursor::new(sandbox.read("g.gif")))
        .unwrap();
    assert_eq!((gif.width(), gif.height()), (14, 14));
    let white = |frame: gif::Frame| frame.buffer.iter().filter(|&&index| index == 1).count();
    let frames: Vec<_> = gif.into_iter().map(|frame| white(frame.unwrap())).collect();
    assert_eq!(frames, [20; 9]);
}

#[test]
fn the_two_questions_choose_the_rule() {
    let asked =
        |answers| Sandbox::new().zx80_with_input(&["life", "run", "--ask", "--json"], answers);
    assert_eq!(
        json_of(asked("2, 3\n3 and 6\n")),
        json_of(life("run --rule B36/S23 --json"))
    );
    assert_eq!(
        json_of(asked("none\n2\n")),
        json_of(life("run --rule seeds --json"))
    );
    assert_eq!(json_of(asked("\n\n")), json_of(life("run --json")));
    assert!(asked("23\n9\n").error().contains("`9`"));
    assert!(asked("23\n").error().contains("birth"));
}

#[test]
fn what_a_search_finds_can_be_had_again_from_its_seed() {
    let finds = life("fate --search 60 --size 5x5 --seed 100 -n 500 --json").success();
    assert!(
        finds.contains("still life") && finds.contains("oscillator"),
        "{finds}"
    );
    for line in finds.lines() {
        let mut find: Value = serde_json::from_str(line).unwrap();
        let seed = find.as_object_mut().unwrap().remove("seed").unwrap();
        assert_eq!(
            json_of(life(&format!(
                "fate --size 5x5 --seed {seed} -n 500 --json"
            ))),
            find
        );
    }
}

#[test]
fn bad_requests_name_the_cause() {
    for (args, cause) in [
        ("run no-such-thing", "zx80 life names"),
        ("run .", "folder"),
        ("run glider --rule B2/S/C3", "Generations"),
        ("run glider --rule B0/S", "bounded world"),
        ("run glider --world box:2x2", "does not fit"),
        ("run glider --world torus:9000000x9000000", "memory limit"),
        ("run glider -o x.jpg", ".rle, .png or .gif"),
        ("run glider -o x.gif -n 99999999", "--every"),
        ("run glider -o x.png --world box:20000x5", ".rle"),
        ("compare --board 40x9", "does not fit"),
    ] {
        let error = life(args).error();
        assert!(error.contains(cause), "{args}: {error}");
    }
    for usage in [
        "run --world ball",
        "run --density 2",
        "run glider --density 0.5",
        "run --at 3",
    ] {
        assert_eq!(life(usage).status, Some(2), "{usage}");
    }
}

#[test]
fn compare_passes_the_repaired_listing_and_catches_the_misprint() {
    assert!(
        life("compare")
            .success()
            .ends_with("agree through generation 10.\n")
    );
    let misprint = life("compare life-as-printed");
    assert!(misprint.stdout.contains("differences") && !misprint.stdout.contains("Generation 2"));
    assert!(misprint.error().contains("at generation 1 "));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_draws_steps_and_runs() {
    let sandbox = Sandbox::new();
    // The cells are 24 pixels wide, and fill the window.
    let desktop = Desktop::open(sandbox.command(&[
        "life",
        "play",
        "--world",
        "torus:40x30",
        "--density",
        "0",
    ]));
    let shows = |title: &str| desktop.wait_until(title, || desktop.title() == title);
    for column in 10..13 {
        desktop.click(column * 24 + 12, 252);
    }
    shows("Life: generation 0, 3 cells");
    desktop.press("Return");
    shows("Life: generation 1, 3 cells");
    desktop.wait_until("an upright blinker", || {
        let screen = desktop.screenshot();
        [
            screen.pixel(276, 228),
            screen.pixel(276, 276),
            screen.pixel(252, 252),
        ] == [0xFF_FFFF, 0xFF_FFFF, 0]
    });
    // A stroke along the top row, and another that rubs it out again.
    for (cells, from, to) in [("8 cells", 12, 108), ("3 cells", 108, 12)] {
        desktop.move_pointer(from, 12);
        desktop.xdotool(&["mousedown", "1"]);
        desktop.move_pointer(to, 12);
        desktop.xdotool(&["mouseup", "1"]);
        shows(&format!("Life: generation 1, {cells}"));
    }
    desktop.xdotool(&["click", "5"]);
    desktop.wait_until("the wheel to zoom out", || {
        ![0, 0xFF_FFFF].contains(&desktop.screenshot().pixel(950, 700))
    });
    desktop.press("s space");
    desktop.wait_until("later generations", || {
        !desktop.title().contains("generation 1,")
    });
    assert_eq!(
        json_of(life_in(&sandbox, "run life-1.rle -n 0 --json"))["rle"],
        "o$o$o!"
    );
    desktop.press("q");
    assert_eq!(desktop.exit_status(), Some(0));
}
