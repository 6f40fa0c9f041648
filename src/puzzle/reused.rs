use std::fmt;

use super::order::{RANKS, rank};
use super::{Move, State};

const UNSEEN: u8 = u8::MAX;

/// A solver for many states. It keeps the goal's side of the search between queries.
///
/// That side grows only as deep as a query needs. Once it covers a state, the distance is one
/// look-up. It takes under 1 MB.
///
/// ```
/// use twinsolve::puzzle::{Solver, State};
///
/// let mut solver = Solver::new();
/// assert_eq!(solver.distance("867254301".parse()?), Some(31));
/// assert_eq!(solver.path(State::GOAL), Some(vec![]));
/// # Ok::<(), twinsolve::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    distances: Vec<u8>,
    frontier: Vec<State>,
    depth: u8,
}

impl Solver {
    /// A solver that has seen only the goal.
    pub fn new() -> Solver {
        let mut distances = vec![UNSEEN; 9 * RANKS];
        distances[index(State::GOAL)] = 0;
        Solver { distances, frontier: vec![State::GOAL], depth: 0 }
    }

    /// The same as [`State::distance`].
    #[inline]
    pub fn distance(&mut self, state: State) -> Option<u32> {
        if !state.is_solvable() {
            return None;
        }
        while self.distances[index(state)] == UNSEEN {
            self.grow();
        }
        Some(self.distances[index(state)].into())
    }

    /// A shortest way to the goal, as [`State::path`] gives, though not always the same one.
    pub fn path(&mut self, mut state: State) -> Option<Vec<Move>> {
        let distance = self.distance(state)?;
        let step = |remaining: u32| {
            let nearer = |next: &State| u32::from(self.distances[index(*next)]) == remaining;
            let (direction, next) = Move::ALL
                .into_iter()
                .find_map(|direction| Some((direction, state.moved(direction).filter(nearer)?)))?;
            state = next;
            Some(direction)
        };
        (0..distance).rev().map(step).collect()
    }

    #[cold]
    fn grow(&mut self) {
        assert!(!self.frontier.is_empty(), "the parity test passed a state that cannot be reached");
        self.depth += 1;
        for state in std::mem::take(&mut self.frontier) {
            for next in Move::ALL.into_iter().filter_map(|direction| state.moved(direction)) {
                let distance = &mut self.distances[index(next)];
                if *distance == UNSEEN {
                    *distance = self.depth;
                    self.frontier.push(next);
                }
            }
        }
    }
}

#[inline]
fn index(state: State) -> usize {
    usize::from(state.blank) * RANKS + rank(state.order)
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("depth", &self.depth).finish_non_exhaustive()
    }
}
