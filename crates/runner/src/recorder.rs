//! The tape recorder: notices LOAD and SAVE by how often they test for BREAK, and records SAVE.

use std::ops::RangeInclusive;

use zx80_machine::Machine;

/// T-states between reads of port 7FFEh.
const LOAD_POLL: RangeInclusive<u64> = 49..=70;
const LEADER_POLL: RangeInclusive<u64> = 3_370..=3_386;
const EDGES_IN_A_FRAME: usize = 500;
/// 16K of one-bits, at nine pulses each, and some to spare.
const MOST_EDGES: usize = 2_500_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// The times of the sync edges since the leader, the first of them rising.
    recording: Option<Vec<u64>>,
    pub saved: Option<Vec<u8>>,
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn listen(&mut self, machine: &mut Machine) {
        let Some(edges) = &mut self.recording else {
            if polls_at(machine, &LEADER_POLL) {
                self.recording = Some(Vec::new());
                machine.record_sync(true);
            }
            return;
        };
        edges.extend(machine.take_sync_edges().iter().map(|edge| edge.time));
        // A BASIC line can happen to take as long as the leader's loop.
        let mistaken = edges.is_empty() && !LEADER_POLL.contains(&machine.break_polls().interval);
        // The leader ends as one more frame would, so it takes a frame's edges to show that.
        let picture_is_back = edges.len() > EDGES_IN_A_FRAME && machine.last_frame().is_steady();
        if mistaken || picture_is_back || edges.len() > MOST_EDGES {
            let recordings = zx80_tape::from_toggles(edges.iter().copied());
            let image = recordings.into_iter().find_map(|found| found.image.ok());
            self.saved = image.or(self.saved.take());
            self.recording = None;
            machine.record_sync(false);
        }
    }
}

pub(crate) fn load_is_listening(machine: &Machine) -> bool {
    polls_at(machine, &LOAD_POLL)
}

fn polls_at(machine: &Machine, intervals: &RangeInclusive<u64>) -> bool {
    let polls = machine.break_polls();
    machine.sync_low_since().is_some()
        && intervals.contains(&polls.interval)
        && machine.now() - polls.last <= 2 * intervals.end()
}
