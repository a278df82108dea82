//! Input, in the order that it happened and in one form on every system.
//!
//! minifb reports keys and characters apart. Each lacks something: a character has no release, and
//! a key has no layout, or on Linux may not be reported at all. Here the two are paired up.

pub use minifb::{Key as HostKey, MouseButton as Button};

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Press(Press),
    Release(HostKey),
    MouseDown(Button, Point),
    MouseUp(Button),
    MouseMove(Point),
    /// Notches of the wheel; away from the user is positive.
    Scroll(f32, Point),
}

/// A key going down. It has a key, a character, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// If there is none, no release will follow: so it is with AZERTY's digits on Linux.
    pub key: Option<HostKey>,
    /// What the user's layout makes of it; never a control character.
    pub character: Option<char>,
    pub modifiers: Modifiers,
    /// The key was already down, and the system is repeating it.
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Command.
    pub control: bool,
    /// The left Alt. The right one chooses characters on many layouts.
    pub alt: bool,
}

/// What minifb's callback is told.
#[derive(Clone, Copy)]
pub(super) enum Signal {
    Down(HostKey),
    Up(HostKey),
    Character(char),
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Wayland sends a character before its key, and the other systems after it.
    pub character_first: bool,
    down: Vec<HostKey>,
}

impl Keyboard {
    pub fn translate(&mut self, signals: &[Signal]) -> Vec<Event> {
        let mut events = Vec::new();
        let mut rest = signals;
        while !rest.is_empty() {
            let (event, used) = match *rest {
                [Signal::Character(character), Signal::Down(key), ..] if self.character_first => {
                    (self.press(Some(key), Some(character)), 2)
                }
                [Signal::Down(key), Signal::Character(character), ..]
                    if !self.character_first && gives_text(key) =>
                {
                    (self.press(Some(key), Some(character)), 2)
                }
                [Signal::Down(key), ..] => (self.press(Some(key), None), 1),
                // With Ctrl, a key that is not reported may give its Latin letter's control code.
                [Signal::Character(code @ '\x01'..='\x1A'), ..] if self.modifiers().control => {
                    (self.press(None, Some((code as u8 | 0x60).into())), 1)
                }
                // X11's Linefeed key, which programs that type for the user press for Enter.
                [Signal::Character('\n'), ..] => {
                    events.extend(self.press(Some(HostKey::Enter), None));
                    (Some(self.release(HostKey::Enter)), 1)
                }
                [Signal::Character(character), ..] => (self.press(None, Some(latin(character))), 1),
                [Signal::Up(key), ..] => (Some(self.release(key)), 1),
                [] => break,
            };
            events.extend(event);
            rest = &rest[used..];
        }
        events
    }

    /// For when the window loses the focus, after which it would never hear of the releases.
    pub fn release_all(&mut self) -> Vec<Event> {
        self.down.drain(..).map(Event::Release).collect()
    }

    fn press(&mut self, key: Option<HostKey>, character: Option<char>) -> Option<Event> {
        let character = character.filter(|&character| is_text(character));
        let repeat = key.is_some_and(|key| self.down.contains(&key));
        self.down.extend(key.filter(|_| !repeat));
        (key.is_some() || character.is_some()).then(|| {
            Event::Press(Press {
                key,
                character,
                modifiers: self.modifiers(),
                repeat,
            })
        })
    }

    fn release(&mut self, key: HostKey) -> Event {
        self.down.retain(|&down| down != key);
        Event::Release(key)
    }

    fn modifiers(&self) -> Modifiers {
        use HostKey::*;
        let any = |keys: &[HostKey]| keys.iter().any(|key| self.down.contains(key));
        Modifiers {
            shift: any(&[LeftShift, RightShift]),
            // Windows reports AltGr as Ctrl and the right Alt.
            control: any(&[LeftCtrl, RightCtrl, LeftSuper, RightSuper]) && !any(&[RightAlt]),
            alt: any(&[LeftAlt]),
        }
    }
}

/// Russian, Ukrainian and Greek keys carry a Latin letter too, but Linux may report only their own.
fn latin(character: char) -> char {
    /// The letters on the keys from A to Z.
    const LAYOUTS: [&str; 3] = [
        "фисвуапршолдьтщзйкыегмцчня",
        "фисвуапршолдьтщзйкіегмцчня",
        "αβψδεφγηιξκλμνοπqρστθωςχυζ",
    ];
    if character.is_ascii() {
        return character;
    }
    let keys = LAYOUTS.iter().flat_map(|keys| keys.chars().zip('a'..='z'));
    let mut keys = keys.filter(|&(own, _)| character.to_lowercase().eq([own]));
    keys.next().map_or(character, |(_, letter)| letter)
}

