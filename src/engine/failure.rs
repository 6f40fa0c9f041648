use bytes::Bytes;

use super::{Spec, Verdict};

/// One subject's failure on one case.
pub(crate) struct Failure<S: Spec> {
    pub subject: String,
    pub case: S::Case,
    pub expected: S::Answer,
    pub verdict: Verdict,
    /// What tells this crash from another: its signal, exception or panic site.
    pub crash_kind: String,
    /// All that the subject gave, as text, if it gave anything.
    pub actual: Option<Bytes>,
    /// A function's answer, with its working.
    pub answer: Option<S::Answer>,
    /// Whether the final answer is right, and only the working is wrong.
    pub only_in_working: bool,
    pub detail: String,
    /// Whether it rests on a warm run, and so must not be reported.
    pub is_warm: bool,
    /// Why it is no verdict on the subject. With none, it is confirmed.
    pub question: Option<String>,
}

impl<S: Spec> Failure<S> {
    pub fn is_confirmed(&self) -> bool {
        self.question.is_none()
    }

    /// Whether this may stand for `first` as a smaller case of the same bug. A wrong answer must
    /// stay one, but wrong working may become one.
    pub fn is_like(&self, first: &Failure<S>) -> bool {
        self.verdict == first.verdict
            && self.crash_kind == first.crash_kind
            && (first.only_in_working || !self.only_in_working)
    }
}
