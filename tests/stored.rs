//! Files that a release wrote. Every later one must open them, so they are never made again.

use crate::support::{Sandbox, in_checkout};

fn stored(name: &str) -> String {
    let path = in_checkout("tests/data/0.1.0").join(name);
    path.display().to_string()
}

#[test]
fn a_snapshot_finishes_the_generation_that_it_was_computing() {
    let debug = ["debug", &stored("life.snapshot")];
    let shown = Sandbox::new().zx80_with_input(&debug, "continue").success();
    let top_of_generation_1 = "│ ████  █\n│ █ █\n│     █ █\n│  █████\n";
    assert!(shown.contains(top_of_generation_1), "{shown}");
}

#[test]
fn a_program_keeps_its_code_and_variables_in_every_form() {
    let image = std::fs::read(stored("kept.o")).unwrap();
    for name in ["kept.o", "kept.bas", "kept.b80", "kept.tzx"] {
        let (sandbox, file) = (Sandbox::new(), stored(name));
        sandbox.zx80(&["convert", &file, "out.o"]).success();
        assert_eq!(sandbox.read("out.o"), image, "{name}");
        let screen = sandbox.zx80(&["run", &file, "--start", "GO TO 20"]);
        assert!(screen.success().starts_with("HI▞HI7\n"), "{name}");
    }
}

#[test]
fn a_life_world_keeps_its_wrapping_place_and_generation() {
    let sandbox = Sandbox::new();
    let file = stored("glider.rle");
    let run = ["life", "run", &file, "-n", "0", "--json", "-o", "out.rle"];
    assert_eq!(
        sandbox.zx80(&run).success().trim(),
        r#"{"generation":6,"population":5,"x":4,"y":4,"rle":"2bo$obo$b2o!"}"#
    );
    let written = String::from_utf8(sandbox.read("out.rle")).unwrap();
    assert!(written.contains("wrap-x:9x7") && written.contains("B36/S23"));
}
