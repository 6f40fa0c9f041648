//! How a problem offers smaller cases.

use std::iter;

use super::Cancelled;

/// A case that is only made when its turn comes, on whichever thread takes it. It may come to nothing.
pub(crate) type Proposal<'a, C> = Box<dyn FnOnce(Cancelled<'_>) -> Option<C> + Send + 'a>;

/// What a pass would try, the boldest first.
pub(crate) type Proposals<'a, C> = Box<dyn Iterator<Item = Proposal<'a, C>> + Send + 'a>;

/// Gives nothing for a case that the pass cannot work on. The pass then stays with the last one that
/// it could. The call itself must be cheap, since every pass is asked about every smaller failure.
pub(crate) type Propose<'a, C> = Box<dyn Fn(&C) -> Option<Proposals<'a, C>> + Sync + 'a>;

/// Works on every case, and only calls `proposals` once the pass has a turn on one.
pub(crate) fn lazily<'a, C, I>(
    proposals: impl Fn(C) -> I + Copy + Send + Sync + 'a,
) -> Propose<'a, C>
where
    C: Clone + Send + 'a,
    I: Iterator<Item = Proposal<'a, C>> + Send + 'a,
{
    Box::new(move |case| Some(Box::new(iter::once(case.clone()).flat_map(proposals))))
}

/// One way to make a case smaller.
pub(crate) struct Pass<'a, C> {
    pub propose: Propose<'a, C>,
    /// While no pass pays, one at twice the price gets half the runs.
    pub price: usize,
    /// Whether making a case costs about as much as running it.
    pub is_costly: bool,
    pub on_success: OnSuccess,
}

#[cfg(feature = "cli")]
impl<'a, C: 'a> Pass<'a, C> {
    /// The same, for only the cases that it `can_work_on`.
    pub fn only_on(self, can_work_on: impl Fn(&C) -> bool + Sync + 'a) -> Self {
        let propose = self.propose;
        Pass { propose: Box::new(move |case| can_work_on(case).then(|| propose(case))?), ..self }
    }
}

/// Where a pass goes on in its proposals, once it has a smaller case to work on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnSuccess {
    /// From the first.
    StartOver,
    /// From the same place and then round to it, since what just failed to help will likely fail again.
    Resume,
    /// From the next place and then round to it, since a small step could work a million times over.
    Advance,
    /// From the next place to the end, since its proposals do not depend on the case.
    #[cfg_attr(not(any(feature = "cli", test)), allow(dead_code))]
    Continue,
}

/// The proposal of a case that is already made.
pub(crate) fn ready<'a, C: Send + 'a>(case: C) -> Proposal<'a, C> {
    Box::new(|_| Some(case))
}
