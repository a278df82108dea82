//! `zx80 life compare`: a Life program on the emulated ZX80, beside the engine.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zx80_basic::{Form, Image, Listing};
use zx80_life::{Rule, Topology, World};
use zx80_machine::{CLOCK_HZ, Picture};
use zx80_programs::LIFE_LARGE;
use zx80_runner::{Runner, State};

use super::counted;
use crate::files::input;
use crate::launch::MachineArgs;

/// The longest that one generation may take. The book's LIFE takes 15 seconds on Sinclair's ROM.
const PATIENCE: u64 = 1200 * CLOCK_HZ;
const TEXT_PIXELS: (u32, u32) = (256, 192);

#[derive(clap::Args)]
pub struct Args {
    /// A program that draws a board of black squares at the top left, and steps at each INPUT
    #[arg(default_value = "life")]
    file: PathBuf,

    /// How many generations to compare
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    generations: u64,

    /// The board's size in cells [default: 7x9, or 64x44 for life-large]
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    board: Option<(u32, u32)>,

    /// Pixels to a cell: a whole character, or a quarter of one [default: 8, or 4 for life-large]
    #[arg(long, value_name = "PIXELS",
          value_parser = PossibleValuesParser::new(["8", "4"]).try_map(|text| text.parse::<u32>()))]
    cell: Option<u32>,

    #[command(flatten)]
    machine: MachineArgs,
}

/// How a program draws its board.
#[derive(Clone, Copy)]
struct Layout {
    size: (u32, u32),
    cell: u32,
}

impl Layout {
    const BOOK: Self = Self {
        size: (7, 9),
        cell: 8,
    };
    const LARGE: Self = Self {
        size: (64, 44),
        cell: 4,
    };

    fn of(image: &Image, args: &Args) -> Self {
        let large = Listing::parse(LIFE_LARGE.text, Form::Bas);
        let is_large = large
            .image()
            .is_ok_and(|large| large.program_bytes() == image.program_bytes());
        let usual = if is_large { Self::LARGE } else { Self::BOOK };
        Self {
            size: args.board.unwrap_or(usual.size),
            cell: args.cell.unwrap_or(usual.cell),
        }
    }
}

/// A cell as it is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Square {
    Dead,
    Alive,
    /// Neither all white nor all black.
    Stray,
}

type Board = Vec<Vec<Square>>;

pub fn run(args: &Args) -> Result<()> {
    let program = input::load(&args.file, args.machine.program)?;
    let layout @ Layout {
        size: (width, height),
        cell,
    } = Layout::of(&program.image, args);
    ensure!(
        width <= TEXT_PIXELS.0 / cell && height <= TEXT_PIXELS.1 / cell,
        "a board of {width}x{height} cells of {cell} pixels does not fit on the ZX80's screen"
    );
    let mut runner = args.machine.launch_program(Some(program), true)?.runner;
    let mut world = World::new(Rule::LIFE, Topology::boxed(width, height))?;
    let mut out = io::stdout().lock();
    for generation in 0..=args.generations {
        let drawn = next_board(layout, &mut runner, generation)
            .with_context(|| format!("the ZX80 did not show generation {generation}"))?;
        if generation == 0 {
            for (y, row) in (0..).zip(&drawn) {
                for (x, &square) in (0..).zip(row) {
                    world.set(x, y, square == Square::Alive)?;
                }
            }
        } else {
            world.advance(1)?;
        }
        let expected = board(layout, |x, y| {
            if world.get(x.into(), y.into()) {
                Square::Alive
            } else {
                Square::Dead
            }
        });
        let (table, differences) = side_by_side(&drawn, &expected);
        writeln!(out, "Generation {generation}\n{table}")?;
        // Later generations would only show what follows from this one.
        ensure!(
            differences == 0,
            "at generation {generation} the ZX80 differs from Life in {}",
            counted(differences, "cell")
        );
    }
    writeln!(
        out,
        "The ZX80 and the engine agree through generation {}.",
        args.generations
    )?;
    Ok(())
}

fn next_board(layout: Layout, runner: &mut Runner, generation: u64) -> Result<Board> {
    if generation > 0 {
        runner.answer("1")?;
    }
    match runner.wait(PATIENCE) {
        State::Input(_) => {}
        State::Report(report) => bail!(report),
        _ => bail!("it did not stop at an INPUT"),
    }
    let picture = runner
        .machine()
        .television()
        .good_picture()
        .context("there is no picture")?;
    Ok(board(layout, |x, y| {
        square_at(picture, x * layout.cell, y * layout.cell, layout.cell)
    }))
}

fn board(layout: Layout, square: impl Fn(u32, u32) -> Square) -> Board {
    let (width, height) = layout.size;
    (0..height)
        .map(|y| (0..width).map(|x| square(x, y)).collect())
        .collect()
}

fn square_at(picture: &Picture, left: u32, top: u32, side: u32) -> Square {
    let is_black = |pixel: &u32| {
        let (x, y) = (left + pixel % side, top + pixel / side);
        picture.is_black(
            Picture::TEXT_LEFT + x as usize,
            Picture::TEXT_TOP + y as usize,
        )
    };
    match (0..side * side).filter(is_black).count() as u32 {
        0 => Square::Dead,
        black if black == side * side => Square::Alive,
        _ => Square::Stray,
    }
}

/// The two boards, with a third that marks any differences; and how many there are.
fn side_by_side(drawn: &Board, expected: &Board) -> (String, u64) {
    let text = |row: &[Square]| -> String {
        let symbol = |square: &Square| match square {
            Square::Dead => '.',
            Square::Alive => '*',
            Square::Stray => '?',
        };
        row.iter().map(symbol).collect()
    };
    let mut rows = vec![["ZX80", "engine", "differences"].map(String::from)];
    let mut differences = 0;
    for (drawn, expected) in drawn.iter().zip(expected) {
        let marks: String = drawn
            .iter()
            .zip(expected)
            .map(|(a, b)| if a == b { '.' } else { 'X' })
            .collect();
        differences += marks.matches('X').count() as u64;
        rows.push([text(drawn), text(expected), marks]);
    }
    let width = rows.iter().map(|row| row[1].len()).max().unwrap_or(0) + 3;
    let line = |[zx80, engine, marks]: &[String; 3]| match differences {
        0 => format!("{zx80:width$}{engine}\n"),
        _ => format!("{zx80:width$}{engine:width$}{marks}\n"),
    };
    (rows.iter().map(line).collect(), differences)
}
