//! One input from a fuzzer. Nearly all pass, so those cost no more than the calls themselves.
//!
//! This does not go through the engine. For every input, libFuzzer reads a counter for each branch in the
//! binary, so even code that only a failure needs would slow it down.

use std::borrow::Borrow;
use std::fmt::Debug;

use crate::library::in_process::{Callee, Panic, guarded};
use crate::library::twins::TwinsInput;
use crate::library::twins::functions::{Functions, Input};
use crate::library::twins::target::SUBJECT;
use crate::{Verdict, text};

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
    if let Ok(true) = guarded(passes) {
        return None;
    }
    // They shared that value. If one changed it, as it can a `Cell`, only a second look counts.
    let fresh = || T::take_rest(data).map(|value| Input::Read(value.into()));
    failure_on_each_fresh(functions, &fresh).or_else(|| {
        let shown = format!("{input:?}");
        let advice = "Look for state that they keep, randomness or a race";
        (shown == format!("{:?}", &*fresh()?)).then(|| {
            text::inert(&format!("the twins failed on this input, but not when they got it again. {advice}:\n\n{shown}"))
        })
    })
}

/// The same, with a `fresh` copy of the input for each call.
#[cold]
pub(super) fn failure_on_each_fresh<T, A>(
    functions: &Functions<'_, T, A>,
    fresh: &dyn Fn() -> Option<Input<T>>,
) -> Option<String>
where
    T: TwinsInput + ?Sized,
    A: PartialEq + Debug,
{
    let [shown, for_the_filter, for_the_slow, for_the_fast] =
        [fresh()?, fresh()?, fresh()?, fresh()?];
    let fault = |callee: Callee| {
        let input = &*shown;
        move |Panic { message, .. }| {
            format!(
                "could not check the twins: {callee} panicked on this case:\n\n{input:?}\n\n{message}"
            )
        }
    };
    let check = || {
        if guarded(|| functions.filter.admit(&for_the_filter))
            .map_err(fault(Callee::Filter))?
            .is_err()
        {
            return Ok(());
        }
        let expected =
            guarded(|| (functions.slow)(&for_the_slow)).map_err(fault(Callee::Reference))?;
        let failure = |verdict: Verdict, actual: String| {
            format!(
                "{SUBJECT}: {verdict}\n\n{:?}\n\nexpected: {expected:?}\nactual:   {actual}",
                &*shown
            )
        };
        let actual = guarded(|| (functions.fast)(&for_the_fast))
            .map_err(|panic| failure(Verdict::Crash, format!("no answer\n{}", panic.message)))?;
        match guarded(|| functions.agree_on(&shown, &actual, &expected))
            .map_err(fault(Callee::Comparison))?
        {
            true => Ok(()),
            false => Err(failure(Verdict::WrongAnswer, format!("{actual:?}"))),
        }
    };
    check().err().map(|failure: String| text::inert(&failure))
}
