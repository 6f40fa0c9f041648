//! Runs proposed cases, and remembers which were run and the smallest that failed.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Observation;
use super::observation::digest;
use super::order::{Rank, rank};
use crate::engine::scan::scan;
use crate::engine::{
    Attempt, Cancelled, Deadline, Failure, Halt, Proposal, Provenance, Setup, Target,
};

/// A case of this size or more may be idle for twice as long. None is idle before this many runs, however
/// slow they are.
const SMALL: usize = 1000;
const LEAST_IDLE_RUNS: usize = 64;
/// Each job holds a case, so from this size on there are few of them.
pub(super) const LARGE: usize = 1 << 20;
const JOBS_WHEN_LARGE: usize = 2;

pub(super) struct Trials<'a, T: Target> {
    pub setup: &'a Setup<'a, T>,
    pub smallest_confirmed: Option<Arc<Failure<T>>>,
    pub smallest: Arc<Failure<T>>,
    first: &'a Failure<T>,
    is_provisional: bool,
    deadline: Deadline,
    /// See [`super::Budget::idle`].
    idle: Duration,
    /// When a record last lost size, and after how many runs.
    last_gain: (Instant, usize),
    /// The digest of every case tried, the first one too.
    tried: HashSet<u64>,
    observations: Option<&'a mut Vec<Observation<T::Case>>>,
}

/// What came of a list of proposals.
pub(super) struct Batch<T: Target> {
    /// How many were taken up, how many of those gave a case, and how many of those were run.
    pub taken: usize,
    pub made: usize,
    pub runs: usize,
    /// Of the last one taken.
    pub failure: Option<Arc<Failure<T>>>,
}

enum Trial<T: Target> {
    NoCase,
    NotRun,
    Run { key: u64, seen: Option<Observation<T::Case>>, failure: Option<Arc<Failure<T>>> },
}

impl<'a, T: Target> Trials<'a, T> {
    pub fn new(
        setup: &'a Setup<'a, T>,
        first: &'a Arc<Failure<T>>,
        is_provisional: bool,
        deadline: Deadline,
        idle: Duration,
        mut observations: Option<&'a mut Vec<Observation<T::Case>>>,
    ) -> Self {
        if let Some(observations) = &mut observations {
            **observations = vec![Observation::of(&first.case, Some(first))];
        }
        let tried = HashSet::from([digest(&first.case)]);
        Trials {
            setup,
            smallest_confirmed: first.is_confirmed().then(|| first.clone()),
            smallest: first.clone(),
            first,
            is_provisional,
            deadline,
            idle,
            last_gain: (Instant::now(), 0),
            tried,
            observations,
        }
    }

    /// The failure to report: the smallest that is confirmed, if any is.
    pub fn best(&self) -> &Arc<Failure<T>> {
        self.smallest_confirmed.as_ref().unwrap_or(&self.smallest)
    }

    pub fn runs(&self) -> usize {
        self.tried.len() - 1
    }

    pub fn has_tried(&self, case: &T::Case) -> bool {
        self.tried.contains(&digest(case))
    }

    pub fn is_spent(&self) -> bool {
        self.setup.monitor.interrupted() || self.deadline.has_passed() || self.is_idle()
    }

    fn is_idle(&self) -> bool {
        let (time, runs) = self.last_gain;
        let factor = if self.setup.target.size(&self.smallest.case) < SMALL { 1 } else { 2 };
        self.runs() >= runs + LEAST_IDLE_RUNS && time.elapsed() / factor >= self.idle
    }

