//! The picture of the ZX80's keyboard, with all that each key can mean.

use zx80_basic::{charset, code};
use zx80_machine::{Key, Keys};
use zx80_runner::keystroke::{self, code_of, keyword_of};

use crate::gui::panels::{ACCENT, BACKGROUND, TEXT};
use crate::gui::{Canvas, Colour, Font, Point, Rect};

#[rustfmt::skip]
const ROWS: [[Key; 10]; 4] = {
    use Key::*;
    [
        [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0],
        [Q, W, E, R, T, Y, U, I, O, P],
        [A, S, D, F, G, H, J, K, L, Newline],
        [Shift, Z, X, C, V, B, N, M, Dot, Space],
    ]
};
/// How far each row is set in, in quarters of a key.
const INDENTS: [i32; 4] = [0, 1, 2, 0];
const WIDTH_IN_QUARTERS: i32 = 42;

const CAP: Colour = 0x24_4A9C;
const HOVERED_CAP: Colour = 0x30_5EC2;
const PRESSED_CAP: Colour = 0x0E_8F7E;
const CAP_SHADOW: Colour = 0x0C_0E13;
const FADED: Colour = 0x93_A9DB;

/// A key, and whether it is its shifted meaning that is pointed at.
pub type Target = (Key, bool);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Keypad {
    pub pressed: Keys,
    pub hovered: Option<Target>,
    /// The cursor is K, so letter keys give their keywords.
    pub wants_keyword: bool,
}

pub fn target_at(area: Rect, point: Point) -> Option<Target> {
    let (key, cap) = caps(area).find(|(_, cap)| cap.contains(point))?;
    let shifted = key != Key::Shift && shifted_corner(key, cap).contains(point);
    Some((key, shifted))
}

impl Keypad {
    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        canvas.fill(area, BACKGROUND);
        for (key, cap) in caps(area) {
            self.draw_key(canvas, key, cap);
        }
    }

    fn draw_key(self, canvas: &mut Canvas, key: Key, mut cap: Rect) {
        let small = small_font(cap);
        let (radius, margin) = (small.pitch() * 2 / 3, small.pitch() * 2 / 3);
        let depth = (small.pitch() / 3).max(1);
        let pressed = self.pressed.contains(key);
        let sunk = Rect {
            y: cap.y + depth,
            ..cap
        };
        canvas.fill_rounded(sunk, radius, CAP_SHADOW);
        let colour = match self.hovered {
            _ if pressed => PRESSED_CAP,
            Some((hovered, false)) if hovered == key => HOVERED_CAP,
            _ => CAP,
        };
        if pressed {
            cap = sunk;
        }
        canvas.fill_rounded(cap, radius, colour);
        if self.hovered == Some((key, true)) && !pressed {
            canvas.fill_rounded(shifted_corner(key, cap), radius, HOVERED_CAP);
        }

        let (left, foot) = (cap.x + margin, cap.bottom() - small.height() - depth);
        let keyword = keyword_of(key).and_then(charset::token_text);
        let (letter_colour, keyword_colour) = match keyword {
            Some(_) if self.wants_keyword => (FADED, TEXT),
            _ => (TEXT, FADED),
        };
        match key {
            Key::Shift => canvas.text(left, foot, small, ACCENT, "SHIFT"),
            Key::Newline => canvas.text(left, foot, small, TEXT, "NEWLINE"),
            Key::Space => {
                canvas.text(left, cap.y + depth, small, FADED, "BREAK");
                canvas.text(left, foot, small, TEXT, "SPACE");
            }
            _ => {
                let large = Font::with_pitch(small.pitch() * 3 / 2);
                let legend = key.to_char().map(String::from).unwrap_or_default();
                canvas.text(left, cap.y, large, letter_colour, &legend);
                canvas.text(left, foot, small, keyword_colour, keyword.unwrap_or(""));
            }
        }

        let Some(shifted) = code_of(key, true) else {
            return;
        };
        let right = cap.right() - margin;
        if let Some(quarters) = graphic(shifted) {
            let side = small.pitch() * 2;
            let tile = Rect::new(right - side, cap.y + margin, side, side);
            draw_graphic(canvas, tile, quarters);
        } else {
            let legend = shifted_legend(shifted);
            let font = match legend.starts_with(char::is_alphabetic) {
                true => small,
                false => Font::with_pitch(small.pitch() * 3 / 2),
            };
            let x = right - font.width_of(&legend);
            canvas.text(x, cap.y + depth, font, ACCENT, &legend);
        }
    }
}

