//! The rows on one line.

use super::Grammar;
use super::line::{Line, SEPARATORS};
use crate::ParseError;

/// The line's cells, if they are one row, a whole case, or several rows with a separator after each.
pub(super) fn cells(grammar: &Grammar, line: &Line) -> Result<String, ParseError> {
    line.unknown_symbol(grammar).map_or(Ok(()), Err)?;
    if line.text.split_once("//").is_some_and(|(_, comment)| grammar.cells_in(comment) > 0) {
        return Err(line.error("the cells after // may be commented out"));
    }
    let (grid, cells) =
        (grammar.grid, String::from_iter(line.text.chars().filter_map(grammar.cell)));
    // For each kind of separator, the number of cells in each piece that it cuts the line into.
    let cuts = SEPARATORS.map(|kind| {
        let pieces = line.text.split(|symbol| kind.contains(symbol));
        Vec::from_iter(pieces.map(|piece| grammar.cells_in(piece)).filter(|&count| count > 0))
    });
    let is_row = |piece: &usize| *piece == grid.width;
    let has_row_ends = cuts.iter().any(|pieces| pieces.len() > 1 && pieces.iter().all(is_row));
    let is_short = cells.len() < 2 * grid.width;

    for (kind, pieces) in SEPARATORS.iter().zip(&cuts).filter(|(_, pieces)| pieces.len() > 1) {
        let odd_one = match kind {
            _ if kind.contains('/') => pieces.iter().find(|piece| !is_row(piece)),
            // Spacing is only looks, within one row or where something else ends the rows.
            _ if is_short || kind.contains(' ') && has_row_ends => None,
            // Brackets or quotes around several rows may be around several cases.
            _ if has_row_ends => pieces.iter().find(|&&piece| piece > grid.width),
            _ => pieces.iter().find(|piece| !is_row(piece) && pieces.len() < cells.len()),
        };
        if let Some(found) = odd_one {
            let cause = format!("one of its rows has {found} {}s, not {}", grid.unit, grid.width);
            return Err(line.error(cause));
        }
    }
    // Without row ends, a line of several rows cannot be told from a truncated case.
    match if is_short { grid.width } else { grid.area() } {
        wanted if has_row_ends || cells.len() == wanted => Ok(cells),
        wanted => Err(ParseError::wrong_width(line.number, cells.len(), grid.unit, wanted)),
    }
}
