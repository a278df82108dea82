//! Runs the machine until there is a reason to stop.
//!
//! It goes a frame at a time, at full speed, unless something needs a closer look: from one read of
//! the BREAK key to the next to follow BASIC's lines, or an instruction at a time for machine code.

use std::io::Write;

use anyhow::Result;
use zx80_machine::{AccessKind, Keys, Machine, Step};
use zx80_runner::State;

use super::addresses::is_ram;
use super::place::Place;
use super::session::Session;
use super::{basic, code, lines, program, prompt};
use crate::keys::Script;

/// The runner takes three frames to see that a machine which was waiting no longer is.
const TIME_TO_NOTICE: u64 = 4 * 65_000;
/// A run to the next read of BREAK is cut this short, so that the runner sees each frame begin.
const LONGEST_STRIDE: u64 = 10_000;
/// How long BASIC is given to finish its line, so that it stops with no variable half made.
const TIME_TO_FINISH_A_LINE: u64 = 200_000;
/// A routine may return to just past data that follows its call. A return to anywhere else, with SP
/// as it was, is that of a call made after popping the return address.
const LONGEST_INLINE_DATA: u16 = 255;

/// Where the machine is going. Other things may stop it first.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// As far as it will.
    Wait,
    /// The same, but a game that never waits is stopped once it has had its keys.
    EndOfKeys,
    AnyLine,
    /// A line with at most this many GO SUBs pending.
    LineAtDepth(usize),
    Place(Place),
    Instruction,
    EndOfHalt,
    /// The instruction after a call or a loop, unless the call returns somewhere else.
    Past {
        next: u16,
        sp: u16,
    },
    /// A return that leaves SP above this.
    Return {
        sp: u16,
    },
}

#[derive(PartialEq)]
pub enum Stop {
    Arrived,
    /// What each breakpoint or watchpoint has to say.
    Points(Vec<String>),
    Waiting,
    Interrupted,
    OutOfTime,
}

/// What kind of place the machine is stopped at.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    /// Nothing has run yet.
    Start,
    Line(u16),
    Instruction,
    Waiting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trace {
    Off,
    Lines,
    Instructions,
}

impl Goal {
    pub fn needs_lines(self) -> bool {
        matches!(
            self,
            Self::AnyLine | Self::LineAtDepth(_) | Self::Place(Place::Line(_))
        )
    }

    fn needs_instructions(self) -> bool {
        !self.needs_lines() && !matches!(self, Self::Wait | Self::EndOfKeys)
    }

    fn is_line(self, machine: &Machine, line: u16) -> bool {
        match self {
            Self::AnyLine => true,
            Self::LineAtDepth(depth) => program::depth(machine) <= depth,
            _ => self == Self::Place(Place::Line(line)),
        }
    }

    fn is_reached_by(self, machine: &Machine, step: &Step) -> bool {
        let registers = machine.registers();
        let popped = |sp: u16| registers.sp.wrapping_sub(sp).cast_signed();
        match self {
            Self::Instruction => true,
            Self::EndOfHalt => !machine.is_halted(),
            Self::Place(place) => place.is_next(machine),
            Self::Past { next, sp } => match (popped(sp), registers.pc.wrapping_sub(next)) {
                (0.., 0) => true,
                (0, ..=LONGEST_INLINE_DATA) | (1.., _) => returned(step),
                _ => false,
            },
            Self::Return { sp } => popped(sp) > 0 && returned(step),
            _ => false,
        }
    }
}

/// Whether the instruction was a RET of any kind, and was taken.
fn returned(step: &Step) -> bool {
    let (opcode, rest) = match &step.accesses[..] {
        [prefix, opcode, rest @ ..] if prefix.value == 0xED => (opcode.value & 0xC7 == 0x45, rest),
        [opcode, rest @ ..] => (opcode.value == 0xC9 || opcode.value & 0xC7 == 0xC0, rest),
        [] => return false,
    };
    opcode && rest.first().is_some_and(|pop| pop.kind == AccessKind::Read)
}

impl Session {
    /// Runs towards `goal`, but not past `deadline`.
    pub fn resume(&mut self, goal: Goal, deadline: u64) -> Result<Stop> {
        let stop = self.run_towards(goal, deadline, prompt::is_interrupted)?;
        if !matches!(stop, Stop::Interrupted | Stop::OutOfTime) {
            return Ok(stop);
        }
        self.run.keys = Script::default();
        self.run.runner.hold(Keys::NONE);
        let is_in_basic = self.run.runner.state() == State::Computing
            && !is_ram(self.machine().registers().pc)
            && self.run.position == Position::Instruction
            && !self.needs_instructions(goal);
        if is_in_basic {
            let deadline = self.run.runner.now() + TIME_TO_FINISH_A_LINE;
            let later = self.run_towards(Goal::AnyLine, deadline, || false)?;
            if let Stop::Points(_) | Stop::Waiting = later {
                return Ok(later);
            }
        }
        Ok(stop)
    }

