//! The mouse's events.
//!
//! minifb says only which buttons are down now, so it loses a click that falls between two looks, as
//! a tap on a touchpad can. X11 will give the events themselves to a connection of our own, and
//! minifb then sees no buttons at all. Elsewhere they are polled.

use anyhow::Result;
use minifb::{MouseMode, Window};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};
use x11rb::rust_connection::RustConnection;

use super::{Button, Event, Point};

/// X11 numbers these from 1.
const BUTTONS: [Button; 3] = [Button::Left, Button::Middle, Button::Right];
const WHEEL_UP: u32 = 4;
const WHEEL_DOWN: u32 = 5;

pub struct Mouse {
    x11: Option<RustConnection>,
    pointer: Point,
    buttons: [bool; BUTTONS.len()],
}

impl Mouse {
    pub fn new(window: &Window) -> Self {
        let x11 = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => ask_for_buttons(handle.window as u32).ok(),
            _ => None,
        };
        Self {
            x11,
            pointer: Point::default(),
            buttons: [false; BUTTONS.len()],
        }
    }

    /// Adds what has happened since the last call.
    pub fn listen(&mut self, window: &Window, events: &mut Vec<Event>) {
        let mut is_placed = false;
        while let Some(Ok(Some(event))) = self.x11.as_ref().map(Connection::poll_for_event) {
            let (event, down) = match event {
                protocol::Event::XinputButtonPress(event) => (event, true),
                protocol::Event::XinputButtonRelease(event) => (event, false),
                _ => continue,
            };
            // These have sixteen bits of fraction.
            self.move_to(event.event_x >> 16, event.event_y >> 16, events);
            is_placed = true;
            events.extend(match (event.detail, down) {
                (number @ 1..=3, _) => Some(self.click(BUTTONS[number as usize - 1], down)),
                (WHEEL_UP, true) => Some(Event::Scroll(1.0, self.pointer)),
                (WHEEL_DOWN, true) => Some(Event::Scroll(-1.0, self.pointer)),
                _ => None,
            });
        }
        // minifb's position may be older than those events.
        if !is_placed && let Some((x, y)) = window.get_mouse_pos(MouseMode::Pass) {
            self.move_to(x as i32, y as i32, events);
        }
        for (index, button) in BUTTONS.into_iter().enumerate() {
            let down = window.get_mouse_down(button);
            if std::mem::replace(&mut self.buttons[index], down) != down {
                events.push(self.click(button, down));
            }
        }
        if let Some((_, notches)) = window.get_scroll_wheel() {
            events.push(Event::Scroll(notches, self.pointer));
        }
    }

    fn move_to(&mut self, x: i32, y: i32, events: &mut Vec<Event>) {
        if self.pointer != (Point { x, y }) {
            self.pointer = Point { x, y };
            events.push(Event::MouseMove(self.pointer));
        }
    }

    fn click(&self, button: Button, down: bool) -> Event {
        match down {
            true => Event::MouseDown(button, self.pointer),
            false => Event::MouseUp(button),
        }
    }
}

fn ask_for_buttons(window: u32) -> Result<RustConnection> {
    let (connection, _) = RustConnection::connect(None)?;
    connection.xinput_xi_query_version(2, 0)?.reply()?;
    let buttons = EventMask {
        deviceid: Device::ALL_MASTER.into(),
        mask: vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE],
    };
    connection
        .xinput_xi_select_events(window, &[buttons])?
        .check()?;
    Ok(connection)
}
