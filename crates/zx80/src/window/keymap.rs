//! Which of the ZX80's keys a key on the host stands for.

use zx80_basic::{charset, code};
use zx80_machine::{Key, Keys};
use zx80_runner::keystroke::{self, code_of, keys_for};

use crate::gui::{HostKey, Press};

/// The host's keys that the ZX80 has too, in the order of [`Key::ALL`] after SHIFT.
#[rustfmt::skip]
const POSITIONS: [HostKey; 39] = {
    use HostKey::*;
    [
        Z, X, C, V,
        A, S, D, F, G,
        Q, W, E, R, T,
        Key1, Key2, Key3, Key4, Key5,
        Key0, Key9, Key8, Key7, Key6,
        P, O, I, U, Y,
        Enter, L, K, J, H,
        Space, Period, M, N, B,
    ]
};

/// The code that a press stands for, as it would be at the L cursor. With `by_position`, a key
/// that the ZX80 has does what it does there; the others still give what is on them.
pub fn code_for(press: Press, by_position: bool) -> Option<u8> {
    let Press { modifiers, .. } = press;
    let position = press.key.and_then(position_of);
    let at_position = |shift| code_of(position?, shift);
    if modifiers.alt {
        return at_position(true).or_else(|| code_of(Key::from_char(press.character?)?, true));
    }
    if by_position && position.is_some() {
        return at_position(modifiers.shift);
    }
    match press.character {
        // A Cyrillic or Greek keyboard has the Latin letters on its keys too.
        Some(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
            at_position(false).filter(|&code| code::is_letter(code))
        }
        Some(character) => code_of_character(character),
        None => editing_code(press.key?, modifiers.shift),
    }
}

/// The code for a character that the ZX80 has a key for.
pub fn code_of_character(character: char) -> Option<u8> {
    match character {
        '\n' => Some(code::NEWLINE),
        '^' => Some(code::POWER),
        _ => charset::typed(character).filter(|&code| keys_for(code).is_some()),
    }
}

/// What a press holds down for a game, which looks at keys and not at their meanings.
pub fn game_keys(press: Press, by_position: bool) -> Option<Keys> {
    use HostKey::{Down, Left, LeftShift, Right, RightShift, Up};
    let keys = code_for(press, by_position).and_then(keys_for);
    match press.key {
        Some(LeftShift | RightShift) => Some(Key::Shift.into()),
        // Games steer with the keys that have arrows on them, unshifted.
        Some(Left | Right | Up | Down) => Some(keys?.without(Key::Shift)),
        // SHIFT is down in its own right, and may be let go first.
        Some(key) if press.modifiers.shift && position_of(key).is_some() => {
            position_of(key).map(Keys::from)
        }
        _ => keys,
    }
}

/// Whether the host's repeating of this key should be obeyed. The ZX80 repeats none itself.
pub fn repeats(press: Press) -> bool {
    use HostKey::{Backspace, Delete, Down, Left, Right, Up};
    matches!(
        press.key,
        Some(Backspace | Delete | Left | Right | Up | Down)
    )
}

fn position_of(key: HostKey) -> Option<Key> {
    let index = POSITIONS.iter().position(|&other| other == key)?;
    Some(Key::ALL[index + 1])
}

fn editing_code(key: HostKey, shift: bool) -> Option<u8> {
    Some(match key {
        HostKey::Enter | HostKey::NumPadEnter if shift => keystroke::EDIT,
        HostKey::Enter | HostKey::NumPadEnter => code::NEWLINE,
        HostKey::Backspace | HostKey::Delete => keystroke::RUBOUT,
        HostKey::Left => keystroke::LEFT,
        HostKey::Right => keystroke::RIGHT,
        HostKey::Up => keystroke::UP,
        HostKey::Down => keystroke::DOWN,
        HostKey::Home => keystroke::HOME,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::Modifiers;

    fn press(key: Option<HostKey>, character: char, shift: bool) -> Press {
        Press {
            key,
            character: Some(character),
            modifiers: Modifiers {
                shift,
                ..Modifiers::default()
            },
            repeat: false,
        }
    }

    #[test]
    fn a_key_gives_its_character_wherever_the_layout_puts_it() {
        for (key, character, shift, code) in [
            (Some(HostKey::Equal), '+', true, code::PLUS),
            (Some(HostKey::Equal), '=', false, code::EQUALS),
            (Some(HostKey::Key0), '=', true, code::EQUALS),
            (Some(HostKey::Key3), '£', true, code::POUND),
            (Some(HostKey::Period), '>', true, code::GREATER),
            (Some(HostKey::Q), 'a', false, code::LETTER_A),
            (Some(HostKey::A), 'A', true, code::LETTER_A),
            (Some(HostKey::A), 'ф', false, code::LETTER_A),
            (None, '0', true, code::DIGIT_0),
        ] {
            assert_eq!(code_for(press(key, character, shift), false), Some(code));
        }
    }

    #[test]
    fn a_character_that_the_zx80_lacks_types_nothing() {
        for character in ['!', 'é', '█'] {
            let press = press(Some(HostKey::Key2), character, false);
            assert_eq!(code_for(press, false), None);
        }
    }

    #[test]
    fn by_position_shift_gives_what_the_real_key_has() {
        let code = |key, character, shift| code_for(press(Some(key), character, shift), true);
        assert_eq!(code(HostKey::Period, '>', true), Some(code::COMMA));
        assert_eq!(code(HostKey::Key3, '#', true), Some(code::THEN));
        assert_eq!(code(HostKey::Y, 'Y', true), Some(code::QUOTE));
        assert_eq!(code(HostKey::Equal, '=', false), Some(code::EQUALS));
    }

    #[test]
    fn every_position_has_the_name_of_its_key() {
        for (host, key) in POSITIONS.iter().zip(&Key::ALL[1..]) {
            let name = format!("{key:?}").replace("Digit", "Key");
            let name = name.replace("Newline", "Enter").replace("Dot", "Period");
            assert_eq!(format!("{host:?}"), name);
        }
    }

    #[test]
    fn alt_is_the_zx80_s_shift() {
        for key in [Some(HostKey::Key4), None] {
            let mut press = press(key, '4', false);
            press.modifiers.alt = true;
            assert_eq!(code_for(press, false), Some(code::TO));
        }
    }
}
