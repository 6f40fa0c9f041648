//! A tree that is being grown, and what the constraints leave for its next value.

use std::cell::RefCell;
use std::collections::HashMap;

use super::constraint::Rule;
use super::domain::Watch;
use super::evaluate::{Evaluator, Fuel, Indexes, Stop, ignoring, no_indexes};
use super::interval::Interval;
use super::narrow::Narrower;
use super::rules::Rules;
use super::sums::{Ceiling, Summed};
use super::term::{Cell, Index, Quantifier, ScopeId, Term, Value, VariableId};
use super::tree::Tree;

/// A list with this many rows is *long*.
pub(super) const LONG: usize = 64;

pub(super) struct Partial<'a> {
    pub rules: &'a Rules,
    pub tree: Tree,
    /// Those of the rows in hand.
    pub indexes: Indexes,
    pub fuel: Fuel,
    /// Whether a term of a long sum must keep to its [share](super::sums). If not, it is let pass.
    shares_sums: bool,
    /// For each key that must be distinct, the indexes of the row that last had it.
    keys: RefCell<HashMap<Key, Indexes>>,
}

/// A constraint, the indexes of the rows around its list, and the values of one item.
type Key = (usize, Indexes, Vec<Value>);

/// There is no way on. With the line of the spec that stood in the way, unless it was the size.
pub(super) struct Stuck(pub Option<usize>);

