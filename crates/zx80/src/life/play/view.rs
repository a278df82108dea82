//! Which cells are where in the window.

use zx80_life::{self as life, World};

use crate::gui::{Point, Rect};

/// Pixels to a cell.
const SMALLEST_SCALE: f64 = 1.0 / 1024.0;
const LARGEST_SCALE: f64 = 64.0;
/// The least that is shown round a small pattern on the plane, in cells.
const ROOM_ON_PLANE: f64 = 48.0;

#[derive(Default)]
pub struct View {
    /// The part of the window that shows cells.
    pub area: Rect,
    /// The place in the world at the middle of that.
    centre: (f64, f64),
    pub scale: f64,
}

impl View {
    /// Shows all of a bounded world, or every live cell on the plane.
    pub fn fit(&mut self, world: &World) {
        let bounded = world.topology().area();
        let cells = bounded.or(world.bounds()).unwrap_or_default();
        let (width, height) = (cells.width as f64, cells.height as f64);
        self.centre = (cells.x as f64 + width / 2.0, cells.y as f64 + height / 2.0);
        let fitting = |pixels: i32, cells: f64| {
            f64::from(pixels)
                / if bounded.is_some() {
                    cells
                } else {
                    (cells * 1.2).max(ROOM_ON_PLANE)
                }
        };
        let scale = fitting(self.area.width, width).min(fitting(self.area.height, height));
        self.set_scale(if scale >= 1.0 { scale.floor() } else { scale });
    }

    /// Zooms in or out by a step, keeping what is under `fixed` where it is.
    pub fn zoom(&mut self, inwards: bool, fixed: Point) {
        let before = self.place(fixed);
        // Above one pixel, only whole scales keep the cells all of one size.
        self.set_scale(match (inwards, self.scale) {
            (true, 1.0..) => (self.scale * 1.25).ceil(),
            (true, _) => (self.scale * 2.0).min(1.0),
            (false, 2.0..) => (self.scale / 1.25).floor(),
            (false, _) => self.scale / 2.0,
        });
        let after = self.place(fixed);
        self.centre.0 += before.0 - after.0;
        self.centre.1 += before.1 - after.1;
    }

    fn set_scale(&mut self, scale: f64) {
        self.scale = scale.clamp(SMALLEST_SCALE, LARGEST_SCALE);
    }

    /// Moves the view over the world, by pixels.
    pub fn pan(&mut self, right: i32, down: i32) {
        self.centre.0 += f64::from(right) / self.scale;
        self.centre.1 += f64::from(down) / self.scale;
    }

    pub fn middle(&self) -> Point {
        let Rect { x, y, .. } = self.area.centred(0, 0);
        Point { x, y }
    }

    fn place(&self, point: Point) -> (f64, f64) {
        let middle = self.middle();
        (
            self.centre.0 + f64::from(point.x - middle.x) / self.scale,
            self.centre.1 + f64::from(point.y - middle.y) / self.scale,
        )
    }

    pub fn cell_at(&self, point: Point) -> (i64, i64) {
        let (x, y) = self.place(point);
        (x.floor() as i64, y.floor() as i64)
    }

    pub fn visible_cells(&self) -> life::Rect {
        let area = self.area;
        let (left, top) = self.cell_at(Point {
            x: area.x,
            y: area.y,
        });
        let (right, bottom) = self.cell_at(Point {
            x: area.right() - 1,
            y: area.bottom() - 1,
        });
        life::Rect::new(
            left,
            top,
            right.abs_diff(left) + 1,
            bottom.abs_diff(top) + 1,
        )
    }

    /// The pixels of some visible cells: always at least one.
    pub fn pixels_of(&self, cells: life::Rect) -> Rect {
        let middle = self.middle();
        let span = |first: i64, count: u64, centre: f64, middle: i32| {
            let edge = |cell: f64| ((cell - centre) * self.scale).ceil() as i32 + middle;
            let start = edge(first as f64);
            (start, (edge(first as f64 + count as f64) - start).max(1))
        };
        let (x, width) = span(cells.x, cells.width, self.centre.0, middle.x);
        let (y, height) = span(cells.y, cells.height, self.centre.1, middle.y);
        Rect::new(x, y, width, height)
    }
}
