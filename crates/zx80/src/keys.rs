//! Key presses for a program that reads the keyboard itself: `zx80 run --keys`, and the debugger's
//! `press`.

use std::collections::VecDeque;
use std::str::FromStr;

use zx80_machine::{CLOCK_HZ, Key, Keys};
use zx80_runner::Runner;

#[derive(Clone, Copy)]
enum Step {
    Tap(Keys),
    /// For this many T-states.
    Hold(Keys, u64),
}

#[derive(Clone, Default)]
pub struct Script {
    steps: VecDeque<Step>,
    /// When the hold in progress ends.
    holding_until: Option<u64>,
}

impl Script {
    pub fn has_ended(&self) -> bool {
        self.steps.is_empty() && self.holding_until.is_none()
    }

    /// When [`perform`](Self::perform) must next be called.
    pub fn deadline(&self) -> u64 {
        self.holding_until.unwrap_or(u64::MAX)
    }

    /// Begins the next step if the last is over. A tap waits until the program is `listening`.
    pub fn perform(&mut self, runner: &mut Runner, listening: bool) {
        if self
            .holding_until
            .take_if(|until| *until <= runner.now())
            .is_some()
        {
            runner.hold(Keys::NONE);
        }
        if self.holding_until.is_some() || runner.keystrokes_left() > 0 {
            return;
        }
        match self.steps.front() {
            Some(&Step::Hold(keys, length)) => {
                runner.hold(keys);
                self.holding_until = Some(runner.now().saturating_add(length));
            }
            Some(&Step::Tap(keys)) if listening => runner.press([keys]),
            _ => return,
        }
        self.steps.pop_front();
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let steps = text
            .split_whitespace()
            .map(|word| match word.split_once(':') {
                None => Ok(Step::Tap(keys(word)?)),
                Some((name, seconds)) if name.eq_ignore_ascii_case("wait") => {
                    Ok(Step::Hold(Keys::NONE, t_states_in(seconds)?))
                }
                Some((names, seconds)) => Ok(Step::Hold(keys(names)?, t_states_in(seconds)?)),
            });
        Ok(Self {
            steps: steps.collect::<Result<_, String>>()?,
            holding_until: None,
        })
    }
}

fn keys(names: &str) -> Result<Keys, String> {
    names
        .split('+')
        .map(|name| {
            match name.to_ascii_uppercase().as_str() {
                "SHIFT" => Some(Key::Shift),
                "NEWLINE" | "ENTER" => Some(Key::Newline),
                "SPACE" | "BREAK" => Some(Key::Space),
                other => other.parse().ok().and_then(Key::from_char),
            }
            .ok_or_else(|| {
                format!(
                    "there is no key `{}`; use a letter, a digit, `.`, SPACE, NEWLINE or SHIFT",
                    name.escape_debug()
                )
            })
        })
        .collect()
}

/// Reads a number of seconds.
pub fn t_states_in(seconds: &str) -> Result<u64, String> {
    match seconds.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => {
            Ok((seconds * CLOCK_HZ as f64).round() as u64)
        }
        _ => Err(format!(
            "`{seconds}` is not a number of seconds, such as 2 or 0.5"
        )),
    }
}
