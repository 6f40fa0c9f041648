//! Grows a legal tree, one value at a time, in the order that the input is read.
//!
//! A [`Supply`] proposes each value. The builder tells it which interval the constraints leave, and
//! keeps the first proposal that breaks none. Generating and shrinking differ only in their supply.

use std::cell::RefCell;
use std::collections::HashMap;

use bytes::Bytes;

use super::check;
use super::constraint::Rule;
use super::domain::Watch;
use super::evaluate::{Evaluator, Fuel, Indexes, Stop, ignoring, no_indexes};
use super::interval::Interval;
use super::narrow::Narrower;
use super::read::read;
use super::rules::Rules;
use super::shape::Item;
use super::term::{Cell, Quantifier, ScopeId, Term, Value, VariableId};
use super::tree::{Span, Tree};

pub(super) trait Supply {
    /// How often a row is begun before its list is given up.
    const TRIES_FOR_A_ROW: usize;

    /// The `nth` proposal for the next value of `variable`, or nothing once there is no other.
    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value>;

    /// How many rows come before a sentinel.
    fn rows_before_a_sentinel(&mut self, scope: ScopeId) -> usize;

    /// A list is about to be filled. If this gives nothing, it cannot be.
    fn prepare(&mut self, _scope: ScopeId, _span: Span, _so_far: &Partial<'_>) -> Option<()> {
        Some(())
    }

    fn note(&mut self, _kept: &Value) {}
}

/// A tree that is being grown.
pub(super) struct Partial<'a> {
    rules: &'a Rules,
    tree: Tree,
    /// Those of the rows in hand.
    indexes: Indexes,
    fuel: Fuel,
    most_rows: usize,
    /// For each key that must be distinct, the indexes of the row that last had it.
    keys: RefCell<HashMap<Key, Indexes>>,
}

/// A constraint, the indexes of the rows around its list, and the values of one item.
type Key = (usize, Indexes, Vec<Value>);

/// There is no way on. With the line of the spec that stood in the way, unless it was the size.
pub(super) struct Stuck(pub Option<usize>);

/// How large a tree may get, and how much work it may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub most_rows: usize,
    pub fuel: usize,
}

/// Gives the text of the tree.
pub(super) fn build(
    rules: &Rules,
    supply: &mut impl Supply,
    effort: Effort,
) -> Result<Bytes, Stuck> {
    let (shape, fuel) = (&rules.shape, Fuel::new(effort.fuel));
    let mut partial = Partial {
        rules,
        tree: Tree::empty(shape),
        indexes: no_indexes(shape),
        fuel,
        most_rows: effort.most_rows,
        keys: RefCell::default(),
    };
    partial.fill(&shape.items, supply)?;
    // The text is checked as any other would be. A row may look like the sentinel, graphs have not been
    // checked yet, and neither has what depends on a count that came later.
    let text = partial.tree.print(shape);
    let tree = read(shape, &text).ok().filter(|tree| tree.print(shape) == text);
    match rules.check(&tree.ok_or(Stuck(Some(shape.scopes[shape.scopes.len() - 1].line)))?) {
        Ok(_) => Ok(text),
        Err(check::Misfit::Constraint { line, .. }) => Err(Stuck(Some(line))),
        Err(_) => Err(Stuck(None)),
    }
}

