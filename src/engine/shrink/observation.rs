use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::engine::{Failure, Oracle};

/// Stands for a case or an output, which may be megabytes.
pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A digest of a failure's verdict and answer.
pub(super) fn symptom<O: Oracle>(failure: &Failure<O>) -> u64 {
    digest((failure.verdict, failure.actual.as_deref().map(<[u8]>::trim_ascii)))
}

/// What a subject did on a case.
pub(crate) struct Observation<C> {
    pub case: C,
    /// `None` if it agreed.
    pub symptom: Option<u64>,
}

impl<C: Clone + Hash> Observation<C> {
    pub fn of<O: Oracle>(case: &C, failure: Option<&Arc<Failure<O>>>) -> Self {
        Observation { case: case.clone(), symptom: failure.map(|failure| symptom(failure)) }
    }

    pub fn is_on_the_case_of(&self, other: &Self) -> bool {
        digest(&self.case) == digest(&other.case)
    }
}