    /// Runs the cases that are new and `below` a rank, up to the first that fails as the original did.
    pub fn first_failing<'p>(
        &mut self,
        proposals: impl Iterator<Item = Proposal<'p, T::Case>> + Send,
        below: Option<&Rank>,
    ) -> Batch<T> {
        let mut batch = Batch { taken: 0, made: 0, runs: 0, failure: None };
        if self.is_spent() {
            return batch;
        }
        // Of two proposals that give one case, the earlier decides for both.
        let earliest = Mutex::new(HashMap::new());
        let is_earliest = |key: u64, place: usize| {
            let mut earliest = earliest.lock().expect("nothing panics with this lock");
            *earliest.entry(key).and_modify(|first| *first = place.min(*first)).or_insert(place)
                == place
        };
        let work = |(place, proposal): (usize, Proposal<'p, T::Case>), cancelled: Cancelled<'_>| {
            let cancelled = &|| cancelled() || self.is_spent();
            let Some(case) = proposal(cancelled) else {
                return ControlFlow::Continue(Trial::NoCase);
            };
            let is_small = below.is_none_or(|bound| rank(self.setup.target, &case) < *bound);
            let key = is_small.then(|| digest(&case));
            match key.filter(|&key| !self.tried.contains(&key) && is_earliest(key, place)) {
                Some(key) => self.run(key, &case, cancelled),
                None => ControlFlow::Continue(Trial::NotRun),
            }
        };
        // Only what is folded is remembered, since jobs that run ahead try more.
        let (mut keys, mut observed) = (HashSet::new(), Vec::new());
        let fold = |trial| {
            batch.taken += 1;
            batch.made += usize::from(!matches!(trial, Trial::NoCase));
            if let Trial::Run { key, seen, failure } = trial {
                if keys.insert(key) {
                    self.setup.monitor.tick();
                    observed.extend(seen);
                }
                batch.failure = failure;
            }
        };
        let is_large = below.is_some_and(|bound| bound.0 >= LARGE);
        let jobs = if is_large { self.setup.jobs.min(JOBS_WHEN_LARGE) } else { self.setup.jobs };
        scan(jobs, proposals.enumerate(), || self.is_spent(), work, fold);

        batch.runs = keys.len();
        self.tried.extend(keys);
        self.observations.iter_mut().for_each(|observations| observations.append(&mut observed));
        batch.failure.iter().for_each(|failure| self.keep_if_smallest(failure));
        batch
    }

    fn run(
        &self,
        key: u64,
        case: &T::Case,
        cancelled: Cancelled<'_>,
    ) -> ControlFlow<Trial<T>, Trial<T>> {
        let attempt = Attempt::quick(cancelled).provisional(self.is_provisional);
        let evaluation = match self.setup.evaluate(case, attempt) {
            Ok(evaluation) => evaluation,
            Err(Halt::Cancelled) => return ControlFlow::Continue(Trial::NotRun),
            // A fault of the set-up now must not lose the failure that is already in hand.
            Err(_) => return ControlFlow::Continue(Trial::Run { key, seen: None, failure: None }),
        };
        let failure = evaluation.failure();
        let seen = self.observations.is_some().then(|| Observation::of(case, failure));
        match failure.filter(|failure| self.is_worth_following(failure)).cloned() {
            None => ControlFlow::Continue(Trial::Run { key, seen, failure: None }),
            failure => ControlFlow::Break(Trial::Run { key, seen, failure }),
        }
    }

    /// An unchecked case may show the bug best. A legal one whose answer is in doubt would only lead
    /// away from the verdict that is in hand.
    fn is_worth_following(&self, failure: &Failure<T>) -> bool {
        let is_unchecked = self.setup.target.provenance(&failure.case) == Provenance::Unchecked;
        failure.is_like(self.first)
            && (failure.is_confirmed() || is_unchecked || self.smallest_confirmed.is_none())
    }

    fn keep_if_smallest(&mut self, failure: &Arc<Failure<T>>) {
        let (target, runs) = (self.setup.target, self.runs());
        let confirmed =
            failure.is_confirmed().then(|| self.smallest_confirmed.get_or_insert(failure.clone()));
        for record in confirmed.into_iter().chain([&mut self.smallest]) {
            if target.size(&failure.case) < target.size(&record.case) {
                self.last_gain = (Instant::now(), runs);
            }
            if rank(target, &failure.case) < rank(target, &record.case) {
                *record = failure.clone();
            }
        }
    }
}
