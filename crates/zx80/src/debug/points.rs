//! Breakpoints and watchpoints, and the commands that manage them.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use zx80_machine::{AccessKind, Machine, Step};

use super::addresses::Names;
use super::commands::{Usage, count, words};
use super::expression::{Expression, Node};
use super::place::Place;
use super::session::Session;
use super::trigger::{Bytes, Trigger};

struct Point {
    number: usize,
    trigger: Trigger,
    condition: Option<Expression>,
    is_temporary: bool,
    is_enabled: bool,
    hits: u64,
}

#[derive(Default)]
pub struct Points {
    list: Vec<Point>,
    last_number: usize,
}

impl Point {
    fn title(&self) -> String {
        let kind = match self.trigger {
            Trigger::Place(_) if self.is_temporary => "Temporary breakpoint",
            Trigger::Place(_) => "Breakpoint",
            _ => "Watchpoint",
        };
        format!("{kind} {}", self.number)
    }

    fn describe(&self, names: &Names) -> String {
        let what = self.trigger.describe(names);
        match &self.condition {
            Some(condition) => format!("{} {what} if {condition}", self.title()),
            None => format!("{} {what}", self.title()),
        }
    }

    fn is_armed(&self, machine: &Machine) -> bool {
        self.is_enabled && self.condition.iter().all(|test| test.is_true(machine))
    }
}

impl Points {
    fn enabled(&self) -> impl Iterator<Item = &Point> {
        self.list.iter().filter(|point| point.is_enabled)
    }

    pub fn need_lines(&self) -> bool {
        self.enabled().any(|point| point.trigger.is_about_lines())
    }

    pub fn need_instructions(&self) -> bool {
        self.enabled().any(|point| !point.trigger.is_about_lines())
    }

    pub fn has_breakpoint(&self, place: Place) -> bool {
        self.enabled()
            .any(|point| matches!(point.trigger, Trigger::Place(at) if at == place))
    }

    /// Takes what is watched as it now stands, after the debugger has itself changed the machine.
    pub fn look(&mut self, machine: &Machine) {
        for point in &mut self.list {
            point.trigger.look(machine);
        }
    }

    /// A quick test of whether [`after_step`](Self::after_step) has anything to do.
    pub fn notice_step(&self, machine: &Machine, step: &Step) -> bool {
        self.enabled()
            .any(|point| point.trigger.is_set_off_by(machine, step))
    }

    /// The same for the start of a line.
    pub fn notice_line(&self, machine: &Machine, line: u16) -> bool {
        self.enabled().any(|point| match &point.trigger {
            Trigger::Place(place) => *place == Place::Line(line) && point.is_armed(machine),
            Trigger::Change(expression, seen) => expression.value(machine).ok() != *seen,
            Trigger::Memory(_) => false,
        })
    }

    /// What the instruction at `pc` has set off.
    pub fn after_step(
        &mut self,
        machine: &Machine,
        pc: u16,
        step: &Step,
        names: &Names,
    ) -> Vec<String> {
        self.fire(machine, |trigger| {
            trigger.news_of_step(machine, pc, step, names)
        })
    }

    /// What is set off between the line that `ran` and the `next`, if there is a next.
    pub fn between_lines(
        &mut self,
        machine: &Machine,
        ran: Option<u16>,
        next: Option<u16>,
    ) -> Vec<String> {
        self.fire(machine, |trigger| trigger.news_of_line(machine, ran, next))
    }

    fn fire(
        &mut self,
        machine: &Machine,
        news_of: impl Fn(&Trigger) -> Option<String>,
    ) -> Vec<String> {
        let mut messages = Vec::new();
        self.list.retain_mut(|point| {
            let Some(news) = news_of(&point.trigger) else {
                return true;
            };
            point.trigger.look(machine);
            let stops = point.is_armed(machine);
            if stops {
                point.hits += 1;
                messages.push(point.title() + &news);
            }
            !(stops && point.is_temporary)
        });
        messages
    }

