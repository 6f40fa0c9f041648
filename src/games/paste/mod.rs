//! The tolerant reader: one case, as people paste it.
//!
//! It removes decoration and hands the cells to the strict format. It never guesses: a line that may
//! be a mistyped row is refused rather than dropped, and so is text that may hold several cases.

mod grammar;
mod line;
mod remarks;
mod rows;
mod wrapping;

use crate::ParseError;
use crate::strict::{self, GridFormat};
use crate::text::counted;
pub use grammar::Grammar;
use line::{Line, LineKind};
use wrapping::{CLOSERS, OPENERS};

/// A case in the strict format, and what else the text said.
#[derive(Debug, PartialEq)]
pub(crate) struct Pasted {
    pub cells: String,
    pub rows_added: usize,
    pub stated_answer: Option<i64>,
}

/// A line that holds one row or several.
struct Rows {
    /// Its index among the lines.
    at: usize,
    cells: String,
    is_labelled: bool,
}

const SEVERAL: &str = "Give one case a file, or one a line with --batch";

pub(crate) fn read(grammar: &Grammar, text: &str) -> Result<Pasted, ParseError> {
    let GridFormat { width, height, unit, .. } = *grammar.grid;
    let lines = lines(grammar, text);
    if let Some(tiles) = larger_square(grammar, &lines) {
        return Err(ParseError::new(format!("{tiles} {unit}s, not {}", grammar.grid.area())));
    }

    let (mut found, mut others) = (Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        if matches!(line.kind, LineKind::Cells | LineKind::Prose) {
            wrapping::refuse_computing(grammar, line)?;
            let (bare, is_labelled) =
                wrapping::unlabelled(grammar, line).unwrap_or((line.clone(), false));
            match rows::cells(grammar, &bare) {
                Ok(cells) => found.push(Rows { at, cells, is_labelled }),
                Err(error) => others.push((bare, error)),
            }
        }
    }
    let cells = String::from_iter(found.iter().map(|rows| &rows.cells[..]));
    let rows = cells.len() / width;
    check_remarks(grammar, &others, rows)?;
    let last = found.last().ok_or_else(|| ParseError::new(format!("no {unit}s")))?;
    check_one_case(&lines, &found, width)?;
    wrapping::refuse_later_changes(&lines)?;

    let rows_added = height.saturating_sub(rows);
    if rows > height || rows_added > 0 && grammar.filler.is_none() {
        let hint = if rows > height { format!(". {SEVERAL}") } else { String::new() };
        return Err(ParseError::new(format!("{}, not {height}{hint}", counted(rows, "row"))));
    }
    if rows_added > 0 && wrapping::is_cut_off(&lines, &lines[last.at]) {
        return Err(lines[last.at].error("the list of rows does not end, so it may be cut off"));
    }
    let filling: String = grammar.filler.into_iter().cycle().take(rows_added * width).collect();
    let stated_answer = lines[last.at + 1..].iter().rev().find_map(remarks::stated_answer);
    Ok(Pasted { cells: filling + &cells, rows_added, stated_answer })
}

fn lines(grammar: &Grammar, text: &str) -> Vec<Line> {
    let text = text.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let mut in_block = false;
    let line = |(number, text)| Line::new(grammar, number, text, &mut in_block);
    let lines = Vec::from_iter((1..).zip(strict::lines(&text)).map(line));
    wrapping::unindented(grammar, wrapping::reported(grammar, &lines).unwrap_or(&lines))
}

/// Sees that the `others`, each with the reason why it is no row, can be dropped beside `rows` rows.
fn check_remarks(
    grammar: &Grammar,
    others: &[(Line, ParseError)],
    rows: usize,
) -> Result<(), ParseError> {
    let is_short = rows < grammar.grid.height;
    let is_mistyped = |line: &Line| {
        remarks::resembles_a_row(grammar, line) || is_short && line.kind == LineKind::Cells
    };
    let mistyped = others.iter().find(|(line, _)| is_mistyped(line));
    if let Some((_, error)) = mistyped.or(others.first().filter(|_| rows == 0)) {
        return Err(error.clone());
    }
    let doubtful = others.iter().find(|(line, _)| !remarks::is_plainly_a_remark(grammar, line));
    if let Some((line, _)) = doubtful.filter(|_| is_short && grammar.filler.is_some()) {
        let advice = "If it is a remark, end it with a colon";
        return Err(ParseError::new(format!("line {} may be a row. {advice}", line.number)));
    }
    Ok(())
}

/// Rows belong to one case only if they are all commented alike, and nothing parts them but one rule or
/// equal runs of blank lines.
fn check_one_case(lines: &[Line], found: &[Rows], width: usize) -> Result<(), ParseError> {
    let mut usual_gap = None;
    for (above, below) in found.iter().zip(&found[1..]) {
        let (upper, lower) = (&lines[above.at], &lines[below.at]);
        if upper.comment_depth != lower.comment_depth {
            let commented = if upper.comment_depth > lower.comment_depth { upper } else { lower };
            let cause = "this row is commented out, and others are not. Delete it, or its mark";
            return Err(commented.error(cause));
        }
        let between = match &lines[above.at + 1..below.at] {
            [Line { kind: LineKind::Rule, .. }] => &[],
            between => between,
        };
        let closes_a_list =
            upper.text.matches(CLOSERS).count() > upper.text.matches(OPENERS).count();
        let has_several_rows = above.cells.len().max(below.cells.len()) > width;
        let (at, cause) =
            if let Some(other) = between.iter().find(|line| line.kind != LineKind::Blank) {
                (other, "this is no row, but stands between rows")
            } else if has_several_rows || closes_a_list || below.is_labelled {
                (lower, "this may begin another case")
            } else if *usual_gap.get_or_insert(between.len()) != between.len() {
                (lower, "uneven blank lines may part several cases")
            } else {
                continue;
            };
        return Err(at.error(format!("{cause}. {SEVERAL}")));
    }
    Ok(())
}

/// The size of, say, a 15-puzzle, whose two-digit tiles would otherwise read as ragged rows.
fn larger_square(grammar: &Grammar, lines: &[Line]) -> Option<usize> {
    let rows = Vec::from_iter(lines.iter().filter(|line| line.kind == LineKind::Cells));
    let is_square =
        grammar.filler.is_none() && rows.iter().all(|row| row.words().len() == rows.len());
    (is_square && rows.len() > grammar.grid.width).then_some(rows.len().pow(2))
}

#[cfg(test)]
mod tests;
