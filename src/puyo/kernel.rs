//! One step of a chain, written once for every back end and for the prover.
//!
//! Everything here is `inline(always)`, closures too: a back end's instruction set only reaches
//! code that is inlined into its entry point.

use super::Board;
use super::vector::{Carried, Vector};

/// Each step pops at least four puyos.
pub(crate) const LONGEST_CHAIN: u32 = 18;

/// A puyo in the top row can have this many holes under it.
const MOST_HOLES: usize = Board::ROWS - 1;

/// Holes closed before asking whether any are left. Closing one that is not there changes nothing,
/// and costs far less than a mispredicted branch.
const HOLES_CLOSED_UNASKED: usize = 4;

/// The three planes of a [`Board`].
pub(crate) type Planes<V> = [V; 3];

/// The cells that pop, and the board after they have popped and the rest has fallen.
#[inline(always)]
pub(crate) fn step<V: Vector>(planes: Planes<V>) -> (V, Planes<V>) {
    let [a, b, c] = planes;
    let [a, b, c, popped] = V::repeat(
        1,
        [a, b, c, popping(planes)],
        #[inline(always)]
        |[.., popped]| popped,
        #[inline(always)]
        |[a, b, c, popped]| {
            let [a, b, c] = settle(remove([a, b, c], popped));
            [a, b, c, popped]
        },
    );
    (popped, [a, b, c])
}

/// The cells in groups of four or more.
///
/// A group has four cells exactly when it has a core: a cell with three links, or two linked cells
/// with two links each. In such a group every cell is in a core or linked to one, so no flood fill
/// is needed. Links compare whole codes, so all colours are handled at once.
#[inline(always)]
pub(crate) fn popping<V: Vector>(planes: Planes<V>) -> V {
    let links = Links::of(planes);
    let (both_vertical, any_vertical) = (links.up.and(links.down), links.up.or(links.down));
    let (both_sideways, any_sideways) = (links.left.and(links.right), links.left.or(links.right));

    let straight = both_vertical.or(both_sideways);
    let bent = any_vertical.and(any_sideways);
    let (two_links, three_links) = (straight.or(bent), straight.and(bent));

    let cores = three_links.or(two_links.and(links.neighbours(two_links)));
    cores.or(links.neighbours(cores))
}

#[inline(always)]
pub(crate) fn remove<V: Vector>([a, b, c]: Planes<V>, cells: V) -> Planes<V> {
    [a.without(cells), b.without(cells), c.without(cells)]
}

/// Lets every puyo fall as far as it can.
#[inline(always)]
pub(crate) fn settle<V: Vector>([a, b, c]: Planes<V>) -> Planes<V> {
    let mut state = [a, b, c, a.or(b).or(c)];
    for _ in 0..HOLES_CLOSED_UNASKED {
        state = close_lowest_holes(state);
    }
    let [a, b, c, _] = V::repeat(
        MOST_HOLES - HOLES_CLOSED_UNASKED,
        state,
        #[inline(always)]
        |[.., occupied]| occupied.and(occupied.increment()),
        #[inline(always)]
        |state| close_lowest_holes(state),
    );
    [a, b, c]
}

/// In every column, moves all that is above the lowest empty cell down one row.
///
/// A lane is `floating + grounded`, and should become `floating / 2 + grounded`. That is its average
/// with `grounded`, which is one instruction.
#[inline(always)]
fn close_lowest_holes<V: Vector>([a, b, c, occupied]: Carried<V>) -> Carried<V> {
    let grounded = occupied.without(occupied.increment());
    [
        a.average(a.and(grounded)),
        b.average(b.and(grounded)),
        c.average(c.and(grounded)),
        occupied.average(grounded),
    ]
}

/// For each direction, the puyos whose neighbour that way has their colour.
struct Links<V> {
    up: V,
    down: V,
    left: V,
    right: V,
}

impl<V: Vector> Links<V> {
    #[inline(always)]
    fn of([a, b, c]: Planes<V>) -> Links<V> {
        let occupied = a.or(b).or(c);
        let up = occupied.without(a.xor(a.down()).or(b.xor(b.down())).or(c.xor(c.down())));
        let right = occupied.without(a.xor(a.left()).or(b.xor(b.left())).or(c.xor(c.left())));
        Links { up, down: up.up(), left: right.right(), right }
    }

    /// The puyos linked to one of `cells`.
    #[inline(always)]
    fn neighbours(&self, cells: V) -> V {
        let vertical = self.up.and(cells.down()).or(self.down.and(cells.up()));
        let sideways = self.right.and(cells.left()).or(self.left.and(cells.right()));
        vertical.or(sideways)
    }
}
