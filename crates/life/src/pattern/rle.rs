//! Run-length encoding: `b` is dead, `o` alive, `$` ends a row and `!` the pattern.

use std::hint::select_unpredictable;

use super::{Lines, Pattern, fault, is_comment, suffix};
use crate::error::excerpt;
use crate::rect::low_bits;
use crate::{COORDINATE_LIMIT, Cells, Error, Topology, World};

/// Introduces a world that Golly's suffixes cannot name.
const WORLD_COMMENT: &str = "#C World: ";

const IS_COUNT_OR_CELL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

pub(super) fn is_header(line: &str) -> bool {
    let after_x = line.trim_start().strip_prefix(['x', 'X']);
    after_x.is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether a line has anything that a picture would not.
pub(super) fn is_body(line: &str) -> bool {
    !line.contains('*')
        && line
            .bytes()
            .any(|byte| matches!(byte, b'b' | b'$' | b'!' | b'1'..=b'9'))
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Error> {
    let mut pattern = Pattern::default();
    let (mut size, mut commented_world) = (None, None);
    let mut lines = lines.peekable();
    while let Some((number, line)) = lines.next_if(|(_, line)| is_comment(line)) {
        let line = line.trim();
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            read_extension(fields, &mut pattern).ok_or_else(|| {
                fault(number, "expected #CXRLE Pos=X,Y Gen=N, with whole numbers")
            })?;
        } else if let Some(rule) = line.strip_prefix("#r ") {
            pattern.read_rule(rule)?;
        } else if let Some(world) = line.strip_prefix(WORLD_COMMENT) {
            commented_world = world.parse::<Topology>().ok();
        }
    }
    if let Some((number, line)) = lines.next_if(|(_, line)| is_header(line)) {
        size = Some(read_header(number, line, &mut pattern)?);
    }
    pattern.cells = read_body(lines)?;

    if let Some(topology) = pattern.topology {
        let same_size = |world: &Topology| world.area() == topology.area();
        pattern.topology = commented_world.filter(same_size).or(Some(topology));
        // Without a position, Golly centres the size that the header gives.
        let centred = size
            .zip(pattern.cells.bounds())
            .and_then(|((width, height), bounds)| {
                let (x, y) = suffix::origin(topology);
                let placed = bounds.moved(x - width / 2, y - height / 2);
                let true_size = bounds.right() <= width && bounds.bottom() <= height;
                (true_size && topology.admit(placed).is_ok())
                    .then_some((-(width / 2), -(height / 2)))
            });
        let (dx, dy) = suffix::origin(topology);
        let moved = |(x, y): (i64, i64)| (x.saturating_add(dx), y.saturating_add(dy));
        pattern.position = pattern.position.or(centred).map(moved);
    }
    Ok(pattern)
}

fn read_extension(fields: &str, pattern: &mut Pattern) -> Option<()> {
    let fields = fields
        .replace(" =", "=")
        .replace("= ", "=")
        .replace(", ", ",");
    for field in fields.split_whitespace() {
        if let Some(position) = field.strip_prefix("Pos=") {
            let (x, y) = position.split_once(',')?;
            pattern.position = Some((x.parse().ok()?, y.parse().ok()?));
        } else if let Some(generation) = field.strip_prefix("Gen=") {
            pattern.generation = generation.replace(',', "").parse().ok()?;
        }
    }
    Some(())
}

/// Reads `x = 3, y = 3, rule = B3/S23`, and returns the size, which files often get wrong.
fn read_header(number: usize, line: &str, pattern: &mut Pattern) -> Result<(i64, i64), Error> {
    let malformed = || {
        let found = excerpt(line);
        fault(
            number,
            format!("expected a header like \"x = 3, y = 3, rule = B3/S23\", not {found:?}"),
        )
    };
    let lower = line.to_ascii_lowercase();
    let (sizes, rule) = line.split_at(lower.find("rule").unwrap_or(line.len()));
    if let Some(rule) = rule.get("rule".len()..) {
        let rule = rule.trim_start().strip_prefix('=').ok_or_else(malformed)?;
        pattern.read_rule(rule.trim().trim_end_matches(','))?;
    }
    let sizes: String = sizes.to_ascii_lowercase().split_whitespace().collect();
    let size = || {
        let (width, height) = sizes.strip_prefix("x=")?.split_once("y=")?;
        let side = |text: &str| text.trim_end_matches(',').parse().ok();
        side(width).zip(side(height))
    };
    size().ok_or_else(malformed)
}

fn read_body<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Cells, Error> {
    let mut cells = Cells::default();
    let (mut x, mut y, mut count, mut last_line) = (0, 0, 0, 0);
    for (number, line) in lines.filter(|(_, line)| !line.trim_start().starts_with('#')) {
        let mut rest = line;
        last_line = number;
        loop {
            let (read, bits, width) = read_short_runs(rest.as_bytes(), &mut count);
            cells.check_room(0)?;
            cells.push(x, y, bits);
            x += width;
            let mut symbols = rest[read..].chars();
            let Some(symbol) = symbols.next() else {
                break;
            };
            let run = count.max(1);
            match symbol {
                '0'..='9' => count = count * 10 + i64::from(symbol as u8 - b'0'),
                'b' | '.' => (x, count) = (x + run, 0),
                'o' | 'A' if run > Topology::MAX_SIDE.into() => {
                    return Err(fault(
                        number,
                        format!("a row of {run} live cells is past the memory limit"),
                    ));
                }
                'o' | 'A' => {
                    cells.check_room(run as u64 / 64)?;
                    for done in (0..run).step_by(64) {
                        cells.push(x + done, y, low_bits(run - done));
                    }
                    (x, count) = (x + run, 0);
                }
                '$' => (x, y, count) = (0, y + run, 0),
                '!' => return Ok(cells),
                _ if symbol.is_whitespace() => {}
                _ => return Err(stray(number, &rest[read..])),
            }
            if x.max(y).max(count) > COORDINATE_LIMIT {
                return Err(Error::TooFar);
            }
            rest = symbols.as_str();
        }
    }
    if count > 0 {
        return Err(fault(
            last_line,
            "the RLE ends in a count, with no b, o or $ after it",
        ));
    }
    Ok(cells)
}

/// Reads digits, `b` and `o` until they would pass 64 cells. Returns the bytes read, and the cells
/// with their number. In a soup the next symbol is a coin toss, so nothing here branches on it.
fn read_short_runs(text: &[u8], count: &mut i64) -> (usize, u64, i64) {
    let (mut bits, mut width) = (0, 0);
    for (at, &byte) in text.iter().enumerate() {
        let is_digit = byte.is_ascii_digit();
        let run = select_unpredictable(is_digit, 0, (*count).max(1));
        let next_count = select_unpredictable(is_digit, *count * 10 + i64::from(byte & 15), 0);
        if !IS_COUNT_OR_CELL[usize::from(byte)] || width + run + next_count >= 64 {
            return (at, bits, width);
        }
        bits |= ((u64::from(byte == b'o') << run) - u64::from(byte == b'o')) << width;
        (width, *count) = (width + run, next_count);
    }
    (text.len(), bits, width)
}

fn stray(number: usize, text: &str) -> Error {
    let found = excerpt(text);
    fault(
        number,
        format!("two-state RLE has only counts, b, o, $ and !, but here is {found:?}"),
    )
}

/// Text that is broken into lines between its items.
struct Writer {
    text: Vec<u8>,
    columns: usize,
    line_start: usize,
}

impl Writer {
    #[inline(always)]
    fn item(&mut self, count: u64, symbol: u8) {
        let start = self.text.len();
        if count < 10 {
            // Without branches, for the same reason as in reading.
            let item = select_unpredictable(count == 1, [symbol, 0], [b'0' + count as u8, symbol]);
            self.text.extend_from_slice(&item);
            self.text.truncate(start + count.min(2) as usize);
        } else {
            self.text
                .extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
            self.text.push(symbol);
        }
        if self.text.len() - self.line_start > self.columns {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}

/// The heading, then RLE measured from the cells' bounding box, in lines of at most `columns`.
fn write(heading: String, cells: &Cells, columns: usize) -> String {
    let mut writer = Writer {
        line_start: heading.len(),
        text: heading.into_bytes(),
        columns,
    };
    let bounds = cells.bounds().unwrap_or_default();
    let (mut x, mut y) = (bounds.x, bounds.y);
    for run in cells.runs() {
        if run.y != y {
            writer.item(run.y.abs_diff(y), b'$');
            (x, y) = (bounds.x, run.y);
        }
        writer.item(run.x.abs_diff(x), b'b');
        writer.item(run.width, b'o');
        x = run.right();
    }
    writer.item(1, b'!');
    String::from_utf8(writer.text).expect("RLE is ASCII")
}

impl Cells {
    /// The shape as one line of RLE with no header, from the corner of [`Cells::bounds`].
    pub fn rle(&self) -> String {
        write(String::new(), self, usize::MAX)
    }
}

impl World {
    /// An RLE file that keeps the rule, the world, the position and the generation.
    ///
    /// Golly has no world that wraps only one way. It opens such a file as a box, while
    /// [`Pattern::parse`] finds the true world in a comment.
    pub fn rle_file(&self) -> String {
        let (cells, topology) = (self.cells(), self.topology());
        let bounds = cells.bounds().unwrap_or_default();
        let (x, y) = suffix::origin(topology);
        let mut text = format!("#CXRLE Pos={},{}", bounds.x - x, bounds.y - y);
        if self.generation() > 0 {
            text += &format!(" Gen={}", self.generation());
        }
        if let (true, false) | (false, true) = topology.wrapping() {
            text += &format!("\n{WORLD_COMMENT}{topology}");
        }
        let (rule, suffix) = (self.rule(), suffix::write(topology));
        text += &format!(
            "\nx = {}, y = {}, rule = {rule}{suffix}\n",
            bounds.width, bounds.height
        );
        write(text, &cells, 70) + "\n"
    }
}
