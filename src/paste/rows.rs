//! The rows on one line of cells.

use super::Grammar;
use super::line::{Line, Separator, separator};
use crate::ParseError;

/// The line's cells, if they are one row, or several whose ends are beyond doubt.
pub(super) fn cells(grammar: &Grammar, line: &Line) -> Result<String, ParseError> {
    let grid = grammar.grid;
    let mut cells = String::new();
    for &(column, symbol) in &line.symbols {
        match (grammar.cell)(symbol) {
            Some(cell) if grid.alphabet.contains(cell) => cells.push(cell),
            Some(_) => {
                return Err(ParseError::stranger(line.number, column, symbol, grid.alphabet));
            }
            None => {}
        }
    }
    let wrong = |found, wanted| Err(ParseError::wrong_width(line.number, found, grid.unit, wanted));
    let ragged = |pieces: &[usize]| pieces.iter().copied().find(|&piece| piece != grid.width);
    let wrong_row = |found: usize| {
        let cause = format!("one of its rows has {found} {}s, not {}", grid.unit, grid.width);
        Err(ParseError::on_line(line.number, cause))
    };

    let slashed = pieces(line, Separator::Slash);
    let mut has_row_ends = slashed.len() > 1;
    match ragged(&slashed) {
        None if !has_row_ends => return Ok(cells),
        Some(found) if has_row_ends => return wrong_row(found),
        _ => {}
    }
    if cells.len() < 2 * grid.width {
        return wrong(cells.len(), grid.width);
    }
    for kind in [Separator::Bracket, Separator::Quote, Separator::Comma, Separator::Space] {
        let pieces = pieces(line, kind);
        let says_nothing = pieces.len() == 1 || pieces.len() == cells.len();
        // Where something firmer ends the rows, spacing is only looks.
        if says_nothing || kind == Separator::Space && has_row_ends {
            continue;
        }
        match ragged(&pieces) {
            Some(found) => return wrong_row(found),
            None => has_row_ends = true,
        }
    }
    // Without row ends, a short line cannot be told from a truncated one.
    if has_row_ends || cells.len() == grid.area() {
        Ok(cells)
    } else {
        wrong(cells.len(), grid.area())
    }
}

/// The number of cells in each piece, when the line is cut at one kind of separator.
fn pieces(line: &Line, kind: Separator) -> Vec<usize> {
    let cut = line.symbols.split(|&(_, symbol)| separator(symbol) == Some(kind));
    let counts =
        cut.map(|piece| piece.iter().filter(|(_, symbol)| separator(*symbol).is_none()).count());
    counts.filter(|&count| count > 0).collect()
}
