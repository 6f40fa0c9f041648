//! Chains built backwards. Random boards almost never chain past seven.

use std::sync::LazyLock;

use super::geometry::{self, Cells, FIELD};
use crate::games::choose::Choose;
use crate::puyo::{Board, Color};

/// Full boards that clear in 18 steps. They take too long to find while generating, so `tools/` does.
pub(super) static LONGEST: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let lines = include_str!("long_chains.txt").lines();
    lines.map(|line| line.parse().expect("each line is a board")).collect()
});

pub(super) fn any_cell(cells: Cells, bytes: &mut impl Choose) -> Cells {
    let index = bytes.below(cells.count_ones().max(1) as usize);
    geometry::each(cells).nth(index).unwrap_or(0)
}

/// Grows `shape` by random neighbours within `room`, to `size` cells if there is space.
pub(super) fn polyomino(
    mut shape: Cells,
    size: usize,
    room: Cells,
    bytes: &mut impl Choose,
) -> Cells {
    for _ in 1..size {
        shape |= any_cell(geometry::grown(shape) & room & !shape, bytes);
    }
    shape
}

/// Tries to find a settled board that turns into `board` in one step.
///
/// Groups of the given sizes are pushed in. The first goes at or under a group that is about to pop,
/// to break it up. The attempt holds if the new groups, and only they, pop.
pub fn one_step_earlier(
    board: &Board,
    sizes: &[usize],
    palette: &[Color],
    attempts: usize,
    bytes: &mut impl Choose,
) -> Option<Board> {
    let trigger = geometry::popping(board);
    let heights = board.heights();
    // A new group may stand on a column, but must not float beside one or overfill it.
    let room: Cells = (0..Board::COLUMNS)
        .filter(|&column| heights[column] < Board::ROWS)
        .map(|column| geometry::stack(column, (heights[column] + 3).min(Board::ROWS)))
        .sum();
    let supported = (board.occupied() << 1 | geometry::BOTTOM_ROW) & room;
    let breaking = if trigger == 0 { supported } else { (trigger | trigger >> 1) & FIELD & room };

    (0..attempts).find_map(|_| {
        let (mut groups, mut inserted) = (Board::EMPTY, 0);
        for &size in sizes {
            let start =
                any_cell(if inserted == 0 { breaking } else { supported & !inserted }, bytes);
            let shape = polyomino(start, size, room & !inserted, bytes);
            groups = geometry::painted(&groups, shape, bytes.pick(palette));
            inserted |= shape;
        }
        let earlier = geometry::overlaid(&geometry::opened(board, inserted), &groups, inserted);
        let is_whole = earlier.is_settled() && earlier.count() == board.count() + groups.count();
        (inserted != 0 && is_whole && geometry::popping(&earlier) == inserted).then_some(earlier)
    })
}

#[cfg(test)]
#[test]
fn the_stored_boards_chain_18_times() {
    assert_eq!(LONGEST.len(), 128);
    assert!(LONGEST.iter().all(|board| twinsolve_reference::puyo::solve(board.to_rows()) == 18));
}
