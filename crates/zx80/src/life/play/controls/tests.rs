use zx80_life::{Rule, Topology, Update, World};

use super::super::painting::paint;
use super::*;
use crate::gui::{Canvas, Modifiers};

/// Ten pixels to a cell, if the world is 40x30.
fn open(topology: Topology) -> (Controls, Canvas) {
    let mut controls = Controls::new(Model::new(
        World::new(Rule::LIFE, topology).unwrap(),
        0.5,
        0,
    ));
    let mut canvas = Canvas::new(400, 340);
    paint(&mut canvas, &mut controls);
    (controls, canvas)
}

fn type_keys(controls: &mut Controls, keys: &str) {
    for character in keys.chars() {
        let key = match character {
            '\n' => Some(HostKey::Enter),
            '\t' => Some(HostKey::Tab),
            '\u{8}' => Some(HostKey::Backspace),
            _ => None,
        };
        let character = key.is_none().then_some(character);
        controls.handle(Event::Press(Press {
            key,
            character,
            modifiers: Modifiers::default(),
            repeat: false,
        }));
    }
}

fn stroke(controls: &mut Controls, button: Button, from: (i32, i32), to: (i32, i32)) {
    let [from, to] = [from, to].map(|(x, y)| Point { x, y });
    for event in [
        Event::MouseDown(button, from),
        Event::MouseMove(to),
        Event::MouseUp(button),
    ] {
        controls.handle(event);
    }
}

fn live_cells(controls: &Controls) -> Vec<(i64, i64)> {
    controls.model.world.cells().iter().collect()
}

#[test]
fn the_mouse_draws_a_blinker_which_steps_and_goes_back() {
    let (mut controls, mut canvas) = open(Topology::torus(40, 30));
    stroke(&mut controls, Button::Left, (55, 55), (85, 55));
    stroke(&mut controls, Button::Left, (85, 55), (85, 55));
    assert_eq!(live_cells(&controls), [(5, 5), (6, 5), (7, 5)]);
    type_keys(&mut controls, "\n");
    assert_eq!(live_cells(&controls), [(6, 4), (6, 5), (6, 6)]);
    assert_eq!(controls.model.census(), "generation 1, 3 cells");
    paint(&mut canvas, &mut controls);
    let pixel = |x: usize, y: usize| canvas.pixels()[y * 400 + x];
    assert_eq!(
        [pixel(60, 40), pixel(69, 69), pixel(59, 50), pixel(70, 50)],
        [0xFF_FFFF, 0xFF_FFFF, 0, 0]
    );
    type_keys(&mut controls, "\u{8}");
    assert_eq!(live_cells(&controls), [(5, 5), (6, 5), (7, 5)]);
}

#[test]
fn it_runs_at_the_chosen_speed() {
    let (mut controls, _) = open(Topology::torus(40, 30));
    assert!(!controls.pass_time(Duration::from_secs(1), || true));
    type_keys(&mut controls, "r +");
    assert!(controls.pass_time(Duration::from_secs(1), || true));
    assert_eq!(controls.model.world.generation(), 20);
    controls.pass_time(Duration::from_secs(1), || false);
    assert_eq!(controls.model.world.generation(), 21);
}

#[test]
fn keys_change_the_model() {
    let (mut controls, _) = open(Topology::torus(40, 30));
    type_keys(&mut controls, "xutb2/s34hh\u{8}\n>>>>>>>>>>>r");
    let world = &controls.model.world;
    assert_eq!(world.topology().to_string(), "wrap-y:40x30");
    assert_eq!(world.update(), Update::Sequential);
    assert_eq!(world.rule().to_string(), "B2/S34H");
    assert_eq!(world.population(), 1200);
    type_keys(&mut controls, "\t\tc");
    assert_eq!(controls.model.world.rule().name(), Some(Rule::NAMES[1].0));
    assert_eq!(controls.model.world.population(), 0);
}

#[test]
fn what_cannot_be_done_is_explained() {
    for keys in ["x", "u", "tnonsense\n", "tB0/S\n"] {
        let (mut controls, _) = open(Topology::Plane);
        type_keys(&mut controls, keys);
        assert!(matches!(controls.notice, Some(Err(_))), "{keys}");
    }
}

#[test]
fn a_click_lights_the_pixel_under_it_at_any_pan_and_zoom() {
    let mut random = fastrand::Rng::with_seed(6);
    let (mut controls, mut canvas) = open(Topology::Plane);
    for _ in 0..200 {
        let mut point = || (random.i32(0..400), random.i32(0..300));
        let (from, to, (x, y)) = (point(), point(), point());
        stroke(&mut controls, Button::Right, from, to);
        let inwards = random.bool() || controls.view.scale < 2.0;
        controls.handle(Event::Scroll(
            if inwards { 1.0 } else { -1.0 },
            Point { x, y },
        ));
        type_keys(&mut controls, "c");
        stroke(&mut controls, Button::Left, (x, y), (x, y));
        paint(&mut canvas, &mut controls);
        assert_eq!(canvas.pixels()[(y * 400 + x) as usize], 0xFF_FFFF);
    }
}