    fn needs_instructions(&self, goal: Goal) -> bool {
        goal.needs_instructions()
            || self.points.need_instructions()
            || self.trace == Trace::Instructions
    }

    fn run_towards(&mut self, goal: Goal, deadline: u64, give_up: fn() -> bool) -> Result<Stop> {
        let by_instruction = self.needs_instructions(goal);
        let by_line = goal.needs_lines() || self.points.need_lines() || self.trace == Trace::Lines;
        let runner = &self.run.runner;
        let may_wait_from = match goal {
            Goal::Instruction => u64::MAX,
            _ if runner.is_waiting() => runner.now() + TIME_TO_NOTICE,
            _ => 0,
        };
        if matches!(
            runner.state(),
            State::Computing | State::Loading | State::Saving
        ) {
            self.run.lines.join(runner.machine());
        }
        let mut last_key = self.run.runner.now();
        loop {
            let run = &mut self.run;
            let is_game = run.runner.state() == State::FlickerFree;
            let reads_keys = run.runner.is_waiting() && run.runner.state() != State::Loading;
            run.keys.perform(&mut run.runner, reads_keys || is_game);
            let has_had_its_keys = run.keys.has_ended() && run.runner.keystrokes_left() == 0;
            if !has_had_its_keys {
                last_key = run.runner.now();
            }
            let plays_on = is_game && run.runner.now() > last_key + 2 * TIME_TO_NOTICE;
            if has_had_its_keys && run.runner.is_waiting() && run.runner.now() >= may_wait_from {
                run.position = Position::Waiting;
                return Ok(Stop::Waiting);
            } else if plays_on && goal == Goal::EndOfKeys {
                return Ok(Stop::Arrived);
            } else if give_up() {
                return Ok(Stop::Interrupted);
            } else if run.runner.now() >= deadline {
                return Ok(Stop::OutOfTime);
            }

            run.position = Position::Instruction;
            let until = deadline.min(run.keys.deadline());
            let until = until.min(run.runner.next_look());
            let reads = run.runner.machine().break_polls().count;
            let mut stop = None;
            // A stride would pass the end of the frame, and so move every later key press.
            if by_instruction || (by_line && lines::may_be_in_vertical_sync(run.runner.machine())) {
                stop = self.run_instructions(goal, until)?;
            } else if by_line {
                let until = until.min(run.runner.now() + LONGEST_STRIDE);
                run.runner.drive(|machine| machine.run_to_break_poll(until));
            } else {
                run.runner.advance(until);
            }
            if by_line && self.machine().break_polls().count != reads {
                stop = match (stop, self.consider_line(goal)?) {
                    (Some(Stop::Points(first)), Some(Stop::Points(second))) => {
                        Some(Stop::Points([first, second].concat()))
                    }
                    (first, None) | (first @ Some(Stop::Points(_)), _) => first,
                    (_, second) => second,
                };
            }
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
    }

    /// Steps until something happens that the debugger or the runner must see.
    fn run_instructions(&mut self, goal: Goal, until: u64) -> Result<Option<Stop>> {
        let is_tracing = self.trace == Trace::Instructions;
        if is_tracing && !self.machine().is_halted() {
            let row = code::row(self, self.machine().registers().pc, "  ");
            writeln!(self.out, "{row}")?;
        }
        let events = |machine: &Machine| (machine.vertical_syncs(), machine.break_polls().count);
        let (pc, step) = self.run.runner.drive(|machine| {
            let before = events(machine);
            loop {
                let (pc, step) = (machine.registers().pc, machine.step());
                if is_tracing
                    || machine.now() >= until
                    || events(machine) != before
                    || goal.is_reached_by(machine, &step)
                    || self.points.notice_step(machine, &step)
                {
                    return (pc, step);
                }
            }
        });
        let machine = self.run.runner.machine();
        let news = self.points.after_step(machine, pc, &step, &self.names);
        Ok(stop_for(news, goal.is_reached_by(machine, &step)))
    }

    /// The BREAK key has just been read.
    fn consider_line(&mut self, goal: Goal) -> Result<Option<Stop>> {
        let machine = self.run.runner.machine();
        let Some(candidate) = self.run.lines.after_read(machine) else {
            return Ok(None);
        };
        let (line, is_tracing) = (candidate.line, self.trace == Trace::Lines);
        let has_arrived = goal.is_line(machine, line);
        let matters = has_arrived || is_tracing || self.points.notice_line(machine, line);
        if !(matters && candidate.is_start_of_line(machine)) {
            return Ok(None);
        }
        self.run.position = Position::Line(line);
        let news = self
            .points
            .between_lines(machine, candidate.ran, Some(line));
        let stop = stop_for(news, has_arrived);
        if stop.is_none() && is_tracing {
            basic::show_line(self, line, "  ")?;
        }
        Ok(stop)
    }
}

fn stop_for(news: Vec<String>, has_arrived: bool) -> Option<Stop> {
    if news.is_empty() {
        has_arrived.then_some(Stop::Arrived)
    } else {
        Some(Stop::Points(news))
    }
}
