//! The commands that set the machine going, and what is said when it stops.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx80_machine::{CLOCK_HZ, RamSize};
use zx80_runner::keystroke::{RUBOUT, keys_for};
use zx80_runner::{InputKind, Report, State};

use super::commands::{Usage, count, words};
use super::lines::LineFinder;
use super::motion::{Goal, Position, Stop, Trace};
use super::place::Place;
use super::session::Session;
use super::{basic, code, program, values};
use crate::keys::t_states_in;

impl Session {
    /// Starts a command's run, and gives the time by which it must end.
    fn set_off(&mut self, t_states: u64) -> u64 {
        self.run.resumed = self.run.runner.now();
        self.run.resumed.saturating_add(t_states)
    }

    fn go(&mut self, goal: Goal) -> Result<()> {
        self.go_repeatedly("", |_| goal)
    }

    fn go_repeatedly(&mut self, times: &str, goal: impl Fn(&Self) -> Goal) -> Result<()> {
        let times = if times.is_empty() { 1 } else { count(times)? };
        let deadline = self.set_off(self.args.seconds);
        let mut stop = Stop::Arrived;
        for done in 0..times {
            if let (1.., Trace::Lines, Position::Line(line)) = (done, self.trace, self.run.position)
            {
                basic::show_line(self, line, "  ")?;
            }
            let goal = goal(self);
            self.run.unfinished = goal;
            stop = self.resume(goal, deadline)?;
            match stop {
                Stop::Arrived => {}
                Stop::Points(_) if goal == Goal::Wait => {}
                _ => break,
            }
        }
        self.announce(stop)
    }

    fn announce(&mut self, stop: Stop) -> Result<()> {
        let news = match stop {
            Stop::Arrived => Vec::new(),
            Stop::Points(news) => news,
            Stop::Interrupted => vec!["Interrupted.".to_owned()],
            Stop::OutOfTime => {
                let seconds = (self.run.runner.now() - self.run.resumed) as f64 / CLOCK_HZ as f64;
                vec![format!(
                    "Still running after {seconds:.1} s of ZX80 time; `continue` goes on."
                )]
            }
            Stop::Waiting => {
                basic::screen(self, "")?;
                // No line has followed the last that ran.
                let machine = self.run.runner.machine();
                let ran =
                    Some(program::current_line(machine)).filter(|line| line.cast_signed() > 0);
                self.points.between_lines(machine, ran, None)
            }
        };
        for item in news {
            writeln!(self.out, "{item}")?;
        }
        if self.run.runner.take_saved().is_some() {
            writeln!(self.out, "SAVE has run; the debugger keeps no tape.")?;
        }
        self.show_position()?;
        values::show_displays(self)
    }

    pub fn show_position(&mut self) -> Result<()> {
        let text = match self.run.position {
            Position::Line(line) => return basic::show_line(self, line, "=>"),
            Position::Instruction => code::row(self, self.machine().registers().pc, "=>"),
            Position::Start => "Nothing has run yet.".to_owned(),
            Position::Waiting => self.awaited(),
        };
        Ok(writeln!(self.out, "{text}")?)
    }

    fn awaited(&self) -> String {
        let line = program::current_line(self.machine());
        match self.run.runner.state() {
            State::Input(InputKind::Number) => {
                format!("INPUT at line {line} wants a number: `answer NUMBER`.")
            }
            State::Input(InputKind::String) => {
                format!("INPUT at line {line} wants a string: `answer TEXT`.")
            }
            State::Report(report) => {
                let hint = match report.code {
                    Report::OUT_OF_MEMORY if self.machine().ram_size() < RamSize::K16 => {
                        "; see `map`, or try --ram 16"
                    }
                    Report::SCREEN_FULL => "; `type CONTINUE` goes on",
                    _ => "",
                };
                format!("Ended with {report}{hint}.")
            }
            State::Editor => "In the editor: `type COMMAND`.".to_owned(),
            State::Loading => "LOAD is listening, and there is no tape: `press BREAK`.".to_owned(),
            _ => "Waiting for a key: `press KEY`.".to_owned(),
        }
    }
}