/// macOS gives arrows and function keys characters from a private range.
fn is_text(character: char) -> bool {
    !character.is_control() && !('\u{F700}'..='\u{F8FF}').contains(&character)
}

/// Text that follows a key such as Shift came from another key, which was not reported.
fn gives_text(key: HostKey) -> bool {
    use HostKey::*;
    #[rustfmt::skip]
    let silent = matches!(key,
        LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt | LeftSuper | RightSuper
        | CapsLock | NumLock | ScrollLock | Pause | Menu | Insert | Home | End | PageUp | PageDown
        | Left | Right | Up | Down | F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12
    );
    !silent
}

#[cfg(test)]
mod tests {
    use super::Signal::{Character, Down, Up};
    use super::*;

    fn presses(keyboard: &mut Keyboard, signals: &[Signal]) -> Vec<Press> {
        let press = |event| match event {
            Event::Press(press) => Some(press),
            _ => None,
        };
        let events = keyboard.translate(signals);
        events.into_iter().filter_map(press).collect()
    }

    fn pairs(character_first: bool, signals: &[Signal]) -> Vec<(Option<HostKey>, Option<char>)> {
        let mut keyboard = Keyboard {
            character_first,
            ..Keyboard::default()
        };
        let presses = presses(&mut keyboard, signals);
        presses.iter().map(|it| (it.key, it.character)).collect()
    }

    #[test]
    fn keys_meet_their_characters_in_either_order() {
        let (a, b) = (Down(HostKey::A), Down(HostKey::B));
        let expected = [(Some(HostKey::A), Some('a')), (Some(HostKey::B), Some('b'))];
        assert_eq!(
            pairs(false, &[a, Character('a'), b, Character('b')]),
            expected
        );
        assert_eq!(
            pairs(true, &[Character('a'), a, Character('b'), b]),
            expected
        );
    }

    #[test]
    fn a_french_digit_is_not_taken_for_the_shift_key_s_character() {
        assert_eq!(
            pairs(false, &[Down(HostKey::LeftShift), Character('1')]),
            [(Some(HostKey::LeftShift), None), (None, Some('1'))]
        );
    }

    #[test]
    fn russian_and_greek_keys_give_the_latin_letters_on_them() {
        for (row, letters) in [
            ("йцукенгшщзФЫВАПРОЛДячсмить", "qwertyuiopasdfghjklzxcvbnm"),
            ("ςερτυθιοπΑΣΔΦΓΗΞΚΛζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
            ("іж1Q", "sж1Q"),
        ] {
            let signals: Vec<_> = row.chars().map(Character).collect();
            let typed = pairs(false, &signals).into_iter().flat_map(|it| it.1);
            assert_eq!(typed.collect::<String>(), letters);
        }
    }

    #[test]
    fn control_and_an_unreported_key_give_its_letter() {
        for character in ['\x16', 'м'] {
            let signals = [Down(HostKey::LeftCtrl), Character(character)];
            assert_eq!(pairs(false, &signals)[1], (None, Some('v')));
        }
    }

    #[test]
    fn enter_comes_once_whether_or_not_it_has_a_character() {
        let enter = Down(HostKey::Enter);
        let expected = [(Some(HostKey::Enter), None)];
        assert_eq!(pairs(false, &[enter, Character('\r')]), expected);
        assert_eq!(pairs(true, &[enter]), expected);
        assert_eq!(pairs(false, &[Character('\n')]), expected);
    }

    #[test]
    fn repeats_are_marked_until_a_release_or_a_loss_of_focus() {
        let mut keyboard = Keyboard::default();
        let a = Down(HostKey::A);
        let presses = presses(&mut keyboard, &[a, a, Up(HostKey::A), a]);
        let repeats: Vec<_> = presses.iter().map(|press| press.repeat).collect();
        assert_eq!(repeats, [false, true, false]);
        assert_eq!(keyboard.release_all(), [Event::Release(HostKey::A)]);
    }

    #[test]
    fn altgr_is_not_control() {
        let signals = [HostKey::LeftCtrl, HostKey::RightAlt, HostKey::Q].map(Down);
        let presses = presses(&mut Keyboard::default(), &signals);
        assert_eq!(presses[2].modifiers, Modifiers::default());
    }
}
