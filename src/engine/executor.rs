//! All that the engine knows of a subject.

use bytes::Bytes;

use super::corpus::RecordedLimits;
use super::{Attempt, Failure, Halt, Oracle, Verdict};

/// A function or a program that answers a problem's cases.
pub(crate) trait Executor<O: Oracle>: Sync {
    fn name(&self) -> &str;

    fn execute(
        &self,
        oracle: &O,
        case: &O::Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<O::LiveAnswer>, Halt>;

    /// The limits that it runs under.
    fn limits(&self) -> RecordedLimits {
        RecordedLimits::default()
    }

    /// Looks into a first failure, and says if the subject fails a sample too. If the cause is not
    /// the subject's logic but its set-up, that is a fault.
    fn triage(&self, _: &O, _: &Failure<O>, _: Attempt<'_>) -> Result<Option<String>, Halt> {
        Ok(None)
    }
}

pub(crate) enum Reply<A> {
    /// An answer that is judged with its working.
    Answer(A),
    /// An answer whose working is only for show.
    FinalAnswer(A),
    Printed(Bytes),
    Broke(Breakdown),
}

/// A run that failed before its answer could be judged.
pub(crate) struct Breakdown {
    pub verdict: Verdict,
    /// See [`Failure::crash_kind`].
    pub crash_kind: String,
    pub detail: String,
    /// What it had printed by then, if anything.
    pub printed: Option<Bytes>,
}

impl<A> Reply<A> {
    pub fn broke(verdict: Verdict, detail: impl Into<String>) -> Reply<A> {
        let (crash_kind, detail) = (String::new(), detail.into());
        Reply::Broke(Breakdown { verdict, crash_kind, detail, printed: None })
    }
}
