//! A checker that judges with no reference beside it.

use bytes::Bytes;

use super::{Case, Folder};
use crate::Error;
use crate::engine::{Cancelled, Halt, Ruling};

pub(super) struct SoleChecker {
    /// Whether a reference would be needed but for it.
    pub is_relied_on: bool,
}

impl Folder {
    /// Nothing if there is no such checker, or it needs an answer that can be done without.
    pub(super) fn ask_the_sole_checker(
        &self,
        case: &Case,
        output: &Bytes,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Ruling>, Halt> {
        let Some(checker) = &self.sole_checker else { return Ok(None) };
        match self.grader.judge_alone(case, output, cancelled) {
            Ok(None) if checker.is_relied_on => {
                let cause = "reads the file ANSWER, so it needs a reference solution. Add a file such as brute.cpp, or \
                             --reference FILE";
                Err(Error::new(format!("{} {cause}", self.grader.checkers[0].helper)).into())
            }
            Err(Halt::Fault(error)) if !case.is_given() && error.input().is_some() => {
                Err(Halt::Skipped("that the checker cannot judge"))
            }
            other => other,
        }
    }
}
