//! A descent is only as good as the subject is repeatable, so that is tested before and after it.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::observation::symptom;
use super::restart::minimise;
use super::trials::Trials;
use super::{Budget, Observation};
use crate::Error;
use crate::engine::{Attempt, Deadline, Failure, Halt, Setup, Stage, Target, Verdict, evaluate};

/// A failure is run again at least twice, and more often while that is cheap.
const LEAST_REPEATS: usize = 2;
const MOST_REPEATS: usize = 8;
const CHEAP: Duration = Duration::from_millis(250);
/// A run that times out costs as much as many others, so restarts get this much less patience.
const HASTE_WITH_TIMEOUTS: usize = 8;

pub(crate) struct Shrunk<T: Target> {
    /// It is confirmed, unless no failure was.
    pub failure: Arc<Failure<T>>,
    /// A still smaller one, that is only a question.
    pub unchecked: Option<Arc<Failure<T>>>,
    pub runs: usize,
    /// Whether time ended the work while there was more to try.
    pub out_of_time: bool,
    pub doubt: Option<Doubt>,
}

/// Why a result may come out otherwise when it is run again.
#[derive(Debug, PartialEq)]
pub(crate) enum Doubt {
    Interrupted,
    /// It fails every time, but not with one answer.
    AnswersVary,
    FailsOnlyAtTimes,
    CannotRunAgain(Error),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const VARIES: &str = "the subject does not answer the same each time";
        const ADVICE: &str = "Look for uninitialised memory, randomness or a race";
        match self {
            Doubt::Interrupted => {
                write!(f, "interrupted: this is the best case so far, and was not run again")
            }
            Doubt::AnswersVary => {
                write!(f, "{VARIES}, though it always failed this case. {ADVICE}")
            }
            Doubt::FailsOnlyAtTimes => {
                write!(f, "{VARIES}, so this is its first failure, not shrunk. {ADVICE}")
            }
            Doubt::CannotRunAgain(error) => {
                write!(f, "this is the first failure, not shrunk: {error}")
            }
        }
    }
}

/// Shrinks `first`. What the subject does on the way is added to `observations`.
pub(crate) fn shrink<T: Target>(
    setup: &Setup<'_, T>,
    first: &Arc<Failure<T>>,
    budget: Budget,
    mut observations: Option<&mut Vec<Observation<T::Case>>>,
) -> Shrunk<T> {
    setup.monitor.begin(Stage::Shrinking, None);
    let [tenth, halfway, end] = [10, 2, 1].map(|part| Deadline::after(budget.time / part));
    let is_timeout = first.verdict == Verdict::Timeout;

    // The result is run again too, so a slow subject spends little here.
    let doubt = doubt(setup, first, if is_timeout { end } else { tenth }, 0).unwrap_or_default();
    let mut shrunk =
        Shrunk { failure: first.clone(), unchecked: None, runs: 0, out_of_time: false, doubt };
    if !matches!(shrunk.doubt, None | Some(Doubt::AnswersVary))
        || !setup.target.can_shrink(first.verdict)
    {
        return shrunk;
    }
    let third = Deadline::after(end.time_left() / 3);
    setup.target.prepare_to_shrink(&setup.or_interrupted(&|| third.has_passed()));
    let patience = budget.patience / if is_timeout { HASTE_WITH_TIMEOUTS } else { 1 };
    // Early timeouts and inexact runs may lead to a case that does not fail. Then descend again without.
    for (is_provisional, deadline) in [(true, if is_timeout { halfway } else { end }), (false, end)]
    {
        let is_over = || setup.monitor.interrupted() || deadline.has_passed();
        let mut shrinker = setup.target.shrinker(&is_over);
        let trials = Trials::new(
            setup,
            first,
            is_provisional,
            deadline,
            budget.idle,
            observations.as_deref_mut(),
        );
        let trials = minimise(trials, &mut shrinker, Budget { patience, ..budget });
        shrunk.runs += trials.runs();
        shrunk.out_of_time = deadline.has_passed();
        let Some(best) = made_exact(setup, trials.best()) else { continue };

        // An exact run of an inexact failure is one repeat. At the full limit, a timeout has already come twice.
        let confirm = |failure: &Failure<T>, least_repeats| match is_provisional || !is_timeout {
            true => self::doubt(setup, failure, end, least_repeats),
            false => Ok(None),
        };
        if setup.monitor.interrupted() {
            shrunk.doubt = Some(Doubt::Interrupted);
        } else if !Arc::ptr_eq(&best, first) {
            match confirm(&best, usize::from(trials.best().is_exact)) {
                Ok(doubt @ (None | Some(Doubt::Interrupted | Doubt::AnswersVary))) => {
                    shrunk.doubt = doubt
                }
                Ok(doubt) if !is_timeout => return Shrunk { doubt, ..shrunk },
                _ => continue,
            }
        }
        let is_smaller = |other: &&Arc<Failure<T>>| {
            setup.target.size(&other.case) < setup.target.size(&best.case)
        };
        let unchecked =
            Some(&trials.smallest).filter(is_smaller).and_then(|other| made_exact(setup, other));
        shrunk.unchecked = unchecked
            .filter(|other| matches!(confirm(other, 0), Ok(None | Some(Doubt::AnswersVary))));
        shrunk.failure = best;
        break;
    }
    shrunk
}

/// The same failure from exact runs. An interrupt does not cancel them, or the work would be lost.
fn made_exact<T: Target>(
    setup: &Setup<'_, T>,
    failure: &Arc<Failure<T>>,
) -> Option<Arc<Failure<T>>> {
    if failure.is_exact {
        return Some(failure.clone());
    }
    let evaluation = evaluate(setup.target, setup.subjects, &failure.case, Attempt::FULL).ok()?;
    let is_the_same = |exact: &&Arc<Failure<T>>| {
        exact.is_like(failure) && exact.is_confirmed() == failure.is_confirmed()
    };
    evaluation.failure().filter(is_the_same).cloned()
}

/// The deadline came before the runs were done.
struct Unconfirmed;

/// Runs the failure again. Past the deadline it only makes `overdue_repeats`, and cuts off a timeout.
fn doubt<T: Target>(
    setup: &Setup<'_, T>,
    failure: &Failure<T>,
    deadline: Deadline,
    overdue_repeats: usize,
) -> Result<Option<Doubt>, Unconfirmed> {
    let started = Instant::now();
    let is_wanted = |&done: &usize| match failure.verdict {
        // That is two runs to the limit.
        Verdict::Timeout => done == 0,
        _ if deadline.has_passed() => done < overdue_repeats,
        _ => done < LEAST_REPEATS || started.elapsed() < CHEAP,
    };
    let is_cut_off = &|| failure.verdict == Verdict::Timeout && deadline.has_passed();
    let mut varies = false;
    for _ in (0..MOST_REPEATS).take_while(is_wanted) {
        let evaluation = match setup.evaluate(&failure.case, Attempt::exact(is_cut_off)) {
            Ok(evaluation) => evaluation,
            Err(Halt::Cancelled) if setup.monitor.interrupted() => {
                return Ok(Some(Doubt::Interrupted));
            }
            Err(Halt::Cancelled) => return Err(Unconfirmed),
            Err(halt) => return Ok(Some(Doubt::CannotRunAgain(halt.into()))),
        };
        let Some(again) = evaluation.failure().filter(|again| again.is_like(failure)) else {
            return Ok(Some(Doubt::FailsOnlyAtTimes));
        };
        varies |= failure.verdict == Verdict::WrongAnswer && symptom(again) != symptom(failure);
    }
    Ok(varies.then_some(Doubt::AnswersVary))
}
