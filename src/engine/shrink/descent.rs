//! The scheduler: from one failure down, giving the runs to the passes that pay.

use std::collections::HashSet;
use std::sync::Arc;

use super::lane::Lane;
use super::order::rank;
use super::trials::Trials;
use crate::engine::{Failure, Spec};

/// How many proposals a pass tries before another may have its turn.
const TURN: usize = 16;
/// A gain of one part in this many is a leap.
const LEAP: usize = 4;

pub(super) struct Descents<'a, S: Spec> {
    pub trials: Trials<'a, S>,
    /// The [`Lane::task`]s that were done to their end.
    finished: HashSet<(usize, Option<u64>)>,
}

impl<'a, S: Spec> Descents<'a, S> {
    pub fn new(trials: Trials<'a, S>) -> Self {
        Descents { trials, finished: HashSet::new() }
    }

    /// The smallest failure reached from `start`, and then those at which a pass stopped short of it.
    /// It gives up after `stall` runs at one size.
    pub fn descend(
        &mut self,
        start: Arc<Failure<S>>,
        stall: usize,
    ) -> (Arc<Failure<S>>, Vec<Arc<Failure<S>>>) {
        let spec = self.trials.setup.spec;
        let (monitor, deadline) = (self.trials.setup.monitor, self.trials.deadline);
        let is_over = &|| monitor.interrupted() || deadline.has_passed();
        let lane = |(number, pass)| Lane::new(spec, is_over, number, pass);
        let mut lanes: Vec<_> = spec.passes().into_iter().enumerate().map(lane).collect();
        let length = if lanes.len() > 1 { TURN } else { usize::MAX };
        self.offer(&mut lanes, &start);

        let (mut best, mut fruitless) = (start, 0);
        while fruitless < stall && !self.trials.is_spent() {
            let bids = lanes.iter_mut().filter_map(|lane| Some((lane.bid(length)?, lane)));
            let Some((_, lane)) = bids.min_by_key(|(bid, _)| *bid) else { break };
            let before = lane.target().map_or(0, |target| spec.size(&target.case));
            let (cost, found) = lane.take_turn(&mut self.trials, length);
            fruitless += cost;
            let Some(found) = found else {
                self.finished.extend(lane.is_done().then(|| lane.task()));
                continue;
            };
            let size = spec.size(&found.case);
            if size < before {
                fruitless = 0;
            }
            if size * LEAP <= spec.size(&best.case) * (LEAP - 1) {
                lanes.iter_mut().for_each(Lane::forget);
            }
            self.offer(&mut lanes, &found);
            if rank(spec, &found.case) < rank(spec, &best.case) {
                best = found;
            }
        }
        let mut others: Vec<_> = lanes.iter().filter_map(Lane::target).cloned().collect();
        others.retain(|other| !Arc::ptr_eq(other, &best));
        others.dedup_by(|a, b| Arc::ptr_eq(a, b));
        (best, others)
    }

    fn offer(&self, lanes: &mut [Lane<'_, S>], failure: &Arc<Failure<S>>) {
        let least_debt = lanes.iter().filter(|lane| !lane.is_done()).map(Lane::debt).min();
        for lane in lanes {
            if lane.offer(failure) {
                lane.owe_at_least(least_debt.unwrap_or(0));
                if self.finished.contains(&lane.task()) {
                    lane.finish();
                }
            }
        }
    }
}
