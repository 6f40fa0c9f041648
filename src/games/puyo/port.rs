use twinsolve_reference::puyo::{self as port, Grid};

use super::{Chain, geometry};
use crate::puyo::{Board, Step};

/// The literal port's count, with the steps that it took.
pub(super) fn chain(board: &Board) -> Chain {
    let read =
        |grid: &Grid| Board::from_cells(grid.as_flattened()).expect("the port invents no cells");
    let (mut before, mut steps) = (*board, Vec::new());
    let count = port::solve_observed(board.to_rows(), |cleared, fallen| {
        let (popped, after) = (geometry::only(&before, !read(cleared).occupied()), read(fallen));
        steps.push(Step { popped, after });
        before = after;
    });
    Chain { count: count.into(), ..steps.into() }
}
