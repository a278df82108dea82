//! The run itself: what to do each time the machine stops, and when to end.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use zx80_basic::sysvar;
use zx80_machine::{CLOCK_HZ, RamSize};
use zx80_runner::{Error, InputKind, Report, Runner, State};

use super::Args;
use super::film::Film;
use super::printer::Printer;
use crate::keys::Script;
use crate::launch::Launched;
use crate::prompt;

/// How long a program may run between INPUTs, unless `--seconds` is given.
const HOUR: u64 = 3600 * CLOCK_HZ;

/// Why the run counts as failed, if it does.
type Failure = Option<String>;

pub struct Session<'a> {
    args: &'a Args,
    runner: Runner,
    other_start: Option<String>,
    printer: Printer,
    input_has_ended: bool,
    /// The line of the last INPUT that was answered, and the answer.
    last_answer: Option<(i16, String)>,
    script: Script,
    film: Option<Film>,
    deadline: u64,
    /// The editor or the INPUT at which scripted keys are being typed.
    typing_at: State,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Args, launched: Launched) -> Self {
        let other_start = launched.other_start();
        let mut runner = launched.runner;
        runner.run_till(HOUR, |runner| runner.keystrokes_left() == 0);
        Self {
            args,
            other_start,
            printer: Printer::new(args.json),
            input_has_ended: false,
            last_answer: None,
            script: args.keys.clone().unwrap_or_default(),
            film: args.gif.as_ref().map(|_| Film::default()),
            deadline: runner.now().saturating_add(args.seconds.unwrap_or(HOUR)),
            typing_at: State::Editor,
            runner,
        }
    }

    pub fn play(&mut self) -> Result<Failure> {
        loop {
            let waiting = self.runner.is_waiting();
            if waiting && let Break(failure) = self.attend()? {
                return Ok(failure);
            }
            if self.runner.now() >= self.deadline {
                return self.time_is_up();
            }
            let listening = self.runner.is_waiting() || self.runner.state() == State::FlickerFree;
            self.script.perform(&mut self.runner, listening);
            self.runner
                .advance(self.deadline.min(self.script.deadline()));
            if let Some(film) = &mut self.film {
                film.follow(&self.runner)?;
            }
        }
    }

    pub fn finish(mut self) -> (Runner, Option<Film>) {
        if self.runner.take_saved().is_some() && self.args.save.is_none() {
            log::info!("the program ran SAVE; pass --save FILE to keep what it saved");
        }
        (self.runner, self.film)
    }

    /// The machine is waiting for someone.
    fn attend(&mut self) -> Result<ControlFlow<Failure>> {
        let state = self.runner.state();
        match state {
            State::Report(report) => return self.at_report(report),
            State::Input(kind) if !self.input_has_ended => {
                self.typing_at = state;
                return self.at_input(kind);
            }
            State::Input(_) | State::Editor => self.typing_at = state,
            _ => {}
        }
        let failure = match state {
            State::Loading => Some(
                "the program ran LOAD, and there is no tape; run the next program by its own name"
                    .to_owned(),
            ),
            _ if !self.script.has_ended() => return Ok(Continue(())),
            State::KeyWait if self.args.seconds.is_some() => return Ok(Continue(())),
            State::KeyWait => Some(
                "machine code is waiting for a key; press one with --keys, or end the run with --seconds"
                    .to_owned(),
            ),
            _ => None,
        };
        self.show(if state == State::Typing {
            self.typing_at
        } else {
            state
        })?;
        Ok(Break(failure))
    }

    fn at_report(&mut self, report: Report) -> Result<ControlFlow<Failure>> {
        self.show(State::Report(report))?;
        let can_continue = report.code == Report::SCREEN_FULL && report.line != Report::DIRECT;
        if can_continue && self.args.continues {
            let entered = self.runner.enter("CONTINUE");
            return Ok(entered.map_or_else(
                |error| {
                    Break(Some(format!(
                        "{report}, and CONTINUE cannot be typed: {error}"
                    )))
                },
                Continue,
            ));
        }
        if !report.is_error() {
            log::info!("{report}");
            // A jump past the last line: nothing ran.
            if let (Some(hint), 0..=1) = (&self.other_start, report.line) {
                log::info!("if the program did nothing, {hint}");
            }
            return Ok(Break(None));
        }
        // A numeric INPUT takes any expression, so a word is the name of a variable.
        if let Some((line, answer)) = &self.last_answer
            && *line == report.line
            && report.code != Report::OUT_OF_MEMORY
        {
            return Ok(Break(Some(format!(
                "{report}, after the answer `{answer}`"
            ))));
        }
        let hint = match report.code {
            Report::OUT_OF_MEMORY => self.more_ram(),
            _ if can_continue => Some("pass --continue to go on"),
            _ => None,
        };
        Ok(Break(Some(hinted(
            report,
            hint.or(self.other_start.as_deref()),
        ))))
    }

    fn at_input(&mut self, kind: InputKind) -> Result<ControlFlow<Failure>> {
        self.show(State::Input(kind))?;
        let question = match kind {
            InputKind::Number => "number? ",
            InputKind::String => "text? ",
        };
        while let Some(answer) = prompt::line(question)? {
            let Err(error) = self.runner.answer(&answer) else {
                let line = self.runner.machine().peek_word(sysvar::PPC);
                self.last_answer = Some((line.cast_signed(), answer));
                if self.args.seconds.is_none() {
                    self.deadline = self.runner.now() + HOUR;
                }
                return Ok(Continue(()));
            };
            let hint = matches!(error, Error::NoRoom)
                .then(|| self.more_ram())
                .flatten();
            let refusal = hinted(
                format!("the ZX80 will not accept the answer `{answer}`: {error}"),
                hint,
            );
            if !io::stdin().is_terminal() {
                return Ok(Break(Some(refusal)));
            }
            log::warn!("{refusal}");
        }
        self.input_has_ended = true;
        Ok(if self.script.has_ended() {
            Break(None)
        } else {
            Continue(())
        })
    }

    fn time_is_up(&mut self) -> Result<Failure> {
        self.show(State::Computing)?;
        if self.args.seconds.is_none() {
            let message = "stopped after an hour of ZX80 time (3600 seconds) with no INPUT or end; \
                           pass --seconds S to choose how long it runs";
            return Ok(Some(hinted(message, self.other_start.as_deref())));
        }
        if !self.runner.has_picture() {
            log::info!("the time ran out while the ZX80 was computing, when it makes no picture");
        }
        Ok(None)
    }

    fn show(&mut self, state: State) -> Result<()> {
        if let Some(film) = &mut self.film
            && self.runner.is_waiting()
        {
            film.add_still(&self.runner)?;
        }
        self.printer.print(&self.runner, state)
    }

    fn more_ram(&self) -> Option<&'static str> {
        (self.runner.machine().ram_size() < RamSize::K16).then_some("try --ram 16")
    }
}

fn hinted(problem: impl std::fmt::Display, hint: Option<&str>) -> String {
    hint.map_or_else(|| problem.to_string(), |hint| format!("{problem}; {hint}"))
}