fn caps(area: Rect) -> impl Iterator<Item = (Key, Rect)> {
    let height = area.height * 2 / 9 + area.height / 64;
    let quarter = (area.width / WIDTH_IN_QUARTERS).min(height * 2 / 3);
    let gap = (height / 12).max(1);
    let keys = area.centred(quarter * WIDTH_IN_QUARTERS - gap, 4 * height - gap);
    let rows = ROWS.into_iter().zip(INDENTS).zip(0..);
    rows.flat_map(move |((row, indent), down)| {
        row.into_iter().zip(0..).map(move |(key, across)| {
            let x = keys.x + (indent + 4 * across) * quarter;
            let y = keys.y + down * height;
            (key, Rect::new(x, y, 4 * quarter - gap, height - gap))
        })
    })
}

/// RANDOMISE has nine letters, and must fit.
fn small_font(cap: Rect) -> Font {
    Font::with_pitch((cap.width / 10).min(cap.height / 5))
}

/// Where a click means the shifted legend. It never reaches the middle of the key.
fn shifted_corner(key: Key, cap: Rect) -> Rect {
    let letters = code_of(key, true).map_or(0, |code| shifted_legend(code).chars().count());
    let width = (letters.max(2) as i32 + 2) * small_font(cap).pitch();
    let width = width.min(cap.width * 3 / 4);
    Rect::new(cap.right() - width, cap.y, width, cap.height / 2 - 1)
}

fn shifted_legend(code: u8) -> String {
    match code {
        keystroke::LEFT => "←".into(),
        keystroke::RIGHT => "→".into(),
        keystroke::UP => "↑".into(),
        keystroke::DOWN => "↓".into(),
        keystroke::HOME => "HOME".into(),
        keystroke::EDIT => "EDIT".into(),
        keystroke::RUBOUT => "RUBOUT".into(),
        _ => charset::token_text(code).map_or_else(|| charset::row_text(&[code]), String::from),
    }
}

/// A graphic's quarters in reading order: `#` is ink, and `+` is a chequer of it.
fn graphic(code: u8) -> Option<&'static [u8; 4]> {
    const GRAPHICS: [&[u8; 4]; 10] = [
        b"#.#.", b"..##", b"#...", b".#..", b"..#.", b"...#", b".##.", b"++++", b"..++", b"++..",
    ];
    let index = code.checked_sub(code::QUOTE + 1)?;
    GRAPHICS.get(usize::from(index)).copied()
}

fn draw_graphic(canvas: &mut Canvas, tile: Rect, quarters: &[u8; 4]) {
    canvas.fill(tile.inset(-1), ACCENT);
    let half = tile.width as usize / 2;
    for (y, row) in canvas.rows_mut(tile).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            match quarters[y / half * 2 + x / half] {
                b'#' => *pixel = CAP_SHADOW,
                b'+' if (x + y) % 2 == 0 => *pixel = CAP_SHADOW,
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_forty_keys_is_found_at_its_middle_and_shifted_at_its_corner() {
        for area in [
            Rect::new(0, 200, 384, 78),
            Rect::new(0, 420, 768, 156),
            Rect::new(0, 900, 2560, 400),
        ] {
            let keys: Keys = caps(area).map(|(key, _)| key).collect();
            assert_eq!(keys, Key::ALL.into_iter().collect());
            for (key, cap) in caps(area) {
                assert_eq!(cap.within(area), cap);
                let at = |x, y| target_at(area, Point { x, y });
                let middle = cap.centred(0, 0);
                assert_eq!(at(middle.x, middle.y), Some((key, false)));
                assert_eq!(
                    at(cap.right() - 3, cap.y + 3),
                    Some((key, key != Key::Shift))
                );
            }
        }
    }
}
