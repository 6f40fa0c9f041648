//! Names a mistake, when a known one explains everything that the subject did.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::scan::scan;
use super::search::Search;
use super::shrink::Observation;
use super::{Attempt, Executor, Setup, Stage, Target, evaluate};

/// Fewer failures than this could match a mistake by chance, unless a search finds no more.
const ENOUGH_FAILURES: usize = 5;
/// Shrinking looks at small cases only. A match must also survive this many fresh ones.
const SURVEY_CASES: u64 = 100;
const SURVEY_TIME: Duration = Duration::from_secs(5);
/// While failures are too few, the survey goes on to here with only the cases that a suspect fails.
const SEARCHED_CASES: u64 = 400;
const SEARCH_TIME: Duration = Duration::from_secs(15);

/// A known mistake, and a subject that makes it.
pub(crate) struct Mistake<'a, T: Target> {
    /// Completes "behaves like: …".
    pub description: &'static str,
    pub subject: &'a dyn Executor<T>,
}

pub(super) struct Diagnosis<'a, T: Target> {
    suspects: Vec<&'a Mistake<'a, T>>,
    observations: Vec<Observation<T::Case>>,
}

impl<'a, T: Target> Diagnosis<'a, T> {
    pub fn new(mistakes: &'a [Mistake<'a, T>]) -> Self {
        Diagnosis { suspects: mistakes.iter().collect(), observations: Vec::new() }
    }

    /// Where to put what the subject does on further cases. Without a suspect, none is worth keeping.
    pub fn observations(&mut self) -> Option<&mut Vec<Observation<T::Case>>> {
        (!self.suspects.is_empty()).then_some(&mut self.observations)
    }

    /// The mistakes that answer as the subject did on every case: the observed ones, the search's
    /// first `passed`, some fresh ones, and some on which they fail.
    pub fn conclude(self, search: &Search<'_, T>, passed: u64) -> Vec<&'static str> {
        let Diagnosis { mut suspects, mut observations } = self;
        let setup = search.setup;
        setup.monitor.begin(Stage::Diagnosing, None);

        // Failures come first, since one of them rules out nearly every suspect.
        observations.sort_by_key(|seen| seen.symptom.is_none());
        let pass = |nth| {
            let case = search.case(nth, &|| false).ok()?.case;
            Some(Observation { case, symptom: None })
        };
        suspects.retain(|suspect| {
            all(setup, observations.iter(), |seen| mimics(setup, suspect, seen))
                && all(setup, 0..passed, |nth| {
                    pass(nth).is_some_and(|passed| mimics(setup, suspect, &passed))
                })
        });

        let mut failures = observations.iter().filter(|seen| seen.symptom.is_some()).count();
        let started = Instant::now();
        for nth in 0..SEARCHED_CASES {
            let is_surveying = nth < SURVEY_CASES && started.elapsed() < SURVEY_TIME;
            if !is_surveying && failures >= ENOUGH_FAILURES {
                break;
            }
            if suspects.is_empty() || started.elapsed() >= SEARCH_TIME {
                return Vec::new();
            }
            let Some(passing) = fresh_pass(search, passed + nth) else { return Vec::new() };
            let all_pass = || suspects.iter().all(|suspect| mimics(setup, suspect, &passing));
            let is_old = observations.iter().any(|old| old.is_on_the_case_of(&passing));
            if is_old || !is_surveying && all_pass() {
                continue;
            }
            let Some(seen) = observe(setup, &passing.case) else { return Vec::new() };
            suspects.retain(|suspect| mimics(setup, suspect, &seen));
            failures += usize::from(seen.symptom.is_some());
            observations.push(seen);
        }
        suspects.iter().map(|suspect| suspect.description).collect()
    }
}

fn mimics<T: Target>(
    setup: &Setup<'_, T>,
    suspect: &Mistake<'_, T>,
    seen: &Observation<T::Case>,
) -> bool {
    !setup.monitor.interrupted()
        && evaluate(setup.target, &[suspect.subject], &seen.case, Attempt::FULL)
            .is_ok_and(|its| Observation::of(&seen.case, its.failure()).symptom == seen.symptom)
}

fn fresh_pass<T: Target>(search: &Search<'_, T>, index: u64) -> Option<Observation<T::Case>> {
    let case = search.schedule.case(index, &|| search.setup.monitor.interrupted()).ok()?.case;
    Some(Observation { case, symptom: None })
}

fn observe<T: Target>(setup: &Setup<'_, T>, case: &T::Case) -> Option<Observation<T::Case>> {
    Some(Observation::of(case, setup.evaluate(case, Attempt::quick(&|| false)).ok()?.failure()))
}

/// [`Iterator::all`] on every job.
fn all<T: Target, I>(
    setup: &Setup<'_, T>,
    items: impl Iterator<Item = I> + Send,
    holds: impl Fn(I) -> bool + Sync,
) -> bool {
    let work = |item, _: &dyn Fn() -> bool| match holds(item) {
        true => ControlFlow::Continue(true),
        false => ControlFlow::Break(false),
    };
    let mut last = true;
    scan(setup.jobs, items, || false, work, |held| last = held);
    last
}
