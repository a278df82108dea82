//! Times the binary, and then measures each piece of work beside its baseline, in one run.
//!
//! `cargo bench -p zx80-bench` runs every row; words after `--` pick the rows whose names contain any of them.

mod life;
mod machine;
mod ratios;
mod waits;
mod z80;

use std::process::ExitCode;

fn main() -> ExitCode {
    let (options, filters): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimised and without the option.
    if !options.iter().any(|option| option == "--bench") {
        println!("Nothing was measured: use `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let is_wanted = |name: &str| {
        let matches = |filter: &String| name.to_lowercase().contains(&filter.to_lowercase());
        filters.is_empty() || filters.iter().any(matches)
    };
    let rows = [z80::rows(), machine::rows(), life::rows()];
    let rows = rows.into_iter().flatten();
    let rows: Vec<_> = rows.filter(|row| is_wanted(row.name)).collect();
    let waits = waits::ALL.iter().filter(|wait| is_wanted(wait.name));
    let waits: Vec<_> = waits.collect();
    if rows.is_empty() && waits.is_empty() {
        eprintln!("No row matches. docs/speed.md lists them.");
        return ExitCode::FAILURE;
    }

    // These go first, since a child's peak memory counts from this process's.
    let mut all_measured = true;
    if !waits.is_empty()
        && let Err(error) = waits::print(&waits)
    {
        eprintln!("not measured: {error:#}");
        all_measured = false;
    }
    all_measured &= rows.is_empty() || ratios::print(&rows);
    ExitCode::from(u8::from(!all_measured))
}

/// To three significant figures, or to a whole number if that has more.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
