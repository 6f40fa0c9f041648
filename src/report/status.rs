use std::fmt;

use serde::{Serialize, Serializer};

use crate::Verdict;
use crate::engine::{Failure, Oracle};

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Verdict(Verdict),
    /// The only failures found are questions.
    Unconfirmed,
}

impl Status {
    pub const AGREE: Status = Status::Verdict(Verdict::Agree);

    pub fn of<O: Oracle>(failure: &Failure<O>) -> Status {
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
    fn serialize<O: Serializer>(&self, serializer: O) -> Result<O::Ok, O::Error> {
        serializer.collect_str(self)
    }
}
