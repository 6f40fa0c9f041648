//! How a problem offers smaller cases.

/// Becomes true when a result is no longer wanted.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// The same for all of the shrinking, on any thread. Work that many proposals share ends by this.
pub(crate) type IsOver<'a> = &'a (dyn Fn() -> bool + Sync);

/// A case that is only made when its turn comes, on whichever thread takes it. It may come to nothing.
pub(crate) type Proposal<'a, C> = Box<dyn FnOnce(Cancelled<'_>) -> Option<C> + Send + 'a>;

/// The boldest first.
pub(crate) type Proposals<'a, C> = Box<dyn Iterator<Item = Proposal<'a, C>> + Send + 'a>;

/// One way to make a case smaller, as the scheduler sees it.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// While none pays, a pass at twice the price gets half the runs.
    pub price: usize,
    /// Whether making a case costs about as much as running it.
    pub is_dear: bool,
    pub after_a_gain: AfterAGain,
}

/// Where a pass goes on in its proposals, once it has a smaller case to work on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AfterAGain {
    StartOver,
    /// From the same place and then round to it, since what just failed to help will likely fail again.
    Resume,
    /// From the next place and then round to it, since a small step could work a million times over.
    MoveOn,
    /// From the next place to the end, since its proposals do not depend on the case.
    GoOn,
}

/// The proposal of a case that is already made.
pub(crate) fn ready<'a, C: Send + 'a>(case: C) -> Proposal<'a, C> {
    Box::new(|_| Some(case))
}
