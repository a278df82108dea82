//! Restoring the few bits that a click or a dropout has spoilt.
//!
//! The time between the sound bits on either side allows only a few sequences in between. One of
//! them is taken if it is much closer than any other to what was heard.

use std::ops::Range;

use crate::bits::{Burst, TIMING_TOLERANCE, median, rests};
use crate::signal::pulses_in;

/// The longest sequence that is tried.
const MOST_BITS: usize = 8;
/// Damage is rare. A tape on which one bit in this many is out of step is irregular by design.
const RARITY: usize = 16;

/// In cycles: the least and the most by which a sequence may miss the time that it must fill. It
/// is kept small, since other bits could fill what is left where samples were lost or added.
const SLACK: (f64, f64) = (0.15, 1.0);
/// The slack, as a multiple of the tape's own jitter.
const JITTERS: f64 = 4.0;
/// In cycles: how much of it may differ from what was heard. A whole 1 can be lost, but no more.
const MOST_DIFFERENCE: f64 = 11.0;
/// In cycles: how much more every other sequence must differ. Swapping two bits changes 9.
const MARGIN: f64 = 3.0;

/// How a run keeps time, in cycles.
#[derive(Clone, Copy)]
struct Pace {
    /// The usual gap between bits.
    rest: f64,
    slack: f64,
}

/// The run, with each stretch that is out of step replaced, if its bits are certain.
pub(crate) fn mend(run: &[Burst]) -> Vec<Burst> {
    let rests = rests(run);
    let rest = median(rests.iter().copied());
    let is_odd =
        |&index: &usize| (rests[index] - rest).abs() > TIMING_TOLERANCE || run[index].is_too_long();
    let odd: Vec<usize> = (0..rests.len()).filter(is_odd).collect();
    if odd.is_empty() || odd.len() * RARITY > run.len() {
        return run.to_vec();
    }
    let jitter = median(rests.iter().map(|each| (each - rest).abs()));
    let pace = Pace {
        rest,
        slack: (JITTERS * jitter).clamp(SLACK.0, SLACK.1),
    };
    let mut mended = Vec::new();
    let mut done = 0;
    // A burst is sound if the rests on both sides of it are.
    for group in odd.chunk_by(|a, b| b - a < 3) {
        let spoilt = group[0]..group[group.len() - 1] + 2;
        if let Some(before) = spoilt.start.checked_sub(1)
            && let Some([before, heard @ .., after]) = run.get(before..=spoilt.end)
            && let Some(restored) = restore(before, heard, after, pace)
        {
            mended.extend(&run[done..spoilt.start]);
            mended.extend(restored);
            done = spoilt.end;
        }
    }
    mended.extend(&run[done..]);
    mended
}

fn restore(before: &Burst, heard: &[Burst], after: &Burst, pace: Pace) -> Option<Vec<Burst>> {
    let mut rated: Vec<_> = (1..=MOST_BITS)
        .flat_map(|count| (0..1 << count).map(move |bits| (bits, count)))
        .filter_map(|(bits, count)| lay_out(bits, count, before, after, pace))
        .map(|bursts| (difference(&bursts, heard) / before.cycle, bursts))
        .collect();
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut rated = rated.into_iter();
    let (least, best) = rated.next()?;
    let is_clear = rated.next().is_none_or(|(next, _)| next - least >= MARGIN);
    (is_clear && least <= MOST_DIFFERENCE).then_some(best)
}

/// The bursts of the low `count` bits of `bits`, if they fill the time between two others.
fn lay_out(
    bits: u32,
    count: usize,
    before: &Burst,
    after: &Burst,
    pace: Pace,
) -> Option<Vec<Burst>> {
    let lengths = (0..count).map(|index| pulses_in(bits >> index & 1 == 1) as f64);
    let rests = (count + 1) as f64;
    let silence = before.rest_before(after) - lengths.clone().sum::<f64>();
    if (silence - rests * pace.rest).abs() > pace.slack {
        return None;
    }
    let cycle = before.cycle;
    let mut end = (before.pulses + pulses_in(before.bit()) as f64) / 2.0;
    let bursts = lengths.map(|pulses| {
        end += silence / rests + pulses;
        Burst {
            start: before.start + (end - pulses) * cycle,
            pulses,
            cycle,
            is_restored: true,
        }
    });
    Some(bursts.collect())
}

/// The seconds for which one series of bursts sounds and the other does not.
fn difference(these: &[Burst], those: &[Burst]) -> f64 {
    let time = |burst: &Burst| burst.start..burst.start + burst.pulses * burst.cycle;
    let overlap = |a: Range<f64>, b: Range<f64>| (a.end.min(b.end) - a.start.max(b.start)).max(0.0);
    let shared = |this| {
        those
            .iter()
            .map(move |that| overlap(time(this), time(that)))
    };
    let all = these.iter().chain(those);
    let sounding: f64 = all.map(|burst| burst.pulses * burst.cycle).sum();
    sounding - 2.0 * these.iter().flat_map(shared).sum::<f64>()
}
