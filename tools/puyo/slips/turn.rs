//! One step of the game, and the terms in which slips are written.

use std::sync::LazyLock;

use twinsolve::internal::puyo::geometry::{self, BOTTOM_ROW, Cells, FIELD};
use twinsolve::puyo::{Board, Color};

/// Plays one turn with a mistake. `None` ends the game.
pub(super) type Slip = Box<dyn Fn(&Turn) -> Option<Played> + Sync>;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Played {
    pub after: Board,
    pub counted: usize,
}

pub(super) struct Turn {
    /// From 0.
    pub number: usize,
    pub board: Board,
    pub occupied: Cells,
    /// The cells of each colour.
    pub colors: [Cells; 5],
    /// Of every size, in reading order.
    pub groups: Vec<Cells>,
    pub popping: Cells,
    pub popped_before: Cells,
    pub correct: Option<Played>,
}

/// The ways to scan a board: by rows from the top, which is reading order, or from the bottom, and
/// the same by columns.
pub(super) static ORDERS: LazyLock<[Vec<Cells>; 4]> = LazyLock::new(|| {
    let keys: [fn(isize, isize) -> isize; 4] =
        [|x, y| x - 6 * y, |x, y| x + 6 * y, |x, y| 12 * x - y, |x, y| 12 * x + y];
    keys.map(|key| {
        let mut cells = Vec::from_iter(geometry::each(FIELD));
        cells.sort_by_key(|&cell| key(place(cell).0, place(cell).1));
        cells
    })
});

/// To the right, and up.
pub(super) type Offset = (isize, isize);

pub(super) const DIRECTIONS: [Offset; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

impl Turn {
    pub fn first(board: Board) -> Turn {
        let colors = Color::ALL.map(|color| geometry::cells_of(&board, color));
        let (mut groups, mut rest) = (Vec::new(), occupied(&board));
        for &cell in &ORDERS[0] {
            if cell & rest != 0 {
                groups.push(flood(cell, color_at(&colors, cell), geometry::grown));
                rest &= !groups[groups.len() - 1];
            }
        }
        let popping = groups.iter().filter(|group| group.count_ones() >= 4).sum();
        let correct = removed(&board, popping);
        Turn {
            number: 0,
            board,
            occupied: occupied(&board),
            colors,
            groups,
            popping,
            popped_before: 0,
            correct,
        }
    }

    pub fn followed_by(&self, board: Board) -> Turn {
        Turn { number: self.number + 1, popped_before: self.popping, ..Turn::first(board) }
    }

    pub fn full_groups(&self) -> impl Iterator<Item = Cells> + Clone {
        self.groups.iter().copied().filter(|group| group & self.popping != 0)
    }
}

pub(super) fn occupied(board: &Board) -> Cells {
    Color::ALL.into_iter().map(|color| geometry::cells_of(board, color)).sum()
}

pub(super) fn removed(board: &Board, cells: Cells) -> Option<Played> {
    (cells != 0).then(|| Played { after: geometry::only(board, !cells).settled(), counted: 1 })
}

/// A slip in which other cells pop.
pub(super) fn popping(cells: impl Fn(&Turn) -> Cells + Sync + 'static) -> Slip {
    Box::new(move |turn| match cells(turn) & turn.occupied {
        same if same == turn.popping => turn.correct,
        other => removed(&turn.board, other),
    })
}

/// A slip in which only this part of each full group pops.
pub(super) fn of_each_group(part: impl Fn(&Turn, Cells) -> Cells + Sync + 'static) -> Slip {
    popping(move |turn| turn.full_groups().fold(0, |all, group| all | part(turn, group)))
}

/// A slip in which some full groups stay.
pub(super) fn sparing(stays: impl Fn(&Turn, Cells) -> bool + Sync + 'static) -> Slip {
    of_each_group(move |turn, group| if stays(turn, group) { 0 } else { group })
}

pub(super) fn counting(count: impl Fn(&Turn) -> usize + Sync + 'static) -> Slip {
    Box::new(move |turn| turn.correct.map(|correct| Played { counted: count(turn), ..correct }))
}

pub(super) fn flood(start: Cells, room: Cells, reach: impl Fn(Cells) -> Cells) -> Cells {
    let mut group = start;
    while reach(group) & room & !group != 0 {
        group |= reach(group) & room;
    }
    group
}

/// All the puyos of the colour at `cell`.
pub(super) fn color_at(colors: &[Cells; 5], cell: Cells) -> Cells {
    colors.iter().copied().find(|cells| cells & cell != 0).unwrap_or(0)
}

/// The column and the level of the lowest cell in the first column.
pub(super) fn place(cells: Cells) -> Offset {
    (cells.trailing_zeros() as isize / 16, cells.trailing_zeros() as isize % 16)
}

/// Moves any cells by `offset`. Those that leave the field are lost.
pub(super) fn mover((right, up): Offset) -> impl Fn(Cells) -> Cells + Copy {
    let stays = |&cell: &Cells| {
        (0..6).contains(&(place(cell).0 + right)) && (0..12).contains(&(place(cell).1 + up))
    };
    let sources: Cells = geometry::each(FIELD).filter(stays).sum();
    move |cells| (cells & sources).rotate_left((16 * right + up).rem_euclid(128) as u32)
}

pub(super) fn in_order(order: usize, cells: Cells) -> impl DoubleEndedIterator<Item = Cells> {
    ORDERS[order].iter().copied().filter(move |cell| cell & cells != 0)
}

pub(super) fn rows() -> impl Iterator<Item = Cells> + Clone {
    (0..Board::ROWS).map(|level| BOTTOM_ROW << level)
}

pub(super) fn columns() -> impl Iterator<Item = Cells> + Clone {
    (0..Board::COLUMNS).map(geometry::column)
}

pub(super) fn lines() -> Vec<Cells> {
    rows().chain(columns()).collect()
}

/// The sides and the corners, which is where a bound is off by one.
pub(super) fn edges() -> Vec<Cells> {
    let (rows, columns) = ([BOTTOM_ROW, BOTTOM_ROW << 11], [0, 5].map(geometry::column));
    let corners = rows.into_iter().flat_map(|row| columns.map(|column| row & column));
    corners.chain(rows).chain(columns).collect()
}

/// A kind of slip for each way to tell places apart.
pub(super) fn by_place(slip: impl Fn(Cells) -> Slip) -> Vec<Vec<Slip>> {
    let places = [edges(), lines(), geometry::each(FIELD).collect()];
    places.into_iter().map(|zones| zones.into_iter().map(&slip).collect()).collect()
}

/// Every pair of an item of each.
pub(super) fn pairs<A: Copy, B>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    firsts
        .into_iter()
        .flat_map(move |first| seconds.clone().into_iter().map(move |second| (first, second)))
}
