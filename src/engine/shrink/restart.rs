//! Descends from the first failure, and then from other small ones, to get out of a dead end.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Budget;
use super::descent::Descents;
use super::trials::{LARGE, Trials};
use crate::engine::scan::scan;
use crate::engine::{Cancelled, Failure, Setup, Spec, ready};

/// The most cases that are run for one restart.
const RUN_PER_RESTART: usize = 32;

/// Where a restart gets its cases.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Generated,
    Nearby,
}

/// Leaves the smallest failures that it finds in the trials that it gives back.
pub(super) fn minimise<S: Spec>(trials: Trials<'_, S>, budget: Budget) -> Trials<'_, S> {
    let spec = trials.setup.spec;
    let mut restarts = Restarts { descents: Descents::new(trials), budget };
    // Reading a large case again would take as much memory again.
    for left_behind in restarts.polish().into_iter().filter(|it| spec.size(&it.case) < LARGE) {
        restarts.descend_aside(left_behind);
    }
    // Where cases can be listed, most of the runs go on the list.
    let can_list = spec.all_by_size().next().is_some();
    restarts.run(budget.runs / if can_list { 8 } else { 1 });
    restarts.polish();

    let mut trials = restarts.descents.trials;
    let size = spec.size(&trials.smallest.case);
    let below = spec.all_by_size().take_while(|case| spec.size(case) < size);
    trials.first_failing(below.take(budget.runs.saturating_sub(trials.runs())).map(ready), None);
    trials
}

struct Restarts<'a, S: Spec> {
    descents: Descents<'a, S>,
    budget: Budget,
}

impl<S: Spec> Restarts<'_, S> {
    /// Descends from the smallest failure, and gives those that were left on the way.
    fn polish(&mut self) -> Vec<Arc<Failure<S>>> {
        let smallest = self.descents.trials.smallest.clone();
        self.descents.descend(smallest, self.budget.stall).1
    }

    fn descend_aside(&mut self, start: Arc<Failure<S>>) -> Arc<Failure<S>> {
        self.descents.descend(start, self.budget.side_stall).0
    }

    /// Of the failure to report, and of the smallest of all.
    fn sizes(&self) -> [usize; 2] {
        let trials = &self.descents.trials;
        [trials.best(), &trials.smallest].map(|failure| trials.setup.spec.size(&failure.case))
    }

    fn run(&mut self, most_runs: usize) {
        let spec = self.descents.trials.setup.spec;
        // Walking among cases of the best size gets out of dead ends that the best alone is stuck in.
        let mut wanderer = self.descents.trials.smallest.case.clone();
        let (mut origin, mut fruitless) = (Origin::Generated, 0);
        for round in 0.. {
            let (runs, sizes) = (self.descents.trials.runs(), self.sizes());
            if runs >= most_runs
                || fruitless >= self.budget.patience
                || self.descents.trials.is_spent()
            {
                break;
            }
            let starts = self.starts(origin, round, &wanderer).into_iter().map(ready);
            if let Some(start) = self.descents.trials.first_failing(starts, None).failure {
                let found = self.descend_aside(start);
                if spec.size(&found.case) <= sizes[1] {
                    wanderer = found.case.clone();
                }
            }
            // An origin that has paid keeps its turn.
            if self.sizes() != sizes {
                fruitless = 0;
                continue;
            }
            // A round with nothing new to run counts too, or a tiny case would keep this drawing.
            fruitless += (self.descents.trials.runs() - runs).max(RUN_PER_RESTART);
            origin = if origin == Origin::Nearby { Origin::Generated } else { Origin::Nearby };
        }
    }

    /// Small cases to start from.
    fn starts(&self, origin: Origin, round: u64, near: &S::Case) -> Vec<S::Case> {
        let trials = &self.descents.trials;
        let Setup { spec, seed, jobs, .. } = *trials.setup;
        let largest = self.sizes()[0] + self.budget.slack;
        let draw = |index, cancelled: Cancelled<'_>| {
            let cancelled = &|| cancelled() || trials.is_spent();
            let generated = || spec.fresh(!seed, index, cancelled);
            let nearby = || spec.nearby(near, !seed, index);
            let case = match origin {
                Origin::Generated => generated().or_else(nearby),
                Origin::Nearby => nearby().or_else(generated),
            };
            ControlFlow::Continue(
                case.filter(|it| spec.size(it) <= largest && !trials.has_tried(it)),
            )
        };
        let drawn = self.budget.drawn_per_restart;
        let (mut starts, is_full) = (Vec::new(), AtomicBool::new(false));
        let is_enough = || is_full.load(Relaxed) || trials.is_spent();
        scan(jobs, round * drawn..(round + 1) * drawn, is_enough, draw, |case| {
            starts.extend(case.filter(|_| !is_full.load(Relaxed)));
            let size: usize = starts.iter().map(|case| spec.size(case)).sum();
            is_full.store(starts.len() == RUN_PER_RESTART || size >= LARGE, Relaxed);
        });
        starts.sort_by_key(|case| spec.size(case));
        starts
    }
}
