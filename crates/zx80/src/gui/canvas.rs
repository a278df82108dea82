//! Pixels to draw on. Everything is clipped, so no position is an error.

/// `0xRRGGBB`.
pub type Colour = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Smaller by `margin` on every side.
    pub const fn inset(self, margin: i32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    /// A rectangle of the given size with the same centre.
    pub const fn centred(self, width: i32, height: i32) -> Self {
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    /// The part that is also in `other`, which may have no area.
    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        if width > 0 && height > 0 {
            Self::new(x, y, width, height)
        } else {
            Self::default()
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; width * height],
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// Row by row from the top.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// The rows of the part of `area` that is on the canvas.
    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [Colour]> {
        let area = area.within(self.bounds());
        let rows = self.pixels.chunks_exact_mut(self.width.max(1));
        rows.skip(area.y as usize)
            .take(area.height as usize)
            .map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let mut rows = self.rows_mut(area);
        // Copying is quick even in a build that is not optimised.
        if let Some(first) = rows.next() {
            first.fill(colour);
            rows.for_each(|row| row.copy_from_slice(first));
        }
    }

    /// Fills with smooth, round corners.
    pub fn fill_rounded(&mut self, area: Rect, radius: i32, colour: Colour) {
        let radius = radius.min(area.width / 2).min(area.height / 2).max(0);
        let core = area.inset(radius);
        self.fill(Rect::new(area.x, core.y, area.width, core.height), colour);
        self.fill(Rect::new(core.x, area.y, core.width, radius), colour);
        self.fill(Rect::new(core.x, core.bottom(), core.width, radius), colour);
        for (across, down) in (0..radius).flat_map(|x| (0..radius).map(move |y| (x, y))) {
            let distance = (across as f32 + 0.5).hypot(down as f32 + 0.5);
            let opacity = ((radius as f32 + 0.5 - distance) * 255.0) as u8;
            for x in [core.x - 1 - across, core.right() + across] {
                for y in [core.y - 1 - down, core.bottom() + down] {
                    self.blend(Point { x, y }, colour, opacity);
                }
            }
        }
    }

    /// Lays `colour` over one pixel; an opacity of 255 replaces it.
    pub fn blend(&mut self, at: Point, colour: Colour, opacity: u8) {
        if opacity > 0 && self.bounds().contains(at) {
            let pixel = &mut self.pixels[at.y as usize * self.width + at.x as usize];
            let (over, under) = (u32::from(opacity), u32::from(!opacity));
            let mix = |mask: u32| (((colour & mask) * over + (*pixel & mask) * under) / 255) & mask;
            *pixel = mix(0xFF_0000) | mix(0xFF00) | mix(0xFF);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_colours_exactly_the_pixels_in_its_area() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (width, height) = (random.usize(0..9), random.usize(0..9));
            let mut number = || random.i32(-6..14);
            let area = Rect::new(number(), number(), number(), number());
            let mut canvas = Canvas::new(width, height);
            canvas.fill_rounded(area, 3, 7);
            canvas.fill(area, 7);
            for (index, &pixel) in canvas.pixels().iter().enumerate() {
                let (x, y) = ((index % width) as i32, (index / width) as i32);
                assert_eq!(pixel == 7, area.contains(Point { x, y }), "{area:?}");
            }
        }
    }

    #[test]
    fn blending_mixes_each_channel() {
        let mut canvas = Canvas::new(1, 1);
        canvas.blend(Point::default(), 0xFF_00FF, 255);
        canvas.blend(Point::default(), 0x00_FFFF, 51);
        assert_eq!(canvas.pixels(), [0xCC_33FF]);
    }
}
