//! Takes the user's keys to the matrix, so that typing is never lost and games still play.
//!
//! The firmware takes a few keys a second, one at a time, and none while it computes. A game wants
//! whatever is down at this instant. So each press is kept twice: as a *stroke* in a queue, typed
//! when the firmware is ready, and as a *hold* that lasts until the user lets go. What the machine
//! is doing decides which of them it gets:
//!
//! | the machine | strokes | holds |
//! |---|---|---|
//! | waits in the firmware | typed in turn | only once all are typed, as the last stays down |
//! | has no picture | wait | go down, and the firmware ignores a key that it finds down |
//! | runs a game | are not made | go down |
//!
//! SPACE is also BREAK, so with no picture it goes down only if it does not look like typing.

use std::collections::VecDeque;
use std::time::Duration;

use zx80_basic::code::{CURSOR, NEWLINE, SPACE};
use zx80_machine::{CLOCK_HZ, Key, Keys};
use zx80_runner::keystroke::keys_for;
use zx80_runner::{Runner, State};

use super::spelling::{Context, NoSuchKeyword, Speller};
use crate::gui::HostKey;

/// The least that a tap lasts, so that a game which looks once a frame or two sees it.
const TAP: u64 = CLOCK_HZ * 7 / 100;
/// BASIC looks for BREAK between lines, and no line takes this long.
const LONGEST_BREAK: u64 = CLOCK_HZ;
/// A SPACE typed ahead that nothing follows for this long was meant as BREAK.
const PAUSE_AFTER_BREAK: Duration = Duration::from_secs(1);
/// The firmware would have been recognised within this many frames.
const FRAMES_OF_A_GAME: u64 = 10;
/// The editor deals with a key in less time than this.
const LONGEST_EDIT: u64 = CLOCK_HZ / 2;

/// What must let go of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finger {
    Host(HostKey),
    Pointer,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub code: u8,
    /// It may be part of a keyword that is being spelt out.
    pub spelt: bool,
}

struct Hold {
    /// `None` once it has let go.
    finger: Option<Finger>,
    keys: Keys,
    ends_after: u64,
    /// Its stroke may not reach the machine as this key.
    spelt: bool,
}

#[derive(Default)]
pub struct Fingers {
    strokes: VecDeque<Stroke>,
    holds: Vec<Hold>,
    down: Keys,
    speller: Speller,
    refusal: Option<NoSuchKeyword>,
    /// The user's time since the last stroke was made.
    idle: Duration,
    /// How many strokes a report would cancel, since the last of them is down as BREAK.
    broken_strokes: usize,
    break_until: u64,
    in_game: bool,
    at_input: bool,
    /// The time and the count of frames when the firmware was last seen at work.
    firmware_seen: (u64, u64),
}

impl Fingers {
    /// For a machine that has just been put in another's place.
    pub fn new(runner: &Runner) -> Self {
        let mut fingers = Self::default();
        fingers.saw_firmware(runner);
        fingers
    }

    pub fn in_game(&self) -> bool {
        self.in_game
    }

    /// Whether all that was typed has reached the machine.
    pub fn are_done(&self, runner: &Runner) -> bool {
        self.strokes.is_empty() && runner.keystrokes_left() == 0
    }

    /// Whether typing has got ahead of the editor.
    pub fn are_ahead(&self, runner: &Runner) -> bool {
        let waiting = !self.strokes.is_empty() || runner.keystrokes_left() > 1;
        let editing = runner.now() < self.firmware_seen.0 + LONGEST_EDIT;
        waiting && editing && !self.in_game && runner.state() != State::KeyWait
    }

    /// The start of a keyword that is being spelt out.
    pub fn letters(&self) -> &str {
        self.speller.letters()
    }

    pub fn take_refusal(&mut self) -> Option<NoSuchKeyword> {
        self.refusal.take()
    }

