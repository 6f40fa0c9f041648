//! What every step of a run shares.

use super::{Attempt, Cancelled, Evaluation, Halt, Respond, Spec, Verdict, evaluate, scan};

/// Who is checked against what, and with which resources.
pub(crate) struct Setup<'a, S: Spec> {
    pub spec: &'a S,
    pub subjects: &'a [&'a dyn Respond<S>],
    pub seed: u64,
    pub jobs: usize,
    pub monitor: &'a dyn Monitor,
}

impl<'a, S: Spec> Setup<'a, S> {
    /// On all cores, with nobody watching.
    pub fn new(spec: &'a S, subjects: &'a [&'a dyn Respond<S>], seed: u64) -> Self {
        Setup { spec, subjects, seed, jobs: scan::all_cores(), monitor: &Unwatched }
    }

    /// Evaluates a case for the subjects. An interrupt cancels that too.
    pub fn evaluate(&self, case: &S::Case, attempt: Attempt<'_>) -> Result<Evaluation<S>, Halt> {
        let cancelled = &self.or_interrupted(attempt.cancelled);
        evaluate(self.spec, self.subjects, case, attempt.until(cancelled))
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
