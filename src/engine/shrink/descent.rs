//! From one failure down to the smallest that the passes reach.
//!
//! The passes take short turns. Each run is charged to its pass at that pass's price, and the next turn
//! goes to the one that has spent least. A pass gets dearer while it finds nothing.

use std::collections::HashSet;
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
    /// The [`PassState::task`]s that were done to their end.
    finished: HashSet<(usize, Option<u64>)>,
}

/// Where a descent ended.
pub(super) struct Descent<T: Target> {
    pub smallest: Arc<Failure<T>>,
    /// The failures at which a pass stopped, as it could not work on any smaller one.
    pub left_behind: Vec<Arc<Failure<T>>>,
}

impl<'p, 'a, T: Target<Case: 'a>> Descents<'p, 'a, T> {
    pub fn new(trials: Trials<'p, T>, passes: &'p [Pass<'a, T::Case>]) -> Self {
        Descents { trials, passes, finished: HashSet::new() }
    }

    /// Goes on until every pass is done, or `stall` runs in a row have left the size as it was.
    pub fn descend(&mut self, start: Arc<Failure<T>>, stall: usize) -> Descent<T> {
        let target = self.trials.setup.target;
        let state = |(number, pass)| PassState::new(target, number, pass);
        let mut states: Vec<_> = self.passes.iter().enumerate().map(state).collect();
        let length = if states.len() > 1 { TURN } else { usize::MAX };
        self.offer(&mut states, &start);

        let (mut smallest, mut fruitless) = (start, 0);
        while fruitless < stall && !self.trials.is_spent() {
            let waiting = states.iter_mut().filter(|state| !state.is_done());
            let Some(state) = waiting.min_by_key(|state| state.spent_after(length)) else { break };
            let before = state.failure().map_or(0, |failure| target.size(&failure.case));
            let (cost, found) = state.take_turn(&mut self.trials, length);
            fruitless += cost;
            let Some(found) = found else {
                self.finished.extend(state.is_done().then(|| state.task()));
                continue;
            };
            let size = target.size(&found.case);
            if size < before {
                fruitless = 0;
            }
            if size * LEAP <= target.size(&smallest.case) * (LEAP - 1) {
                states.iter_mut().for_each(PassState::forget);
            }
            self.offer(&mut states, &found);
            if rank(target, &found.case) < rank(target, &smallest.case) {
                smallest = found;
            }
        }
        let mut left_behind: Vec<_> =
            states.iter().filter_map(PassState::failure).cloned().collect();
        left_behind.retain(|other| !Arc::ptr_eq(other, &smallest));
        left_behind.dedup_by(|a, b| Arc::ptr_eq(a, b));
        Descent { smallest, left_behind }
    }

    fn offer(&self, states: &mut [PassState<'p, 'a, T>], failure: &Arc<Failure<T>>) {
        let waiting = states.iter().filter(|state| !state.is_done());
        let least_spent = waiting.map(PassState::spent).min().unwrap_or(0);
        for state in states {
            if state.offer(failure) {
                state.catch_up(least_spent);
                if self.finished.contains(&state.task()) {
                    state.finish();
                }
            }
        }
    }
}
