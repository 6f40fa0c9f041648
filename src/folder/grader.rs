//! Says whether an output is right: by the checkers, or else by its tokens.

use std::sync::Mutex;
use std::time::Duration;

use super::case::Case;
use super::checker::{Checker, Opinion};
use super::compare::Comparison;
use super::helper::Wait;
use super::layout::Convention;
use super::wrong_outputs::{SHAPELESS, distortions};
use crate::engine::{Cancelled, Halt, Ruling};
use crate::format::Tolerance;
use crate::{Error, text};

pub(super) const TOO_HARD: &str =
    "that steering or editing made, and that the reference cannot answer";

/// A checker that takes longer over a wrong output has not accepted it.
const WAIT_ON_A_WRONG_OUTPUT: Wait = Wait::UpTo(Duration::from_secs(2));

pub(super) struct Grader {
    pub checkers: Vec<Checker>,
    pub convention: Convention,
    pub tolerance: Option<Tolerance>,
    pub ignores_case: bool,
    /// Whether the problem says that an input may have several right answers.
    pub has_several_answers: bool,
    /// Why two answers that differ may both be right, if there is no checker to tell.
    pub may_differ: Option<String>,
    /// Whether the cases' flags were written for a checker that the user has left out.
    pub ignores_flags: bool,
    /// Whether the checkers have shown that they reject something.
    pub are_checkers_tested: Mutex<bool>,
}

impl Grader {
    pub fn judge(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        self.test_the_checkers(case, answer, output, cancelled)?;
        let is_stored = case.stored_answer().is_some();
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
        if is_stored && self.convention != Convention::Icpc {
            self.require_accepted(case, answer, "the stored answer", cancelled)?;
        }
        if self.has_several_answers && self.checkers.is_empty() && self.tolerance.is_none() {
            let cause = "two answers differ, but the problem has a special judge and no checker, so both may be right. Add --checker FILE, or --tolerance 1e-6";
            return Err(case.fault(format!("{cause}\n{why}")).into());
        }
        Ok(Ruling::Rejected(why))
    }

    /// By the one checker of a folder with no reference. There is no ruling if it looks for an answer.
    pub fn judge_alone(
        &self,
        case: &Case,
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Ruling>, Halt> {
        let opinion = self.checkers[0].judge_alone(case, output, Wait::Fully, cancelled)?;
        if let Some(Opinion { ruling: Ruling::Accepted, .. }) = opinion {
            self.test_the_checkers(case, b"", output, cancelled)?;
        }
        Ok(opinion.map(|opinion| opinion.ruling))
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
                checker.judge(case, answer, output, Wait::Fully, cancelled)?.ruling
            {
                return Ok(rejected);
            }
        }
        if !self.checkers.is_empty() {
            return Ok(Ruling::Accepted);
        }
        let difference = self.comparison(case)?.difference(answer, output);
        Ok(difference.map_or(Ruling::Accepted, Ruling::Rejected))
    }

    /// How tokens are compared, where there is no checker.
    pub fn comparison(&self, case: &Case) -> Result<Comparison, Error> {
        let comparison = match self.convention {
            Convention::Icpc if self.ignores_flags => Comparison::icpc(&[])?,
            Convention::Icpc => Comparison::icpc(&case.flags.checker)?,
            Convention::TestcaseAc => Comparison::testcase_ac(),
            Convention::Loose => Comparison::default(),
        };
        Ok(comparison.within(self.tolerance).ignoring_case(self.ignores_case))
    }

    /// Shows them plainly wrong outputs, once, since a checker that accepts anything passes any program.
    fn test_the_checkers(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        // An ICPC package's answer may be empty, if its checker needs none.
        let model = if text::is_blank(answer) { output } else { answer };
        if self.checkers.is_empty() || text::is_blank(model) {
            return Ok(());
        }
        let mut are_tested =
            self.are_checkers_tested.lock().expect("nothing panics with this lock");
        for checker in &self.checkers {
            *are_tested = *are_tested || can_reject(checker, case, answer, model, cancelled)?;
        }
        if *are_tested {
            return Ok(());
        }
        let code = if self.checkers[0].is_icpc { 43 } else { 1 };
        Err(Error::new(format!(
            "{} accepts plainly wrong outputs, so it checks nothing. It must exit with code {code} to reject \
             one. To compare the answers without it, add --checker none",
            self.checkers[0].helper
        ))
        .into())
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
            if let Ruling::Rejected(why) =
                checker.judge(case, answer, answer, Wait::Fully, cancelled)?.ruling
            {
                return Err(case
                    .fault(format!("{} rejects {whose}\n{why}", checker.helper))
                    .into());
            }
        }
        Ok(())
    }
}

/// Whether it rejects a distortion of `model`, or on purpose rejects what is no answer at all.
fn can_reject(
    checker: &Checker,
    case: &Case,
    answer: &[u8],
    model: &[u8],
    cancelled: Cancelled<'_>,
) -> Result<bool, Halt> {
    // Its own trouble shows when it is given a right answer.
    let opinion = |output: &[u8]| match checker.judge(
        case,
        answer,
        output,
        WAIT_ON_A_WRONG_OUTPUT,
        cancelled,
    ) {
        Err(Halt::Fault(_)) => Ok(None),
        other => other.map(Some),
    };
    for output in distortions(&case.input, model) {
        if !matches!(opinion(&output)?, Some(Opinion { ruling: Ruling::Accepted, .. })) {
            return Ok(true);
        }
    }
    for output in SHAPELESS {
        if let Some(Opinion { ruling: Ruling::Rejected(_), has_crashed: false }) = opinion(output)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
