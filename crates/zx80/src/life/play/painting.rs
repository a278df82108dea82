//! Draws the world, white on black, over a bar of figures and settings.

use super::controls::{Controls, HELP};
use super::model::Model;
use super::view::View;
use crate::gui::{Canvas, Colour, Font, Rect, panels};

const ALIVE: Colour = 0xFF_FFFF;
const DEAD: Colour = 0x00_0000;
/// What lies beyond the edge of a bounded world.
const OUTSIDE: Colour = 0x2A_2F3A;
const BAR_HEIGHT: i32 = 40;

pub fn paint(canvas: &mut Canvas, controls: &mut Controls) {
    let window = canvas.bounds();
    let area = Rect::new(0, 0, window.width, (window.height - BAR_HEIGHT).max(1));
    if std::mem::replace(&mut controls.view.area, area) != area {
        controls.view.fit(&controls.model.world);
    }
    paint_cells(canvas, &controls.view, &controls.model);
    paint_bar(
        canvas,
        Rect::new(0, area.bottom(), window.width, BAR_HEIGHT),
        &controls.model,
    );

    let foot = area.inset(8);
    match (&controls.typed_rule, &controls.notice) {
        (Some(text), _) => {
            let prompt = format!("Rule, such as B36/S23, then Enter: {text}_");
            panels::notice(canvas, foot, panels::BACKGROUND, &prompt);
        }
        (_, Some(Ok(news))) => panels::notice(canvas, foot, panels::BACKGROUND, news),
        (_, Some(Err(problem))) => panels::notice(canvas, foot, panels::ALARM, problem),
        _ => {}
    }
    if controls.shows_help {
        panels::help(canvas, HELP);
    }
}

fn paint_cells(canvas: &mut Canvas, view: &View, model: &Model) {
    canvas.fill(view.area, OUTSIDE);
    let visible = view.visible_cells();
    let whole = model.world.topology().area().unwrap_or(visible);
    if let Some(shown) = whole.intersection(visible) {
        canvas.fill(view.pixels_of(shown), DEAD);
        for run in model.world.cells_in(shown).runs() {
            canvas.fill(view.pixels_of(run), ALIVE);
        }
    }
}

fn paint_bar(canvas: &mut Canvas, bar: Rect, model: &Model) {
    const MARGIN: i32 = 10;
    let font = Font::with_pitch(8);
    canvas.fill(bar, panels::BACKGROUND);
    let mut line = |row: i32, left: (&str, Colour), right: (&str, Colour)| {
        let y = bar.y + 3 + row * (font.height() + 1);
        canvas.text(MARGIN, y, font, left.1, left.0);
        let x = (bar.right() - font.width_of(right.0)).max(font.width_of(left.0) + 4 * MARGIN);
        canvas.text(x - MARGIN, y, font, right.1, right.0);
    };
    line(
        0,
        (&model.census(), panels::TEXT),
        (&model.activity(), panels::TEXT),
    );
    line(
        1,
        (&model.settings(), panels::DIM_TEXT),
        ("F1 help", panels::ACCENT),
    );
}
