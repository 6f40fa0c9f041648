//! The rules of the game as formulas, stated without any of the kernel's ideas.

use std::array;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::circuit::Bit;
use super::symbolic::Symbolic;
use crate::puyo::Board;
use crate::puyo::kernel::Planes;

/// A column and a level.
pub(super) type Place = (usize, usize);

pub(super) fn index((column, level): Place) -> usize {
    16 * column + level
}

pub(super) fn places() -> impl Iterator<Item = Place> {
    (0..Board::COLUMNS).flat_map(|column| (0..Board::ROWS).map(move |level| (column, level)))
}

/// Every connected set of `size` cells on the board.
pub(super) fn polyominoes(size: usize) -> BTreeSet<BTreeSet<Place>> {
    let touches = |a: Place, b: Place| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    let mut shapes: BTreeSet<BTreeSet<Place>> = places().map(|place| [place].into()).collect();
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            let beside = places()
                .filter(|new| !shape.contains(new) && shape.iter().any(|&old| touches(old, *new)));
            larger.extend(beside.map(|new| shape.iter().copied().chain([new]).collect()));
        }
        shapes = larger;
    }
    shapes
}

fn code(board: &Planes<Symbolic>, place: Place) -> [Bit; 3] {
    [0, 1, 2].map(|plane| board[plane].0[index(place)])
}

pub(super) fn is_occupied(board: &Planes<Symbolic>, place: Place) -> Bit {
    Bit::any(code(board, place))
}

/// The pop rule: a cell pops exactly when a tetromino of one colour covers it.
pub(super) fn pops(board: &Planes<Symbolic>) -> Symbolic {
    static TETROMINOES: LazyLock<Vec<Vec<Place>>> =
        LazyLock::new(|| polyominoes(4).into_iter().map(Vec::from_iter).collect());
    let mut popped = [Bit::FALSE; 128];
    for color in 1..=5 {
        let mut has_color = [Bit::FALSE; 128];
        for place in places() {
            let bits = code(board, place).into_iter().enumerate();
            has_color[index(place)] =
                Bit::all(bits.map(|(at, bit)| bit ^ Bit::constant(color >> at & 1 == 0)));
        }
        for tetromino in TETROMINOES.iter() {
            let is_one_color = Bit::all(tetromino.iter().map(|&place| has_color[index(place)]));
            for &place in tetromino {
                popped[index(place)] = popped[index(place)] | is_one_color;
            }
        }
    }
    Symbolic(popped)
}

/// The gravity rule: a puyo that did not pop, and has `k` such puyos under it, ends at level `k`.
pub(super) fn after_fall(board: &Planes<Symbolic>, popped: &Symbolic) -> Planes<Symbolic> {
    let mut after = [Symbolic([Bit::FALSE; 128]); 3];
    for column in 0..Board::COLUMNS {
        let mut has_under: [Bit; Board::ROWS] = array::from_fn(|k| Bit::constant(k == 0));
        for place in (0..Board::ROWS).map(|level| (column, level)) {
            let stays = is_occupied(board, place) & !popped.0[index(place)];
            for (k, &exactly_k) in has_under.iter().enumerate() {
                for (plane, bit) in after.iter_mut().zip(code(board, place)) {
                    plane.0[index((column, k))] =
                        plane.0[index((column, k))] | stays & exactly_k & bit;
                }
            }
            let one_fewer =
                |k: usize| k.checked_sub(1).map_or(Bit::FALSE, |fewer| has_under[fewer]);
            has_under = array::from_fn(|k| stays.choose(one_fewer(k), has_under[k]));
        }
    }
    after
}
