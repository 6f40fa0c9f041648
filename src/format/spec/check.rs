//! Whether a tree keeps a spec's constraints.

use std::collections::HashSet;

use super::constraint::{Constraint, Rule};
use super::evaluate::{Evaluator, Fuel, Stop, ignoring, no_indexes};
use super::graph::Graph;
use super::interval::Interval;
use super::join::Join;
use super::shape::{Kind, Shape};
use super::shortcut::surely_holds;
use super::term::{Cell, Term, Value, VariableId};
use super::tree::{Stored, Tree};
use crate::text::excerpt;

/// A constraint may visit each value this many times, and this many more values. One on all pairs of a
/// long list needs more.
const VISITS_OF_A_VALUE: usize = 4;
const SPARE_VISITS: usize = 2_000_000;
/// With fewer, looking for a shortcut takes longer than the check.
const MANY_VALUES: usize = 16;

/// Why an input is not legal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Misfit {
    /// It does not have the format, for this reason.
    Format(String),
    /// It breaks the constraint on this line of the spec, with these values.
    Constraint { line: usize, values: String },
    /// It is too large to hold against the constraint on this line. It keeps the others.
    TooLarge { line: usize },
}

impl Evaluator<'_> {
    /// Checks a rule for the indexes in hand. What the tree does not have yet breaks nothing.
    pub(super) fn check(&mut self, rule: &Rule) -> Result<(), Stop> {
        let require = |is_true: bool| is_true.then_some(()).ok_or(Stop::Broken);
        let checked = match rule {
            Rule::Holds { guard, test } => {
                let applies = guard.as_ref().map_or(Ok(true), |guard| self.is_true(guard));
                applies.and_then(|applies| require(!applies || self.is_true(test)?))
            }
            Rule::Distinct { among, key } => {
                let mut seen = HashSet::new();
                self.for_each(among, &mut |this| {
                    let values: Vec<Value> =
                        key.iter().map(|part| this.value(part)).collect::<Result<_, _>>()?;
                    require(seen.insert(values))
                })
            }
            Rule::Graph(graph) => self.flaw_in(graph).and_then(|flaw| require(flaw.is_none())),
        };
        ignoring(Stop::Later, checked)
    }

    fn flaw_in(&mut self, graph: &Graph) -> Result<Option<&'static str>, Stop> {
        let (first, last) = (self.integer(&graph.vertices[0])?, self.integer(&graph.vertices[1])?);
        let rows = self.span(&self.shape.own_quantifier(graph.edges))?.rows();
        let end = |variable, row: usize| {
            let end = match self.tree.stored(variable).get(row).ok_or(Stop::Later)? {
                &Stored::Small(end) => i128::from(end),
                _ => self
                    .tree
                    .get(variable, row)
                    .and_then(|end| end.as_integer())
                    .ok_or(Stop::Broken)?,
            };
            // No vertex has this number.
            Ok(u64::try_from(end - first).unwrap_or(u64::MAX))
        };
        let mut edges = Vec::with_capacity(rows.len());
        for row in rows {
            edges.push([end(graph.ends[0], row)?, end(graph.ends[1], row)?]);
        }
        Ok(graph.flaw(last - first + 1, &edges))
    }

    /// What breaks a rule, such as "A_2 = 11".
    fn culprit(&mut self, rule: &Rule) -> String {
        match rule {
            Rule::Holds { test, .. } => {
                let mut values =
                    Vec::from_iter(test.cells().filter_map(|cell| self.described(cell)));
                values.dedup();
                if values.is_empty() { "it does not hold".to_owned() } else { values.join(" and ") }
            }
            Rule::Distinct { .. } => "a value is repeated".to_owned(),
            Rule::Graph(graph) => {
                self.flaw_in(graph).ok().flatten().unwrap_or("an end is no integer").to_owned()
            }
        }
    }

    fn described(&mut self, cell: &Cell) -> Option<String> {
        let variable = &self.shape.variables[cell.variable];
        let written = &cell.subscripts[cell.subscripts.len() - variable.rank..];
        let index = |subscript: &Term| self.integer(subscript).ok().map(|index| index.to_string());
        let name =
            variable.with_subscripts(&written.iter().map(index).collect::<Option<Vec<_>>>()?);
        Some(format!("{name} = {}", excerpt(&self.cell(cell).ok()?.to_string())))
    }
}

pub(super) fn constraints(
    shape: &Shape,
    constraints: &[Constraint],
    tree: &Tree,
    extremes: &[Interval],
) -> Result<(), Misfit> {
    let values: usize = (0..shape.variables.len()).map(|variable| tree.len_of(variable)).sum();
    let mut verdict = Ok(());
    for constraint @ Constraint { line, over, rule } in constraints {
        let new_fuel = || Fuel::new(values * VISITS_OF_A_VALUE + SPARE_VISITS);
        let quick = &mut Evaluator { shape, tree, indexes: no_indexes(shape), fuel: &new_fuel() };
        if values >= MANY_VALUES && surely_holds(constraint, extremes, quick) {
            continue;
        }
        let fuel = &new_fuel();
        let mut culprit = String::new();
        let evaluator = &mut Evaluator { shape, tree, indexes: no_indexes(shape), fuel };
        let visit = &mut |this: &mut Evaluator<'_>| {
            let checked = this.check(rule);
            if checked == Err(Stop::Broken) {
                culprit = this.culprit(rule);
            }
            checked
        };
        let checked = match Join::of(constraint) {
            Some(join) => join.for_each_match(evaluator, visit),
            None => evaluator.for_each(over, visit),
        };
        match checked {
            Ok(()) => {}
            Err(Stop::OutOfFuel) => verdict = Err(Misfit::TooLarge { line: *line }),
            Err(_) => return Err(Misfit::Constraint { line: *line, values: culprit }),
        }
    }
    verdict
}

/// Whether each value of a variable is of its kind, and in its alphabet.
pub(super) fn kind(shape: &Shape, variable: VariableId, tree: &Tree) -> Result<(), Misfit> {
    let own = &shape.variables[variable];
    let tags = Vec::from_iter(shape.tags_of(variable).into_iter().map(Stored::from));
    let mut is_allowed = [true; 256];
    if let Kind::Text(Some(alphabet)) = &own.kind {
        is_allowed = [false; 256];
        alphabet.iter().for_each(|&letter| is_allowed[usize::from(letter)] = true);
    }
    let flaw = |value: &Stored| match (&own.kind, value.as_text()) {
        _ if !tags.is_empty() && !tags.contains(value) => Some("none of its kinds"),
        (_, None) => None,
        (Kind::Integer, _) => Some("no integer"),
        (Kind::Decimal { .. }, _) => Some("no decimal with as many places as the spec says"),
        (Kind::Text(_), Some(text)) => {
            (!text.iter().all(|&letter| is_allowed[usize::from(letter)]))
                .then_some("not in its alphabet")
        }
    };
    let flawed =
        tree.stored(variable).iter().enumerate().find_map(|(row, value)| Some((flaw(value)?, row)));
    let Some((flaw, row)) = flawed else { return Ok(()) };
    let value = tree.get(variable, row).expect("the row was just seen").to_string();
    Err(Misfit::Format(format!("{} is {}, which is {flaw}", own.in_general(), excerpt(&value))))
}