impl Partial<'_> {
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator {
            shape: &self.rules.shape,
            tree: &self.tree,
            indexes: self.indexes.clone(),
            fuel: &self.fuel,
        }
    }

    fn fill(&mut self, items: &[Item], supply: &mut impl Supply) -> Result<(), Stuck> {
        items.iter().try_for_each(|item| match item {
            Item::Field(variable) => self.field(*variable, supply),
            Item::Rows(scope, items) => self.rows(*scope, items, supply),
            Item::Gap | Item::LineEnd | Item::Literal(_) => Ok(()),
        })
    }

    fn rows<S: Supply>(
        &mut self,
        scope: ScopeId,
        items: &[Item],
        supply: &mut S,
    ) -> Result<(), Stuck> {
        let blame = || Stuck(Some(self.rules.shape.scopes[scope].line));
        let (first, len) = self.evaluator().extent(scope).map_err(|_| blame())?;
        let len = len.unwrap_or_else(|| supply.rows_before_a_sentinel(scope));
        if self.tree.rows_in(scope).saturating_add(len) > self.most_rows {
            return Err(Stuck(None));
        }
        let span = self.tree.open(scope, first, len);
        self.indexes[scope] = Some(first.into());
        supply.prepare(scope, span, self).ok_or_else(blame)?;
        for row in span.rows() {
            self.indexes[scope] = Some(span.index_of(row));
            let (mark, mut tries) = (self.tree.mark(), 1);
            while let Err(stuck) = self.fill(items, supply) {
                if tries == S::TRIES_FOR_A_ROW || stuck.0.is_none() {
                    return Err(stuck);
                }
                self.tree.go_back_to(&mark);
                tries += 1;
            }
        }
        Ok(())
    }

    fn field(&mut self, variable: VariableId, supply: &mut impl Supply) -> Result<(), Stuck> {
        let allowed = self.allowed(variable)?;
        let mut stuck = Stuck(Some(self.rules.shape.variables[variable].line));
        for nth in 0.. {
            let Some(value) = supply.propose(variable, allowed, nth) else { break };
            let size = if let Value::Text(text) = &value { text.len() } else { 1 };
            self.fuel.spend(size).map_err(|_| Stuck(None))?;
            self.tree.push(variable, value.clone());
            match self.check_the_newest(variable) {
                Ok(()) => {
                    supply.note(&value);
                    return Ok(());
                }
                Err(other) => stuck = other,
            }
            self.tree.pop(variable);
        }
        Err(stuck)
    }

    /// An interval that has every value of `variable` in the list that was just opened.
    pub fn allowed_in_any_row(&self, variable: VariableId) -> Interval {
        let (mut evaluator, ranges) = (self.evaluator(), &self.rules.ranges[..]);
        evaluator.indexes[self.rules.shape.variables[variable].scope] = None;
        let mut narrower = Narrower { evaluator: &mut evaluator, ranges, variable, row: None };
        let watches = self.rules.domains[variable].watches.iter();
        let tests =
            watches.filter_map(|watch| self.rules.constraints[watch.constraint].plain_test());
        let general = tests.filter(|test| test.cells().all(Cell::is_general));
        let allowed = general.filter_map(|test| narrower.given(test).ok());
        allowed.fold(ranges[variable], Interval::intersection)
    }

    /// An interval that has every value that the next one of `variable` may be. It is not empty.
    fn allowed(&self, variable: VariableId) -> Result<Interval, Stuck> {
        let (ranges, row) = (&self.rules.ranges[..], Some(self.tree.len_of(variable)));
        let mut allowed = ranges[variable];
        self.for_each_watch(variable, |evaluator, _, rule| {
            let Rule::Holds { guard, test } = rule else { return Ok(()) };
            if guard.as_ref().is_none_or(|guard| evaluator.is_true(guard) == Ok(true)) {
                allowed = allowed
                    .intersection(Narrower { evaluator, ranges, variable, row }.given(test)?);
            }
            if allowed.is_empty() { Err(Stop::Broken) } else { Ok(()) }
        })?;
        Ok(allowed)
    }

    fn check_the_newest(&self, variable: VariableId) -> Result<(), Stuck> {
        let (ranges, row) = (&self.rules.ranges[..], Some(self.tree.len_of(variable)));
        self.for_each_watch(variable, |evaluator, place, rule| match rule {
            Rule::Distinct { among, key } => self.require_a_new_key(evaluator, place, among, key),
            // A sum has no value until its last term, but it may be too large before that.
            Rule::Holds { guard: None, test } if evaluator.is_true(test) == Err(Stop::Later) => {
                let left = Narrower { evaluator, ranges, variable, row }.given(test)?;
                if left.is_empty() { Err(Stop::Broken) } else { Ok(()) }
            }
            _ => evaluator.check(rule),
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

    /// Visits each instance of a constraint that is about the cell in hand, with the constraint's place.
    fn for_each_watch(
        &self,
        variable: VariableId,
        mut visit: impl FnMut(&mut Evaluator<'_>, usize, &Rule) -> Result<(), Stop>,
    ) -> Result<(), Stuck> {
        let mut evaluator = self.evaluator();
        for Watch { constraint: place, pins, over } in &self.rules.domains[variable].watches {
            evaluator.indexes.copy_from_slice(&self.indexes);
            for (index, offset) in pins {
                evaluator.indexes[index.slot] = self.indexes[index.scope].map(|own| own - offset);
            }
            let constraint = &self.rules.constraints[*place];
            let visited = evaluator
                .for_each(over, &mut |evaluator| visit(evaluator, *place, &constraint.rule));
            ignoring(Stop::Later, visited)
                .map_err(|stop| Stuck((stop == Stop::Broken).then_some(constraint.line)))?;
        }
        Ok(())
    }
}
