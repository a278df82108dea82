//! Smooth text, in one fixed-width typeface.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, ScaleFont};

use super::{Canvas, Colour, Point};

static TYPEFACE: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is built in")
});

/// The pixels that a character touches, and how fully.
type Shape = Vec<(Point, u8)>;

thread_local! {
    static SHAPES: RefCell<HashMap<(char, Font), Shape>> = RefCell::default();
}

/// A size of text, given by the pixels from one character to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font(i32);

impl Font {
    /// 7 is small print, 8 or 9 is comfortable, and below 5 cannot be read.
    pub fn with_pitch(pitch: i32) -> Self {
        Self(pitch.clamp(3, 48))
    }

    pub fn pitch(self) -> i32 {
        self.0
    }

    /// The height of a line, with no space between it and the next.
    pub fn height(self) -> i32 {
        2 * self.0
    }

    pub fn width_of(self, text: &str) -> i32 {
        self.0 * text.chars().count() as i32
    }

    fn shape(self, character: char) -> Shape {
        let id = TYPEFACE.glyph_id(character);
        let scale = self.0 as f32 / TYPEFACE.as_scaled(1.0).h_advance(TYPEFACE.glyph_id('0'));
        let baseline = TYPEFACE.as_scaled(scale).ascent().round();
        let mut shape = Shape::new();
        if let Some(outline) =
            TYPEFACE.outline_glyph(id.with_scale_and_position(scale, (0.0, baseline)))
        {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                // Thin strokes look faint if coverage is taken as brightness.
                shape.push((Point { x, y }, (coverage.powf(0.75) * 255.0) as u8));
            });
        }
        shape.retain(|&(_, opacity)| opacity > 0);
        shape
    }
}

impl Canvas {
    /// Draws one line of text, with its top left corner at `x`, `y`.
    pub fn text(&mut self, x: i32, y: i32, font: Font, colour: Colour, text: &str) {
        let lefts = (x..self.bounds().right()).step_by(font.pitch() as usize);
        SHAPES.with_borrow_mut(|shapes| {
            for (left, character) in lefts.zip(text.chars()) {
                let shape = shapes.entry((character, font));
                for &mut (dot, opacity) in shape.or_insert_with(|| font.shape(character)) {
                    let (x, y) = (left + dot.x, y + dot.y);
                    self.blend(Point { x, y }, colour, opacity);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::Rect;

    #[test]
    fn text_stays_in_the_space_that_it_claims() {
        for font in (5..20).map(Font::with_pitch) {
            let mut canvas = Canvas::new(200, 60);
            canvas.text(10, 10, font, 0xFF_FFFF, "Wg£(←");
            let blank = Canvas::new(200, 60);
            assert!(canvas != blank);
            let claimed = Rect::new(10, 10, font.width_of("Wg£(←"), font.height());
            canvas.fill(claimed.inset(-1), 0);
            assert!(canvas == blank, "{font:?}");
        }
    }
}
