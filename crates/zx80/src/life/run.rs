//! `zx80 life run`: generations as text, JSON or a file.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use zx80_life::{Rect, World};

use super::drawing::Frame;
use super::progress::follow;
use super::start::StartArgs;
use super::{counted, questions};
use crate::bitmap::Animation;
use crate::files::extension;
use crate::files::output::Output;

const GIF_FRAME_TIME: Duration = Duration::from_millis(100);
const MOST_GIF_FRAMES: u64 = 10_000;
const MOST_GIF_PIXELS: u64 = 4_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// How many generations to run
    #[arg(long, short = 'n', value_name = "N", default_value_t = 3)]
    generations: u64,

    /// Print or animate only every Nth generation, and the last
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroU64,

    /// Print only the last generation
    #[arg(long, conflicts_with = "every")]
    last: bool,

    /// Print the last generation as one line of JSON
    #[arg(long)]
    json: bool,

    /// Write the last generation as .rle or .png, or all of them as .gif, in place of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Pixels to a cell in a picture [default: enough to see]
    #[arg(long, value_name = "N", requires = "output", value_parser = clap::value_parser!(u16).range(1..))]
    scale: Option<u16>,

    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,

    /// Ask for the survival and birth counts [default: on a terminal, if nothing names a rule]
    #[arg(long, conflicts_with = "rule")]
    ask: bool,

    #[command(flatten)]
    start: StartArgs,
}

#[derive(Clone, Copy)]
enum Format {
    Rle,
    Png,
    Gif,
}

#[derive(Serialize)]
struct Summary {
    generation: u64,
    population: u64,
    x: i64,
    y: i64,
    rle: String,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args
        .output
        .as_deref()
        .map(|path| check_output(args, path))
        .transpose()?;
    let mut start = args.start.read()?;
    let prints_generations = output.is_none() && !args.json;
    let has_audience =
        prints_generations && io::stdin().is_terminal() && io::stdout().is_terminal();
    if args.ask || (has_audience && start.rule.is_none()) {
        start.rule = Some(questions::ask_for_rule()?);
    }
    let mut world = start.world()?;
    drop(start);

    match output {
        Some((output, format)) => output.write(&encode(args, format, &mut world)?)?,
        None if args.json => skip_to_end(args, &mut world)?,
        None => print_generations(args, &mut world)?,
    }
    if args.json {
        let cells = world.cells();
        let Rect { x, y, .. } = cells.bounds().unwrap_or_default();
        let summary = Summary {
            generation: world.generation(),
            population: cells.population(),
            x,
            y,
            rle: cells.rle(),
        };
        writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
    }
    Ok(())
}

fn check_output(args: &Args, path: &Path) -> Result<(Output, Format)> {
    let format = match extension(path).as_deref() {
        Some("rle") => Format::Rle,
        Some("png") => Format::Png,
        Some("gif") => Format::Gif,
        _ => bail!(
            "{}: the output must end in .rle, .png or .gif",
            path.display()
        ),
    };
    let inputs = args.start.pattern.as_deref();
    Ok((Output::new(path, args.force, inputs.as_slice())?, format))
}

fn skip_to_end(args: &Args, world: &mut World) -> Result<()> {
    follow(world, args.generations, u64::MAX, |_, _| Ok(()))
}

fn print_generations(args: &Args, world: &mut World) -> Result<()> {
    if args.last {
        skip_to_end(args, world)?;
        return Ok(write!(io::stdout(), "{}", describe(world)?)?);
    }
    let mut gap = "";
    follow(
        world,
        args.generations,
        args.every.get(),
        |world, progress| {
            let text = format!("{gap}{}", describe(world)?);
            gap = "\n";
            Ok(progress.suspend(|| io::stdout().write_all(text.as_bytes()))?)
        },
    )
}

/// A heading, and the picture: of all of a bounded world, or of the live cells on the plane.
fn describe(world: &World) -> Result<String> {
    let cells = world.cells();
    let heading = format!(
        "G{}: {}",
        world.generation(),
        counted(cells.population(), "cell")
    );
    Ok(match (world.topology().area(), cells.bounds()) {
        (_, None) => format!("{heading}\n"),
        (Some(area), _) => format!("{heading}\n{}", cells.picture_of(area)?),
        (None, Some(Rect { x, y, .. })) => format!("{heading} at {x},{y}\n{}", cells.picture()?),
    })
}

fn encode(args: &Args, format: Format, world: &mut World) -> Result<Vec<u8>> {
    match format {
        Format::Rle => {
            skip_to_end(args, world)?;
            Ok(world.rle_file().into_bytes())
        }
        Format::Png => {
            // A world that is too large is refused before the work, not after.
            Frame::new(world, None, args.scale)?;
            skip_to_end(args, world)?;
            Frame::new(world, world.bounds(), args.scale)?
                .draw(world)
                .to_png()
        }
        Format::Gif => animate(args, world),
    }
}

fn animate(args: &Args, world: &mut World) -> Result<Vec<u8>> {
    let (generations, every) = (args.generations, args.every.get());
    let frames = generations.div_ceil(every).saturating_add(1);
    ensure!(
        frames <= MOST_GIF_FRAMES,
        "a GIF may have {MOST_GIF_FRAMES} frames, and this would have {frames}; leave some out with --every"
    );
    // On the plane, a first run finds how far the cells will spread.
    let mut reach = None;
    if world.topology().area().is_none() {
        follow(&mut world.clone(), generations, every, |world, _| {
            reach = reach.into_iter().chain(world.bounds()).reduce(Rect::union);
            Frame::new(world, reach, args.scale).map(drop)
        })?;
    }
    let frame = Frame::new(world, reach, args.scale)?;
    ensure!(
        frames * frame.pixels() <= MOST_GIF_PIXELS,
        "a GIF's frames may have {MOST_GIF_PIXELS} pixels in all; leave some out with --every"
    );
    let mut animation = Animation::default();
    follow(world, generations, every, |world, _| {
        animation.add(frame.draw(world), GIF_FRAME_TIME)
    })?;
    animation.finish()
}
