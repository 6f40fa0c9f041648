//! Grows a legal tree, one value at a time, in the order that the input is read.
//!
//! A [`Supply`] proposes each value. The builder tells it which interval the constraints leave, and
//! keeps the first proposal that breaks none. Generating and shrinking differ only in their supply.

use bytes::Bytes;

use super::check::Misfit;
use super::interval::Interval;
use super::partial::{Partial, Stuck};
use super::profile::Profile;
use super::read::read;
use super::rules::Rules;
use super::shape::{Extent, Item};
use super::term::{ScopeId, Value, VariableId};
use super::tree::{Span, Tree};

/// Each row brings this much fuel, so only work that grows faster than the input runs out of it.
const FUEL_OF_A_ROW: usize = 64;
/// A longer text is only read again if a row of it could look like a sentinel.
const LONGEST_READ_AGAIN: usize = 4096;

pub(super) trait Supply {
    /// How often a row is begun before its list is given up.
    const TRIES_FOR_A_ROW: usize;
    /// Whether the terms of a long sum keep to [equal shares](super::sums).
    const SHARES_SUMS: bool = false;

    /// The `nth` proposal for the next value of `variable`, or nothing once there is no other.
    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value>;

    /// How many rows come before a sentinel.
    fn rows_before_a_sentinel(&mut self, scope: ScopeId) -> usize;

    /// A list was just opened. The supply may plan it, or fill it whole. If this gives nothing, it
    /// cannot be filled.
    fn prepare(&mut self, _list: ScopeId, _span: Span, _so_far: &mut Partial<'_>) -> Option<List> {
        Some(List::Empty)
    }

    /// A row is begun, after this many earlier tries at it.
    fn begin_a_row(&mut self, _failures: usize) {}

    fn note(&mut self, _kept: &Value) {}
}

/// How a supply leaves a list that it has prepared.
#[derive(PartialEq)]
pub(super) enum List {
    Empty,
    Filled,
}

/// How large a tree may get, and how much work it may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub most_rows: usize,
    pub fuel: usize,
}

struct Builder<'a, S> {
    so_far: Partial<'a>,
    supply: &'a mut S,
    most_rows: usize,
}

/// The tree may still be illegal, until it is [`finished`].
pub(super) fn grow<S: Supply>(
    rules: &Rules,
    supply: &mut S,
    effort: Effort,
) -> Result<Tree, Stuck> {
    let so_far = Partial::new(rules, effort.fuel, S::SHARES_SUMS);
    let mut builder = Builder { so_far, supply, most_rows: effort.most_rows };
    builder.fill(&rules.shape.items).map(|()| builder.so_far.tree)
}

/// The text of a tree, if that is legal. It is checked as any other would be: graphs and lists that were
/// filled whole have not been checked yet, and neither has what depends on a count that came later.
pub(super) fn finished(rules: &Rules, tree: &Tree) -> Result<(Bytes, Profile), Stuck> {
    let shape = &rules.shape;
    let profile = rules.check(tree).map_err(|misfit| match misfit {
        Misfit::Constraint { line, .. } => Stuck(Some(line)),
        _ => Stuck(None),
    })?;
    let text = tree.print(shape);
    let has_a_sentinel = shape.scopes.iter().any(|scope| matches!(scope.extent, Extent::Until(_)));
    if text.len() <= LONGEST_READ_AGAIN || has_a_sentinel {
        let is_the_same = read(shape, &text).is_ok_and(|again| again.has_the_values_of(tree));
        is_the_same.then_some(()).ok_or(Stuck(shape.scopes.last().map(|scope| scope.line)))?;
    }
    Ok((text, profile))
}

impl<S: Supply> Builder<'_, S> {
    fn fill(&mut self, items: &[Item]) -> Result<(), Stuck> {
        items.iter().try_for_each(|item| match item {
            Item::Field(variable) => self.field(*variable),
            Item::Rows(scope, items) => self.rows(*scope, items),
            Item::Gap | Item::LineEnd | Item::Literal(_) => Ok(()),
        })
    }

    fn rows(&mut self, scope: ScopeId, items: &[Item]) -> Result<(), Stuck> {
        let line = self.so_far.rules.shape.scopes[scope].line;
        let (first, len) = self.so_far.evaluator().extent(scope).map_err(|_| Stuck(Some(line)))?;
        let len = len.unwrap_or_else(|| self.supply.rows_before_a_sentinel(scope));
        if self.so_far.tree.rows_in(scope).saturating_add(len) > self.most_rows {
            return Err(Stuck(None));
        }
        let span = self.so_far.tree.open(scope, first, len);
        self.so_far.indexes[scope] = Some(first.into());
        let list = self.supply.prepare(scope, span, &mut self.so_far).ok_or(Stuck(Some(line)))?;
        if list == List::Filled {
            self.so_far.fuel.add(len);
            return Ok(());
        }
        for row in span.rows() {
            self.so_far.indexes[scope] = Some(span.index_of(row));
            self.so_far.fuel.add(FUEL_OF_A_ROW);
            let (mark, mut tries) = (self.so_far.tree.mark(), 1);
            self.supply.begin_a_row(0);
            while let Err(stuck) = self.fill(items) {
                if tries == S::TRIES_FOR_A_ROW || stuck.0.is_none() {
                    return Err(stuck);
                }
                self.so_far.tree.go_back_to(&mark);
                self.supply.begin_a_row(tries);
                tries += 1;
            }
        }
        Ok(())
    }

    fn field(&mut self, variable: VariableId) -> Result<(), Stuck> {
        let Builder { so_far, supply, .. } = self;
        let allowed = so_far.allowed(variable)?;
        let mut stuck = Stuck(Some(so_far.rules.shape.variables[variable].line));
        for nth in 0.. {
            let Some(value) = supply.propose(variable, allowed, nth) else { break };
            let size = if let Value::Text(text) = &value { text.len() } else { 1 };
            so_far.tree.push(variable, value.clone());
            match so_far.check_the_newest(variable) {
                Ok(()) => {
                    supply.note(&value);
                    return Ok(());
                }
                Err(other) => stuck = other,
            }
            so_far.fuel.spend(size).map_err(|_| Stuck(None))?;
            so_far.tree.pop(variable);
        }
        Err(stuck)
    }
}
