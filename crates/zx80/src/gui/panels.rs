//! What is laid over a window's picture: a notice, and the list of controls.

use super::{Canvas, Colour, Font, Rect};

pub const BACKGROUND: Colour = 0x1C_2029;
pub const TEXT: Colour = 0xEC_EEF2;
pub const DIM_TEXT: Colour = 0x9A_A3B2;
pub const ACCENT: Colour = 0xFF_CF4D;
pub const ALARM: Colour = 0x8E_1F22;
const EDGE: Colour = 0x4A_5262;

/// A size for notices that suits the window.
pub fn font_for(window: Rect) -> Font {
    Font::with_pitch((window.width / 96).min(window.height / 72).max(6))
}

/// Draws `text` in a box at the foot of `area`. Long lines are wrapped, and any that do not fit
/// are left out.
pub fn notice(canvas: &mut Canvas, area: Rect, background: Colour, text: &str) {
    let font = font_for(canvas.bounds());
    let pitch = font.pitch();
    let mut lines = textwrap::wrap(text, (area.width / pitch - 4).max(1) as usize);
    lines.truncate((area.height / font.height() - 1).max(1) as usize);
    let widest = lines.iter().map(|line| font.width_of(line)).max();
    let (width, padding) = (widest.unwrap_or(0) + 3 * pitch, pitch / 2);
    let height = lines.len() as i32 * font.height() + 2 * padding;
    let mut plate = area.centred(width, height);
    plate.y = area.bottom() - height;
    draw_plate(canvas, plate, pitch, background);
    for (line, row) in lines.iter().zip(0..) {
        let y = plate.y + padding + row * font.height();
        canvas.text(plate.x + 3 * pitch / 2, y, font, TEXT, line);
    }
}

/// A line in the list of controls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelpLine<'a> {
    Heading(&'a str),
    /// The keys, and what they do.
    Control(&'a str, &'a str),
    /// The same for a switch, and whether it is on.
    Switch(&'a str, &'a str, bool),
}

impl HelpLine<'_> {
    /// The text in each of the two columns.
    fn columns(&self) -> (&str, &str) {
        match *self {
            Self::Heading(_) => ("", ""),
            Self::Control(keys, action) | Self::Switch(keys, action, _) => (keys, action),
        }
    }

    /// Its height, in halves of a line: a heading has space above it.
    fn half_lines(&self) -> i32 {
        2 + i32::from(matches!(self, Self::Heading(_)))
    }
}

/// Draws the controls in the middle of the canvas, as large as they will go.
pub fn help(canvas: &mut Canvas, lines: &[HelpLine]) {
    const MARGIN: i32 = 3;
    const GAP: i32 = 2;
    const SWITCH: i32 = 5;
    let (mut keys_width, mut action_width) = (0, 0);
    for (keys, action) in lines.iter().map(HelpLine::columns) {
        keys_width = keys_width.max(keys.chars().count() as i32 + GAP);
        action_width = action_width.max(action.chars().count() as i32);
    }
    // In pitches, of which a line's height is two.
    let width = keys_width + action_width + SWITCH + 2 * MARGIN;
    let height = lines.iter().map(HelpLine::half_lines).sum::<i32>() + MARGIN;
    let window = canvas.bounds();
    let fitting = (window.width / width).min(window.height / height);
    let font = Font::with_pitch(fitting.min(font_for(window).pitch() + 2));
    let pitch = font.pitch();
    let plate = window.centred(width * pitch, height * pitch);
    draw_plate(canvas, plate, 2 * pitch, BACKGROUND);
    let (left, mut bottom) = (plate.x + MARGIN * pitch, plate.y + pitch);
    for line in lines {
        bottom += line.half_lines() * pitch;
        let y = bottom - font.height();
        let (keys, action) = line.columns();
        canvas.text(left, y, font, ACCENT, keys);
        canvas.text(left + keys_width * pitch, y, font, TEXT, action);
        let right = plate.right() - MARGIN * pitch;
        match *line {
            HelpLine::Heading(heading) => {
                canvas.text(left, y, font, DIM_TEXT, heading);
                let x = left + font.width_of(heading) + pitch;
                canvas.fill(Rect::new(x, y + pitch, right - x, 1), EDGE);
            }
            HelpLine::Switch(_, _, true) => canvas.text(right - 2 * pitch, y, font, ACCENT, "on"),
            HelpLine::Switch(..) => canvas.text(right - 3 * pitch, y, font, DIM_TEXT, "off"),
            HelpLine::Control(..) => {}
        }
    }
}

/// The edge sets it off from a black picture.
fn draw_plate(canvas: &mut Canvas, plate: Rect, radius: i32, colour: Colour) {
    canvas.fill_rounded(plate, radius, EDGE);
    canvas.fill_rounded(plate.inset(1), radius - 1, colour);
}
