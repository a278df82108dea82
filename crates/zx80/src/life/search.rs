//! Tries many seeded random starts, on every core, and keeps the interesting ones.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use rayon::prelude::*;
use zx80_life::Fate;

use super::counted;
use super::fate::kind;
use super::progress::Progress;
use super::start::Start;

const FINDS_OF_A_KIND: usize = 5;
/// Starts whose fates are held at once.
const BATCH: u64 = 1024;

/// A seed, and the fate of the start that it gives.
type Find = (u64, Fate);

#[derive(Default)]
pub struct Finds {
    tally: BTreeMap<&'static str, u64>,
    /// The first of each population, largest first.
    still_lifes: BTreeMap<Reverse<u64>, Find>,
    /// The first of each period, longest first, and whether it moves.
    cycles: BTreeMap<Reverse<(u64, bool)>, Find>,
    long_lives: BTreeMap<(Reverse<u64>, u64), Find>,
}

pub fn search(start: &Start, count: u64, limit: u64) -> Result<Finds> {
    let progress = Progress::new(count, "starts");
    let try_start = |index: u64| -> Result<Find> {
        let seed = start.args.seed.wrapping_add(index);
        let mut world = start.world_from(seed)?;
        world.set_parallel(false);
        Ok((
            seed,
            world.fate(limit).with_context(|| format!("seed {seed}"))?,
        ))
    };
    let mut finds = Finds::default();
    let mut done = 0;
    while done < count {
        // Batches grow, so that the bar soon moves however slow each start is.
        let end = count.min(done + done.clamp(16, BATCH));
        let batch: Vec<Find> = (done..end)
            .into_par_iter()
            .map(try_start)
            .collect::<Result<_>>()?;
        batch.into_iter().for_each(|find| finds.add(find));
        done = end;
        progress.show(done);
    }
    Ok(finds)
}

impl Finds {
    fn add(&mut self, find @ (seed, fate): Find) {
        *self.tally.entry(kind(fate)).or_default() += 1;
        match fate {
            Fate::StillLife { population, .. } => {
                keep(&mut self.still_lifes, Reverse(population), find)
            }
            Fate::Oscillator { period, .. } => {
                keep(&mut self.cycles, Reverse((period, false)), find)
            }
            Fate::Spaceship { period, .. } => keep(&mut self.cycles, Reverse((period, true)), find),
            _ => {}
        }
        keep(
            &mut self.long_lives,
            (Reverse(fate.generation()), seed),
            find,
        );
    }

    fn lists(&self) -> [(&'static str, Vec<Find>); 3] {
        [
            ("Still lifes", self.still_lifes.values().copied().collect()),
            ("Cycles", self.cycles.values().copied().collect()),
            ("Long lives", self.long_lives.values().copied().collect()),
        ]
    }

    pub fn all(&self) -> impl Iterator<Item = Find> {
        self.lists().into_iter().flat_map(|(_, finds)| finds)
    }
}

fn keep<K: Ord>(best: &mut BTreeMap<K, Find>, rank: K, find: Find) {
    best.entry(rank).or_insert(find);
    if best.len() > FINDS_OF_A_KIND {
        best.pop_last();
    }
}

impl fmt::Display for Finds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", counted(self.tally.values().sum(), "start"))?;
        for (kind, count) in &self.tally {
            writeln!(f, "  {kind:12}{count}")?;
        }
        for (heading, finds) in self.lists().iter().filter(|(_, finds)| !finds.is_empty()) {
            writeln!(f, "\n{heading}")?;
            for (seed, fate) in finds {
                writeln!(f, "  --seed {seed:<4} {fate}")?;
            }
        }
        Ok(())
    }
}
