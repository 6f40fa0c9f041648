//! How a problem decides whether a subject has failed a case.

use std::hash::Hash;

use bytes::Bytes;

use super::{Attempt, Cancelled, Halt, Provenance, Verdict};

/// Says which cases are legal, and which answers are right. A method that takes `cancelled` or an
/// `attempt` may be slow, and may fail.
pub(crate) trait Oracle: Sync {
    /// An input. It is cheap to clone, however large it is.
    type Case: Clone + Hash + Send + Sync;
    /// An answer as it is given and judged, which may have to stay on its thread.
    type LiveAnswer;
    /// What is kept of an answer for the report.
    type Answer: Send + Sync;

    /// Skips a case that a subject must not be given.
    fn admit(&self, case: &Self::Case, attempt: Attempt<'_>) -> Result<(), Halt>;

    fn reference(&self, case: &Self::Case, attempt: Attempt<'_>) -> Result<Self::LiveAnswer, Halt>;

    fn judge(
        &self,
        case: &Self::Case,
        expected: &Self::LiveAnswer,
        actual: Actual<'_, Self::LiveAnswer>,
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt>;

    fn keep(&self, answer: Self::LiveAnswer) -> Self::Answer;

    fn provenance(&self, _case: &Self::Case) -> Provenance {
        Provenance::Given
    }

    /// Why this is no verdict on the subject, if it is none. An unchecked case always has a reason.
    fn question(
        &self,
        _: Rejection<'_, Self::Case, Self::Answer>,
        _: Attempt<'_>,
    ) -> Option<String> {
        None
    }

    /// The case as a program gets it, and as it is saved.
    fn input(&self, case: &Self::Case) -> Bytes;

    /// The answer as a program should print it.
    fn output(&self, answer: &Self::Answer) -> Bytes;
}

/// What a subject gave, to be judged.
pub(crate) enum Actual<'a, A> {
    /// An answer that is judged with its working.
    Answer(&'a A),
    /// An answer whose working is only for show.
    FinalAnswer(&'a A),
    Output(&'a Bytes),
}

pub(crate) enum Ruling {
    Accepted,
    /// With the reason, which is empty if the two answers say it all.
    Rejected(String),
}

/// A reply that was not accepted.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Rejection<'a, C, A> {
    pub case: &'a C,
    pub expected: &'a A,
    pub verdict: Verdict,
    pub actual: Option<&'a [u8]>,
}
