//! One case: admit, reference, subject, judge. Nothing else asks a subject and compares.

use std::cell::Cell;
use std::sync::Arc;

use super::{
    Actual, Attempt, Breakdown, Cancelled, Executor, Failure, Halt, Oracle, Rejection, Reply,
    Ruling, Verdict,
};
use crate::text::same_tokens;

pub(crate) enum Evaluation<O: Oracle> {
    /// Every subject agreed with this answer.
    Agreed(O::Answer),
    Failed(Arc<Failure<O>>),
}

impl<O: Oracle> Evaluation<O> {
    pub fn expected(&self) -> &O::Answer {
        match self {
            Evaluation::Agreed(expected) => expected,
            Evaluation::Failed(failure) => &failure.expected,
        }
    }

    pub fn failure(&self) -> Option<&Arc<Failure<O>>> {
        match self {
            Evaluation::Agreed(_) => None,
            Evaluation::Failed(failure) => Some(failure),
        }
    }
}

/// Gives `case` to each subject in turn, up to the first that fails it.
pub(crate) fn evaluate<O: Oracle>(
    oracle: &O,
    subjects: &[&dyn Executor<O>],
    case: &O::Case,
    attempt: Attempt<'_>,
) -> Result<Evaluation<O>, Halt> {
    if (attempt.cancelled)() {
        return Err(Halt::Cancelled);
    }
    let (inexact_answer, inexact_reply) = (Cell::new(false), Cell::new(false));
    let exact = Attempt::exact(attempt.cancelled);
    let answer =
        |attempt| oracle.admit(case, attempt).and_then(|()| oracle.reference(case, attempt));
    let mut expected = match answer(attempt.noting(&inexact_answer)) {
        Err(Halt::Fault(_)) if inexact_answer.take() => answer(exact)?,
        other => other?,
    };
    let mut skipped = None;
    for (place, subject) in subjects.iter().enumerate() {
        if place > 0 && (attempt.overdue)() {
            return Err(Halt::Cancelled);
        }
        let rule = |expected: &_, reply: &_| rule(oracle, case, expected, reply, attempt.cancelled);
        inexact_reply.set(false);
        let mut reply = ask(oracle, *subject, case, attempt.noting(&inexact_reply))?;
        let mut ruling = rule(&expected, &reply);
        // Only what was inexact is run again, or a failure that comes at times would have to come twice.
        let is_bad = matches!(ruling, Ok(Ruling::Rejected(_)) | Err(Halt::Fault(_)));
        if is_bad && !attempt.is_provisional && (inexact_answer.get() || inexact_reply.get()) {
            expected = if inexact_answer.take() { answer(exact)? } else { expected };
            reply = if inexact_reply.take() { ask(oracle, *subject, case, exact)? } else { reply };
            ruling = rule(&expected, &reply);
        }
        // Where an answer cannot be judged, the next subject may still crash.
        if let Err(Halt::Skipped(reason)) = ruling {
            skipped = Some(reason);
            continue;
        }
        let Ruling::Rejected(detail) = ruling? else { continue };

        let (verdict, crash_kind, actual, answer) = match reply {
            Reply::Answer(answer) | Reply::FinalAnswer(answer) => {
                let answer = oracle.keep(answer);
                (Verdict::WrongAnswer, String::new(), Some(oracle.output(&answer)), Some(answer))
            }
            Reply::Printed(output) => (Verdict::WrongAnswer, String::new(), Some(output), None),
            Reply::Broke(Breakdown { verdict, crash_kind, printed, .. }) => {
                (verdict, crash_kind, printed, None)
            }
        };
        let expected = oracle.keep(expected);
        let only_in_working = answer.is_some()
            && actual.as_ref().is_some_and(|actual| same_tokens(actual, &oracle.output(&expected)));
        let rejection = Rejection { case, expected: &expected, verdict, actual: actual.as_deref() };
        let question = oracle.question(rejection, attempt);
        return Ok(Evaluation::Failed(Arc::new(Failure {
            subject: subject.name().to_owned(),
            case: case.clone(),
            expected,
            verdict,
            crash_kind,
            actual,
            answer,
            only_in_working,
            detail,
            is_exact: !inexact_answer.get() && !inexact_reply.get(),
            question,
        })));
    }
    skipped.map_or_else(
        || Ok(Evaluation::Agreed(oracle.keep(expected))),
        |reason| Err(Halt::Skipped(reason)),
    )
}

fn rule<O: Oracle>(
    oracle: &O,
    case: &O::Case,
    expected: &O::LiveAnswer,
    reply: &Reply<O::LiveAnswer>,
    cancelled: Cancelled<'_>,
) -> Result<Ruling, Halt> {
    let actual = match reply {
        Reply::Answer(answer) => Actual::Answer(answer),
        Reply::FinalAnswer(answer) => Actual::FinalAnswer(answer),
        Reply::Printed(output) => Actual::Output(output),
        Reply::Broke(breakdown) => return Ok(Ruling::Rejected(breakdown.detail.clone())),
    };
    oracle.judge(case, expected, actual, cancelled)
}

/// A timeout may be the machine's doing, so it takes two to count.
fn ask<O: Oracle>(
    oracle: &O,
    subject: &dyn Executor<O>,
    case: &O::Case,
    attempt: Attempt<'_>,
) -> Result<Reply<O::LiveAnswer>, Halt> {
    match subject.execute(oracle, case, attempt)? {
        Reply::Broke(Breakdown { verdict: Verdict::Timeout, .. }) if !attempt.is_provisional => {
            subject.execute(oracle, case, attempt)
        }
        reply => Ok(reply),
    }
}
