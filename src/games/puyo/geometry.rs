//! Editing boards, for generators and shrink moves.
//!
//! Nothing here calls the kernel, so a bug there cannot steer the generators away from itself. A set of
//! cells is a mask laid out as a [`Board`]'s plane, and levels count from the bottom.

use std::iter;

use crate::puyo::{Board, Color};

pub type Cells = u128;

pub const BOTTOM_ROW: Cells = 0x0001_0001_0001_0001_0001_0001;
pub const FIELD: Cells = BOTTOM_ROW * 0xfff;

pub fn cell(column: usize, level: usize) -> Cells {
    1 << (16 * column + level)
}

pub fn column(column: usize) -> Cells {
    0xfff << (16 * column)
}

/// The lowest `height` cells of a column.
pub(super) fn stack(column: usize, height: usize) -> Cells {
    cell(column, height) - cell(column, 0)
}

/// Each cell on its own, column by column from the bottom.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells -= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The cells and all that touch them.
pub fn grown(cells: Cells) -> Cells {
    (cells | cells << 1 | cells >> 1 | cells << 16 | cells >> 16) & FIELD
}

pub fn cells_of(board: &Board, color: Color) -> Cells {
    let plane = |index: usize| {
        if color as usize >> index & 1 == 1 { board.planes[index] } else { !board.planes[index] }
    };
    plane(0) & plane(1) & plane(2)
}

/// The connected one-colour groups of two or more.
pub fn groups(board: &Board) -> impl Iterator<Item = Cells> {
    Color::ALL.into_iter().flat_map(|color| {
        let same = cells_of(board, color);
        let mut rest = same & (same << 1 | same >> 1 | same << 16 | same >> 16);
        iter::from_fn(move || {
            let mut group = each(rest).next()?;
            while grown(group) & rest != group {
                group = grown(group) & rest;
            }
            rest -= group;
            Some(group)
        })
    })
}

/// The cells of the groups of four or more.
pub fn popping(board: &Board) -> Cells {
    groups(board).filter(|group| group.count_ones() >= 4).sum()
}

pub(super) fn tallest(board: &Board) -> usize {
    board.heights().into_iter().max().unwrap_or(0)
}

/// The board with every other cell emptied.
pub fn only(board: &Board, cells: Cells) -> Board {
    Board { planes: board.planes.map(|plane| plane & cells) }
}

/// `over` on `cells`, and `board` elsewhere.
pub fn overlaid(board: &Board, over: &Board, cells: Cells) -> Board {
    Board {
        planes: [0, 1, 2].map(|index| board.planes[index] & !cells | over.planes[index] & cells),
    }
}

pub fn painted(board: &Board, cells: Cells, color: Color) -> Board {
    let planes = [0, 1, 2].map(|index| if color as usize >> index & 1 == 1 { FIELD } else { 0 });
    overlaid(board, &Board { planes }, cells)
}

/// A cell and those above it.
fn from_upwards(cell: Cells) -> Cells {
    column(cell.trailing_zeros() as usize / 16) & !(cell - 1)
}

/// Empties `cells` by pushing up what was there. Puyos pushed past the top are lost.
pub(super) fn opened(board: &Board, cells: Cells) -> Board {
    each(cells).map(from_upwards).fold(*board, |board, above| Board {
        planes: board.planes.map(|plane| plane & !above | (plane & above) << 1 & FIELD),
    })
}

/// Takes `cells` out, and lowers what was above each by one.
pub(super) fn closed(board: &Board, cells: Cells) -> Board {
    let (mut board, mut cells) = (*board, cells);
    while cells != 0 {
        let highest = 1 << cells.ilog2();
        let above = from_upwards(highest);
        board.planes = board.planes.map(|plane| plane & !above | plane >> 1 & above);
        cells -= highest;
    }
    board
}

/// The board after one step, or as it is if nothing pops.
pub(super) fn stepped(board: &Board) -> Board {
    match popping(board) {
        0 => *board,
        popped => only(board, !popped).settled(),
    }
}

/// Column `i` of the result is column `source(i)` of the board; 6 and 7 are empty.
pub(super) fn rearranged(board: &Board, source: impl Fn(usize) -> usize) -> Board {
    let moved = |plane: u128| {
        (0..Board::COLUMNS).map(|to| (plane >> (16 * source(to)) & 0xfff) << (16 * to)).sum()
    };
    Board { planes: board.planes.map(moved) }
}

pub(super) fn mirrored(board: &Board) -> Board {
    rearranged(board, |column| Board::COLUMNS - 1 - column)
}

/// Each colour of [`Color::ALL`] becomes the one at its index in `palette`.
pub(super) fn recolored(board: &Board, palette: [Color; 5]) -> Board {
    let pairs = Color::ALL.into_iter().zip(palette);
    pairs.fold(*board, |result, (old, new)| painted(&result, cells_of(board, old), new))
}
