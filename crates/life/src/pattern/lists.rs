//! Lists of coordinates: Life 1.06, and (row, column) pairs.

use super::{Lines, Pattern, fault, is_comment};
use crate::Error;
use crate::error::excerpt;

pub(super) const AMBIGUOUS: &str = "these numbers could be x and y, or row and column: \
    start the file with \"#Life 1.06\" for the first, or write row,column for the second";

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;()[]\"".contains(symbol)
}

/// Whether a line is the first row of a spreadsheet of pairs.
fn is_heading(line: &str) -> bool {
    let heading = line.replace(is_separator, "").to_lowercase();
    matches!(heading.as_str(), "rowcolumn" | "rowcol")
}

pub(super) fn is_bare_pair(line: &str) -> bool {
    let mut are_numbers = line
        .split_whitespace()
        .map(|word| word.parse::<i64>().is_ok());
    [(); 3].map(|()| are_numbers.next()) == [Some(true), Some(true), None]
}

pub(super) fn read_life_106(lines: Lines) -> Result<Pattern, Error> {
    let rule = lines.clone().find_map(|(_, line)| line.strip_prefix("#R "));
    let rule = rule.map(str::parse).transpose()?;
    let cells = read_pairs(lines)?.into_iter().collect();
    Ok(Pattern {
        rule,
        ..Pattern::from_cells(&cells)?
    })
}

pub(super) fn read_rows_and_columns(lines: Lines) -> Result<Pattern, Error> {
    let lines = lines.skip_while(|(_, line)| is_comment(line) || is_heading(line));
    Pattern::from_pairs(read_pairs(lines)?)
}

/// Whole numbers two at a time. No pair runs past a line's end or a bracket.
fn read_pairs<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<(i64, i64)>, Error> {
    let mut pairs = Vec::new();
    for (number, line) in lines.filter(|(_, line)| !is_comment(line)) {
        // Some spreadsheets write a semicolon in place of the comma.
        let pair_ends: &[char] = match line.contains(',') {
            true => &[')', ']', ';'],
            false => &[')', ']'],
        };
        for group in line.split(pair_ends) {
            let malformed = || {
                let found = excerpt(group.trim());
                fault(
                    number,
                    format!("expected pairs of whole numbers, like 2,3, not {found:?}"),
                )
            };
            let words = group.split(is_separator).filter(|word| !word.is_empty());
            let mut numbers = words.map(|word| word.parse().ok());
            while let Some(first) = numbers.next() {
                pairs.push(first.zip(numbers.next().flatten()).ok_or_else(malformed)?);
            }
        }
    }
    Ok(pairs)
}
