//! Quick ways to see that a constraint holds in a large tree.
//!
//! None of them rejects anything. If they cannot tell, `check` evaluates the constraint row by row.

use std::hash::Hasher;

use rustc_hash::{FxHashSet, FxHasher};

use super::constraint::{Constraint, Rule};
use super::domain::choices_in;
use super::evaluate::{Evaluator, Stop};
use super::interval::Interval;
use super::rowwise::{Comparison, Operand, Side};
use super::term::{Binary, Quantifier, Term, Unary};
use super::tree::{Stored, Tree};

/// `extremes` are those of each column. The evaluator has no index in hand.
pub(super) fn surely_holds(
    constraint: &Constraint,
    extremes: &[Interval],
    evaluator: &mut Evaluator<'_>,
) -> bool {
    match &constraint.rule {
        Rule::Holds { guard: None, test } => {
            holds_at_the_extremes(test, extremes, evaluator)
                || has_only_its_choices(test, evaluator)
                || holds_row_by_row(constraint, evaluator).is_some()
        }
        Rule::Distinct { among, key } => {
            has_distinct_digests(&constraint.over, among, key, evaluator).is_some()
        }
        _ => false,
    }
}

/// `1 <= A_i` holds if it does for the least of them.
fn holds_at_the_extremes(
    test: &Term,
    extremes: &[Interval],
    evaluator: &mut Evaluator<'_>,
) -> bool {
    let Some((operator, left, right)) = test.as_binary() else { return false };
    let [Some(left), Some(right)] = [left, right].map(|side| range(side, extremes, evaluator))
    else {
        return false;
    };
    match operator {
        Binary::Less => left.high < right.low,
        Binary::AtMost => left.high <= right.low && left.has_a_high_end() && right.has_a_low_end(),
        Binary::Equal => left == right && left.low == left.high,
        _ => false,
    }
}

fn range(term: &Term, extremes: &[Interval], evaluator: &mut Evaluator<'_>) -> Option<Interval> {
    let is_text = |variable: usize| evaluator.shape.variables[variable].is_text();
    match term {
        Term::Cell(cell) if cell.is_general() && !is_text(cell.variable) => {
            Some(extremes[cell.variable])
        }
        Term::Length(cell) if cell.is_general() && is_text(cell.variable) => {
            Some(extremes[cell.variable])
        }
        Term::Unary(Unary::Abs, inner) => range(inner, extremes, evaluator).map(Interval::abs),
        _ => Some(evaluator.value(term).ok()?.as_number()?.into()),
    }
}

fn has_only_its_choices(test: &Term, evaluator: &Evaluator<'_>) -> bool {
    test.cells().next().is_some_and(|cell| {
        let own = Term::Cell(evaluator.shape.own_cell(cell.variable));
        choices_in(test, &own).is_some_and(|choices| {
            let choices = Vec::from_iter(choices.into_iter().map(Stored::from));
            evaluator.tree.stored(cell.variable).iter().all(|value| choices.contains(value))
        })
    })
}

fn holds_row_by_row(constraint: &Constraint, evaluator: &mut Evaluator<'_>) -> Option<()> {
    let comparison = Comparison::of(evaluator.shape, constraint)?;
    let (list, outer) = constraint.over.split_last()?;
    for_each_span(outer, list, &comparison.sides, evaluator, |tree, sides, mut indexes| {
        indexes.all(|index| match (sides[0].at(tree, index), sides[1].at(tree, index)) {
            (Ok(left), Ok(right)) => comparison.holds_for(left, right),
            (Err(Stop::Absent), _) | (Ok(_), Err(Stop::Absent)) => true,
            _ => false,
        })
    })
}

/// Keys whose digests differ are distinct.
fn has_distinct_digests(
    outer: &[Quantifier],
    among: &[Quantifier],
    key: &[Term],
    evaluator: &mut Evaluator<'_>,
) -> Option<()> {
    let [list] = among else { return None };
    let side = |part| Side::of(evaluator.shape, part, list.index);
    let sides: Vec<Side> = key.iter().map(side).collect::<Option<_>>()?;
    for_each_span(outer, list, &sides, evaluator, |tree, parts, mut indexes| {
        let mut seen = FxHashSet::default();
        seen.reserve(indexes.size_hint().0);
        indexes.all(|index| digest(parts, tree, index).is_ok_and(|digest| seen.insert(digest)))
    })
}

pub(super) fn digest(parts: &[Operand<'_>], tree: &Tree, index: i128) -> Result<u64, Stop> {
    let mut hasher = FxHasher::default();
    parts
        .iter()
        .try_for_each(|part| part.at(tree, index).map(|part| hasher.write_i64(part as i64)))?;
    Ok(hasher.finish())
}

/// Gives something if `holds` for each span of `list`. That gets the sides, and the span's indexes.
fn for_each_span(
    outer: &[Quantifier],
    list: &Quantifier,
    sides: &[Side],
    evaluator: &mut Evaluator<'_>,
    holds: impl Fn(&Tree, &[Operand<'_>], std::ops::Range<i128>) -> bool,
) -> Option<()> {
    let mut operands = Vec::new();
    let mut visit = |this: &mut Evaluator<'_>| {
        let span = this.span(list)?;
        operands.clear();
        for side in sides {
            operands.push(side.operand(this).map_err(|_| Stop::Broken)?);
        }
        let first = i128::from(span.first_index);
        let indexes = first..first + span.len as i128;
        holds(this.tree, &operands, indexes).then_some(()).ok_or(Stop::Broken)
    };
    evaluator.for_each(outer, &mut visit).ok()
}
