//! Notices when a file has been saved. Polling works on every system, and however an editor saves.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);

/// A file's time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    path: PathBuf,
    reported: Stamp,
    last_seen: Stamp,
    since_look: Duration,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        let stamp = stamp_of(path);
        Self {
            path: path.to_owned(),
            reported: stamp,
            last_seen: stamp,
            since_look: Duration::ZERO,
        }
    }

    /// True once for each change, when the file has stayed the same for long enough to be whole.
    pub fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < INTERVAL {
            return false;
        }
        self.since_look = Duration::ZERO;
        let stamp = stamp_of(&self.path);
        let is_still = std::mem::replace(&mut self.last_seen, stamp) == stamp;
        is_still && stamp.is_some() && std::mem::replace(&mut self.reported, stamp) != stamp
    }
}

fn stamp_of(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
