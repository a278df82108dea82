//! Measures each piece of work beside its baseline, in one run, and prints the ratios.
//!
//! `cargo bench -p zx80-bench` runs every row; words after `--` pick the rows whose names contain any of them.

mod life;
mod machine;
mod z80;

use std::process::ExitCode;

use anyhow::Result;
use cpu_time::ThreadTime;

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

fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    rows.extend(z80::rows());
    rows.extend(machine::rows());
    rows.extend(life::rows());
    rows
}

/// The processor time that this thread spends on `work`. Other programs disturb it less than the clock.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn main() -> ExitCode {
    let (options, filters): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimised and without the option.
    if !options.iter().any(|option| option == "--bench") {
        println!("Nothing was measured: use `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let mut rows = rows();
    let names: Vec<&str> = rows.iter().map(|row| row.name).collect();
    rows.retain(|row| {
        let name = row.name.to_lowercase();
        filters.is_empty()
            || filters
                .iter()
                .any(|filter| name.contains(&filter.to_lowercase()))
    });
    if rows.is_empty() {
        eprintln!("No row matches. The rows are:\n  {}", names.join("\n  "));
        return ExitCode::FAILURE;
    }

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
    let mut status = ExitCode::SUCCESS;
    for row in &rows {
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
                status = ExitCode::FAILURE;
                format!("not measured: {error:#}")
            }
        };
        print(row.name, row.baseline, &rest);
    }
    status
}

/// To three significant figures, or to a whole number if that has more.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
