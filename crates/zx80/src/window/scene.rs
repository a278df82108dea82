//! What the window shows, as a value: it is drawn again only when it differs from the last.

use zx80_machine::Picture;

use super::keypad::Keypad;
use crate::gui::panels::{self, HelpLine};
use crate::gui::{Canvas, Colour, Rect};

const BLACK: Colour = 0;
const WHITE: Colour = 0xFF_FFFF;
const WIDTH: i32 = Picture::WIDTH as i32;
const HEIGHT: i32 = Picture::HEIGHT as i32;
/// What is left of the picture when the keyboard needs room: the text, and a little border.
const CROPPED_HEIGHT: i32 = 202;

#[derive(Clone, PartialEq, Eq)]
pub struct Scene {
    pub picture: Picture,
    pub keypad: Option<Keypad>,
    pub notice: Option<Notice>,
    pub help: Option<Vec<HelpLine<'static>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// Where things go in a window.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    /// The part that shows the television.
    pub screen: Rect,
    /// The whole picture, which may overlap the screen's edges.
    pub picture: Rect,
    pub keypad: Rect,
}

impl Layout {
    /// A program cannot resize its window, so the keyboard takes its room from the border.
    pub fn new(window: Rect, has_keypad: bool) -> Self {
        let scale = (window.width / WIDTH).min(window.height / HEIGHT).max(1);
        let keypad_height = match has_keypad {
            true => (window.height - CROPPED_HEIGHT * scale).clamp(0, window.width / 4),
            false => 0,
        };
        let screen = Rect::new(0, 0, window.width, window.height - keypad_height);
        Self {
            screen,
            picture: screen.centred(WIDTH * scale, HEIGHT * scale),
            keypad: Rect::new(0, screen.height, window.width, keypad_height),
        }
    }
}

impl Scene {
    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = Layout::new(canvas.bounds(), self.keypad.is_some());
        if layout.picture.within(layout.screen) != layout.screen {
            canvas.fill(layout.screen, panels::BACKGROUND);
        }
        draw_picture(canvas, &self.picture, layout.picture, layout.screen);
        if let Some(keypad) = self.keypad.filter(|_| layout.keypad.height > 0) {
            keypad.draw(canvas, layout.keypad);
        }
        if let Some(notice) = &self.notice {
            let colour = match notice.is_error {
                true => panels::ALARM,
                false => panels::BACKGROUND,
            };
            let scale = layout.picture.width / WIDTH;
            let mut area = layout.screen.inset(6 * scale);
            // It must not hide the bottom row, where the typing is.
            if self.keypad.is_some() {
                area.height -= 20 * scale;
            }
            panels::notice(canvas, area, colour, &notice.text);
        }
        if let Some(help) = &self.help {
            panels::help(canvas, help);
        }
    }
}

/// Each byte of the picture becomes one copy from a table, and each row one copy for each line.
fn draw_picture(canvas: &mut Canvas, picture: &Picture, place: Rect, screen: Rect) {
    let scale = (place.width / WIDTH) as usize;
    let mut shapes: [Vec<Colour>; 256] = std::array::from_fn(|_| Vec::new());
    let visible = place.within(screen);
    let (left, top) = (
        (visible.x - place.x) as usize,
        (visible.y - place.y) as usize,
    );
    let (mut line, mut in_line): (Vec<Colour>, &[u8]) = (Vec::new(), &[]);
    for (row, y) in canvas.rows_mut(visible).zip(top..) {
        let bytes = &picture.bits()[y / scale * Picture::ROW_BYTES..][..Picture::ROW_BYTES];
        if bytes != in_line {
            line.clear();
            for &byte in bytes {
                let shape = &mut shapes[usize::from(byte)];
                if shape.is_empty() {
                    let is_black = |x: usize| byte << (x / scale) & 0x80 != 0;
                    shape.extend((0..8 * scale).map(|x| if is_black(x) { BLACK } else { WHITE }));
                }
                line.extend_from_slice(shape);
            }
            in_line = bytes;
        }
        row.copy_from_slice(&line[left..left + row.len()]);
    }
}

#[cfg(test)]
mod tests {
    use zx80_machine::{Keys, RamSize};
    use zx80_runner::Runner;

    use super::*;
    use crate::gui::Point;
    use crate::window::controls::{self, Switches};

    fn bare_scene() -> Scene {
        let mut runner = Runner::switch_on(RamSize::K1);
        runner.go_to_editor().unwrap();
        Scene {
            picture: runner.machine().television().picture().clone(),
            keypad: None,
            notice: None,
            help: None,
        }
    }

    #[test]
    fn the_picture_is_centred_at_the_largest_whole_scale() {
        let scene = bare_scene();
        for (width, height, scale) in [(384, 288, 1), (1000, 601, 2), (1152, 900, 3), (301, 250, 1)]
        {
            let mut canvas = Canvas::new(width as usize, height as usize);
            scene.draw(&mut canvas);
            let place = canvas.bounds().centred(WIDTH * scale, HEIGHT * scale);
            for (&pixel, index) in canvas.pixels().iter().zip(0..) {
                let (x, y) = (index % width, index / width);
                let source = |at: i32, edge: i32| ((at - edge) / scale) as usize;
                let expected = if !place.contains(Point { x, y }) {
                    panels::BACKGROUND
                } else if scene
                    .picture
                    .is_black(source(x, place.x), source(y, place.y))
                {
                    BLACK
                } else {
                    WHITE
                };
                assert_eq!(pixel, expected, "{x}, {y} of {width} by {height}");
            }
        }
    }

    #[test]
    fn the_keyboard_never_hides_any_text() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..1000 {
            let window = Rect::new(0, 0, random.i32(384..4000), random.i32(288..3000));
            let layout = Layout::new(window, true);
            let scale = layout.picture.width / WIDTH;
            let text = layout.picture.centred(256 * scale, 192 * scale);
            assert_eq!(text.within(layout.screen), text);
            assert!(layout.keypad.height >= 86 * scale);
        }
    }

    #[test]
    fn everything_can_be_drawn_in_a_window_of_any_size() {
        let scene = Scene {
            keypad: Some(Keypad {
                pressed: Keys::NONE,
                hovered: None,
                wants_keyword: true,
            }),
            notice: Some(Notice {
                text: "a long notice ".repeat(50),
                is_error: true,
            }),
            help: Some(controls::help(Switches::default(), false)),
            ..bare_scene()
        };
        for (width, height) in [(1, 1), (2, 700), (700, 2), (45, 210), (200, 230)] {
            let mut canvas = Canvas::new(width, height);
            scene.draw(&mut canvas);
            assert!(canvas != Canvas::new(width, height));
        }
    }
}
