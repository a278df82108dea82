//! Worlds as pictures, white on black.

use anyhow::{Result, ensure};
use zx80_life::{Rect, World};

use crate::bitmap::Bitmap;

/// Small patterns are enlarged to about this many pixels across.
const USUAL_SIDE: u64 = 512;
const LARGEST_USUAL_SCALE: u64 = 16;
const LONGEST_SIDE: u64 = 16_384;

/// A part of the world, and the pixels to a cell.
#[derive(Clone, Copy)]
pub struct Frame {
    area: Rect,
    scale: u64,
}

impl Frame {
    /// Frames all of a bounded world, or else `cells` and a margin.
    pub fn new(world: &World, cells: Option<Rect>, scale: Option<u16>) -> Result<Self> {
        let area = world.topology().area().unwrap_or_else(|| {
            let Rect {
                x,
                y,
                width,
                height,
            } = cells.unwrap_or_default();
            Rect::new(x - 1, y - 1, width + 2, height + 2)
        });
        let side = area.width.max(area.height);
        let scale = scale.map_or((USUAL_SIDE / side).clamp(1, LARGEST_USUAL_SCALE), u64::from);
        ensure!(
            side.saturating_mul(scale) <= LONGEST_SIDE,
            "{}x{} cells at scale {scale} are too many for a picture, whose limit is {LONGEST_SIDE} pixels a side; write a .rle file",
            area.width,
            area.height,
        );
        Ok(Self { area, scale })
    }

    pub fn pixels(self) -> u64 {
        self.area.width * self.area.height * self.scale * self.scale
    }

    pub fn draw(self, world: &World) -> Bitmap {
        let Self { area, scale } = self;
        let mut bitmap = Bitmap::black((area.width * scale) as u16, (area.height * scale) as u16);
        let pixels = |cells: u64| (cells * scale) as usize;
        for run in world.cells_in(area).runs() {
            let (x, y) = (run.x.abs_diff(area.x), run.y.abs_diff(area.y));
            bitmap.whiten(pixels(x)..pixels(x + run.width), pixels(y)..pixels(y + 1));
        }
        bitmap
    }
}
