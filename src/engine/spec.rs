//! All that the engine knows of a problem.

use std::hash::Hash;
use std::iter;
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::corpus::Context;
use super::{Attempt, Cancelled, IsOver, Label, Listed, Pass, Proposals, Provenance, Verdict};
use crate::Error;

pub(crate) const DEFAULT_CASES: u64 = 1000;

/// Cases that are only made as they are asked for.
pub(crate) type Cases<'a, C> = Box<dyn Iterator<Item = C> + Send + 'a>;

/// Why a case ends without a verdict.
#[derive(Debug)]
pub(crate) enum Halt {
    Cancelled,
    /// The case cannot be judged. The reason completes "skipped 3 cases …".
    Skipped(&'static str),
    /// A fault of the set-up.
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Fault(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Cancelled => Error::new("interrupted"),
            Halt::Skipped(reason) => Error::new(format!("this is a case {reason}")),
            Halt::Fault(error) => error,
        }
    }
}

/// What a subject gave.
pub(crate) enum Given<'a, A> {
    Answer(&'a A),
    /// Its working is only for show.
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

/// A problem, as the engine sees it. Each method that takes `cancelled` or an `attempt` may be slow, or fail.
pub(crate) trait Spec: Sync {
    /// Cheap to clone, however large it is.
    type Case: Clone + Hash + Send + Sync;
    /// An answer as it is given and judged, which may have to stay on its thread.
    type LiveAnswer;
    /// What is kept of one.
    type Answer: Send + Sync;
    /// A listed case before its turn comes, so that they need not all be in memory.
    type Stored: Sync;

    /// The cases to run before any generated one: those under `corpus`, and the problem's own.
    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Self::Stored>>, Error>;

    fn open(&self, stored: &Self::Stored, cancelled: Cancelled<'_>) -> Result<Self::Case, Halt>;

    fn can_generate(&self) -> bool {
        true
    }

    /// How many cases a search tries unless it is told otherwise.
    fn usual_cases(&self) -> u64 {
        DEFAULT_CASES
    }

    /// Among this many first generated cases are those that a pass owes the user. A default search
    /// tries them all, however long that takes, and no other case may crowd them out.
    fn owed_cases(&self) -> u64 {
        0
    }

    /// Whether generated case number `index` is one of those.
    fn is_owed(&self, _index: u64) -> bool {
        false
    }

    /// A case that depends only on `seed` and `index`.
    fn generate(&self, seed: u64, index: u64, cancelled: Cancelled<'_>)
    -> Result<Self::Case, Halt>;

    /// The cases that the problem's statement shows.
    #[cfg(feature = "cli")]
    fn samples(&self) -> Vec<Listed<Self::Stored>>;

    /// Skips a case that a subject must not be given.
    fn admit(&self, case: &Self::Case, attempt: Attempt<'_>) -> Result<(), Halt>;

    fn reference(&self, case: &Self::Case, attempt: Attempt<'_>) -> Result<Self::LiveAnswer, Halt>;

    fn judge(
        &self,
        case: &Self::Case,
        expected: &Self::LiveAnswer,
        given: Given<'_, Self::LiveAnswer>,
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt>;

    fn keep(&self, answer: Self::LiveAnswer) -> Self::Answer;

    /// Whether it is an answer, and does not stand for the lack of one. A crash needs none.
    fn is_known(&self, _answer: &Self::Answer) -> bool {
        true
    }

    fn labels(&self, case: &Self::Case, expected: &Self::Answer) -> Vec<Label>;

    /// What shrinking makes small.
    fn size(&self, case: &Self::Case) -> usize;

    /// What orders cases of one size. By default, the length of the input and then the input.
    fn tie_break(&self, case: &Self::Case) -> (usize, Bytes) {
        let input = self.input(case);
        (input.len(), input)
    }

    /// Where a case came from, if the problem has several sources.
    fn source(&self, _case: &Self::Case) -> Option<&'static str> {
        None
    }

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

    /// Learns what the passes need, for as long as it is let.
    fn prepare_to_shrink(&self, _: Cancelled<'_>) {}

    fn passes(&self) -> Vec<Pass>;

    /// What pass number `pass` would try in place of a failing case, if it can work on that one.
    /// The call itself is cheap.
    fn proposals<'a>(
        &'a self,
        pass: usize,
        case: &Self::Case,
        is_over: IsOver<'a>,
    ) -> Option<Proposals<'a, Self::Case>>;

    /// A case to restart from, as small as comes easily. It depends only on `seed` and `index`.
    fn fresh(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Option<Self::Case> {
        self.generate(seed, index, cancelled).ok()
    }

    /// A case near `case`, that depends on nothing else but `seed` and `index`.
    fn nearby(&self, _case: &Self::Case, _seed: u64, _index: u64) -> Option<Self::Case> {
        None
    }

    /// Every case in order of size, if they can be listed.
    fn all_by_size(&self) -> Cases<'_, Self::Case> {
        Box::new(iter::empty())
    }

    /// The case as a program gets it, and as it is saved.
    fn input(&self, case: &Self::Case) -> Bytes;

    /// Text to save beside an input that people cannot read.
    fn caption(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// What to record of the problem, beside a failure on this case.
    fn context(&self, _case: &Self::Case) -> Option<Context> {
        None
    }

    /// The answer as a program should print it.
    fn output(&self, answer: &Self::Answer) -> Bytes;

    /// Whether a file of this content loads as `case`.
    fn loads_as(&self, content: &[u8], case: &Self::Case) -> bool;

    /// Where this problem's cases are in a corpus.
    fn folder_in(&self, corpus: &Path) -> PathBuf;
}
