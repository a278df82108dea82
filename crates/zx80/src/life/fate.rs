//! `zx80 life fate`: what becomes of a pattern.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use zx80_life::Fate;

use super::progress::Progress;
use super::search;
use super::start::StartArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Call it undecided after this many generations
    #[arg(
        long,
        short = 'n',
        visible_alias = "limit",
        value_name = "N",
        default_value_t = 50_000
    )]
    generations: u64,

    /// Try this many random starts, from --seed on, and list still lifes, cycles and long lives
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["pattern", "cells"])]
    search: Option<u64>,

    /// Print one line of JSON for the pattern, or for each find
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let start = args.start.read()?;
    let text = match args.search {
        Some(count) => {
            let finds = search::search(&start, count, args.generations)?;
            if args.json {
                let line = |(seed, fate)| {
                    let mut line = to_json(fate);
                    line["seed"] = json!(seed);
                    format!("{line}\n")
                };
                finds.all().map(line).collect()
            } else {
                finds.to_string()
            }
        }
        None => {
            let progress = Progress::new(args.generations, "generations");
            let fate = start
                .world()?
                .fate_with_progress(args.generations, |done| progress.show(done))?;
            if args.json {
                format!("{}\n", to_json(fate))
            } else {
                format!("{fate}\n")
            }
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn kind(fate: Fate) -> &'static str {
    match fate {
        Fate::Dies { .. } => "dies",
        Fate::StillLife { .. } => "still life",
        Fate::Oscillator { .. } => "oscillator",
        Fate::Spaceship { .. } => "spaceship",
        Fate::Settles { .. } => "settles",
        Fate::Undecided { .. } => "undecided",
    }
}

fn to_json(fate: Fate) -> Value {
    let mut line = match fate {
        Fate::Oscillator { period, .. } => json!({"period": period}),
        Fate::Spaceship { period, dx, dy, .. } => json!({"period": period, "dx": dx, "dy": dy}),
        Fate::Settles {
            period,
            gliders,
            other_ships,
            ..
        } => {
            json!({"period": period, "gliders": gliders, "other_ships": other_ships})
        }
        _ => json!({}),
    };
    line["fate"] = json!(kind(fate));
    line["generation"] = json!(fate.generation());
    line["population"] = json!(fate.population());
    line
}