pub fn go_on(session: &mut Session, text: &str) -> Result<()> {
    let Some(seconds) = text.strip_suffix(['s', 'S']) else {
        return session.go_repeatedly(text, |_| Goal::Wait);
    };
    let t_states = t_states_in(seconds.trim()).map_err(|_| Usage)?;
    let deadline = session.set_off(t_states);
    session.run.unfinished = Goal::Wait;
    let stop = session.resume(Goal::Wait, deadline)?;
    session.announce(stop)
}

pub fn step(session: &mut Session, times: &str) -> Result<()> {
    session.go_repeatedly(times, |_| Goal::AnyLine)
}

pub fn next(session: &mut Session, times: &str) -> Result<()> {
    session.go_repeatedly(times, |session| match session.run.position {
        Position::Start => Goal::AnyLine,
        _ => Goal::LineAtDepth(program::depth(session.machine())),
    })
}

pub fn step_instruction(session: &mut Session, times: &str) -> Result<()> {
    session.go_repeatedly(times, |_| Goal::Instruction)
}

pub fn next_instruction(session: &mut Session, times: &str) -> Result<()> {
    session.go_repeatedly(times, |session| {
        let machine = session.machine();
        let (pc, sp) = (machine.registers().pc, machine.registers().sp);
        let instruction = code::decode(machine, pc);
        let next = pc.wrapping_add(instruction.bytes.len() as u16);
        match instruction.mnemonic {
            name if name == "halt" || machine.is_halted() => Goal::EndOfHalt,
            "call" | "rst" | "ldir" | "lddr" | "cpir" | "cpdr" | "inir" | "indr" | "otir"
            | "otdr" => Goal::Past { next, sp },
            _ => Goal::Instruction,
        }
    })
}

pub fn finish(session: &mut Session, _: &str) -> Result<()> {
    if session.run.position == Position::Instruction {
        let sp = session.machine().registers().sp;
        return session.go(Goal::Return { sp });
    }
    let outer = program::depth(session.machine()).checked_sub(1);
    let outer = outer.context("no GO SUB is waiting for its RETURN; `continue` runs on")?;
    session.go(Goal::LineAtDepth(outer))
}

pub fn until(session: &mut Session, place: &str) -> Result<()> {
    session.go(Goal::Place(Place::parse(session, place)?))
}

pub fn restart(session: &mut Session, _: &str) -> Result<()> {
    session.restart()?;
    session.show_position()
}

/// Runs from the beginning. A restart would lose any lines that have been typed.
pub fn run(session: &mut Session, goal: Goal) -> Result<()> {
    let has_no_start = session.args.file.is_none() && session.args.machine.start.is_none();
    if has_no_start || session.run.is_edited {
        enter(session, "RUN")?;
    } else if session.run.position != Position::Start {
        session.restart()?;
    }
    session.go(goal)
}

pub fn answer(session: &mut Session, text: &str) -> Result<()> {
    let runner = &mut session.run.runner;
    let (true, State::Input(kind)) = (runner.is_waiting(), runner.state()) else {
        bail!("the machine is not waiting at an INPUT; `continue` runs on to one");
    };
    let quoted = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'));
    let text = quoted.filter(|_| kind == InputKind::String).unwrap_or(text);
    runner
        .answer(text)
        .with_context(|| format!("the ZX80 will not accept the answer `{text}`"))?;
    session.run.lines.resume_after_input(runner.machine());
    session.points.look(runner.machine());
    let goal = Some(session.run.unfinished).filter(|goal| goal.needs_lines());
    session.go(goal.unwrap_or(Goal::Wait))
}

pub fn type_line(session: &mut Session, text: &str) -> Result<()> {
    ensure!(!text.is_empty(), Usage);
    enter(session, text)?;
    session.go(Goal::Wait)
}

