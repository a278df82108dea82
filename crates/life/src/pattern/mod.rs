//! Starting patterns: read from files, typed, or called by name.

mod lists;
mod named;
mod picture;
mod rle;
mod suffix;

use std::borrow::Cow;
use std::io::Read;

use crate::{Cells, Error, FILE_LIMIT, Rule, Topology};

/// Live cells, and whatever their file said about where and how to run them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    cells: Cells,
    position: Option<(i64, i64)>,
    /// Whether the position holds in every world, and not just in the pattern's own.
    pinned: bool,
    rule: Option<Rule>,
    topology: Option<Topology>,
    generation: u64,
}

/// How the files of other formats begin.
const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"[M2]", "Macrocell files"),
    (b"#MCell", "MCell files"),
    (b"@RULE", "Golly rule tables"),
    (b"PK\x03\x04", "ZIP archives"),
    (b"\x89PNG", "PNG images"),
    (b"GIF8", "GIF images"),
    (b"\xFF\xD8\xFF", "JPEG images"),
    (b"3D version", "three-dimensional RLE3 files"),
];

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, a picture of `*`s, or (row, column) pairs, gzipped
    /// or not. The content decides which, and may be up to [`FILE_LIMIT`] bytes uncompressed.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let file = decompressed(file)?;
        if let Some((_, format)) = OTHER_FORMATS
            .iter()
            .find(|(start, _)| file.starts_with(start))
        {
            return Err(Error::Unsupported(format.to_string()));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&file);
        let lines = Lines::new(&text);

        let mut comments = lines.clone().take_while(|(_, line)| is_comment(line));
        if let Some((number, version)) = comments
            .find_map(|(number, line)| Some((number, line.trim().strip_prefix("#Life 1.")?)))
        {
            return match version {
                "05" => picture::read_blocks(lines),
                "06" => lists::read_life_106(lines),
                _ => Err(fault(
                    number,
                    "the only versions of #Life are 1.05 and 1.06",
                )),
            };
        }
        let mut body = lines
            .clone()
            .map(|(_, line)| line)
            .filter(|line| !is_comment(line));
        match body.next() {
            // The empty pattern in headerless RLE looks like a plaintext comment.
            None if text.trim() == "!" => Ok(Self::default()),
            None => Err(Error::NoPattern),
            Some(line) if rle::is_header(line) => rle::read(lines),
            Some(line) if line.contains([',', ';', '(']) && !line.contains(['$', '!', '*']) => {
                Self::parse_pairs(&text)
            }
            Some(line) if lists::is_bare_pair(line) => Err(fault(1, lists::AMBIGUOUS)),
            Some(line) if rle::is_body(line) || body.any(rle::is_body) => rle::read(lines),
            Some(_) => picture::read_blocks(lines),
        }
    }

    /// Reads (row, column) pairs, such as `(1,2) (2,3)` or `1,2; 2,3`, for [`Pattern::from_pairs`].
    pub fn parse_pairs(text: &str) -> Result<Self, Error> {
        lists::read_rows_and_columns(Lines::new(text))
    }

    /// Live cells at these `(row, column)` pairs, counted from 0. They keep those places in any world.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let cells = pairs
            .into_iter()
            .map(|(row, column)| (column, row))
            .collect();
        Ok(Self {
            pinned: true,
            ..Self::from_cells(&cells)?
        })
    }

    /// The cells as a pattern, which keeps its place on the plane and is centred in other worlds.
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        cells
            .bounds()
            .map_or(Ok(()), |bounds| Topology::Plane.admit(bounds))?;
        let (corner, cells) = cells.corner_and_shape();
        Ok(Self {
            cells,
            position: Some(corner),
            ..Self::default()
        })
    }

    /// The live cells, measured from the pattern's top-left corner.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The rule that the file names.
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// The bounded world that the file names.
    pub fn topology(&self) -> Option<Topology> {
        self.topology
    }

    /// Where the file puts the top-left corner, in its own world.
    pub fn position(&self) -> Option<(i64, i64)> {
        self.position
    }

    /// The generation that the file names, or 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Where the top-left corner goes unless told otherwise: at its own position on the plane (0,0
    /// if it has none) and in a world of its own size, and so as to centre it in any other.
    pub fn corner_in(&self, topology: Topology) -> (i64, i64) {
        let Some(area) = topology.area() else {
            return self.position.unwrap_or_default();
        };
        let at_home = self.pinned || self.topology.and_then(Topology::area) == Some(area);
        self.position.filter(|_| at_home).unwrap_or_else(|| {
            let bounds = self.cells.bounds().unwrap_or_default();
            let margin = |world: u64, pattern: u64| (world / 2).saturating_sub(pattern / 2) as i64;
            (
                margin(area.width, bounds.width) - bounds.x,
                margin(area.height, bounds.height) - bounds.y,
            )
        })
    }
}

fn decompressed(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let mut file = Cow::Borrowed(file);
    if file.starts_with(b"\x1F\x8B") {
        let mut plain = Vec::new();
        let mut reader = flate2::bufread::MultiGzDecoder::new(&*file).take(FILE_LIMIT as u64 + 1);
        reader
            .read_to_end(&mut plain)
            .map_err(|error| Error::BadGzip(error.to_string()))?;
        file = Cow::Owned(plain);
    }
    if file.len() > FILE_LIMIT {
        return Err(Error::FileTooLarge);
    }
    Ok(file)
}

/// Numbered lines, ended by LF, CRLF or CR.
#[derive(Clone)]
struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 0,
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        self.number += 1;
        Some((self.number, line))
    }
}

/// Whether a line is blank or a comment, in any format.
fn is_comment(line: &str) -> bool {
    matches!(line.trim_start().bytes().next(), None | Some(b'#' | b'!'))
}

fn fault(line: usize, reason: impl Into<String>) -> Error {
    Error::BadPattern {
        line,
        reason: reason.into(),
    }
}

/// A name without what people vary in it.
pub(crate) fn name_key(name: &str) -> String {
    name.replace([' ', '\t', '-', '_', '\''], "").to_lowercase()
}
