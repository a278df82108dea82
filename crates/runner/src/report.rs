//! How a run or a direct command ended.

use std::fmt;

/// The `code/line` that the ZX80 shows on its bottom row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// 0 to 9, unless a program has poked another.
    pub code: u8,
    /// The line that was running, or the target of a jump that found no line.
    pub line: i16,
}

impl Report {
    /// A variable or array was not found.
    pub const NOT_FOUND: u8 = 2;
    /// There was no room in memory.
    pub const OUT_OF_MEMORY: u8 = 4;
    /// There was no room on the screen.
    pub const SCREEN_FULL: u8 = 5;
    /// The line of a report that ends a direct command.
    pub const DIRECT: i16 = -2;

    /// Whether the program failed, as against finishing or reaching a STOP.
    pub fn is_error(self) -> bool {
        !matches!(self.code, 0 | 9)
    }

    /// The code in words.
    pub fn meaning(self) -> &'static str {
        match self.code {
            0 => "finished",
            1 => "NEXT without FOR",
            Self::NOT_FOUND => "variable not found",
            3 => "subscript out of range",
            Self::OUT_OF_MEMORY => "out of memory",
            Self::SCREEN_FULL => "screen full",
            6 => "arithmetic overflow or division by zero",
            7 => "RETURN without GO SUB",
            8 => "INPUT as a direct command",
            9 => "stopped",
            _ => "a code of the program's own",
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, meaning) = (self.code, self.meaning());
        match self.line {
            Self::DIRECT => write!(f, "report {code} in a direct command: {meaning}"),
            line => write!(f, "report {code} at line {line}: {meaning}"),
        }
    }
}
