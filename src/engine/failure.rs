use bytes::Bytes;

use super::{Oracle, Verdict};

/// One subject's failure on one case.
pub(crate) struct Failure<O: Oracle> {
    pub subject: String,
    pub case: O::Case,
    pub expected: O::Answer,
    pub verdict: Verdict,
    /// What tells this crash from another: its signal, exception or panic site.
    pub crash_kind: String,
    /// All that the subject gave, as text, if it gave anything.
    pub actual: Option<Bytes>,
    /// A function's answer, with its working.
    pub answer: Option<O::Answer>,
    /// Whether the final answer is right, and only the working is wrong.
    pub only_in_working: bool,
    pub detail: String,
    /// If not, it rests on a run that took a shortcut, and must be run again before it is reported.
    pub is_exact: bool,
    /// Why it is no verdict on the subject. With none, it is confirmed.
    pub question: Option<String>,
}

impl<O: Oracle> Failure<O> {
    pub fn is_confirmed(&self) -> bool {
        self.question.is_none()
    }

    /// Whether this may stand for `first` as a smaller case of the same bug. A wrong answer must
    /// stay one, but wrong working may become one.
    pub fn is_like(&self, first: &Failure<O>) -> bool {
        self.verdict == first.verdict
            && self.crash_kind == first.crash_kind
            && (first.only_in_working || !self.only_in_working)
    }
}
