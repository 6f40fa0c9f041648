//! A checker that judges with no reference beside it.

use bytes::Bytes;

use super::Case;
use super::grader::Grader;
use crate::Error;
use crate::engine::{Cancelled, Halt, Ruling};

pub(super) struct SoleChecker {
    /// Whether a reference would be needed but for it.
    pub is_relied_on: bool,
}

impl SoleChecker {
    /// Nothing if it needs an answer that can be done without.
    pub fn ask(
        &self,
        grader: &Grader,
        case: &Case,
        output: &Bytes,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Ruling>, Halt> {
        match grader.judge_alone(case, output, cancelled) {
            Ok(None) if self.is_relied_on => {
                let cause = "reads the file ANSWER, so it needs a reference solution. Add a file such as brute.cpp, or \
                             --reference FILE";
                Err(Error::new(format!("{} {cause}", grader.checkers[0].helper)).into())
            }
            Err(Halt::Fault(error)) if !case.is_given() && error.input().is_some() => {
                Err(Halt::Skipped("that the checker cannot judge"))
            }
            other => other,
        }
    }
}
