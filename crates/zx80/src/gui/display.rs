//! A resizable window on the desktop.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use minifb::{InputCallback, ScaleMode, Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::events::{Keyboard, Signal};
use super::mouse::Mouse;
use super::{Canvas, Event, HostKey, Rect};
use crate::messages::printable;

/// minifb does not say when a window is uncovered, so even a still picture is sent now and then.
const REFRESH: Duration = Duration::from_millis(250);

/// Each turn of a window's loop calls [`events`](Self::events), and then [`show`](Self::show).
pub struct Display {
    window: Window,
    canvas: Canvas,
    shown: Option<Instant>,
    title: String,
    signals: Signals,
    keyboard: Keyboard,
    focused: bool,
    mouse: Mouse,
    /// Events heard and not yet asked for.
    events: Vec<Event>,
}

impl Display {
    /// If there is no display, the error suggests `alternative`: a command that needs none.
    pub fn open(title: &str, width: usize, height: usize, alternative: &str) -> Result<Self> {
        let title = printable(title);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = Window::new(&title, width, height, options).map_err(|error| {
            anyhow!(
                "cannot open a window ({}); run this on a desktop with a display, \
                 or use `{alternative}`, which needs none",
                cause(&error)
            )
        })?;
        window.set_target_fps(0);
        let signals = Signals::default();
        window.set_input_callback(Box::new(signals.clone()));
        let mut keyboard = Keyboard::default();
        keyboard.character_first = window
            .window_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)));
        Ok(Self {
            mouse: Mouse::new(&window),
            window,
            canvas: Canvas::new(width, height),
            shown: None,
            title,
            signals,
            keyboard,
            focused: false,
            events: Vec::new(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// The size of what was last shown, which is what the pointer points at.
    pub fn bounds(&self) -> Rect {
        self.canvas.bounds()
    }

    pub fn set_title(&mut self, title: &str) {
        let title = printable(title);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// All that has happened since the last call. Losing the focus releases every key.
    pub fn events(&mut self) -> Vec<Event> {
        self.window.update();
        self.listen();
        std::mem::take(&mut self.events)
    }

    /// Calls `draw` if the window's contents have `changed` or it has a new size, which is the
    /// canvas's. The canvas keeps what was last drawn on it until then.
    pub fn show(&mut self, changed: bool, draw: impl FnOnce(&mut Canvas)) -> Result<()> {
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(1), height.max(1));
        let bounds = self.canvas.bounds();
        if (width, height) != (bounds.width as usize, bounds.height as usize) {
            self.canvas = Canvas::new(width, height);
            self.shown = None;
        }
        match self.shown {
            Some(time) if !changed && time.elapsed() < REFRESH => return Ok(()),
            Some(_) if !changed => {}
            _ => draw(&mut self.canvas),
        }
        self.shown = Some(Instant::now());
        self.window
            .update_with_buffer(self.canvas.pixels(), width, height)
            .context("cannot draw in the window")?;
        self.listen();
        Ok(())
    }

    /// Follows every update of the window, since the next forgets the wheel's movement.
    fn listen(&mut self) {
        self.events
            .extend(self.keyboard.translate(&self.signals.0.take()));
        let focused = self.window.is_active();
        if std::mem::replace(&mut self.focused, focused) && !focused {
            self.events.extend(self.keyboard.release_all());
        }
        self.mouse.listen(&self.window, &mut self.events);
    }
}

/// minifb's own message leaves out the cause, and the cause ends in a dump of its library's error.
fn cause(error: &minifb::Error) -> String {
    match error {
        minifb::Error::WindowCreate(cause) => cause.split(':').take(1).collect(),
        other => other.to_string(),
    }
}

/// Polling would lose short taps, so keys are taken from minifb's callback.
#[derive(Clone, Default)]
struct Signals(Rc<RefCell<Vec<Signal>>>);

impl InputCallback for Signals {
    fn add_char(&mut self, code_point: u32) {
        let signal = char::from_u32(code_point).map(Signal::Character);
        self.0.borrow_mut().extend(signal);
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        let signal = if down { Signal::Down } else { Signal::Up };
        self.0.borrow_mut().push(signal(key));
    }
}
