//! Pictures, a character to a cell: plaintext, rows of `*`s, and the blocks of Life 1.05.

use std::iter::repeat_n;

use super::{Lines, Pattern, fault};
use crate::cells::Word;
use crate::{Cells, Error, FILE_LIMIT, Rect, Rule, Topology};

/// Reads a picture. In Life 1.05, each `#P x y` starts another at that place.
pub(super) fn read_blocks(lines: Lines) -> Result<Pattern, Error> {
    let mut settings = Pattern::default();
    let mut words = Vec::new();
    let mut block = Cells::default();
    let (mut left, mut y) = (0, 0);
    let (mut started, mut positioned) = (false, false);
    for (number, line) in lines {
        let (tag, rest) = line
            .trim()
            .split_once([' ', '\t'])
            .unwrap_or((line.trim(), ""));
        match tag {
            "#P" => {
                (left, y) = position(rest)
                    .ok_or_else(|| fault(number, "expected #P and two whole numbers"))?;
                Topology::Plane.admit(Rect::new(left, y, 1, 1))?;
                words.extend(std::mem::take(&mut block).words());
                (started, positioned) = (true, true);
            }
            "#R" => settings.read_rule(rest)?,
            "#N" if rest.is_empty() => settings.rule = Some(Rule::LIFE),
            _ if is_drawn_with_hashes(line) => {
                return Err(fault(
                    number,
                    "# starts a comment, so draw live cells as * or O",
                ));
            }
            _ if tag.starts_with(['#', '!']) || (tag.is_empty() && !started) => {}
            _ => {
                read_row(line, left, y, &mut block).map_err(|symbol| stray(number, symbol))?;
                block.check_room(words.len() as u64)?;
                (started, y) = (true, y + 1);
            }
        }
    }
    if !positioned {
        return Ok(Pattern {
            cells: block,
            ..settings
        });
    }
    words.extend::<&[Word]>(block.words());
    let placed = Pattern::from_cells(&Cells::from_words(words))?;
    // In a bounded world of the file's own, the pattern is centred.
    let position = placed.position.filter(|_| settings.topology.is_none());
    Ok(Pattern {
        cells: placed.cells,
        position,
        ..settings
    })
}

fn position(text: &str) -> Option<(i64, i64)> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Some((0, 0)),
        [x, y] => x.parse().ok().zip(y.parse().ok()),
        _ => None,
    }
}

/// Such a row would otherwise be lost as a comment.
fn is_drawn_with_hashes(line: &str) -> bool {
    line.contains('#') && line.contains('.') && line.trim().chars().all(|c| c == '#' || c == '.')
}

fn read_row(line: &str, left: i64, y: i64, cells: &mut Cells) -> Result<(), char> {
    for (x, symbol) in (left..).zip(line.trim_end().chars()) {
        match symbol {
            '*' | 'O' | 'o' => cells.push(x, y, 1),
            '.' | ' ' | '\u{A0}' => {}
            _ => return Err(symbol),
        }
    }
    Ok(())
}

fn stray(number: usize, symbol: char) -> Error {
    let reason = format!(
        "a picture has * or O for live cells, and . or a space for dead ones, not {symbol:?}"
    );
    fault(number, reason)
}

impl Cells {
    /// The shape as rows of `*`s and spaces, with no trailing spaces. No cells give no rows.
    pub fn picture(&self) -> Result<String, Error> {
        self.picture_of(self.bounds().unwrap_or_default())
    }

    /// Like [`Cells::picture`], but of any rectangle of up to [`FILE_LIMIT`] cells.
    pub fn picture_of(&self, area: Rect) -> Result<String, Error> {
        let Rect { width, height, .. } = area;
        if width.max(1).saturating_mul(height) > FILE_LIMIT as u64 {
            return Err(Error::PictureTooLarge { width, height });
        }
        let mut text = String::new();
        let mut repeat = |symbol, count: u64| text.extend(repeat_n(symbol, count as usize));
        let (mut x, mut y) = (area.x, area.y);
        for run in self.within(area).runs() {
            if run.y != y {
                repeat('\n', run.y.abs_diff(y));
                (x, y) = (area.x, run.y);
            }
            repeat(' ', run.x.abs_diff(x));
            repeat('*', run.width);
            x = run.right();
        }
        repeat('\n', area.bottom().abs_diff(y));
        Ok(text)
    }
}
