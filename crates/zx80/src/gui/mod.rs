//! What any window needs: a display, its input, a canvas to draw on, and a clock.
//!
//! Only [`Display`] touches the window system, so all else can be tested without one.

mod canvas;
mod clock;
mod display;
mod events;
mod mouse;
pub mod panels;
mod text;

pub use canvas::{Canvas, Colour, Point, Rect};
pub use clock::{Pace, Ticker};
pub use display::Display;
#[cfg(test)]
pub use events::Modifiers;
pub use events::{Button, Event, HostKey, Press};
pub use text::Font;