    /// The numbers in `text`, or all if there are none.
    fn choose(&self, text: &str) -> Result<Vec<usize>> {
        let numbers = self.list.iter().map(|point| point.number);
        if text.is_empty() {
            return Ok(numbers.collect());
        }
        let find = |word: &str| {
            let found = numbers.clone().find(|number| word.parse() == Ok(*number));
            found.with_context(|| {
                format!(
                    "there is no breakpoint or watchpoint {word}; `info breakpoints` lists them"
                )
            })
        };
        words(text).into_iter().map(find).collect()
    }
}

fn add(
    session: &mut Session,
    text: &str,
    is_temporary: bool,
    trigger: impl FnOnce(&Session, &str) -> Result<Trigger>,
) -> Result<()> {
    let (text, condition) = match text.to_ascii_lowercase().find(" if ") {
        Some(at) => (text[..at].trim(), Some(session.parse(&text[at + 4..])?)),
        None => (text, None),
    };
    let mut point = Point {
        number: session.points.last_number + 1,
        trigger: trigger(session, text)?,
        condition,
        is_temporary,
        is_enabled: true,
        hits: 0,
    };
    writeln!(session.out, "{}", point.describe(&session.names))?;
    point.trigger.look(session.machine());
    session.points.last_number = point.number;
    session.points.list.push(point);
    Ok(())
}

pub fn set_breakpoint(session: &mut Session, text: &str, is_temporary: bool) -> Result<()> {
    add(session, text, is_temporary, |session, text| {
        Place::parse(session, text).map(Trigger::Place)
    })
}

pub fn set_watchpoint(
    session: &mut Session,
    text: &str,
    kinds: &'static [AccessKind],
) -> Result<()> {
    add(session, text, false, |session, text| {
        if let Ok(expression) = session.parse(text)
            && expression.root.is_basic()
            && !text.starts_with('*')
        {
            ensure!(
                kinds == [AccessKind::Write],
                "only changes to a BASIC variable can be watched; write `watch {text}`"
            );
            return Ok(Trigger::Change(expression, None));
        }
        let (address, size) = match words(text)[..] {
            [address] => (address, None),
            [address, size] => (address, Some(count(size)?)),
            _ => bail!(Usage),
        };
        let machine = session.machine();
        let expression = session.parse(address.strip_prefix('*').unwrap_or(address))?;
        let (start, usual_size) = match expression.root {
            Node::System(_) | Node::Memory(_, 1) => expression.root.storage(machine)?,
            _ => (expression.address(machine)?, 1),
        };
        let (size, most) = (size.unwrap_or(usual_size), machine.ram().len());
        ensure!(size <= most, "a watchpoint covers {most} bytes at most");
        Ok(Trigger::Memory(Bytes {
            start,
            kinds,
            seen: vec![0; size],
        }))
    })
}

pub fn delete(session: &mut Session, text: &str) -> Result<()> {
    let chosen = session.points.choose(text)?;
    let list = &mut session.points.list;
    list.retain(|point| !chosen.contains(&point.number));
    Ok(())
}

pub fn enable(session: &mut Session, text: &str, on: bool) -> Result<()> {
    let chosen = session.points.choose(text)?;
    for point in &mut session.points.list {
        if chosen.contains(&point.number) {
            point.is_enabled = on;
            point.trigger.look(session.run.runner.machine());
        }
    }
    Ok(())
}

pub fn list(session: &mut Session, _: &str) -> Result<()> {
    if session.points.list.is_empty() {
        writeln!(session.out, "No breakpoints or watchpoints.")?;
    }
    for point in &session.points.list {
        let hits = match point.hits {
            0 => String::new(),
            1 => ", hit once".to_owned(),
            hits => format!(", hit {hits} times"),
        };
        let disabled = if point.is_enabled { "" } else { ", disabled" };
        let description = point.describe(&session.names);
        writeln!(session.out, "{description}{hits}{disabled}")?;
    }
    Ok(())
}
