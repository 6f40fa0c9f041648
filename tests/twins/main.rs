//! `twins`, as a user's test calls it.

mod corpus;
mod environment;
mod examples;
#[cfg(unix)]
mod fatal;
mod fuzzing;
mod generating;
mod hidden;
#[cfg(unix)]
mod isolated;
mod judging;
mod passing;
mod planted;
mod shrinking;

use std::fmt::Debug;

use twinsolve::arbitrary::Arbitrary;
use twinsolve::{Twins, twins};

trait Input: for<'a> Arbitrary<'a> + Debug + 'static {}

impl<T: for<'a> Arbitrary<'a> + Debug + 'static> Input for T {}

/// Twins that disagree where `is_wrong`.
fn wrong_if<T: Input>(is_wrong: fn(&T) -> bool) -> Twins<'static, T, bool> {
    twins(is_wrong, |_| false).seed(1)
}

#[track_caller]
fn smallest<T: Input>(is_wrong: fn(&T) -> bool) -> String {
    let outcome = wrong_if(is_wrong).run().unwrap();
    format!("{:?}", outcome.input().unwrap_or_else(|| panic!("{outcome}")))
}
