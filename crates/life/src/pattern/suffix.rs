//! Golly's way of naming a bounded world after the rule: `B3/S23:T64,48`.

use super::Pattern;
use crate::error::excerpt;
use crate::{Error, Rect, Topology};

impl Pattern {
    /// Takes the rule, and the world if one follows it.
    pub(super) fn read_rule(&mut self, text: &str) -> Result<(), Error> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        self.rule = Some(rule.parse()?);
        self.topology = read(suffix.trim())?;
        Ok(())
    }
}

fn read(suffix: &str) -> Result<Option<Topology>, Error> {
    if suffix.is_empty() {
        return Ok(None);
    }
    let text = excerpt(&format!(":{suffix}"));
    let refuse = |worlds| Err(Error::Unsupported(format!("{worlds} such as {text:?}")));
    let (kind, size) = suffix.split_at_checked(1).unwrap_or_default();
    let wraps = match kind {
        "T" | "t" if size.contains(['+', '-']) => return refuse("shifted tori"),
        "T" | "t" => true,
        "P" | "p" => false,
        "K" | "k" => return refuse("Klein bottles"),
        "C" | "c" => return refuse("cross-surfaces"),
        "S" | "s" => return refuse("spheres"),
        _ => return Err(Error::BadTopology(text)),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(0), Ok(0)) => Ok(None),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => refuse("endless tubes and strips"),
        (Ok(width), Ok(height)) => {
            let walled = Topology::boxed(width, height);
            walled.with_wrapping(wraps, wraps).checked().map(Some)
        }
        _ => Err(Error::BadTopology(text)),
    }
}

/// The nearest that Golly has: a world that wraps only one way is written as a box.
pub(super) fn write(topology: Topology) -> String {
    let kind = if topology.wrapping() == (true, true) {
        'T'
    } else {
        'P'
    };
    let suffix = |area: Rect| format!(":{kind}{},{}", area.width, area.height);
    topology.area().map(suffix).unwrap_or_default()
}

/// The cell that Golly calls 0,0: the middle of a bounded world.
pub(super) fn origin(topology: Topology) -> (i64, i64) {
    let area = topology.area().unwrap_or_default();
    (area.right() / 2, area.bottom() / 2)
}
