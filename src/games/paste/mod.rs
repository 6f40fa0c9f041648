//! The tolerant reader: one case, as people paste it.
//!
//! It removes decoration and hands the cells to the strict format. It never guesses: a line that may
//! be a mistyped row is refused rather than dropped, and so is text that may hold several cases.

pub(crate) mod decorate;
mod grammar;
mod line;
mod prose;
mod rows;
mod wrapping;

use crate::ParseError;
use crate::strict::{self, Grid};
use crate::text::counted;
pub use grammar::Grammar;
use line::{Kind, Line};
use prose::could_be_a_row;
use wrapping::{reported, unindented, unlabelled};

/// A case in the strict format, and what else the text said.
#[derive(Debug, PartialEq)]
pub(crate) struct Pasted {
    pub cells: String,
    pub rows_added: usize,
    pub stated_answer: Option<i64>,
}

/// The cells on the line at this place.
struct Rows {
    at: usize,
    cells: String,
    is_labelled: bool,
}

const SEVERAL: &str = "Give one case a file, or one a line with --batch";

pub(crate) fn read(grammar: &Grammar, text: &str) -> Result<Pasted, ParseError> {
    let Grid { width, height, unit, .. } = *grammar.grid;
    let text = text.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let lines =
        Vec::from_iter((1..).zip(strict::lines(&text)).map(|(n, it)| Line::new(grammar, n, it)));
    let lines = unindented(grammar, reported(grammar, &lines).unwrap_or(&lines));
    if let Some(tiles) = larger_square(grammar, &lines) {
        return Err(ParseError::new(format!("{tiles} {unit}s, not {}", grammar.grid.area())));
    }

    let (mut found, mut others) = (Vec::new(), Vec::new());
    for (at, line) in (0..).zip(&lines).filter(|it| matches!(it.1.kind, Kind::Cells | Kind::Prose))
    {
        let (bare, is_labelled) = unlabelled(grammar, line).unwrap_or((line.clone(), false));
        match rows::cells(grammar, &bare) {
            Ok(cells) => found.push(Rows { at, cells, is_labelled }),
            Err(error) => others.push((bare, error)),
        }
    }
    let cells = String::from_iter(found.iter().map(|rows| &rows.cells[..]));
    let rows = cells.len() / width;
    let suspect = |is_whole| others.iter().find(|it| could_be_a_row(grammar, &it.0, is_whole));
    if let Some((_, error)) = suspect(true).or(others.first().filter(|_| rows == 0)) {
        return Err(error.clone());
    } else if let Some((line, error)) = suspect(rows >= height) {
        let cause = "this may be a mistyped row. If it is a remark, end it with a colon";
        let doubt = ParseError::on_line(line.number, cause.to_owned());
        return Err(if line.kind == Kind::Cells { error.clone() } else { doubt });
    }
    let last = found.last().ok_or_else(|| ParseError::new(format!("no {unit}s")))?;
    check_one_case(&lines, &found, width)?;

    let rows_added = height.saturating_sub(rows);
    if rows > height || rows_added > 0 && grammar.filler.is_none() {
        let hint = if rows > height { format!(". {SEVERAL}") } else { String::new() };
        return Err(ParseError::new(format!("{}, not {height}{hint}", counted(rows, "row"))));
    }
    let filling: String = grammar.filler.into_iter().cycle().take(rows_added * width).collect();
    let stated_answer = lines[last.at + 1..].iter().rev().find_map(prose::stated_answer);
    Ok(Pasted { cells: filling + &cells, rows_added, stated_answer })
}

/// Rows belong to one case only if nothing parts them but one rule, or equal runs of blank lines.
fn check_one_case(lines: &[Line], found: &[Rows], width: usize) -> Result<(), ParseError> {
    let mut usual_gap = None;
    for (above, below) in found.iter().zip(&found[1..]) {
        let (text, mut between) = (&lines[above.at].text, &lines[above.at + 1..below.at]);
        if let [Line { kind: Kind::Rule, .. }] = between {
            between = &[];
        }
        let closes = text.matches([']', '}', ')']).count() > text.matches(['[', '{', '(']).count();
        let (at, cause) = if let Some(other) = between.iter().find(|it| it.kind != Kind::Blank) {
            (other, "this is no row, but stands between rows")
        } else if above.cells.len().max(below.cells.len()) > width || closes || below.is_labelled {
            (&lines[below.at], "this may begin another case")
        } else if *usual_gap.get_or_insert(between.len()) != between.len() {
            (&lines[below.at], "uneven blank lines may part several cases")
        } else {
            continue;
        };
        return Err(ParseError::on_line(at.number, format!("{cause}. {SEVERAL}")));
    }
    Ok(())
}

/// The size of, say, a 15-puzzle, whose two-digit tiles would otherwise read as ragged rows.
fn larger_square(grammar: &Grammar, lines: &[Line]) -> Option<usize> {
    let rows = Vec::from_iter(lines.iter().filter(|line| line.kind == Kind::Cells));
    let is_square =
        grammar.filler.is_none() && rows.iter().all(|it| it.words().len() == rows.len());
    (is_square && rows.len() > grammar.grid.width).then_some(rows.len().pow(2))
}

#[cfg(test)]
mod tests;