    /// The edit line as far as the cursor, if there is one.
    pub fn context<'a>(&self, runner: &'a Runner) -> Option<Context<'a>> {
        let editing = matches!(
            runner.state(),
            State::Editor | State::Input(_) | State::Typing
        );
        let line = runner.edit_line().filter(|_| editing)?;
        Some(Context {
            line: &line[..line.iter().position(|&code| code == CURSOR)?],
            is_answer: self.at_input,
        })
    }

    /// A key goes down. With no `finger` it is a tap.
    pub fn press(&mut self, runner: &Runner, finger: Option<Finger>, stroke: Stroke) {
        let is_space = stroke.code == SPACE;
        if is_space && matches!(runner.state(), State::Loading | State::Saving) {
            self.break_until = runner.now() + LONGEST_BREAK;
            return;
        }
        if is_space && !runner.has_picture() && self.are_done(runner) {
            self.start_break(runner, 1);
        }
        self.queue([stroke]);
        self.holds.push(Hold {
            finger,
            keys: keys_for(stroke.code).unwrap_or_default(),
            ends_after: runner.now() + TAP,
            spelt: stroke.spelt,
        });
    }

    /// Keys go down that are not for typing: a game's, or SHIFT alone.
    pub fn hold(&mut self, runner: &mut Runner, finger: Option<Finger>, keys: Keys) {
        if self.in_game && keys != Key::Shift.into() {
            // What was typed ahead is stale once the user is playing.
            self.forget_strokes(runner);
        }
        self.holds.push(Hold {
            finger,
            keys,
            ends_after: runner.now() + TAP,
            spelt: false,
        });
    }

    pub fn release(&mut self, finger: Finger) {
        for hold in &mut self.holds {
            hold.finger.take_if(|holder| *holder == finger);
        }
    }

    pub fn queue(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        self.strokes.extend(strokes);
        self.idle = Duration::ZERO;
    }

    /// Forgets what has not been typed yet, and presses BREAK if anything is running.
    pub fn stop(&mut self, runner: &mut Runner) {
        self.forget_strokes(runner);
        self.holds.clear();
        if !is_listening(runner) {
            self.break_until = runner.now() + LONGEST_BREAK;
        }
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.idle += elapsed;
    }

    /// Sets the matrix. It is called between frames.
    pub fn work(&mut self, runner: &mut Runner) {
        self.observe(runner);
        let now = runner.now();
        self.holds
            .retain(|hold| hold.finger.is_some() || now < hold.ends_after);
        if is_listening(runner) {
            self.type_next(runner);
        } else if self.in_game && runner.keystrokes_left() == 0 {
            let stroke = self.strokes.pop_front();
            runner.press(stroke.and_then(|stroke| keys_for(stroke.code)));
        } else if self.strokes.back().is_some_and(|last| last.code == SPACE)
            && self.idle >= PAUSE_AFTER_BREAK
            && !runner.has_picture()
        {
            self.start_break(runner, self.strokes.len());
        }
        self.down = self.keys_to_hold(runner);
        runner.hold(self.down);
    }

    fn observe(&mut self, runner: &Runner) {
        let state = runner.state();
        match state {
            State::Input(_) => self.at_input = true,
            State::Editor | State::Report(_) => self.at_input = false,
            _ => {}
        }
        let frames = runner.machine().vertical_syncs();
        match state {
            State::FlickerFree => self.in_game = true,
            // BASIC that calls machine code for a frame or two at a time is a game as well.
            State::Computing => self.in_game |= frames > self.firmware_seen.1 + FRAMES_OF_A_GAME,
            _ => self.saw_firmware(runner),
        }
        if is_listening(runner) {
            let broken = std::mem::take(&mut self.broken_strokes);
            if matches!(state, State::Report(_)) {
                self.strokes.drain(..broken.min(self.strokes.len()));
            }
            self.break_until = 0;
        }
    }

    fn saw_firmware(&mut self, runner: &Runner) {
        self.firmware_seen = (runner.now(), runner.machine().vertical_syncs());
        self.in_game = false;
    }

    fn start_break(&mut self, runner: &Runner, strokes: usize) {
        self.break_until = runner.now() + LONGEST_BREAK;
        self.broken_strokes = strokes;
    }

    fn forget_strokes(&mut self, runner: &mut Runner) {
        self.strokes.clear();
        self.broken_strokes = 0;
        self.speller = Speller::default();
        runner.cancel_keystrokes();
    }

    /// The speller reads the edit line, so a stroke waits until the last has had its effect.
    fn type_next(&mut self, runner: &mut Runner) {
        while runner.is_waiting()
            && let Some(stroke) = self.strokes.pop_front()
        {
            let at_report = matches!(runner.state(), State::Report(_));
            let codes = match self.context(runner) {
                Some(context) if stroke.spelt => {
                    let codes = self.speller.translate(context, stroke.code);
                    codes.unwrap_or_else(|refusal| {
                        self.refusal = Some(refusal);
                        Vec::new()
                    })
                }
                // A report would swallow the first letter of the word.
                None if stroke.spelt && at_report && !matches!(stroke.code, SPACE | NEWLINE) => {
                    self.strokes.push_front(stroke);
                    vec![NEWLINE]
                }
                _ => {
                    self.speller = Speller::default();
                    vec![stroke.code]
                }
            };
            runner.press(codes.into_iter().filter_map(keys_for));
        }
    }

    fn keys_to_hold(&self, runner: &Runner) -> Keys {
        let held = |wanted: &dyn Fn(&Hold) -> bool| -> Keys {
            let holds = self.holds.iter().filter(|hold| wanted(hold));
            holds.flat_map(|hold| hold.keys.iter()).collect()
        };
        if is_listening(runner) {
            let done = self.are_done(runner);
            return held(&|hold| done && !hold.spelt);
        }
        let mut keys = held(&|_| true);
        if !self.in_game && !self.strokes.is_empty() {
            keys = keys.without(Key::Space);
        }
        if runner.now() < self.break_until {
            keys = keys.with(Key::Space);
        }
        let may_be_firmware = runner.state() == State::Computing && runner.has_picture();
        if may_be_firmware && !self.in_game {
            // It would take a new key, and then get the same from the queue.
            keys = keys.iter().filter(|&key| self.down.contains(key)).collect();
        }
        keys
    }
}

/// Whether the firmware is waiting for a key.
fn is_listening(runner: &Runner) -> bool {
    !matches!(
        runner.state(),
        State::Computing | State::Loading | State::Saving | State::FlickerFree
    )
}
