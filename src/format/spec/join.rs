//! Checks a constraint such as `(a_i, b_i) != (b_j, a_j)` without trying every pair.
//!
//! Only a pair whose two sides are equal can break it. A hash table of one side finds those pairs.

use std::collections::HashMap;

use super::constraint::{Constraint, Rule};
use super::evaluate::{Evaluator, Stop, Visit};
use super::term::{Binary, Index, Quantifier, Term, Value};

pub(super) struct Join<'a> {
    outer: &'a [Quantifier],
    /// Each of the last two indexes, with the side that depends on it alone.
    sides: [(&'a Quantifier, Vec<&'a Term>); 2],
}

impl<'a> Join<'a> {
    pub fn of(constraint: &'a Constraint) -> Option<Join<'a>> {
        let (Rule::Holds { test, .. }, [outer @ .., first, second]) =
            (&constraint.rule, &constraint.over[..])
        else {
            return None;
        };
        let uses = |term: &Term, index: Index| term.descendants().contains(&&Term::Index(index));
        let is_independent = !second.outer.iter().any(|term| uses(term, first.index));
        let mut sides = [(first, Vec::new()), (second, Vec::new())];
        for difference in test.operands_of(Binary::Or) {
            let (Binary::Unequal, left, right) = difference.as_binary()? else { return None };
            if !is_independent || uses(left, second.index) || uses(right, first.index) {
                return None;
            }
            sides[0].1.push(left);
            sides[1].1.push(right);
        }
        Some(Join { outer, sides })
    }

    /// Calls `visit` with the indexes of each pair whose sides are equal.
    pub fn for_each_match<'e>(
        &self,
        evaluator: &mut Evaluator<'e>,
        visit: Visit<'_, 'e>,
    ) -> Result<(), Stop> {
        let [(first, left), (second, right)] = &self.sides;
        let key = |evaluator: &mut Evaluator<'_>, side: &[&Term]| -> Result<Vec<Value>, Stop> {
            side.iter().map(|term| evaluator.value(term)).collect()
        };
        evaluator.for_each(self.outer, &mut |evaluator| {
            let mut by_key: HashMap<Vec<Value>, Vec<Option<i128>>> = HashMap::new();
            evaluator.for_each(std::slice::from_ref(first), &mut |this| {
                by_key.entry(key(this, left)?).or_default().push(this.indexes[first.index.slot]);
                Ok(())
            })?;
            evaluator.for_each(std::slice::from_ref(second), &mut |this| {
                for &index in by_key.get(&key(this, right)?).into_iter().flatten() {
                    this.indexes[first.index.slot] = index;
                    this.for_each(&[], visit)?;
                }
                Ok(())
            })
        })
    }
}
