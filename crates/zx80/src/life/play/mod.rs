//! `zx80 life play`: a world in a window, after NetLogo's Life model.

mod controls;
mod model;
mod painting;
mod view;

use std::time::Duration;

use anyhow::Result;
use zx80_life::Topology;

use self::controls::Controls;
use self::model::Model;
use super::start::StartArgs;
use crate::gui::{Display, Ticker};

const WINDOW: (usize, usize) = (960, 760);
const TICK: Duration = Duration::from_micros(16_667);
/// For a random start. A pattern gets the plane, where it has room to grow.
const USUAL_WORLD: Topology = Topology::torus(80, 60);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut start = args.start.read()?;
    if start.pattern.is_none() {
        start.topology.get_or_insert(USUAL_WORLD);
    }
    let mut controls = Controls::new(Model::new(
        start.world()?,
        args.start.density,
        args.start.seed,
    ));
    drop(start);

    let mut display = Display::open("Life", WINDOW.0, WINDOW.1, "zx80 life run")?;
    let mut ticker = Ticker::new(TICK);
    while display.is_open() && !controls.has_quit {
        let elapsed = ticker.wait();
        let events = display.events();
        let mut changed = !events.is_empty();
        events.into_iter().for_each(|event| controls.handle(event));
        changed |= controls.pass_time(elapsed, || ticker.has_time());
        if changed {
            display.set_title(&format!("Life: {}", controls.model.census()));
        }
        display.show(changed, |canvas| painting::paint(canvas, &mut controls))?;
    }
    Ok(())
}