/// What one instance of a constraint asks of the cell in hand.
enum Demand<'a> {
    /// The rule of the constraint at this place.
    Rule(usize, &'a Rule),
    /// That this term of a long sum is within this interval.
    Share(&'a Term, Interval),
}

impl<'a> Partial<'a> {
    pub fn new(rules: &'a Rules, fuel: usize, shares_sums: bool) -> Self {
        let (tree, indexes) = (Tree::empty(&rules.shape), no_indexes(&rules.shape));
        Partial {
            rules,
            tree,
            indexes,
            fuel: Fuel::new(fuel),
            shares_sums,
            keys: RefCell::default(),
        }
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator {
            shape: &self.rules.shape,
            tree: &self.tree,
            indexes: self.indexes.clone(),
            fuel: &self.fuel,
        }
    }

    /// An interval that has every value of `variable` in `list`, which was just opened. `ranges` are
    /// those of all variables.
    pub fn allowed_in_any_row(
        &self,
        variable: VariableId,
        list: ScopeId,
        ranges: &[Interval],
    ) -> Interval {
        let (shape, mut evaluator) = (&self.rules.shape, self.evaluator());
        evaluator.indexes.fill(None);
        for outer in shape.lists_to(shape.scopes[list].parent) {
            evaluator.indexes[outer] = self.indexes[outer];
        }
        let mut narrower = Narrower { evaluator: &mut evaluator, ranges, variable, row: None };
        let narrowed = |watch: &Watch| match &watch.summed {
            Some(summed) => {
                let (summand, share) = self.share(summed, &mut narrower)?;
                narrower.within(summand, share).ok()
            }
            None => {
                let test = self.rules.constraints[watch.constraint].plain_test()?;
                test.cells().all(Cell::is_general).then(|| narrower.given(test).ok())?
            }
        };
        let watches = self.rules.domains[variable].watches.iter();
        watches.filter_map(narrowed).fold(ranges[variable], Interval::intersection)
    }

    /// An interval that has every value that the next one of `variable` may be. It is not empty.
    pub fn allowed(&self, variable: VariableId) -> Result<Interval, Stuck> {
        let mut allowed = self.rules.ranges[variable];
        self.for_each_demand(variable, |narrower, demand| {
            allowed = allowed.intersection(match demand {
                Demand::Share(summand, share) => narrower.within(summand, share)?,
                Demand::Rule(_, Rule::Holds { guard, test })
                    if guard
                        .as_ref()
                        .is_none_or(|it| narrower.evaluator.is_true(it) == Ok(true)) =>
                {
                    narrower.given(test)?
                }
                Demand::Rule(..) => Interval::ALL,
            });
            require(!allowed.is_empty())
        })?;
        Ok(allowed)
    }

    pub fn check_the_newest(&self, variable: VariableId) -> Result<(), Stuck> {
        self.for_each_demand(variable, |narrower, demand| match demand {
            Demand::Share(summand, share) => require(narrower.range(summand)?.low <= share.high),
            Demand::Rule(place, Rule::Distinct { among, key }) => {
                self.require_a_new_key(narrower.evaluator, place, among, key)
            }
            // A sum has no value until its last term, but it may be too large before that.
            Demand::Rule(_, Rule::Holds { guard: None, test })
                if narrower.evaluator.is_true(test) == Err(Stop::Later) =>
            {
                require(!narrower.given(test)?.is_empty())
            }
            Demand::Rule(_, rule) => narrower.evaluator.check(rule),
        })
    }

    /// Looks the key of the rows in hand up among the earlier ones, so as not to compare it with them all.
    fn require_a_new_key(
        &self,
        evaluator: &mut Evaluator<'_>,
        constraint: usize,
        among: &[Quantifier],
        key: &[Term],
    ) -> Result<(), Stop> {
        let key_of = |evaluator: &mut Evaluator<'_>| {
            key.iter().map(|part| evaluator.value(part)).collect::<Result<Vec<_>, _>>()
        };
        let mut list = evaluator.indexes.clone();
        for Quantifier { index, .. } in among {
            (evaluator.indexes[index.slot], list[index.slot]) = (self.indexes[index.scope], None);
        }
        let (own, here) = (key_of(evaluator)?, evaluator.indexes.clone());
        let mut keys = self.keys.borrow_mut();
        let there = keys.entry((constraint, list, own.clone())).or_insert(here.clone());
        // The row that had this key may have been taken back since.
        evaluator.indexes.clone_from(there);
        let is_taken = *there != here && key_of(evaluator) == Ok(own);
        evaluator.indexes.clone_from(&here);
        (!is_taken).then(|| *there = here).ok_or(Stop::Broken)
    }

    /// Visits each instance of a constraint that is about the cell in hand.
    fn for_each_demand(
        &self,
        variable: VariableId,
        mut visit: impl FnMut(&mut Narrower<'_, '_>, Demand<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stuck> {
        let (ranges, row) = (&self.rules.ranges[..], Some(self.tree.len_of(variable)));
        let mut evaluator = self.evaluator();
        for watch in &self.rules.domains[variable].watches {
            self.pin(watch, &mut evaluator);
            let constraint = &self.rules.constraints[watch.constraint];
            let is_open = |summed: &&Summed| self.terms_of(summed) >= LONG && !self.ends(summed);
            let open_sum = watch.summed.as_ref().filter(is_open);
            let visited = evaluator.for_each(&watch.over, &mut |evaluator| {
                let narrower = &mut Narrower { evaluator, ranges, variable, row };
                let Some(summed) = open_sum else {
                    return visit(narrower, Demand::Rule(watch.constraint, &constraint.rule));
                };
                for index in &summed.indexes {
                    narrower.evaluator.indexes[index.slot] = self.indexes[index.scope];
                }
                let share = self.share(summed, narrower);
                share.map_or(Ok(()), |(summand, share)| {
                    visit(narrower, Demand::Share(summand, share))
                })
            });
            ignoring(Stop::Later, visited)
                .map_err(|stop| Stuck((stop == Stop::Broken).then_some(constraint.line)))?;
        }
        Ok(())
    }

    /// Gives the evaluator the indexes that a watch has for the rows in hand.
    pub fn pin(&self, watch: &Watch, evaluator: &mut Evaluator<'_>) {
        evaluator.indexes.copy_from_slice(&self.indexes);
        for (index, offset) in &watch.pins {
            evaluator.indexes[index.slot] = self.indexes[index.scope].map(|own| own - offset);
        }
    }

    /// The summand of a long sum that has a ceiling, and what it may come to.
    fn share<'s>(
        &self,
        summed: &'s Summed,
        narrower: &mut Narrower<'_, '_>,
    ) -> Option<(&'s Term, Interval)> {
        let (Ceiling { summand, limit, margin }, terms) =
            (summed.ceiling.as_ref()?, self.terms_of(summed));
        (self.shares_sums && terms >= LONG).then_some(())?;
        let most = narrower.range(limit).ok()?.high - margin;
        Some((summand, Interval::at_most(most.div_euclid(terms as i128))))
    }

    /// How many terms it has, if each list is as long as the one in hand.
    fn terms_of(&self, summed: &Summed) -> usize {
        let len = |index: &Index| self.tree.spans[index.scope].last().map_or(1, |span| span.len);
        summed.indexes.iter().map(len).fold(1, usize::saturating_mul)
    }

    /// Whether the rows in hand are its last.
    fn ends(&self, summed: &Summed) -> bool {
        summed.indexes.iter().all(|index| {
            let last =
                self.tree.spans[index.scope].last().map(|span| span.index_of(span.rows().end));
            self.indexes[index.scope].map(|own| own + 1) == last
        })
    }
}

fn require(is_true: bool) -> Result<(), Stop> {
    is_true.then_some(()).ok_or(Stop::Broken)
}
