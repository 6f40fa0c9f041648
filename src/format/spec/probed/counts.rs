//! Probes the sizes, by drawing inputs in which one size has a set value and the others are small.

use super::guess::Guess;
use crate::format::bisect::{Accepts, NoAnswer, climb_a_count};
use crate::format::spec::generate::{Dictionary, Pattern, Request, Scale};
use crate::format::spec::interval::Interval;
use crate::format::spec::term::VariableId;

/// A higher one is left as the examples have it.
const GREATEST_LOWER_LIMIT: i128 = 4;
/// The plain pattern makes the shortest text, but the validator may have something else against it.
const PATTERNS: [Pattern; 2] = [Pattern::Plain, Pattern::Jury(0)];

pub(super) fn lower(guess: &mut Guess, accepts: Accepts<'_>) -> Result<(), NoAnswer> {
    for variable in sizes(guess) {
        for size in 1..guess.variables[variable].range.low.min(GREATEST_LOWER_LIMIT + 1) {
            if takes(guess, variable, size, accepts)? {
                guess.variables[variable].range.low = size;
                break;
            }
        }
    }
    Ok(())
}

/// Gives the sizes that have no limit.
pub(super) fn raise(guess: &mut Guess, accepts: Accepts<'_>) -> Result<Vec<String>, NoAnswer> {
    let (mut raised, mut unlimited) = (guess.clone(), Vec::new());
    for variable in sizes(guess) {
        let takes = |size: i128| takes(guess, variable, size, accepts);
        let belief = &mut raised.variables[variable];
        match climb_a_count(belief.range.high as i64, |size| takes(size.into())) {
            Ok(Some(limit)) => {
                // Only a validator that has a limit is believed when it takes an empty list.
                let low = if belief.range.low == 1 && takes(0)? { 0 } else { belief.range.low };
                belief.range = Interval::new(low, limit.into());
            }
            Ok(None) | Err(NoAnswer::TooSlow) => unlimited.push(belief.measure()),
            Err(cancelled) => return Err(cancelled),
        }
    }
    *guess = raised;
    Ok(unlimited)
}

fn sizes(guess: &Guess) -> Vec<VariableId> {
    (0..guess.variables.len()).filter(|&it| guess.variables[it].is_a_size()).collect()
}

fn takes(
    guess: &Guess,
    variable: VariableId,
    size: i128,
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let draw = |others_from: i128, pattern| {
        let mut guess = guess.clone();
        for other in guess.variables.iter_mut().filter(|belief| belief.is_a_size()) {
            other.range = Interval::at_least(other.range.low.max(others_from));
        }
        guess.variables[variable].range = Interval::point(size);
        let request = Request { scale: Scale::Small(0), pattern, seed: 0 };
        guess.spec()?.draw(request, &Dictionary::default(), &|| false)
    };
    for pattern in PATTERNS {
        // A simple graph with many edges needs enough vertices.
        let drawn = draw(1, pattern).or_else(|| draw((2 * size).isqrt() + 2, pattern));
        let Some(drawn) = drawn else { return Ok(false) };
        if accepts(&drawn.text)? {
            return Ok(true);
        }
    }
    Ok(false)
}
