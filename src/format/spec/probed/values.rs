//! Probes the numbers and the alphabets, by changing one value of an example at a time.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use bytes::Bytes;

use super::guess::{Guess, Meaning, Relation, Role};
use crate::format::bisect::{Accepts, NoAnswer, climb};
use crate::format::spec::interval::Interval;
use crate::format::spec::term::{Value, VariableId};
use crate::format::spec::tree::Tree;

const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
const MOST_KINDS: i128 = 6;
/// A number that may have the first many digits, but not the second, is treated as a string of them.
const MANY_DIGITS: [usize; 2] = [25, 1001];

/// The smallest example that has a variable.
struct Example<'a> {
    guess: &'a Guess,
    tree: Tree,
    variable: VariableId,
    accepts: Accepts<'a>,
    accepted: RefCell<Vec<Bytes>>,
}

/// `examples` are in order of size.
pub(super) fn widen(
    guess: &mut Guess,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<(), NoAnswer> {
    for variable in 0..guess.variables.len() {
        let mut trees = examples.iter().filter_map(|example| guess.format.read(example).ok());
        let Some(tree) = trees.find(|tree| tree.len_of(variable) > 0) else { continue };
        let example = Example { guess, tree, variable, accepts, accepted: RefCell::default() };
        let mut belief = guess.variables[variable].clone();
        match belief.role {
            Role::Integer => match [example.limit(-1)?, example.limit(1)?] {
                [Some(0..), None] if example.takes_many_digits()? => {
                    (belief.role, belief.letters) = (Role::FreeString, "0123456789".to_owned());
                    belief.range = Interval::new(1, MANY_DIGITS[0] as i128);
                }
                limits => {
                    let ends = limits.into_iter().flatten().map(|end| Interval::point(end.into()));
                    belief.range = ends.fold(belief.range, Interval::hull);
                }
            },
            Role::FreeString | Role::CountedString => {
                for class in CLASSES {
                    if example.takes_all_of(class.clone(), &belief.letters)? {
                        belief.letters.extend(class);
                    }
                }
            }
            _ => {}
        }
        let accepted = example.accepted.into_inner();
        accepted.iter().for_each(|legal| guess.admit(legal));
        guess.variables[variable] = belief;
    }
    Ok(())
}

/// Whether the first number of the last rows has only a few values, though nothing else in the input
/// holds it back. The ranges must have been widened.
pub(super) fn start_with_a_tag(
    guess: &Guess,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let shape = &guess.format.rules.shape;
    let last_rows = shape.variables.iter().rfind(|own| own.rank == 1).map(|own| own.scope);
    let first = shape.variables.iter().position(|own| Some(own.scope) == last_rows);
    let (Some(variable), Some(Ok(tree))) = (first, examples.last().map(|it| guess.format.read(it)))
    else {
        return Ok(false);
    };
    let Interval { low, high } = guess.variables[variable].range;
    let leaves_no_room = |relation: &Relation| match relation.meaning {
        Meaning::Graph { property, .. } => property == "connected",
        Meaning::Order([Some(lower), Some(upper)]) if lower == variable => {
            let is_the_own_count = last_rows.and_then(|rows| shape.count_of(rows)) == Some(upper);
            shape.variables[upper].rank == 0
                && !is_the_own_count
                && tree.extremes(upper, false).high <= high + 1
        }
        _ => false,
    };
    if !(1..MOST_KINDS).contains(&(high - low))
        || guess.variables[variable].role != Role::Integer
        || guess.relations.iter().any(leaves_no_room)
    {
        return Ok(false);
    }
    let rows = tree.len_of(variable).min(MOST_KINDS as usize);
    let example = Example { guess, tree, variable, accepts, accepted: RefCell::default() };
    for row in 0..rows {
        if example.takes(row, Value::integer(high + 1))? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Example<'_> {
    fn takes(&self, row: usize, value: Value) -> Result<bool, NoAnswer> {
        let mut tree = self.tree.clone();
        tree.set(self.variable, row, value);
        let text = tree.print(&self.guess.format.rules.shape);
        let is_accepted = (self.accepts)(&text)?;
        self.accepted.borrow_mut().extend(is_accepted.then_some(text));
        Ok(is_accepted)
    }

    /// The greatest value if `sign` is 1, and the least if it is -1. It moves the furthest number, so
    /// that a sorted list stays so.
    fn limit(&self, sign: i64) -> Result<Option<i64>, NoAnswer> {
        let outwards = |value: Value| i64::try_from(value.as_integer()?).ok()?.checked_mul(sign);
        let rows = (0..).zip(self.tree.column(self.variable));
        let furthest = rows.filter_map(|(row, value)| Some((outwards(value)?, row * sign))).max();
        let Some((own, row)) = furthest else { return Ok(None) };
        let takes =
            |far: i64| self.takes((row * sign) as usize, Value::integer((far * sign).into()));
        match climb(own, takes) {
            Err(NoAnswer::TooSlow) => Ok(None),
            other => Ok(other?.map(|far| far * sign)),
        }
    }

    fn takes_many_digits(&self) -> Result<bool, NoAnswer> {
        let takes = |digits| self.takes(0, Value::Text("1".repeat(digits).into()));
        Ok(takes(MANY_DIGITS[0])? && !takes(MANY_DIGITS[1])?)
    }

    /// If some letters of `class` were `seen`, it tries the first and the last of the others.
    fn takes_all_of(&self, class: RangeInclusive<char>, seen: &str) -> Result<bool, NoAnswer> {
        let unseen = Vec::from_iter(class.clone().filter(|&letter| !seen.contains(letter)));
        let (Some(Value::Text(word)), [first, .., last]) =
            (self.tree.get(self.variable, 0), &unseen[..])
        else {
            return Ok(false);
        };
        let takes = |letter: char| {
            self.takes(0, Value::Text([&[letter as u8], &word[1..]].concat().into()))
        };
        Ok(unseen.len() < class.count() && takes(*last)? && takes(*first)?)
    }
}
