//! What sets off a breakpoint or a watchpoint, and what it then has to say.

use zx80_machine::{Access, AccessKind, Machine, Step};

use super::addresses::{Names, is_ram, repeat_mask};
use super::expression::{Datum, Expression};
use super::place::Place;

pub enum Trigger {
    Place(Place),
    Memory(Bytes),
    /// BASIC's variables move about, so they are compared between lines and not watched by address.
    Change(Expression, Option<Datum>),
}

/// Some bytes that are watched, at all their repeats.
pub struct Bytes {
    pub start: u16,
    pub kinds: &'static [AccessKind],
    /// What they held when last looked at.
    pub seen: Vec<u8>,
}

impl Trigger {
    pub fn is_about_lines(&self) -> bool {
        matches!(self, Self::Place(Place::Line(_)) | Self::Change(..))
    }

    pub fn is_set_off_by(&self, machine: &Machine, step: &Step) -> bool {
        match self {
            Self::Place(place) => place.is_next(machine),
            Self::Memory(bytes) => bytes.touched(machine, step).is_some(),
            Self::Change(..) => false,
        }
    }

    pub fn look(&mut self, machine: &Machine) {
        match self {
            Self::Place(_) => {}
            Self::Memory(Bytes { start, seen, .. }) => {
                for (offset, byte) in seen.iter_mut().enumerate() {
                    *byte = machine.peek(start.wrapping_add(offset as u16));
                }
            }
            Self::Change(expression, seen) => *seen = expression.value(machine).ok(),
        }
    }

    pub fn describe(&self, names: &Names) -> String {
        match self {
            Self::Place(place) => format!("at {}", place.describe(names)),
            Self::Change(expression, _) => format!("on changes to {expression}"),
            Self::Memory(Bytes { start, kinds, seen }) => {
                let accesses = match kinds {
                    [AccessKind::Read] => "reads of",
                    [AccessKind::Write] => "writes to",
                    _ => "reads and writes of",
                };
                let bytes = match seen.len() {
                    1 => String::new(),
                    count => format!("{count} bytes at "),
                };
                format!("on {accesses} {bytes}{}", names.describe(*start))
            }
        }
    }

    /// What follows its title, if the instruction at `pc` has set it off.
    pub fn news_of_step(
        &self,
        machine: &Machine,
        pc: u16,
        step: &Step,
        names: &Names,
    ) -> Option<String> {
        let Self::Memory(bytes) = self else {
            return self.is_set_off_by(machine, step).then(String::new);
        };
        let (access, offset) = bytes.touched(machine, step)?;
        // Two bytes are shown as a word, and of any other number, the one concerned.
        let (address, before, after) = match bytes.seen[..] {
            [low, high] => (
                access.address.wrapping_sub(offset),
                format!("${high:02X}{low:02X}"),
                format!("${:04X}", machine.peek_word(bytes.start)),
            ),
            _ => (
                access.address,
                format!("${:02X}", bytes.seen[usize::from(offset)]),
                format!("${:02X}", access.value),
            ),
        };
        let (culprit, place) = (names.describe(pc), names.describe(address));
        Some(match access.kind {
            AccessKind::Write => {
                format!(": {culprit} wrote {after} to {place}, which held {before}")
            }
            _ => format!(": {culprit} read {after} from {place}"),
        })
    }

    /// The same between the line that `ran` and the `next`.
    pub fn news_of_line(
        &self,
        machine: &Machine,
        ran: Option<u16>,
        next: Option<u16>,
    ) -> Option<String> {
        match self {
            Self::Place(Place::Line(line)) => (next == Some(*line)).then(String::new),
            Self::Change(expression, before) => {
                let after = expression.value(machine).ok();
                (after != *before).then(|| {
                    let [before, after] = [before, &after]
                        .map(|datum| datum.as_ref().map_or("nothing".into(), Datum::to_string));
                    let culprit = ran.map_or(String::new(), |line| format!(" in line {line}"));
                    format!(": {expression} changed from {before} to {after}{culprit}")
                })
            }
            _ => None,
        }
    }
}

impl Bytes {
    /// The last access that counts, and how far into the bytes it was. An instruction that reads
    /// and then writes is thus reported for its write.
    fn touched<'a>(&self, machine: &Machine, step: &'a Step) -> Option<(&'a Access, u16)> {
        step.accesses.iter().rev().find_map(|access| {
            let offset = access.address.wrapping_sub(self.start) & repeat_mask(machine, self.start);
            let counts = self.kinds.contains(&access.kind)
                && is_ram(access.address) == is_ram(self.start)
                && usize::from(offset) < self.seen.len();
            counts.then_some((access, offset))
        })
    }
}
