//! Dividing cells into groups that are out of each other's reach.

use crate::rect::low_bits;
use crate::{Cells, Rect};

/// Splits the cells so that any two within `distance` of each other, in both x and y, are together.
pub fn clusters(cells: &Cells, distance: u32) -> Vec<Cells> {
    let distance = i64::from(distance);
    let runs: Vec<Rect> = cells.runs().collect();
    let mut parents: Vec<usize> = (0..runs.len()).collect();

    let mut rows = Vec::new();
    let mut start = 0;
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        rows.push((row[0].y, start..start + row.len()));
        start += row.len();
    }
    for (number, (y, row)) in rows.iter().enumerate() {
        for (_, other_row) in rows[number..]
            .iter()
            .take_while(|(other_y, _)| other_y - y <= distance)
        {
            let mut others = other_row.clone();
            for run in row.clone() {
                while !others.is_empty() && runs[others.start].right() + distance <= runs[run].x {
                    others.start += 1;
                }
                for other in others
                    .clone()
                    .take_while(|&other| runs[other].x < runs[run].right() + distance)
                {
                    let (a, b) = (root(&mut parents, run), root(&mut parents, other));
                    parents[a.max(b)] = a.min(b);
                }
            }
        }
    }

    let mut clusters = Vec::new();
    let mut cluster_of = vec![0; runs.len()];
    for (number, run) in runs.iter().enumerate() {
        let first = root(&mut parents, number);
        if first == number {
            cluster_of[first] = clusters.len();
            clusters.push(Cells::default());
        }
        for x in (run.x..run.right()).step_by(64) {
            clusters[cluster_of[first]].push(x, run.y, low_bits(run.right() - x));
        }
    }
    clusters
}

/// The first run of the cluster that holds this one.
fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
