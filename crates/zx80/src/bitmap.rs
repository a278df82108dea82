//! Black-and-white pictures, as PNG files and animated GIFs.

use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};

/// Black, then white.
const PALETTE: [u8; 6] = [0, 0, 0, 255, 255, 255];

#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: u16,
    height: u16,
    /// Indexes into the palette, row by row.
    pixels: Vec<u8>,
}

impl Bitmap {
    pub fn black(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; usize::from(width) * usize::from(height)],
        }
    }

    pub fn whiten(&mut self, columns: Range<usize>, rows: Range<usize>) {
        for y in rows {
            self.pixels[y * usize::from(self.width)..][columns.clone()].fill(1);
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&PALETTE[..]);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }
}

/// A looping GIF of bitmaps of one size. A run of equal bitmaps is stored once.
#[derive(Default)]
pub struct Animation {
    encoder: Option<gif::Encoder<Vec<u8>>>,
    /// The latest bitmap, held back until its length is known.
    showing: Option<Bitmap>,
    /// Time added but not yet written; GIF counts in hundredths, and the remainder carries over.
    unwritten: Duration,
}

impl Animation {
    const TICK: Duration = Duration::from_millis(10);
    /// Browsers stretch anything shorter to a tenth of a second.
    const FEWEST_TICKS: u16 = 2;

    pub fn add(&mut self, bitmap: Bitmap, length: Duration) -> Result<()> {
        if self.showing.as_ref() != Some(&bitmap) {
            self.write_showing()?;
            self.showing = Some(bitmap);
        }
        self.unwritten += length;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write_showing()?;
        let encoder = self.encoder.context("there was no picture to animate")?;
        Ok(encoder.into_inner()?)
    }

    fn write_showing(&mut self) -> Result<()> {
        let Some(bitmap) = self.showing.take() else {
            return Ok(());
        };
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            vacant => {
                let mut encoder =
                    gif::Encoder::new(Vec::new(), bitmap.width, bitmap.height, &PALETTE)?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                vacant.insert(encoder)
            }
        };
        let ticks = self.unwritten.as_millis() / Self::TICK.as_millis();
        self.unwritten =
            Duration::from_nanos((self.unwritten.as_nanos() % Self::TICK.as_nanos()) as u64);
        encoder.write_frame(&gif::Frame {
            width: bitmap.width,
            height: bitmap.height,
            delay: u16::try_from(ticks)
                .unwrap_or(u16::MAX)
                .max(Self::FEWEST_TICKS),
            buffer: Cow::Owned(bitmap.pixels),
            ..gif::Frame::default()
        })?;
        Ok(())
    }
}