fn enter(session: &mut Session, text: &str) -> Result<()> {
    let mut runner = session.run.runner.clone();
    let is_at_start = session.run.position == Position::Start;
    ensure!(
        is_at_start || runner.is_waiting(),
        "the machine is busy; `press BREAK` stops a program, and `continue` runs on"
    );
    ensure!(
        !matches!(runner.state(), State::Input(_)),
        "the machine is at an INPUT; write `answer` and a value"
    );
    // The start command is there, waiting for its NEWLINE.
    if is_at_start && runner.keystrokes_left() > 0 {
        runner.cancel_keystrokes();
        let typed = runner.edit_line().map_or(0, <[u8]>::len);
        runner.press(std::iter::repeat_n(keys_for(RUBOUT), typed).flatten());
        runner.wait(typed as u64 * CLOCK_HZ);
    }
    runner
        .enter(text)
        .with_context(|| format!("cannot type `{text}`"))?;
    session.points.look(runner.machine());
    session.run.is_edited |= text.starts_with(|c: char| c.is_ascii_digit());
    session.run.runner = runner;
    session.run.lines = LineFinder::default();
    Ok(())
}

pub fn press(session: &mut Session, keys: &str) -> Result<()> {
    ensure!(!keys.is_empty(), Usage);
    // A tap waits for a picture, and BREAK is wanted just when there is none.
    let is_break = ["BREAK", "SPACE"].contains(&&*keys.to_ascii_uppercase());
    let is_busy = session.run.position != Position::Start && !basic::has_picture(session);
    let keys = if is_break && is_busy {
        "SPACE:0.2"
    } else {
        keys
    };
    session.run.keys = keys.parse().map_err(|why: String| anyhow!(why))?;
    session.go(Goal::EndOfKeys)
}

pub fn trace(session: &mut Session, what: &str) -> Result<()> {
    session.trace = match &*what.to_ascii_lowercase() {
        "" | "on" | "lines" => Trace::Lines,
        "instructions" | "i" => Trace::Instructions,
        "off" => Trace::Off,
        _ => bail!(Usage),
    };
    Ok(())
}

pub fn time(session: &mut Session, places: &str) -> Result<()> {
    let span = |t_states: u64| {
        let milliseconds = 1000.0 * t_states as f64 / CLOCK_HZ as f64;
        format!("{t_states} T-states ({milliseconds:.3} ms)")
    };
    let (from, to) = match words(places)[..] {
        [from, to] => (Place::parse(session, from)?, Place::parse(session, to)?),
        [] => {
            let (now, out) = (session.run.runner.now(), &mut session.out);
            writeln!(out, "{} in the last run", span(now - session.run.resumed))?;
            if let Some(then) = session.run.timed.replace(now) {
                writeln!(out, "{} since the last `time`", span(now - then))?;
            }
            return Ok(writeln!(out, "{} since switching on", span(now))?);
        }
        _ => bail!(Usage),
    };
    let deadline = session.set_off(session.args.seconds);
    let is_at = |session: &Session, place: Place| match place {
        Place::Line(line) => session.run.position == Position::Line(line),
        address => address.is_next(session.machine()),
    };
    let mut stop = Stop::Arrived;
    let mut times = Vec::new();
    for place in [from, to] {
        if !(times.is_empty() && is_at(session, place)) {
            stop = session.resume(Goal::Place(place), deadline)?;
        }
        if !(matches!(stop, Stop::Arrived | Stop::Points(_)) && is_at(session, place)) {
            session.announce(stop)?;
            let place = place.describe(&session.names);
            bail!("nothing was timed: the machine stopped before it reached {place}");
        }
        times.push(session.run.runner.now());
    }
    let [from, to] = [from, to].map(|place| place.describe(&session.names));
    let taken = span(times[1] - times[0]);
    writeln!(session.out, "{taken} from {from} to {to}")?;
    session.announce(stop)
}
