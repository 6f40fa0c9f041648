//! Descends from the first failure, and then from other small ones, to get out of a dead end.

use std::mem;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Budget;
use super::descent::Descents;
use super::trials::{LARGE, Trials};
use crate::engine::scan::scan;
use crate::engine::target::Mutator;
use crate::engine::{Cancelled, Schedule, Setup, Shrinker, Target, Turn, ready};

/// The most cases that are run for one restart.
const RUN_PER_RESTART: usize = 32;
/// Where all cases can be listed, restarts get one run in this many, and the list gets the rest.
const RESTARTS_BESIDE_A_LIST: usize = 8;

/// Leaves the smallest failures that it finds in the trials that it gives back.
pub(super) fn minimise<'p, 'a, T: Target<Case: 'a>>(
    trials: Trials<'p, T>,
    shrinker: &'p mut Shrinker<'a, T::Case>,
    budget: Budget,
) -> Trials<'p, T> {
    let Setup { target, seed, .. } = *trials.setup;
    // With the search's own seed, restarts would only meet the cases that have already passed.
    let small_cases = Schedule::new(!seed, mem::take(&mut shrinker.restarts));
    let Shrinker { passes, mutator, enumeration, .. } = shrinker;
    let mut restarts =
        Restarts { descents: Descents::new(trials, passes), small_cases, mutator, budget };

    restarts.polish();
    restarts.run(budget.runs / if enumeration.is_some() { RESTARTS_BESIDE_A_LIST } else { 1 });
    restarts.polish();

    let mut trials = restarts.descents.trials;
    if let Some(nth) = enumeration.as_ref() {
        let size = target.size(&trials.smallest.case);
        let smaller = (0..).map_while(nth).take_while(|case| target.size(case) < size);
        let runs_left = budget.runs.saturating_sub(trials.runs());
        trials.first_failing(smaller.take(runs_left).map(ready), None);
    }
    trials
}

struct Restarts<'p, 'a, T: Target> {
    descents: Descents<'p, 'a, T>,
    small_cases: Schedule<'a, T::Case>,
    mutator: &'p Mutator<'a, T::Case>,
    budget: Budget,
}

impl<'a, T: Target<Case: 'a>> Restarts<'_, 'a, T> {
    /// Descends from the smallest failure so far.
    fn polish(&mut self) {
        let smallest = self.descents.trials.smallest.clone();
        self.descents.descend(smallest, self.budget.stall);
    }

    /// The sizes of the failure to report, and of the smallest of all.
    fn sizes(&self) -> [usize; 2] {
        let trials = &self.descents.trials;
        [trials.best(), &trials.smallest].map(|failure| trials.setup.target.size(&failure.case))
    }

    /// Restarts from new cases for as long as that pays, then from mutations, and so on by turns.
    fn run(&mut self, most_runs: usize) {
        let (mut prefers_mutations, mut fruitless) = (false, 0);
        for round in 0.. {
            let (runs, sizes) = (self.descents.trials.runs(), self.sizes());
            if runs >= most_runs
                || fruitless >= self.budget.patience
                || self.descents.trials.is_spent()
            {
                break;
            }
            let starts = self.starts(round, prefers_mutations).into_iter().map(ready);
            if let Some(start) = self.descents.trials.first_failing(starts, None).failure {
                self.descents.descend(start, self.budget.side_stall);
            }
            if self.sizes() != sizes {
                fruitless = 0;
                continue;
            }
            // A round with nothing new to run counts too, or a tiny case would keep this going.
            fruitless += (self.descents.trials.runs() - runs).max(RUN_PER_RESTART);
            prefers_mutations = !prefers_mutations;
        }
    }

    /// Small cases to start from, the smallest first.
    fn starts(&self, round: u64, prefers_mutations: bool) -> Vec<T::Case> {
        let (trials, small_cases, mutator) =
            (&self.descents.trials, &self.small_cases, self.mutator);
        let Setup { target, seed, jobs, .. } = *trials.setup;
        let largest = self.sizes()[0] + self.budget.slack;
        let make = |index, cancelled: Cancelled<'_>| {
            let cancelled = &|| cancelled() || trials.is_spent();
            let new = || small_cases.case(index, cancelled).ok().map(|made| made.case);
            let mutated = || {
                mutator(&trials.smallest.case, Turn { seed: !seed, index, nth: index }, cancelled)
            };
            let case =
                if prefers_mutations { mutated().or_else(new) } else { new().or_else(mutated) };
            let is_wanted =
                |case: &T::Case| target.size(case) <= largest && !trials.has_tried(case);
            ControlFlow::Continue(case.filter(is_wanted))
        };
        let made = self.budget.made_per_restart;
        let (mut starts, is_full) = (Vec::new(), AtomicBool::new(false));
        let is_enough = || is_full.load(Relaxed) || trials.is_spent();
        scan(jobs, round * made..(round + 1) * made, is_enough, make, |case| {
            starts.extend(case.filter(|_| !is_full.load(Relaxed)));
            let size: usize = starts.iter().map(|case| target.size(case)).sum();
            is_full.store(starts.len() == RUN_PER_RESTART || size >= LARGE, Relaxed);
        });
        starts.sort_by_key(|case| target.size(case));
        starts
    }
}
