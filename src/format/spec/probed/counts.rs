//! Probes the sizes, by drawing inputs in which one size has a set value and the others are small.

use std::cell::Cell;
use std::cmp::Reverse;

use bytes::Bytes;

use super::guess::{Guess, Role};
use crate::format::bisect::{Accepts, NoAnswer, climb_a_count};
use crate::format::spec::generate::{Dictionary, Pattern, Request, Scale};
use crate::format::spec::interval::Interval;
use crate::format::spec::shape::ROOT;
use crate::format::spec::term::VariableId;

/// A higher one is left as the examples have it.
const GREATEST_LOWER_LIMIT: i128 = 4;
/// The plain pattern makes the shortest text, but the validator may have something else against it.
const PATTERNS: [Pattern; 3] = [Pattern::Plain, Pattern::Distinct, Pattern::Jury(1)];
const CHEAP: i128 = 1000;
const ROOMY: i128 = 10;
const MOST_CUTS: usize = 40;

/// Whether each count may be less or more than in the examples. In a wrong reading, one is stuck.
pub(super) fn all_vary(
    guess: &Guess,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let (shape, example) = (&guess.format.rules.shape, &examples[examples.len() - 1]);
    let last_list = shape.variables.last().and_then(|last| shape.lists_to(last.scope).next());
    for variable in sizes(guess).into_iter().filter(|&it| guess.variables[it].role == Role::Count) {
        let Interval { low, high } = guess.variables[variable].range;
        let takes = |size| takes(guess, variable, size, accepts);
        // A validator that does not look for the end of its input takes any more rows there.
        let is_last = last_list.and_then(|list| shape.count_of(list)) == Some(variable);
        let may_grow =
            || Ok(!(is_last && low > 1 && accepts(&[example, &b"1\n"[..]].concat().into())?));
        // If another number has always been equal to it, that one may be the count, and be drawn equal too.
        let is_drawable = || Ok(low > 1 && takes(low - 1)? || may_grow()? && takes(high + 1)?);
        let varies = takes_a_cut(guess, variable, example, accepts)?
            || !guess.has_a_twin(variable) && is_drawable()?;
        if !varies {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether it accepts `example` with fewer items of one count.
fn takes_a_cut(
    guess: &Guess,
    variable: VariableId,
    example: &Bytes,
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let total = |text: &Bytes| {
        let sizes = guess
            .format
            .read(text)
            .ok()?
            .column(variable)
            .map(|size| size.as_integer())
            .collect::<Option<Vec<_>>>()?;
        Some((sizes.len(), sizes.iter().sum::<i128>())).filter(|_| !sizes.contains(&0))
    };
    let cuts = guess.format.parsed(example).into_iter().flat_map(|case| case.cuts());
    let is_its_cut = |cut: &Bytes| {
        total(cut).zip(total(example)).is_some_and(|(new, old)| new.0 == old.0 && new.1 < old.1)
    };
    let mut cuts =
        Vec::from_iter(cuts.take(MOST_CUTS).filter_map(|cut| cut(&|| false)).filter(is_its_cut));
    // The least cuts are the likeliest to be legal.
    cuts.sort_by_key(|cut| (Reverse(total(cut)), cut.clone()));
    cuts.dedup();
    for cut in cuts.into_iter().take(4) {
        if accepts(&cut)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Lets each size be as small as it may, and large enough that any relation can be broken.
pub(super) fn loosen(guess: &mut Guess, accepts: Accepts<'_>) -> Result<(), NoAnswer> {
    for variable in sizes(guess) {
        let Interval { mut low, high } = guess.variables[variable].range;
        let takes = |size| takes(guess, variable, size, accepts);
        for size in 1..low.min(GREATEST_LOWER_LIMIT + 1) {
            if takes(size)? {
                low = size;
                break;
            }
        }
        let high = if high < ROOMY && takes(ROOMY)? { ROOMY } else { high };
        guess.variables[variable].range = Interval::new(low, high);
    }
    Ok(())
}

/// Finds the upper limit of each size. Gives those that have none.
pub(super) fn raise(guess: &mut Guess, accepts: Accepts<'_>) -> Result<Vec<VariableId>, NoAnswer> {
    let (mut raised, mut unlimited) = (guess.clone(), Vec::new());
    for variable in sizes(guess) {
        let range = &mut raised.variables[variable].range;
        // Large inputs are slow to draw and to validate, so they are only tried in the pattern that last did.
        let last = Cell::new(PATTERNS[0]);
        let takes = |size: i128| {
            let patterns = if size <= CHEAP { &PATTERNS[..] } else { &[last.get()] };
            let taken = pattern_taken(guess, variable, size, patterns, accepts)?;
            Ok(taken.inspect(|&pattern| last.set(pattern)).is_some())
        };
        match climb_a_count(range.high as i64, |size| takes(size.into())) {
            Ok(Some(limit)) => {
                // Only a validator that has a limit is believed when it takes an empty list.
                let low = if range.low == 1 && takes(0)? { 0 } else { range.low };
                *range = Interval::new(low, limit.into());
            }
            Ok(None) | Err(NoAnswer::TooSlow) => unlimited.push(variable),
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
    Ok(pattern_taken(guess, variable, size, &PATTERNS, accepts)?.is_some())
}

/// The first of the `patterns` in which the validator accepts a case of this size.
fn pattern_taken(
    guess: &Guess,
    variable: VariableId,
    size: i128,
    patterns: &[Pattern],
    accepts: Accepts<'_>,
) -> Result<Option<Pattern>, NoAnswer> {
    let draw = |others_from: i128, pattern| {
        let mut guess = guess.clone();
        guess.let_relations_bound();
        for (other, own) in guess.variables.iter_mut().zip(&guess.format.rules.shape.variables) {
            let low = other.range.low.max(others_from);
            if other.is_a_size() {
                other.range = Interval::at_least(low);
            } else if pattern == Pattern::Distinct && own.scope == ROOT && other.is_an_integer() {
                // These may be what the values are distinct within.
                other.range.low = if other.range.has_a_high_end() { other.range.high } else { low };
            } else if others_from > 1 && own.scope == ROOT && other.is_an_integer() {
                other.range.low = low.min(other.range.high);
            }
        }
        guess.variables[variable].range = Interval::point(size);
        let request = Request { scale: Scale::Small(0), pattern, seed: 0 };
        guess.spec()?.draw(request, &Dictionary::default(), &|| false)
    };
    for &pattern in patterns {
        // A simple graph with many edges needs enough vertices, and distinct indexes as many as they are.
        let mut others_from = [1, (8 * size).isqrt() + 2, size].into_iter();
        let Some(drawn) = others_from.find_map(|from| draw(from, pattern)) else { break };
        if accepts(&drawn.text)? {
            return Ok(Some(pattern));
        }
    }
    Ok(None)
}
