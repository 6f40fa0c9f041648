//! What every step of a run shares.

use super::{Attempt, Cancelled, Evaluation, Executor, Halt, Target, Verdict, evaluate, scan};

/// Who is checked against what, and with which resources.
pub(crate) struct Setup<'a, T: Target> {
    pub target: &'a T,
    pub subjects: &'a [&'a dyn Executor<T>],
    pub seed: u64,
    pub jobs: usize,
    pub monitor: &'a dyn Monitor,
}

impl<'a, T: Target> Setup<'a, T> {
    /// On all cores, with nobody watching.
    pub fn new(target: &'a T, subjects: &'a [&'a dyn Executor<T>], seed: u64) -> Self {
        Setup { target, subjects, seed, jobs: scan::all_cores(), monitor: &Unwatched }
    }

    /// Evaluates a case for the subjects. An interrupt cancels that too.
    pub fn evaluate(&self, case: &T::Case, attempt: Attempt<'_>) -> Result<Evaluation<T>, Halt> {
        let cancelled = &self.or_interrupted(attempt.cancelled);
        evaluate(self.target, self.subjects, case, attempt.until(cancelled))
    }

    pub fn or_interrupted(&self, cancelled: Cancelled<'_>) -> impl Fn() -> bool {
        move || cancelled() || self.monitor.interrupted()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Searching,
    Shrinking,
    Diagnosing,
}

/// A front end's view of a run while it lasts.
pub(crate) trait Monitor: Sync {
    /// Whether to end early, with what has been found.
    fn interrupted(&self) -> bool {
        false
    }

    /// `total` is the most ticks to come, if that is known.
    fn begin(&self, _stage: Stage, _total: Option<u64>) {}

    /// A subject has failed, but that is no verdict, so the search goes on.
    fn questioned(&self, _subject: &str) {}

    /// A subject has failed, and shrinking is to follow.
    fn found(&self, _subject: &str, _verdict: Verdict) {}

    /// The same, with the case as people read it.
    fn found_on(&self, _verdict: Verdict, _case: &dyn Fn() -> String) {}

    /// One more case is done.
    fn tick(&self) {}

    /// A remark that is no part of the result.
    fn note(&self, _note: String) {}
}

struct Unwatched;

impl Monitor for Unwatched {}
