//! A whole problem, as a run sees it.

use bytes::Bytes;

use super::{Cancelled, IsOver, Label, Pass, Schedule, Source, Store, Turn, Verdict};

pub(crate) const DEFAULT_CASES: u64 = 1000;

/// An oracle and a store, with the sources that a search draws on and the passes that shrink.
pub(crate) trait Target: Store {
    /// How many cases a search tries unless it is told otherwise.
    const USUAL_CASES: u64 = DEFAULT_CASES;

    /// If its sources go by earlier answers, how many cases are judged before it hears of them.
    const GENERATION: Option<u64> = None;

    /// The cases to try after the stored ones.
    fn schedule(&self, seed: u64) -> Schedule<'_, Self::Case>;

    /// Hears the cases of one generation that passed, in order. No case is being made meanwhile, so what
    /// it learns does not depend on the jobs.
    fn learn_from(&self, _passed: Vec<(Self::Case, Self::Answer)>) {}

    /// Whether a failure of this kind could be seen again on a case that we make.
    fn can_shrink(&self, _: Verdict) -> bool {
        true
    }

    /// Learns what the shrinker needs, until that is cancelled.
    fn prepare_to_shrink(&self, _: Cancelled<'_>) {}

    /// Work that many proposals share is ended by `is_over`.
    fn shrinker<'a>(&'a self, is_over: IsOver<'a>) -> Shrinker<'a, Self::Case>;

    /// What shrinking makes small.
    fn size(&self, case: &Self::Case) -> usize;

    /// What orders cases of one size. By default, the length of the input and then the input.
    fn tie_break(&self, case: &Self::Case) -> (usize, Bytes) {
        let input = self.input(case);
        (input.len(), input)
    }

    /// The features of a case that a search counts.
    fn labels(&self, _case: &Self::Case, _expected: &Self::Answer) -> Vec<Label> {
        Vec::new()
    }
}

/// Makes a random case near the one that it is given.
pub(crate) type Mutator<'a, C> = Box<dyn Fn(&C, Turn, Cancelled<'_>) -> Option<C> + Sync + 'a>;

/// Gives the case at an index in order of size, or nothing past the last.
pub(crate) type Enumeration<'a, C> = Box<dyn Fn(u64) -> Option<C> + Sync + 'a>;

/// All the ways to get a smaller case than a failing one.
pub(crate) struct Shrinker<'a, C> {
    pub passes: Vec<Pass<'a, C>>,
    /// Where to get small cases to restart from, when the passes are stuck.
    pub restarts: Vec<Source<'a, C>>,
    pub mutator: Mutator<'a, C>,
    /// Only for a problem whose cases can all be listed.
    pub enumeration: Option<Enumeration<'a, C>>,
}
