//! One case: admit, reference, subject, judge. Nothing else asks a subject and compares.

use std::cell::Cell;
use std::sync::Arc;

use super::{
    Attempt, Breakdown, Cancelled, Failure, Given, Halt, Rejection, Reply, Respond, Ruling, Spec,
    Verdict,
};
use crate::text::same_tokens;

pub(crate) enum Evaluation<S: Spec> {
    /// Every subject agreed with this answer.
    Agreed(S::Answer),
    Failed(Arc<Failure<S>>),
}

impl<S: Spec> Evaluation<S> {
    pub fn expected(&self) -> &S::Answer {
        match self {
            Evaluation::Agreed(expected) => expected,
            Evaluation::Failed(failure) => &failure.expected,
        }
    }

    pub fn failure(&self) -> Option<&Arc<Failure<S>>> {
        match self {
            Evaluation::Agreed(_) => None,
            Evaluation::Failed(failure) => Some(failure),
        }
    }
}

/// Gives `case` to each subject in turn, up to the first that fails it.
pub(crate) fn evaluate<S: Spec>(
    spec: &S,
    subjects: &[&dyn Respond<S>],
    case: &S::Case,
    attempt: Attempt<'_>,
) -> Result<Evaluation<S>, Halt> {
    if (attempt.cancelled)() {
        return Err(Halt::Cancelled);
    }
    let (warm_answer, warm_reply) = (Cell::new(false), Cell::new(false));
    let cold = Attempt::cold(attempt.cancelled);
    let answer = |attempt| spec.admit(case, attempt).and_then(|()| spec.reference(case, attempt));
    let mut expected = match answer(attempt.noting(&warm_answer)) {
        Err(Halt::Fault(_)) if warm_answer.take() => answer(cold)?,
        other => other?,
    };
    let mut skipped = None;
    for (place, subject) in subjects.iter().enumerate() {
        if place > 0 && (attempt.overdue)() {
            return Err(Halt::Cancelled);
        }
        let rule = |expected: &_, reply: &_| rule(spec, case, expected, reply, attempt.cancelled);
        warm_reply.set(false);
        let mut reply = ask(spec, *subject, case, attempt.noting(&warm_reply))?;
        let mut ruling = rule(&expected, &reply);
        // Only what was warm is run again, or a failure that comes at times would have to come twice.
        let is_bad = matches!(ruling, Ok(Ruling::Rejected(_)) | Err(Halt::Fault(_)));
        if is_bad && !attempt.is_provisional && (warm_answer.get() || warm_reply.get()) {
            expected = if warm_answer.take() { answer(cold)? } else { expected };
            reply = if warm_reply.take() { ask(spec, *subject, case, cold)? } else { reply };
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
                let answer = spec.keep(answer);
                (Verdict::WrongAnswer, String::new(), Some(spec.output(&answer)), Some(answer))
            }
            Reply::Printed(output) => (Verdict::WrongAnswer, String::new(), Some(output), None),
            Reply::Broke(Breakdown { verdict, crash_kind, printed, .. }) => {
                (verdict, crash_kind, printed, None)
            }
        };
        let expected = spec.keep(expected);
        let only_in_working = answer.is_some()
            && actual.as_ref().is_some_and(|actual| same_tokens(actual, &spec.output(&expected)));
        let rejection = Rejection { case, expected: &expected, verdict, actual: actual.as_deref() };
        let question = spec.question(rejection, attempt);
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
            is_warm: warm_answer.get() || warm_reply.get(),
            question,
        })));
    }
    skipped.map_or_else(|| Ok(Evaluation::Agreed(spec.keep(expected))), |it| Err(Halt::Skipped(it)))
}

fn rule<S: Spec>(
    spec: &S,
    case: &S::Case,
    expected: &S::LiveAnswer,
    reply: &Reply<S::LiveAnswer>,
    cancelled: Cancelled<'_>,
) -> Result<Ruling, Halt> {
    let given = match reply {
        Reply::Answer(answer) => Given::Answer(answer),
        Reply::FinalAnswer(answer) => Given::FinalAnswer(answer),
        Reply::Printed(output) => Given::Output(output),
        Reply::Broke(breakdown) => return Ok(Ruling::Rejected(breakdown.detail.clone())),
    };
    spec.judge(case, expected, given, cancelled)
}

/// A timeout may be the machine's doing, so it takes two to count.
fn ask<S: Spec>(
    spec: &S,
    subject: &dyn Respond<S>,
    case: &S::Case,
    attempt: Attempt<'_>,
) -> Result<Reply<S::LiveAnswer>, Halt> {
    match subject.respond(spec, case, attempt)? {
        Reply::Broke(Breakdown { verdict: Verdict::Timeout, .. }) if !attempt.is_provisional => {
            subject.respond(spec, case, attempt)
        }
        reply => Ok(reply),
    }
}
