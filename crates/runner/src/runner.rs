//! Running the machine while keeping track of it. Nothing here blocks past its deadline.

use zx80_basic::{charset, sysvar};
use zx80_machine::{CLOCK_HZ, FrameRate, Key, Keys, Machine, RamSize, Rom};

use crate::recorder::{Recorder, load_is_listening};
use crate::state::{self, State};
use crate::typist::Typist;
use crate::watch::Watch;

/// Time enough for any firmware to start, or to list 16K after a key.
pub(crate) const PATIENCE: u64 = 10 * CLOCK_HZ;

/// The open firmware, ready to fit.
pub fn open_firmware() -> Rom {
    Rom::new(zx80_firmware::IMAGE).expect("the build pads the firmware to 8K")
}

/// A machine and the person at it. Like the machine, it is a plain value that can be cloned.
#[derive(Clone, Debug)]
pub struct Runner {
    machine: Machine,
    watch: Watch,
    typist: Typist,
    recorder: Recorder,
    held: Keys,
    state: State,
    /// Set on the clone that tries a key, which must not make a clone of its own.
    is_trial: bool,
}

impl Runner {
    /// Sits down at a machine, whatever it is doing.
    pub fn new(mut machine: Machine) -> Self {
        machine.record_sync(false);
        Self {
            watch: Watch::new(&machine),
            typist: Typist::default(),
            recorder: Recorder::default(),
            held: machine.keys(),
            state: State::Computing,
            is_trial: false,
            machine,
        }
    }

    /// A 50 Hz machine with the open firmware, just switched on.
    pub fn switch_on(ram: RamSize) -> Self {
        Self::new(Machine::new(open_firmware(), ram, FrameRate::Hz50))
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Does something to the machine directly, such as a poke or a step, and takes in the result.
    /// A run made here should end by [`next_look`](Self::next_look) or at a vertical sync.
    pub fn drive<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let result = action(&mut self.machine);
        let new_frame = self.watch.look(&self.machine);
        self.recorder.listen(&mut self.machine);
        self.update_state(new_frame);
        let ready = new_frame && self.watch.is_ready_for_a_key();
        self.typist.work(&self.machine, ready);
        self.machine.set_keys(self.held | self.typist.keys());
        result
    }

    /// The time by which the runner must look at the machine again.
    pub fn next_look(&self) -> u64 {
        let release = self.typist.release_time().unwrap_or(u64::MAX);
        self.watch.next_look().min(release)
    }

    /// T-states since switching on.
    pub fn now(&self) -> u64 {
        self.machine.now()
    }

    /// Runs for one frame, or three if there is no picture, and not past `deadline`.
    pub fn advance(&mut self, deadline: u64) {
        let deadline = deadline.min(self.next_look());
        self.drive(|machine| machine.run_to_vertical_sync(deadline));
    }

    /// Runs until `deadline`.
    pub fn run_until(&mut self, deadline: u64) {
        while self.now() < deadline {
            self.advance(deadline);
        }
    }

    /// Runs until `done`, and returns true; or for `t_states`, and returns false.
    pub fn run_till(&mut self, t_states: u64, done: impl Fn(&Self) -> bool) -> bool {
        let deadline = self.now().saturating_add(t_states);
        while !done(self) {
            if self.now() >= deadline {
                return false;
            }
            self.advance(deadline);
        }
        true
    }

    /// Runs until the machine [is waiting](Self::is_waiting), or for `t_states` at most.
    pub fn wait(&mut self, t_states: u64) -> State {
        self.run_till(t_states, Self::is_waiting);
        self.state
    }

    /// What the machine was last seen to be doing. A change takes three frames to show.
    pub fn state(&self) -> State {
        self.state
    }

    /// Whether every key has been dealt with, and only another key or a tape can change anything.
    pub fn is_waiting(&self) -> bool {
        self.typist.is_idle()
            && match self.state {
                State::Computing | State::Saving | State::FlickerFree => false,
                State::Loading => self.machine.tape_has_ended() && load_is_listening(&self.machine),
                _ => self.watch.is_settled(),
            }
    }

    /// Queues keystrokes. Each is pressed when the machine is ready for it, so none is lost.
    pub fn press(&mut self, keystrokes: impl IntoIterator<Item = Keys>) {
        self.typist.queue.extend(keystrokes);
    }

    /// Whether nothing is being typed, and a key pressed now would be taken.
    pub fn is_ready_for_a_key(&self) -> bool {
        self.typist.is_idle() && self.watch.is_ready_for_a_key()
    }

    /// The line being typed, with its cursor and NEWLINE, unless its pointers make no sense.
    pub fn edit_line(&self) -> Option<&[u8]> {
        state::edit_line(&self.machine)
    }

    /// How many keystrokes are queued or down.
    pub fn keystrokes_left(&self) -> usize {
        self.typist.queue.len() + usize::from(self.typist.release_time().is_some())
    }

    /// Forgets the queued keystrokes.
    pub fn cancel_keystrokes(&mut self) {
        self.typist.queue.clear();
    }

    /// Holds these keys down from now on, in place of those held before.
    pub fn hold(&mut self, keys: Keys) {
        self.held = keys;
        self.machine.set_keys(keys | self.typist.keys());
    }

    /// What the last SAVE put on the tape, once.
    pub fn take_saved(&mut self) -> Option<Vec<u8>> {
        self.recorder.saved.take()
    }

    /// Sets SEED and FRAMES, from which RND and RANDOMISE start.
    pub fn seed(&mut self, seed: u16) {
        self.machine.poke_word(sysvar::SEED, seed);
        self.machine.poke_word(sysvar::FRAMES, seed);
    }

    /// Whether the machine is making a picture.
    pub fn has_picture(&self) -> bool {
        self.watch.has_picture()
    }

    /// The codes that the video circuit latched for the 24 rows; all empty if there is no picture.
    pub fn rows(&self) -> [&[u8]; 24] {
        match self.machine.television().good_picture() {
            Some(picture) if self.has_picture() => picture.text_rows(),
            _ => [&[]; 24],
        }
    }

    /// The same rows as plain text.
    pub fn text(&self) -> [String; 24] {
        self.rows().map(charset::row_text)
    }

    fn update_state(&mut self, new_frame: bool) {
        if self.recorder.is_recording() {
            self.state = State::Saving;
        } else if !self.watch.has_picture() {
            let tape_goes_on = self.state == State::Loading && !self.machine.tape_has_ended();
            self.state = if tape_goes_on || load_is_listening(&self.machine) {
                State::Loading
            } else {
                State::Computing
            };
        } else if self.watch.is_flicker_free() {
            self.state = State::FlickerFree;
        } else if new_frame && self.watch.is_scanning() {
            match state::awaited(&self.machine) {
                State::KeyWait if !self.watch.has_just_begun_scanning() => {}
                State::KeyWait if !self.is_trial && self.key_leads_to_editor() => {
                    self.state = State::Report(state::recorded_report(&self.machine));
                }
                state => self.state = state,
            }
        }
    }

    /// Tells a report that is out of sight from machine code that is waiting for a key.
    fn key_leads_to_editor(&self) -> bool {
        let mut trial = Self::new(self.machine.clone());
        trial.is_trial = true;
        trial.hold(Keys::NONE);
        trial.press([Key::Newline.into()]);
        trial.wait(PATIENCE) == State::Editor
    }
}
