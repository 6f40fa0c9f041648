//! One input from a fuzzer. Nearly all pass, so those cost no more than the calls themselves.

use std::borrow::Borrow;
use std::fmt::Debug;

use crate::Error;
use crate::engine::{Attempt, Halt, evaluate};
use crate::library::in_process::guarded;
use crate::library::twins::TwinsInput;
use crate::library::twins::case::Case;
use crate::library::twins::functions::{Calls, Functions};
use crate::library::twins::outcome::drawing;
use crate::library::twins::target::{Pair, SUBJECT};
use crate::library::type_graph::Reading;
use crate::text;

/// What is wrong on this input, if anything is.
#[inline]
pub(in crate::library::twins) fn failure_on<T, A>(
    functions: &Functions<'_, T, A>,
    data: &[u8],
) -> Option<String>
where
    T: TwinsInput + ?Sized,
    A: PartialEq + Debug,
{
    let value = T::take_rest(data)?;
    let input: &T = value.borrow();
    let passes = || {
        functions.filter.admit(input).is_err() || {
            let expected = (functions.slow)(input);
            functions.agree_on(input, &(functions.fast)(input), &expected)
        }
    };
    match guarded(passes) {
        Ok(true) => None,
        _ => second_look(functions, data, &format!("{input:?}")),
    }
}

/// Here each twin gets a value of its own. `used` is the text of the one that they have just shared.
#[cold]
fn second_look<A: Debug>(calls: &dyn Calls<A>, data: &[u8], used: &str) -> Option<String> {
    let pair = Pair::new(calls, None);
    let case = match pair.input_type.given(data, Reading::TakeRest) {
        Ok(case) => case?,
        Err(error) => return Some(could_not_check(&error)),
    };
    // If one twin changed the value, as it can a `Cell`, the first look meant nothing.
    let is_unsteady = case.is_shown_by(used);
    failure_on_a_case(&pair, &case).or_else(|| {
        is_unsteady.then(|| {
            format!(
                "the twins failed on this input, but not when they got it again. Look for state that \
                 they keep, randomness or a race:\n\n{}",
                text::inert(&case.text)
            )
        })
    })
}

pub(super) fn failure_on_a_case<A: Debug>(pair: &Pair<'_, A>, case: &Case) -> Option<String> {
    match evaluate(pair, &[pair], case, Attempt::FULL) {
        Ok(evaluation) => evaluation.failure().map(|failure| {
            format!(
                "{SUBJECT}: {}\n\n{}",
                failure.verdict,
                drawing(failure, pair.calls.has_a_comparison())
            )
        }),
        Err(Halt::Fault(error)) => Some(could_not_check(&error)),
        Err(_) => None,
    }
}

fn could_not_check(error: &Error) -> String {
    format!("could not check the twins: {error}")
}
