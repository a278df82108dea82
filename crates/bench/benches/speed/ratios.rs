//! The table of speeds, each beside its baseline's.

use anyhow::Result;
use cpu_time::ThreadTime;

use crate::rounded;

/// One line of the table.
pub struct Row {
    /// What is measured. Filters match this.
    pub name: &'static str,
    /// What it is measured against.
    pub baseline: &'static str,
    /// How many times faster than the baseline it should be.
    pub target: f64,
    pub measure: Box<dyn Fn() -> Result<Speeds>>,
}

/// Two speeds in one unit. More is faster.
pub struct Speeds {
    pub ours: f64,
    pub baseline: f64,
    pub unit: &'static str,
}

/// The processor time that this thread spends on `work`. Other programs disturb it less than the clock.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Measures and prints the rows. Returns whether all could be measured.
pub fn print(rows: &[Row]) -> bool {
    let width = |column: fn(&Row) -> &str| {
        rows.iter()
            .map(|row| column(row).chars().count())
            .fold(8, usize::max)
    };
    let (name_width, baseline_width) = (width(|row| row.name), width(|row| row.baseline));
    let print = |name: &str, baseline: &str, rest: &str| {
        println!("{name:name_width$}  {baseline:baseline_width$}  {rest}")
    };
    let figures = |[ratio, target, met, ours, theirs, unit]: [&str; 6]| {
        format!("{ratio:>8} {target:>7}  {met:6} {ours:>9} {theirs:>9}  {unit}")
    };
    print(
        "work",
        "baseline",
        &figures(["ratio", "target", "", "ours", "theirs", "unit"]),
    );
    let mut all_measured = true;
    for row in rows {
        let rest = match (row.measure)() {
            Ok(Speeds {
                ours,
                baseline,
                unit,
            }) => {
                let ratio = ours / baseline;
                let met = if ratio >= row.target { "met" } else { "MISSED" };
                let [ratio, target] = [ratio, row.target].map(|factor| rounded(factor) + "x");
                figures([
                    &ratio,
                    &target,
                    met,
                    &rounded(ours),
                    &rounded(baseline),
                    unit,
                ])
            }
            Err(error) => {
                all_measured = false;
                format!("not measured: {error:#}")
            }
        };
        print(row.name, row.baseline, &rest);
    }
    all_measured
}
