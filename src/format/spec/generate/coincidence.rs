//! Makes one value of a finished tree equal to something else in it, or next to that.
//!
//! A habit only knows the values that were read earlier. But the `K` that equals the sum of a list is
//! mostly read before that list.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::dictionary::Dictionary;
use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::spec::rules::Rules;
use crate::format::spec::shape::Kind;
use crate::format::spec::term::{Value, VariableId};
use crate::format::spec::tree::{Stored, Tree};

/// The tree that this gives may be illegal.
pub(super) fn planted(
    rules: &Rules,
    tree: &Tree,
    dictionary: &Dictionary,
    rng: &mut Rng,
) -> Option<Tree> {
    let is_filled =
        |&it: &VariableId| rules.shape.variables[it].kind == Kind::Integer && tree.len_of(it) > 0;
    let integers = Vec::from_iter((0..rules.domains.len()).filter(is_filled));
    let is_free =
        |it: &VariableId| !rules.domains[*it].is_a_size && rules.domains[*it].choices.is_empty();
    let free = Vec::from_iter(integers.iter().copied().filter(is_free));
    let (&variable, &other) = (free.choose(rng)?, integers.choose(rng)?);
    let row = rng.random_range(0..tree.len_of(variable));

    let [own, others] = [variable, other].map(|it| numbers(tree, it));
    let one = *others.choose(rng)?;
    let [first, last] = [(); 2].map(|()| rng.random_range(0..others.len()));
    let target = match rng.random_range(0..9) {
        0 | 1 => one,
        2 => others.iter().sum(),
        3 => others[first.min(last)..=first.max(last)].iter().sum(),
        4 => others.iter().filter(|_| rng.random()).sum(),
        5 => *pick(&[others.iter().min(), others.iter().max()], rng)?,
        // Its own list then adds up to the other value.
        6 => one - (own.iter().sum::<i128>() - own.get(row)?),
        7 => one.saturating_mul(pick(&[others[first], 2, -1], rng)),
        _ => *dictionary.numbers.choose(rng).unwrap_or(&one),
    };
    let value = target.saturating_add(pick_weighted(&[(3, 0), (1, -1), (1, 1)], rng));
    rules.ranges[variable].contains(value).then_some(())?;
    let mut tree = tree.clone();
    tree.set(variable, row, Value::integer(i64::try_from(value).ok()?.into()));
    Some(tree)
}

fn numbers(tree: &Tree, variable: VariableId) -> Vec<i128> {
    let small = |value: &Stored| match value {
        &Stored::Small(number) => Some(i128::from(number)),
        _ => None,
    };
    tree.stored(variable).iter().filter_map(small).collect()
}
