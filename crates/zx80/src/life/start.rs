//! The options that say where a world starts, shared by `run`, `fate` and `play`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use zx80_life::{Cells, Error, FILE_LIMIT, Pattern, Rect, Rule, Topology, Update, World};

/// Small enough that many random starts end as a single still life or oscillator.
const RANDOM_SIZE_ON_PLANE: (u32, u32) = (8, 8);

#[derive(clap::Args)]
#[command(next_help_heading = "The start")]
pub struct StartArgs {
    /// A pattern's name (see `zx80 life names`), its file, or - for standard input [default: random]
    ///
    /// A file may be RLE, plaintext, Life 1.05 or 1.06, a picture of *s, or (row, column) pairs,
    /// gzipped or not.
    #[arg(help_heading = None)]
    pub pattern: Option<PathBuf>,

    /// Live cells as (row, column) pairs counted from 0, such as "(1,1) (2,1) (2,2) (3,2)"
    #[arg(
        long,
        value_name = "PAIRS",
        conflicts_with = "pattern",
        allow_hyphen_values = true
    )]
    cells: Option<String>,

    /// The share of cells alive in a random start, such as 0.3 or 30%
    #[arg(long, default_value = "0.5", value_parser = density, conflicts_with_all = ["pattern", "cells"])]
    pub density: f64,

    /// The size of a random start [default: all of a bounded world, or 8x8]
    #[arg(long, value_name = "WxH", value_parser = super::size, conflicts_with_all = ["pattern", "cells"])]
    size: Option<(u32, u32)>,

    /// Chooses the random start, and the order of random update
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// A rule such as B36/S23, B2/S013V or HighLife [default: the pattern's own, or Life]
    #[arg(long, value_name = "R")]
    pub rule: Option<String>,

    /// plane, box:WxH, torus:WxH, wrap-x:WxH or wrap-y:WxH [default: the pattern's own, or plane]
    #[arg(long)]
    world: Option<Topology>,

    /// Where the pattern's top-left corner goes [default: its own place, or a bounded world's middle]
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true)]
    at: Option<(i64, i64)>,

    /// simultaneous, sequential (in reading order) or random (in a new order each generation)
    #[arg(long, value_name = "ORDER", default_value_t)]
    update: Update,
}

fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0 to 1, or from 0% to 100%")
}

fn position(text: &str) -> Result<(i64, i64), &'static str> {
    text.split_once(',')
        .and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()))
        .ok_or("give a column and a row, such as 10,-3")
}

/// The options, with their pattern read.
pub struct Start<'a> {
    pub args: &'a StartArgs,
    /// `None` for a random start.
    pub pattern: Option<Pattern>,
    /// `None` if neither the options nor the pattern name one.
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
}

impl StartArgs {
    pub fn read(&self) -> Result<Start<'_>> {
        let rule = self.rule.as_deref().map(str::parse).transpose()?;
        let pattern = match (&self.pattern, &self.cells) {
            (Some(path), _) => {
                Some(read_pattern(path).with_context(|| path.display().to_string())?)
            }
            (None, Some(pairs)) => Some(Pattern::parse_pairs(pairs).context("--cells")?),
            (None, None) => None,
        };
        Ok(Start {
            args: self,
            rule: rule.or(pattern.as_ref().and_then(Pattern::rule)),
            topology: self.world.or(pattern.as_ref().and_then(Pattern::topology)),
            pattern,
        })
    }
}

impl Start<'_> {
    pub fn world(&self) -> Result<World, Error> {
        self.world_from(self.args.seed)
    }

    /// The world that another seed gives.
    pub fn world_from(&self, seed: u64) -> Result<World, Error> {
        let mut world = World::new(
            self.rule.unwrap_or_default(),
            self.topology.unwrap_or_default(),
        )?;
        world.set_update(match self.args.update {
            Update::Random { .. } => Update::Random { seed },
            other => other,
        })?;
        match &self.pattern {
            Some(pattern) => {
                world.place(pattern, self.args.at)?;
                world.set_generation(pattern.generation());
            }
            None => {
                world.set_cells(&Cells::random(self.random_area(), self.args.density, seed)?)?
            }
        }
        Ok(world)
    }

    fn random_area(&self) -> Rect {
        let whole = self.topology.and_then(Topology::area);
        let (width, height) = match (self.args.size, whole) {
            (None, Some(whole)) => (whole.width, whole.height),
            (size, _) => {
                let (width, height) = size.unwrap_or(RANDOM_SIZE_ON_PLANE);
                (width.into(), height.into())
            }
        };
        let margin = |world: u64, start: u64| (world.saturating_sub(start) / 2) as i64;
        let middle = whole.map(|whole| (margin(whole.width, width), margin(whole.height, height)));
        let (x, y) = self.args.at.or(middle).unwrap_or_default();
        Rect::new(x, y, width, height)
    }
}

fn read_pattern(path: &Path) -> Result<Pattern> {
    if path == Path::new("-") {
        return parse(io::stdin().lock());
    }
    if !path.is_file()
        && let Ok(named) = Pattern::named(&path.to_string_lossy())
    {
        return Ok(named);
    }
    ensure!(!path.is_dir(), "this is a folder; name a pattern's file");
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            anyhow!("no such file, and no pattern of that name; `zx80 life names` lists them")
        }
        _ => error.into(),
    })?;
    ensure!(
        file.metadata()?.len() <= FILE_LIMIT as u64,
        Error::FileTooLarge
    );
    parse(file)
}

fn parse(source: impl Read) -> Result<Pattern> {
    let mut bytes = Vec::new();
    source.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Pattern::parse(&bytes)?)
}
