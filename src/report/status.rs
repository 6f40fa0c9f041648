use std::fmt;

use serde::{Serialize, Serializer};

use crate::Verdict;
use crate::engine::{Failure, Spec};

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Verdict(Verdict),
    /// The only failures found are questions.
    Unconfirmed,
}

impl Status {
    pub const AGREE: Status = Status::Verdict(Verdict::Agree);

    pub fn of<S: Spec>(failure: &Failure<S>) -> Status {
        if failure.is_confirmed() { Status::Verdict(failure.verdict) } else { Status::Unconfirmed }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Verdict(verdict) => verdict.fmt(f),
            Status::Unconfirmed => f.write_str("unconfirmed"),
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
