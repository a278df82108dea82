//! Presses keys one after another, each when the machine is ready for it.

use std::collections::VecDeque;

use zx80_machine::{Keys, Machine};

/// The firmware takes a key at its second scan; the third frame is to spare.
const FRAMES_HELD: u64 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Typist {
    pub queue: VecDeque<Keys>,
    /// What is down, and when it will be let go.
    pressing: Option<(Keys, u64)>,
}

impl Typist {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.pressing.is_none()
    }

    pub fn keys(&self) -> Keys {
        self.pressing.map_or(Keys::NONE, |(keys, _)| keys)
    }

    pub fn release_time(&self) -> Option<u64> {
        self.pressing.map(|(_, time)| time)
    }

    pub fn work(&mut self, machine: &Machine, machine_is_ready: bool) {
        let now = machine.now();
        self.pressing.take_if(|&mut (_, release)| release <= now);
        if machine_is_ready && self.pressing.is_none() {
            let release = now + FRAMES_HELD * machine.frame_rate().frame_period();
            self.pressing = self.queue.pop_front().map(|keys| (keys, release));
        }
    }
}
