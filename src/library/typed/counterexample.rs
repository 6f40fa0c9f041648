use std::fmt;

use super::{Problem, Subject, Typed};
use crate::engine::{Attempt, Executor, Failure, Halt, Label, Oracle, Target, Verdict, evaluate};
use crate::library::in_process::side_by_side;
use crate::{Error, text};

/// A case that a subject fails.
#[non_exhaustive]
pub struct Counterexample<P: Problem> {
    /// The input.
    pub case: P::Case,
    /// How the subject failed.
    pub verdict: Verdict,
    /// The reference's answer.
    pub expected: P::Answer,
    /// The subject's answer as text, if it gave one.
    pub actual: Option<String>,
    /// More on the failure, such as a panic's message or the first step that differs. May be empty.
    pub detail: String,
    pub(crate) subject: String,
    /// The input, both answers and the working, as plain text.
    pub(crate) drawing: String,
}

impl<P: Problem> Counterexample<P> {
    pub(super) fn new(problem: &P, failure: &Failure<Typed<'_, P>>) -> Self {
        let Failure { subject, case, expected, verdict, detail, answer, .. } = failure;
        let actual = failure.actual.as_ref().map(|text| String::from_utf8_lossy(text).into_owned());
        let answers = side_by_side(&expected.to_string(), actual.as_deref(), detail);
        let parts = [problem.print(case), answers, problem.draw(case, expected, answer.as_ref())];
        Counterexample {
            case: case.clone(),
            verdict: *verdict,
            expected: expected.clone(),
            actual,
            detail: detail.clone(),
            subject: subject.clone(),
            drawing: text::inert(
                parts.each_ref().map(|part| part.trim_end()).join("\n\n").trim_end(),
            ),
        }
    }
}

type OnLabels<'a> = &'a dyn Fn(&[Label]);

/// For drivers that bring their own cases: the first failure of a subject that takes `case`, if
/// there is one. `on_labels` hears what the case is like.
pub(crate) fn counterexample<P: Problem>(
    problem: &P,
    subjects: &[Subject<'_, P>],
    case: &P::Case,
    on_labels: Option<OnLabels<'_>>,
) -> Result<Option<Counterexample<P>>, Error> {
    let mut takers: Vec<&dyn Executor<_>> = Vec::new();
    for subject in subjects {
        match subject.target(problem).admit(case, Attempt::FULL) {
            Ok(()) => takers.push(subject),
            Err(Halt::Skipped(_)) => {}
            Err(halt) => return Err(halt.into()),
        }
    }
    // The reference may not survive a case that was left out.
    if takers.is_empty() {
        return Ok(None);
    }
    let target = Typed::new(problem, false);
    let evaluation = evaluate(&target, &takers, case, Attempt::FULL)?;
    if let Some(hear) = on_labels {
        hear(&target.labels(case, evaluation.expected()));
    }
    Ok(evaluation.failure().map(|failure| Counterexample::new(problem, failure)))
}

impl<P: Problem> Clone for Counterexample<P> {
    fn clone(&self) -> Self {
        Counterexample {
            case: self.case.clone(),
            verdict: self.verdict,
            expected: self.expected.clone(),
            actual: self.actual.clone(),
            detail: self.detail.clone(),
            subject: self.subject.clone(),
            drawing: self.drawing.clone(),
        }
    }
}

impl<P: Problem<Case: fmt::Debug>> fmt::Debug for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {:?}", self.verdict, self.case)
    }
}
