//! Keys and clicks, each sent to the ZX80 or to one of the window's controls.

use zx80_machine::Key;
use zx80_runner::keystroke::{code_of, keys_for};

use super::{Request, Session};
use crate::gui::{Button, Event, HostKey, Point, Press, Rect};
use crate::window::controls::{self, control_for};
use crate::window::fingers::{Finger, Stroke};
use crate::window::keymap;
use crate::window::keypad::{self, Target};
use crate::window::scene::Layout;

impl Session {
    pub fn handle(&mut self, event: Event, window: Rect) -> Option<Request> {
        match event {
            Event::Press(press) => match control_for(press) {
                Some(control) if !press.repeat => return self.obey(control),
                None if !press.modifiers.control => self.press_key(press),
                _ => {}
            },
            Event::Release(controls::FULL_SPEED) => self.full_speed_held = false,
            Event::Release(controls::REWIND) => self.rewind = None,
            Event::Release(key) => self.emulator.fingers.release(Finger::Host(key)),
            Event::MouseMove(point) => self.hovered = self.target_at(point, window),
            Event::MouseDown(..) if self.shows_help => self.shows_help = false,
            Event::MouseDown(button, point) => {
                if let Some((key, shifted)) = self.target_at(point, window) {
                    self.click(key, shifted || button == Button::Right);
                }
            }
            Event::MouseUp(_) => self.emulator.fingers.release(Finger::Pointer),
            Event::Scroll(..) => {}
        }
        None
    }

    fn press_key(&mut self, press: Press) {
        let (runner, fingers) = (
            &mut self.emulator.present.runner,
            &mut self.emulator.fingers,
        );
        let finger = press.key.map(Finger::Host);
        let by_position = self.switches.positions;
        let is_shift = matches!(press.key, Some(HostKey::LeftShift | HostKey::RightShift));
        if fingers.in_game() || is_shift {
            if let Some(keys) = keymap::game_keys(press, by_position).filter(|_| !press.repeat) {
                fingers.hold(runner, finger, keys);
            }
            return;
        }
        // Repeats must not pile up, or rubbing out would go on after the key was let go.
        if press.repeat && !(keymap::repeats(press) && fingers.are_done(runner)) {
            return;
        }
        if let Some(code) = keymap::code_for(press, by_position) {
            let spelt = self.switches.spell;
            fingers.press(runner, finger, Stroke { code, spelt });
            self.shows_help = false;
        } else if let Some(character) = press.character {
            self.notices
                .say(&format!("the ZX80 has no key for {character}"));
        }
    }

    fn target_at(&self, point: Point, window: Rect) -> Option<Target> {
        keypad::target_at(Layout::new(window, self.switches.keyboard).keypad, point)
    }

    fn click(&mut self, key: Key, shifted: bool) {
        let latched = std::mem::take(&mut self.shift_latched);
        let (runner, fingers) = (
            &mut self.emulator.present.runner,
            &mut self.emulator.fingers,
        );
        let finger = Some(Finger::Pointer);
        match code_of(key, shifted || latched) {
            code if fingers.in_game() => {
                fingers.hold(
                    runner,
                    finger,
                    code.and_then(keys_for).unwrap_or(key.into()),
                );
            }
            Some(code) => fingers.press(runner, finger, Stroke { code, spelt: false }),
            None => self.shift_latched = !latched,
        }
    }
}
