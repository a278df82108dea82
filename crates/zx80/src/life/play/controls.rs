//! What the keys and the mouse do.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::model::Model;
use super::view::View;
use crate::files::numbered;
use crate::gui::panels::HelpLine::{self, Control, Heading};
use crate::gui::{Button, Event, HostKey, Point, Press};

pub const HELP: &[HelpLine] = &[
    Heading("Time"),
    Control("Space", "run or pause"),
    Control("Enter", "one generation"),
    Control("+  -", "faster, slower"),
    Control("Backspace", "back to the start"),
    Heading("Cells"),
    Control("click, drag", "toggle a cell, draw"),
    Control("R", "random start"),
    Control("<  >", "its density: lower, higher"),
    Control("C", "clear"),
    Control("S", "save as RLE"),
    Heading("The model"),
    Control("Tab", "the next named rule"),
    Control("T", "type any rule"),
    Control("X  Y", "wrap across, wrap down"),
    Control("U", "simultaneous, sequential or random update"),
    Heading("The view"),
    Control("arrows, right drag", "pan"),
    Control("wheel, I  O", "zoom in, out"),
    Control("F", "fit the world"),
    Control("F1", "this list"),
    Control("Q", "quit"),
];

const PAN_PIXELS: i32 = 48;
const LONGEST_RULE: usize = 60;

#[derive(Clone, Copy)]
enum Drag {
    /// Making cells alive, or dead.
    Drawing(bool),
    Panning,
}

pub struct Controls {
    pub model: Model,
    pub view: View,
    pub shows_help: bool,
    pub has_quit: bool,
    /// A rule that is being typed.
    pub typed_rule: Option<String>,
    /// What came of the last key: news, or a problem.
    pub notice: Option<Result<String, String>>,
    /// What the mouse is doing, and where it last was.
    drag: Option<(Drag, Point)>,
}

impl Controls {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            view: View::default(),
            shows_help: false,
            has_quit: false,
            typed_rule: None,
            notice: Some(Ok(
                "Space runs, the mouse draws, and F1 shows every control".into(),
            )),
            drag: None,
        }
    }

    /// Returns whether anything changed. The world waits while it is being drawn on.
    pub fn pass_time(&mut self, elapsed: Duration, has_time: impl Fn() -> bool) -> bool {
        !matches!(self.drag, Some((Drag::Drawing(_), _)))
            && self
                .model
                .pass_time(elapsed, has_time)
                .unwrap_or_else(|error| {
                    self.notice = Some(Err(error.to_string()));
                    true
                })
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Press(press) => {
                self.notice = None;
                if let Err(error) = self.press(press) {
                    self.notice = Some(Err(format!("{error:#}")));
                }
            }
            Event::MouseDown(_, _) if self.shows_help => self.shows_help = false,
            Event::MouseDown(button, at) if self.view.area.contains(at) => {
                let (x, y) = self.view.cell_at(at);
                let drag = match button {
                    Button::Left => Drag::Drawing(!self.model.world.get(x, y)),
                    _ => Drag::Panning,
                };
                (self.notice, self.drag) = (None, Some((drag, at)));
                self.drag_to(at);
            }
            Event::MouseMove(to) => self.drag_to(to),
            Event::MouseUp(_) => self.drag = None,
            Event::Scroll(notches, at) if notches != 0.0 => self.view.zoom(notches > 0.0, at),
            _ => {}
        }
    }

    fn drag_to(&mut self, to: Point) {
        let Some((drag, from)) = self.drag else {
            return;
        };
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        match drag {
            Drag::Panning => self.view.pan(-dx, -dy),
            Drag::Drawing(alive) => {
                // A quick stroke skips pixels, and must not skip cells.
                let steps = dx.abs().max(dy.abs()).max(1);
                for step in 0..=steps {
                    let point = Point {
                        x: from.x + dx * step / steps,
                        y: from.y + dy * step / steps,
                    };
                    if self.view.area.contains(point) {
                        let (x, y) = self.view.cell_at(point);
                        self.model.set(x, y, alive);
                    }
                }
            }
        }
        self.drag = Some((drag, to));
    }

    fn press(&mut self, press: Press) -> Result<()> {
        if let Some(text) = self.typed_rule.take() {
            return self.type_rule(text, press);
        }
        let (model, view) = (&mut self.model, &mut self.view);
        match (press.key, press.character.map(|it| it.to_ascii_lowercase())) {
            (Some(HostKey::F1), _) | (_, Some('?')) => self.shows_help ^= true,
            (Some(HostKey::Escape), _) => self.shows_help = false,
            (Some(HostKey::Enter | HostKey::NumPadEnter), _) => {
                model.is_running = false;
                model.advance(1)?;
            }
            (Some(HostKey::Backspace), _) => model.back_to_start()?,
            (Some(HostKey::Tab), _) if !press.modifiers.alt => model.next_named_rule()?,
            (Some(HostKey::Left), _) => view.pan(-PAN_PIXELS, 0),
            (Some(HostKey::Right), _) => view.pan(PAN_PIXELS, 0),
            (Some(HostKey::Up), _) => view.pan(0, -PAN_PIXELS),
            (Some(HostKey::Down), _) => view.pan(0, PAN_PIXELS),
            (_, Some(' ')) if !press.repeat => model.is_running ^= true,
            (_, Some('+' | '=')) => model.change_speed(1),
            (_, Some('-')) => model.change_speed(-1),
            (_, Some('>' | '.')) => model.change_density(1.0),
            (_, Some('<' | ',')) => model.change_density(-1.0),
            (_, Some('r')) => model.randomise(view.visible_cells())?,
            (_, Some('c')) => model.clear()?,
            (_, Some('u')) => model.next_update_order()?,
            (_, Some(axis @ ('x' | 'y'))) => {
                ensure!(
                    model.world.topology().area().is_some(),
                    "the plane has no edges to wrap; start with --world torus:80x60"
                );
                model.toggle_wrapping(axis == 'x', axis == 'y')?;
            }
            (_, Some(way @ ('i' | 'o'))) => view.zoom(way == 'i', view.middle()),
            (_, Some('f')) => view.fit(&model.world),
            (_, Some('t')) => self.typed_rule = Some(String::new()),
            (_, Some('s')) if !press.repeat => {
                let path = numbered::write(
                    ".".as_ref(),
                    "life",
                    "rle",
                    model.world.rle_file().as_bytes(),
                )?;
                log::info!("saved {}", path.display());
                self.notice = Some(Ok(format!("Saved {}", path.display())));
            }
            (_, Some('q')) => self.has_quit = true,
            _ => {}
        }
        Ok(())
    }

    fn type_rule(&mut self, mut text: String, press: Press) -> Result<()> {
        match press.key {
            Some(HostKey::Escape) => return Ok(()),
            Some(HostKey::Enter | HostKey::NumPadEnter) => {
                return Ok(self.model.world.set_rule(text.parse()?)?);
            }
            Some(HostKey::Backspace) => drop(text.pop()),
            _ => text.extend(press.character.filter(|_| text.len() < LONGEST_RULE)),
        }
        self.typed_rule = Some(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
