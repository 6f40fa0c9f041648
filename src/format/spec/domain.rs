//! What a spec says of each variable alone, before any input is made.

use super::constraint::{Constraint, Rule};
use super::evaluate::{Evaluator, Fuel, no_indexes};
use super::interval::Interval;
use super::narrow::Narrower;
use super::shape::{Kind, Shape, Variable};
use super::sums::Summed;
use super::term::{Binary, Cell, Index, Quantifier, Term, Value, VariableId};
use super::tree::Tree;

/// Bounds pass from one variable to another, a step in each round.
const MOST_ROUNDS: usize = 8;

pub(super) struct Domain {
    /// All the values that it may have, if the spec lists them.
    pub choices: Vec<Value>,
    /// Whether the length of an input depends on it.
    pub is_a_size: bool,
    /// How each item stands to the next, if the list is sorted.
    pub order: Option<Order>,
    pub is_distinct: bool,
    /// The constraints that a new value of it could break.
    pub watches: Vec<Watch>,
}

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub is_rising: bool,
    pub is_strict: bool,
}

/// The instances of a constraint that are about the newest value of a variable.
#[derive(PartialEq)]
pub(super) struct Watch {
    /// Its place among the constraints.
    pub constraint: usize,
    /// Each of these indexes is that of the newest value, less an offset: 1 for `A_{i+1}`.
    pub pins: Vec<(Index, i128)>,
    /// The constraint's other indexes.
    pub over: Vec<Quantifier>,
    /// If the value is in a sum there.
    pub summed: Option<Summed>,
}

impl Domain {
    pub fn of(shape: &Shape, constraints: &[Constraint], variable: VariableId) -> Domain {
        let own = Term::Cell(shape.own_cell(variable));
        let tests = || constraints.iter().filter_map(Constraint::plain_test);
        let mut choices = shape.tags_of(variable);
        choices.extend(
            tests()
                .find_map(|test| choices_in(test, &own))
                .filter(|_| choices.is_empty())
                .into_iter()
                .flatten(),
        );
        let is_the_key = |constraint: &Constraint| matches!(&constraint.rule, Rule::Distinct { key, .. } if key[..] == [own.clone()]);
        Domain {
            choices,
            is_a_size: is_a_size(shape, constraints, variable),
            order: constraints.iter().find_map(|constraint| order_in(constraint, variable)),
            is_distinct: constraints.iter().any(is_the_key),
            watches: watches(shape, constraints, variable),
        }
    }
}

/// The constants of `x = 1 or x = 2`.
pub(super) fn choices_in(test: &Term, own: &Term) -> Option<Vec<Value>> {
    let constant = |option: &Term| match option.as_binary()? {
        (Binary::Equal, left, Term::Constant(value)) if left == own => Some(value.clone()),
        _ => None,
    };
    test.operands_of(Binary::Or).into_iter().map(constant).collect()
}

fn is_a_size(shape: &Shape, constraints: &[Constraint], variable: VariableId) -> bool {
    let mut sizes =
        Vec::from_iter((0..shape.scopes.len()).filter_map(|list| Some(shape.ends(list)?.1)));
    for constraint in constraints {
        match (&constraint.rule, constraint.plain_test().and_then(Term::as_binary)) {
            (Rule::Graph(graph), _) => sizes.push(&graph.vertices[1]),
            (
                _,
                Some(
                    (Binary::Equal, Term::Length(_), size) | (Binary::Equal, size, Term::Length(_)),
                ),
            ) => sizes.push(size),
            _ => {}
        }
    }
    shape.variables[variable].kind == Kind::Integer
        && sizes.into_iter().flat_map(Term::cells).any(|cell| cell.variable == variable)
}

fn order_in(constraint: &Constraint, variable: VariableId) -> Option<Order> {
    let Rule::Holds { test, .. } = &constraint.rule else { return None };
    let (operator @ (Binary::Less | Binary::AtMost), Term::Cell(lower), Term::Cell(higher)) =
        test.as_binary()?
    else {
        return None;
    };
    let [low, high] = [lower.subscripts.last()?.as_offset(), higher.subscripts.last()?.as_offset()];
    let are_neighbours = low.0.is_some() && low.0 == high.0 && low.1.abs_diff(high.1) == 1;
    let order = Order { is_rising: low.1 < high.1, is_strict: operator == Binary::Less };
    (lower.variable == variable && higher.variable == variable && are_neighbours).then_some(order)
}

fn watches(shape: &Shape, constraints: &[Constraint], variable: VariableId) -> Vec<Watch> {
    let mut watches = Vec::new();
    for (place, Constraint { over, rule, .. }) in constraints.iter().enumerate() {
        let terms = match rule {
            Rule::Holds { guard, test } => guard.iter().chain([test]).collect(),
            Rule::Distinct { key, .. } => Vec::from_iter(key),
            Rule::Graph(_) => continue,
        };
        for cell in terms.into_iter().flat_map(Term::cells).filter(|cell| cell.variable == variable)
        {
            let pin = |(subscript, list): (&Term, _)| match subscript.as_offset() {
                (Some(&Term::Index(index)), offset)
                    if over.iter().any(|known| known.index == index) =>
                {
                    Some((Index { scope: list, ..index }, offset))
                }
                _ => None,
            };
            let lists = shape.lists_to(shape.variables[variable].scope);
            let pins: Vec<(Index, i128)> =
                cell.subscripts.iter().zip(lists).filter_map(pin).collect();
            let is_free = |quantifier: &&Quantifier| {
                pins.iter().all(|(index, _)| index.slot != quantifier.index.slot)
            };
            let watch = Watch {
                constraint: place,
                over: over.iter().filter(is_free).cloned().collect(),
                pins,
                summed: match rule {
                    Rule::Holds { guard: None, test } => Summed::of(shape, test, cell),
                    _ => None,
                },
            };
            if !watches.contains(&watch) {
                watches.push(watch);
            }
        }
    }
    watches
}

/// The values that each variable may have, or for a string the lengths.
pub(super) fn ranges(
    shape: &Shape,
    constraints: &[Constraint],
    domains: &[Domain],
) -> Vec<Interval> {
    let mut ranges = Vec::from_iter(
        shape.variables.iter().zip(domains).map(|(own, domain)| own_range(own, domain)),
    );
    let tests = constraints.iter().filter_map(Constraint::plain_test);
    let general = Vec::from_iter(tests.filter(|test| test.cells().all(Cell::is_general)));
    let (tree, fuel) = (&Tree::empty(shape), &Fuel::new(usize::MAX));
    let evaluator = &mut Evaluator { shape, tree, indexes: no_indexes(shape), fuel };
    for _ in 0..MOST_ROUNDS {
        let before = ranges.clone();
        for test in &general {
            for &Cell { variable, .. } in test.cells() {
                let allowed =
                    Narrower { evaluator, ranges: &ranges, variable, row: None }.given(test);
                let narrower = ranges[variable].intersection(allowed.unwrap_or(Interval::ALL));
                // That nothing fits is found, and blamed on a line, when an input is made.
                ranges[variable] = if narrower.is_empty() { ranges[variable] } else { narrower };
            }
        }
        if ranges == before {
            break;
        }
    }
    ranges
}

fn own_range(variable: &Variable, domain: &Domain) -> Interval {
    match (
        domain.choices.iter().map(Interval::of_a_value).reduce(Interval::hull),
        variable.is_text(),
    ) {
        (Some(range), _) => range,
        (None, true) if variable.is_a_letter => Interval::point(1),
        (None, true) => Interval::at_least(1),
        (None, false) => Interval::ALL,
    }
}
