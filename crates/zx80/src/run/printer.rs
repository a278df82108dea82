//! Screens on standard output, as text or as lines of JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use zx80_runner::{Runner, State};

use crate::screen;

#[derive(Serialize)]
struct Screen<'a> {
    state: &'static str,
    rows: [&'a [u8]; 24],
    report: Option<Report>,
    t_states: u64,
}

#[derive(Serialize)]
struct Report {
    code: u8,
    line: i16,
}

pub struct Printer {
    json: bool,
    is_first: bool,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self {
            json,
            is_first: true,
        }
    }

    pub fn print(&mut self, runner: &Runner, state: State) -> Result<()> {
        let text = if self.json {
            let (state, report) = match state {
                State::Input(_) => ("input", None),
                State::Editor => ("editor", None),
                State::Report(zx80_runner::Report { code, line }) => {
                    ("report", Some(Report { code, line }))
                }
                _ => ("running", None),
            };
            let screen = Screen {
                state,
                rows: runner.rows(),
                report,
                t_states: runner.now(),
            };
            serde_json::to_string(&screen)? + "\n"
        } else {
            let gap = if self.is_first { "" } else { "\n" };
            format!("{gap}{}", screen::text(&runner.rows()))
        };
        self.is_first = false;
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }
}
