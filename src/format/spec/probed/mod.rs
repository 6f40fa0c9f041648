//! Learns a spec from a validator, so that cases of any size can be drawn where no spec is stated.
//!
//! It starts from all that the examples have in common, and asks the validator about each part of that.
//!
//! | File | Asks |
//! |---|---|
//! | `values` | How far each number may go, and which letters a string may have |
//! | `relations` | Which relations, such as being sorted, hold only by chance |
//! | `counts` | How small and how large each size may be |
//!
//! The result is a `guess`, and vouches for nothing: each case that is drawn from it is validated too.

mod counts;
mod guess;
mod relations;
mod values;

use bytes::Bytes;

use super::interval::Interval;
use super::stated::Spec;
use super::term::VariableId;
use crate::format::bisect::{Accepts, NoAnswer};
use guess::Guess;

const MOST_READINGS: usize = 10;
/// A count on which the validator has no limit goes up to this.
const LONGEST_UNLIMITED: i128 = 1000;

/// One format that fits all the examples.
pub(crate) struct Reading {
    pub format: Spec,
    /// The same, with the first number of each of its last rows as the kind of a query.
    pub with_kinds: Option<Spec>,
}

pub(crate) struct Probed {
    /// To draw cases from.
    pub spec: Spec,
    /// The same, with only the bounds that the validator showed.
    pub shown: Spec,
    pub unlimited: Vec<Unlimited>,
}

/// A size on which the validator has no limit, and so says nothing.
pub(crate) struct Unlimited {
    pub name: String,
    pub most_in_the_examples: i128,
    variable: VariableId,
}

impl Probed {
    /// The `examples` are legal. It gives nothing if the validator accepts no new input in any reading.
    pub fn learn(
        readings: impl Iterator<Item = Reading>,
        examples: &[Bytes],
        accepts: Accepts<'_>,
    ) -> Result<Option<Probed>, NoAnswer> {
        let mut examples = examples.to_vec();
        examples.sort_by_key(Bytes::len);
        let Some((mut guess, with_kinds)) = likeliest(readings, &examples, accepts)? else {
            return Ok(None);
        };
        values::widen(&mut guess, &examples, accepts)?;
        if let Some(mut other) = with_kinds.and_then(|format| first_guess(&format, &examples))
            && values::start_with_a_tag(&guess, &examples, accepts)?
        {
            values::widen(&mut other, &examples, accepts)?;
            guess = other;
        }
        guess.count_the_vertices();
        counts::loosen(&mut guess, accepts)?;
        relations::weed_out(&mut guess, accepts)?;
        guess.let_relations_bound();
        counts::loosen(&mut guess, accepts)?;
        let open = counts::raise(&mut guess, accepts)?;
        let with_those_up_to = |most: i128| {
            let mut guess = guess.clone();
            open.iter().for_each(|&it| {
                guess.variables[it].range.high = most.max(guess.variables[it].range.high)
            });
            guess.spec()
        };
        let specs = with_those_up_to(LONGEST_UNLIMITED).zip(with_those_up_to(Interval::ALL.high));
        let unlimited = open.iter().map(|&variable| {
            let belief = &guess.variables[variable];
            Unlimited { name: belief.measure(), most_in_the_examples: belief.most_seen, variable }
        });
        Ok(specs.map(|(spec, shown)| Probed { spec, shown, unlimited: unlimited.collect() }))
    }

    /// A size that the validator has no limit on, and that is larger in `input` than in any example.
    pub fn unlimited_in(&self, input: &Bytes) -> Option<&Unlimited> {
        let (tree, shape) = (self.spec.read(input).ok()?, &self.spec.rules.shape);
        self.unlimited.iter().find(|size| {
            tree.extremes(size.variable, shape.variables[size.variable].is_text()).high
                > size.most_in_the_examples
        })
    }
}

fn first_guess(format: &Spec, examples: &[Bytes]) -> Option<Guess> {
    let guess = Guess::new(format, examples)?;
    Some(Guess { relations: relations::shared_by(&guess, examples), ..guess })
}

/// The first reading in which every count may change. With none, the first in which anything may.
fn likeliest(
    readings: impl Iterator<Item = Reading>,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<Option<(Guess, Option<Spec>)>, NoAnswer> {
    let mut rigid = Vec::new();
    for Reading { format, with_kinds } in readings.take(MOST_READINGS) {
        let Some(guess) = first_guess(&format, examples) else { continue };
        if counts::all_vary(&guess, examples, accepts)? {
            return Ok(Some((guess, with_kinds)));
        } else if let Some(other) = with_kinds.as_ref().and_then(|it| first_guess(it, examples))
            && counts::all_vary(&other, examples, accepts)?
        {
            return Ok(Some((guess, with_kinds)));
        }
        rigid.push((guess, with_kinds));
    }
    for (guess, with_kinds) in rigid.into_iter().take(2) {
        if relations::is_plausible(&guess, examples, accepts)? {
            return Ok(Some((guess, with_kinds)));
        }
    }
    Ok(None)
}
