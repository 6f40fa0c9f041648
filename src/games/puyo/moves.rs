//! From a board to others near it: simpler ones for the shrinker, random ones for the fuzzer.

use super::backwards::{any_cell, one_step_earlier, polyomino};
use super::geometry::{self, BOTTOM_ROW, Cells, FIELD};
use crate::games::choose::Choose;
use crate::puyo::{Board, Color};

/// Colours as their letters sort, which is how the shrinker breaks ties.
const SORTED: [Color; 5] = [Color::Blue, Color::Green, Color::Purple, Color::Red, Color::Yellow];

/// Boldest first: skip steps; drop halves, colours, columns, rows, groups and cells; then tidy.
pub(super) fn simpler(board: &Board) -> Vec<Board> {
    let occupied = board.occupied();
    let below = |level: usize| BOTTOM_ROW * ((1 << level) - 1);
    let left_half = geometry::cell(Board::COLUMNS / 2, 0) - 1;
    let half_height = geometry::tallest(board) / 2;
    let halves = [left_half, !left_half, !below(half_height), below(half_height)];
    let colors = Color::ALL.map(|color| geometry::cells_of(board, color));
    let columns = (0..Board::COLUMNS).map(geometry::column);
    let rows = (0..Board::ROWS).rev().map(|level| BOTTOM_ROW << level);
    let parts =
        halves.into_iter().chain(colors).chain(columns).chain(rows).chain(geometry::groups(board));
    let parts = parts.chain(geometry::each(occupied));

    let mut boards = vec![geometry::stepped(&geometry::stepped(board)), geometry::stepped(board)];
    for part in parts.filter(|part| part & occupied != 0) {
        boards.push(geometry::closed(board, part & FIELD));
        // On a settled board this is mostly the same, once the rest has fallen.
        if !board.is_settled() {
            boards.push(geometry::only(board, !part));
        }
    }
    for gone in 0..Board::COLUMNS {
        boards.push(geometry::rearranged(board, |to| if to > gone { to } else { (to + 7) % 8 }));
    }
    boards.extend([board.settled(), geometry::mirrored(board), in_sorted_colors(board)]);
    boards.extend(
        geometry::each(!occupied & occupied >> 1 & FIELD).map(|hole| geometry::closed(board, hole)),
    );
    for (index, &color) in SORTED.iter().enumerate() {
        let merged = |&into| geometry::painted(board, geometry::cells_of(board, color), into);
        boards.extend(SORTED[..index].iter().map(merged));
    }
    boards
}

/// The same board with its colours renamed, so that they first appear in sorted order.
fn in_sorted_colors(board: &Board) -> Board {
    let text = board.to_string();
    let first_seen =
        |index: usize| text.find(&"RGBPY"[index..=index]).unwrap_or(text.len() + index);
    let rank = |index| (0..5).filter(|&other| first_seen(other) < first_seen(index)).count();
    geometry::recolored(board, [0, 1, 2, 3, 4].map(|index| SORTED[rank(index)]))
}

pub(super) fn mutated(board: &Board, bytes: &mut impl Choose) -> Board {
    let edited = (0..bytes.pick(&[1, 1, 2, 3])).fold(*board, |board, _| edited(&board, bytes));
    if board.is_settled() && !bytes.one_in(16) { edited.settled() } else { edited }
}

fn edited(board: &Board, bytes: &mut impl Choose) -> Board {
    let puyo = any_cell(board.occupied(), bytes);
    let spot = any_cell(geometry::grown(board.occupied()) | BOTTOM_ROW, bytes);
    // Mostly a colour that is there already, as a new one joins nothing.
    let neighbour = any_cell(board.occupied(), bytes);
    let common =
        Color::ALL.into_iter().find(|&color| geometry::cells_of(board, color) & neighbour != 0);
    let color = common.filter(|_| !bytes.one_in(4)).unwrap_or(bytes.pick(&Color::ALL));
    let inserted = |board: &Board, cells: Cells| {
        geometry::painted(&geometry::opened(board, cells), cells, color)
    };
    match bytes.below(12) {
        0 | 1 => geometry::painted(board, puyo, color),
        2 => geometry::closed(board, puyo),
        3 => inserted(board, spot),
        4 | 5 => inserted(&geometry::closed(board, puyo), spot),
        6 => {
            let mut order = [0, 1, 2, 3, 4, 5];
            order.swap(bytes.below(Board::COLUMNS), bytes.below(Board::COLUMNS));
            order.rotate_left(bytes.pick(&[0, 0, 1, 5]));
            geometry::rearranged(board, |to| order[to])
        }
        7 => geometry::mirrored(board),
        8 => geometry::opened(board, puyo),
        9 => geometry::painted(board, polyomino(spot, bytes.between(2..=6), FIELD, bytes), color),
        10 => geometry::stepped(board),
        _ => one_step_earlier(&board.settled(), &[4], &Color::ALL, 32, bytes).unwrap_or(*board),
    }
}

/// The left or lower part of one board, and the rest of the other.
pub(super) fn spliced(first: &Board, second: &Board, bytes: &mut impl Choose) -> Board {
    let part = match bytes.one_in(2) {
        true => geometry::cell(bytes.between(1..=Board::COLUMNS - 1), 0) - 1,
        false => BOTTOM_ROW * ((1 << bytes.between(1..=Board::ROWS - 1)) - 1),
    };
    geometry::overlaid(second, first, part)
}
