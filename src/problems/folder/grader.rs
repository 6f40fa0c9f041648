//! Says whether an output is right: by the checkers, or else by its tokens.

use super::case::Case;
use super::checker::Checker;
use super::compare::Comparison;
use super::layout::Format;
use crate::engine::{Cancelled, Halt, Ruling};

pub(super) const TOO_HARD: &str =
    "that steering or editing made, and that the reference cannot answer";

pub(super) struct Grader {
    pub checkers: Vec<Checker>,
    pub format: Format,
    pub tolerance: Option<f64>,
    /// Whether the problem says that an input may have several right answers.
    pub has_several_answers: bool,
}

impl Grader {
    pub fn judge(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let is_stored = case.fixed().is_some_and(|fixed| fixed.answer.is_some());
        if !is_stored && output == answer {
            return Ok(Ruling::Accepted);
        }
        if !case.is_given() {
            self.require_accepted(case, answer, "the reference's answer", cancelled).map_err(
                |halt| match halt {
                    Halt::Fault(_) => Halt::Skipped(TOO_HARD),
                    other => other,
                },
            )?;
        }
        let Ruling::Rejected(why) = self.rule(case, answer, output, cancelled)? else {
            return Ok(Ruling::Accepted);
        };
        // An ICPC package's answer file may be only a hint to its checker.
        if is_stored && self.format != Format::Icpc {
            self.require_accepted(case, answer, "the stored answer", cancelled)?;
        }
        if self.has_several_answers && self.checkers.is_empty() && self.tolerance.is_none() {
            let cause = "two answers differ, but the problem has a special judge and no checker, so both may be right. Add --checker FILE, or --tolerance 1e-6";
            return Err(case.fault(format!("{cause}\n{why}")).into());
        }
        Ok(Ruling::Rejected(why))
    }

    /// By every checker, or else by tokens.
    pub fn rule(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        for checker in &self.checkers {
            if let rejected @ Ruling::Rejected(_) =
                checker.judge(case, answer, output, cancelled)?
            {
                return Ok(rejected);
            }
        }
        if !self.checkers.is_empty() {
            return Ok(Ruling::Accepted);
        }
        let comparison = match self.format {
            Format::Icpc => Comparison::icpc(&case.flags.checker)?,
            Format::TestcaseAc => Comparison::testcase_ac(),
            Format::Loose => Comparison::default(),
        };
        Ok(comparison
            .within(self.tolerance)
            .difference(answer, output)
            .map_or(Ruling::Accepted, Ruling::Rejected))
    }

    /// A checker that rejects a right answer would reject any.
    pub fn require_accepted(
        &self,
        case: &Case,
        answer: &[u8],
        whose: &str,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        for checker in &self.checkers {
            if let Ruling::Rejected(why) = checker.judge(case, answer, answer, cancelled)? {
                return Err(case
                    .fault(format!("{} rejects {whose}\n{why}", checker.helper))
                    .into());
            }
        }
        Ok(())
    }
}
