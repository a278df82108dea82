use crate::{COORDINATE_LIMIT, FILE_LIMIT, Rect, Rule, Topology};

/// Why something could not be done. Messages are one line, and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a rule.
    #[error("{text:?} is not a rule: {reason}")]
    BadRule {
        /// The start of the text.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The text, of which this is the start, does not describe a world.
    #[error(
        "{0:?} is not a world: use plane, box:WxH, torus:WxH, wrap-x:WxH or wrap-y:WxH, with sides from 1 to {max}",
        max = Topology::MAX_SIDE
    )]
    BadTopology(String),
    /// The text is not an update order.
    #[error("{0:?} is not an update order: use simultaneous, sequential or random")]
    BadUpdate(String),
    /// A pattern's text is faulty.
    #[error("line {line}: {reason}")]
    BadPattern {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// The file is blank, or all comments.
    #[error("there is no pattern in it: every line is blank, or a comment that starts with # or !")]
    NoPattern,
    /// The file begins as gzip, but cannot be decompressed.
    #[error("its gzip data is damaged: {0}")]
    BadGzip(String),
    /// A format, family of rules or kind of world, named here, that this crate does not run.
    #[error("{0} are not supported")]
    Unsupported(String),
    /// No pattern has this name.
    #[error("no pattern is called {0:?}")]
    UnknownName(String),
    /// A density outside 0 to 1.
    #[error("a density must be from 0 to 1 (0% to 100%)")]
    BadDensity,
    /// Some cells would lie outside a bounded world.
    #[error(
        "the pattern is {}x{} with its top-left corner at {},{}, so it does not fit in {topology}",
        cells.width, cells.height, cells.x, cells.y
    )]
    DoesNotFit {
        /// Where the cells would be.
        cells: Rect,
        /// The world that they would leave.
        topology: Topology,
    },
    /// A cell beyond [`COORDINATE_LIMIT`].
    #[error("cells must lie within {COORDINATE_LIMIT} of 0,0")]
    TooFar,
    /// A file over [`FILE_LIMIT`].
    #[error("it is over the limit of {} MiB for a pattern file, uncompressed", FILE_LIMIT >> 20)]
    FileTooLarge,
    /// A picture of more than [`FILE_LIMIT`] cells.
    #[error("a picture of {width}x{height} cells is too large to draw; RLE can hold it")]
    PictureTooLarge {
        /// In cells.
        width: u64,
        /// In cells.
        height: u64,
    },
    /// A world or a pattern is too large, or has grown too large.
    #[error("the cells need more than the memory limit of {} MiB", limit.div_ceil(1 << 20))]
    MemoryLimit {
        /// In bytes.
        limit: u64,
    },
    /// A rule with B0 on the plane.
    #[error(
        "B0 rules such as {0} would fill the endless plane at once; use a bounded world, such as torus:256x256"
    )]
    FillsThePlane(Rule),
    /// Sequential or random update on the plane.
    #[error(
        "the endless plane cannot be updated a cell at a time; use a bounded world, such as torus:35x35"
    )]
    EndlessSweep,
}

/// As much of a user's text as belongs in a message. Print it with `{:?}`, which escapes it.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}
