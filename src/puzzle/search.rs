//! The search from cold: both sides grow a level at a time until their frontiers share a state.

use super::frontier::Side;
use super::order::{RANKS, rank};
use super::{Move, State};

/// No solvable state is further from the goal.
const DIAMETER: usize = 31;

impl State {
    /// The fewest moves to [`State::GOAL`], from 0 to 31, or `None` if it cannot be reached.
    ///
    /// Each call searches from nothing. For many states, a [`Solver`](super::Solver) is faster.
    pub fn distance(self) -> Option<u32> {
        meet(self).map(|meeting| (meeting.forward.depth() + meeting.backward.depth()) as u32)
    }

    /// A shortest way to [`State::GOAL`], or `None` if it cannot be reached.
    pub fn path(self) -> Option<Vec<Move>> {
        let Meeting { forward, backward, middle } = meet(self)?;
        let first_half = forward.way_back(middle).into_iter().rev().map(Move::opposite);
        Some(first_half.chain(backward.way_back(middle)).collect())
    }
}

struct Meeting {
    forward: Side,
    backward: Side,
    middle: State,
}

fn meet(start: State) -> Option<Meeting> {
    if !start.is_solvable() {
        return None;
    }
    let (mut forward, mut backward) = (Side::new(start), Side::new(State::GOAL));
    // Colour the cells like a chessboard: each move changes the blank's colour. So the parity of the
    // distance is known, and frontiers only need comparing after every second level.
    if start.blank % 2 == 1 {
        backward.grow();
    }
    let mut marks = Marks { stamps: [0; RANKS], stamp: 0 };
    // The bound turns a search that is broken while being tuned into a wrong answer, not a hang.
    for _ in 0..=DIAMETER / 2 {
        if let Some(middle) = marks.shared_state(&forward, &backward) {
            return Some(Meeting { forward, backward, middle });
        }
        forward.grow();
        backward.grow();
    }
    None
}

/// A set of orders that is emptied by taking a new stamp. A search uses at most 16 × 5 stamps.
struct Marks {
    stamps: [u8; RANKS],
    stamp: u8,
}

impl Marks {
    /// Works one cell of the blank at a time, so that the set fits the first-level cache.
    fn shared_state(&mut self, forward: &Side, backward: &Side) -> Option<State> {
        (0..9).filter(|&cell| !forward.frontier(cell).is_empty()).find_map(|cell| {
            self.stamp += 1;
            let stamp = self.stamp;
            for &order in forward.frontier(cell) {
                self.stamps[rank(order)] = stamp;
            }
            let marked = |order: &&u32| self.stamps[rank(**order)] == stamp;
            let order = *backward.frontier(cell).iter().find(marked)?;
            Some(State { order, blank: cell as u8 })
        })
    }
}
