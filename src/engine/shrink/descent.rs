//! From one failure down to the smallest that the passes reach.
//!
//! The passes take short turns. Each run is charged to its pass at that pass's price, and the next turn
//! goes to the one that has spent least. A pass gets dearer while it finds nothing.

use std::sync::Arc;

use super::order::rank;
use super::pass_state::PassState;
use super::trials::Trials;
use crate::engine::{Failure, Pass, Target};

/// How many proposals a pass tries before another may have its turn.
const TURN: usize = 16;
/// After a gain of one part in this many, what paid before says little of what will pay now.
const LEAP: usize = 4;

pub(super) struct Descents<'p, 'a, T: Target> {
    pub trials: Trials<'p, T>,
    passes: &'p [Pass<'a, T::Case>],
}

impl<'p, 'a, T: Target<Case: 'a>> Descents<'p, 'a, T> {
    pub fn new(trials: Trials<'p, T>, passes: &'p [Pass<'a, T::Case>]) -> Self {
        Descents { trials, passes }
    }

    /// Goes on until every pass is done, or `stall` runs in a row have left the size as it was. Gives
    /// the smallest failure that it met.
    pub fn descend(&mut self, start: Arc<Failure<T>>, stall: usize) -> Arc<Failure<T>> {
        let target = self.trials.setup.target;
        let mut states =
            Vec::from_iter(self.passes.iter().map(|pass| PassState::new(target, pass)));
        let length = if states.len() > 1 { TURN } else { usize::MAX };
        states.iter_mut().for_each(|state| state.offer(&start));

        let (mut smallest, mut fruitless) = (start, 0);
        while fruitless < stall && !self.trials.is_spent() {
            let waiting = states.iter_mut().filter(|state| !state.is_done());
            let Some(state) = waiting.min_by_key(|state| state.spent_after(length)) else { break };
            let before = state.failure().map_or(0, |failure| target.size(&failure.case));
            let (cost, found) = state.take_turn(&mut self.trials, length);
            fruitless += cost;
            let Some(found) = found else { continue };
            let size = target.size(&found.case);
            if size < before {
                fruitless = 0;
            }
            if size * LEAP <= target.size(&smallest.case) * (LEAP - 1) {
                states.iter_mut().for_each(PassState::forget);
            }
            states.iter_mut().for_each(|state| state.offer(&found));
            if rank(target, &found.case) < rank(target, &smallest.case) {
                smallest = found;
            }
        }
        smallest
    }
}
