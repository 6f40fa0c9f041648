//! From a board to others near it: simpler ones for the shrinker, random ones for the fuzzer.

use super::backwards::{any_cell, one_step_earlier, polyomino};
use super::geometry::{self, BOTTOM_ROW, Cells, FIELD};
use crate::games::choose::Choose;
use crate::puyo::{Board, Color};

use BoardEdit::*;

#[derive(Clone, Copy)]
enum BoardEdit {
    Recolor,
    Remove,
    Insert,
    Relocate,
    ReorderColumns,
    Mirror,
    Lift,
    PaintGroup,
    StepOn,
    StepBack,
}

// Each value in these lists is picked as often as it is listed.
const EDITS: [BoardEdit; 12] = [
    Recolor,
    Recolor,
    Remove,
    Insert,
    Relocate,
    Relocate,
    ReorderColumns,
    Mirror,
    Lift,
    PaintGroup,
    StepOn,
    StepBack,
];
const EDIT_COUNTS: [usize; 4] = [1, 1, 2, 3];
const ROTATIONS: [usize; 4] = [0, 0, 1, 5];

/// Colours as their letters sort, which is how the shrinker breaks ties.
const SORTED: [Color; 5] = [Color::Blue, Color::Green, Color::Purple, Color::Red, Color::Yellow];

/// Simpler boards, with the largest changes first. It skips steps, then drops halves, colours, columns,
/// rows, groups and cells, and then moves and renames what is left.
pub(super) fn simpler(board: &Board) -> Vec<Board> {
    let occupied = board.occupied();
    let below = |level: usize| BOTTOM_ROW * ((1 << level) - 1);
    let left_half = geometry::cell(Board::COLUMNS / 2, 0) - 1;
    let half_height = geometry::tallest(board) / 2;
    let halves = [left_half, !left_half, !below(half_height), below(half_height)];
    let colors = Color::ALL.map(|color| geometry::cells_of(board, color));
    let columns = (0..Board::COLUMNS).map(geometry::column);
    let rows = (0..Board::ROWS).rev().map(|level| BOTTOM_ROW << level);
    let mut parts = [&halves[..], &colors].concat();
    parts.extend(columns.chain(rows));
    parts.extend(geometry::groups(board).chain(geometry::each(occupied)));

    let mut boards = vec![geometry::stepped(&geometry::stepped(board)), geometry::stepped(board)];
    for part in parts.into_iter().filter(|part| part & occupied != 0) {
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
    let edited = (0..bytes.pick(&EDIT_COUNTS)).fold(*board, |board, _| edited(&board, bytes));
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
    match bytes.pick(&EDITS) {
        Recolor => geometry::painted(board, puyo, color),
        Remove => geometry::closed(board, puyo),
        Insert => inserted(board, spot),
        Relocate => inserted(&geometry::closed(board, puyo), spot),
        ReorderColumns => {
            let mut order = [0, 1, 2, 3, 4, 5];
            order.swap(bytes.below(Board::COLUMNS), bytes.below(Board::COLUMNS));
            order.rotate_left(bytes.pick(&ROTATIONS));
            geometry::rearranged(board, |to| order[to])
        }
        Mirror => geometry::mirrored(board),
        Lift => geometry::opened(board, puyo),
        PaintGroup => {
            geometry::painted(board, polyomino(spot, bytes.between(2..=6), FIELD, bytes), color)
        }
        StepOn => geometry::stepped(board),
        StepBack => {
            one_step_earlier(&board.settled(), &[4], &Color::ALL, 32, bytes).unwrap_or(*board)
        }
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
