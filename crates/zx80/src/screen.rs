//! The ZX80's screen for the host: as text for a terminal, and as a bitmap.

use std::fmt::Write;

use anstyle::Style;
use zx80_basic::charset;
use zx80_machine::Picture;

use crate::bitmap::Bitmap;

/// One line for each row, with inverse video as escape codes; print it through `anstream`, which
/// removes them unless it is writing to a terminal. Blank rows at the end are left out, and so are
/// all but one of those above the bottom row, where reports and the edit line stand.
pub fn text(rows: &[&[u8]; 24]) -> String {
    let is_used = |row: &&[u8]| row.iter().any(|&code| code != 0);
    let [upper @ .., bottom] = rows;
    let used = upper.iter().rposition(is_used).map_or(0, |last| last + 1);
    let mut shown = upper[..used].to_vec();
    if is_used(bottom) {
        if (1..upper.len()).contains(&used) {
            shown.push(&[]);
        }
        shown.push(bottom);
    }
    shown.into_iter().map(line).collect()
}

fn line(codes: &[u8]) -> String {
    const INVERSE: Style = Style::new().invert();
    let cells: Vec<_> = codes.iter().map(|&code| charset::cell(code)).collect();
    let mut line = String::new();
    for run in cells.chunk_by(|a, b| a.inverse == b.inverse) {
        let style = if run[0].inverse {
            INVERSE
        } else {
            Style::new()
        };
        let characters: String = run.iter().map(|cell| cell.character).collect();
        let _ = write!(line, "{style}{characters}{style:#}");
    }
    format!("{}\n", line.trim_end_matches(' '))
}

/// The whole picture, border included, one pixel to a pixel.
pub fn bitmap(picture: &Picture) -> Bitmap {
    let mut bitmap = Bitmap::black(Picture::WIDTH as u16, Picture::HEIGHT as u16);
    for y in 0..Picture::HEIGHT {
        for x in (0..Picture::WIDTH).filter(|&x| !picture.is_black(x, y)) {
            bitmap.whiten(x..x + 1, y..y + 1);
        }
    }
    bitmap
}
