//! Fills a long list a column at a time, which is some fifty times quicker than value by value.
//!
//! A column is planned with no regard to the others. Here each of its values is only moved into the
//! bounds that its own row sets. Any other constraint is left to luck, and to the check of the finished tree.

use rand::RngExt;
use rustc_hash::FxHashSet;

use crate::engine::seed::Rng;
use crate::format::spec::constraint::Rule;
use crate::format::spec::domain::Watch;
use crate::format::spec::interval::Interval;
use crate::format::spec::partial::Partial;
use crate::format::spec::rowwise::{Comparison, Operand, Side};
use crate::format::spec::rules::Rules;
use crate::format::spec::shape::{Extent, Kind, Shape};
use crate::format::spec::shortcut::digest;
use crate::format::spec::term::{Binary, Quantifier, ScopeId, Term, VariableId};
use crate::format::spec::tree::{Span, Stored};

/// A value this near an end of its column's range stays at that end of its row's.
const NEAR_AN_END: i128 = 4;
/// How often the last part of a key is drawn again, while that key is taken.
const TRIES_FOR_A_KEY: usize = 30;

/// One variable of a list that can be filled whole, and what its rows ask of it.
pub(super) struct Column<'a> {
    pub variable: VariableId,
    limits: Vec<Limit<'a>>,
    /// The earlier parts of a key that it ends, and that must be distinct.
    key: Option<Vec<Side>>,
}

/// A comparison with the variable on one side.
struct Limit<'a> {
    watch: &'a Watch,
    comparison: Comparison,
    /// Which side that is, with its shift and what is added to it.
    side: usize,
    shift: i128,
    plus: i128,
}

/// The variables of `list` in the order that they are read. Nothing if it has a list or a size in it.
pub(super) fn columns(rules: &Rules, list: ScopeId) -> Option<Vec<Column<'_>>> {
    let shape = &rules.shape;
    let mut inner = (0..shape.scopes.len()).filter(|&it| it != list && shape.is_within(it, list));
    let is_flat = inner.all(|scope| {
        matches!(shape.scopes[scope].extent, Extent::Kind { .. })
            && shape.scopes[scope].parent == list
    });
    let variables =
        (0..shape.variables.len()).filter(|&it| shape.is_within(shape.variables[it].scope, list));
    is_flat.then(|| variables.map(|variable| Column::of(rules, list, variable)).collect())?
}

impl<'a> Column<'a> {
    fn of(rules: &'a Rules, list: ScopeId, variable: VariableId) -> Option<Column<'a>> {
        let (shape, domain) = (&rules.shape, &rules.domains[variable]);
        let is_free = shape.variables[variable].kind == Kind::Integer && domain.choices.is_empty();
        let mut column = Column { variable, limits: Vec::new(), key: None };
        for watch in domain.watches.iter().filter(|watch| is_free && watch.summed.is_none()) {
            match &rules.constraints[watch.constraint].rule {
                Rule::Distinct { among, key } => {
                    column.key = column.key.or_else(|| earlier_parts(shape, variable, among, key));
                }
                Rule::Holds { guard: None, .. } => {
                    column.limits.extend(Limit::of(rules, list, variable, watch));
                }
                _ => {}
            }
        }
        (!domain.is_a_size).then_some(column)
    }

    /// Adds the `planned` values to the tree, one for each row of `span` that has the variable. They lie
    /// in `allowed`.
    pub fn fill(
        &self,
        planned: Vec<i64>,
        allowed: Interval,
        span: Span,
        so_far: &mut Partial<'_>,
        rng: &mut Rng,
    ) -> Option<()> {
        if self.limits.is_empty() && self.key.is_none() {
            so_far.tree.extend(self.variable, planned.into_iter().map(Stored::Small));
            return Some(());
        }
        let mut evaluator = so_far.evaluator();
        let key = self.key.iter().flatten().map(|part| part.operand(&mut evaluator));
        let key: Vec<Operand<'_>> = key.collect::<Result<_, _>>().ok()?;
        let mut others = Vec::new();
        for limit in &self.limits {
            so_far.pin(limit.watch, &mut evaluator);
            let other = limit.comparison.sides[1 - limit.side].operand(&mut evaluator);
            others.extend(other.ok().map(|other| (limit, other)));
        }

        let (scope, tree) = (so_far.rules.shape.variables[self.variable].scope, &mut so_far.tree);
        let is_in_a_kind = !so_far.rules.shape.scopes[scope].has_an_index();
        let (mut planned, mut seen) = (planned.into_iter(), FxHashSet::default());
        for row in span.rows() {
            if is_in_a_kind && tree.spans[scope][row].len == 0 {
                continue;
            }
            let (index, mut room, mut taken) = (span.index_of(row), allowed, None);
            for (limit, other) in &others {
                let Ok(other) = other.at(tree, index - limit.shift) else { continue };
                limit.narrow(other - limit.plus, &mut room, &mut taken);
            }
            (!room.is_empty()).then_some(())?;
            let mut value = moved_into(room, planned.next()?.into(), allowed);
            if Some(value) == taken {
                value += if value < room.high { 1 } else { -1 };
            }
            if !key.is_empty() {
                let start = digest(&key, tree, index).ok()?;
                let others = std::iter::repeat_with(|| rng.random_range(room.low..=room.high));
                let mut tries = [value].into_iter().chain(others).take(TRIES_FOR_A_KEY);
                value = tries
                    .find(|&value| Some(value) != taken && seen.insert((start, value as i64)))?;
            }
            tree.push(self.variable, Stored::Small(value.try_into().ok()?));
        }
        Some(())
    }
}

/// The other parts of a key, if there are any and `variable` is read after them.
fn earlier_parts(
    shape: &Shape,
    variable: VariableId,
    among: &[Quantifier],
    key: &[Term],
) -> Option<Vec<Side>> {
    let [list] = among else { return None };
    let parts = key.iter().map(|part| Side::of(shape, part, list.index));
    let mut parts: Vec<Side> = parts.collect::<Option<_>>()?;
    parts.retain(|part| !matches!(part, Side::Item(it) if it.variable == variable));
    let is_last = parts.iter().all(|part| matches!(part, Side::Item(it) if it.variable < variable));
    (is_last && !parts.is_empty()).then_some(parts)
}

impl<'a> Limit<'a> {
    /// Nothing for a bound that is the same in every row, as the column is planned within those.
    fn of(
        rules: &Rules,
        list: ScopeId,
        variable: VariableId,
        watch: &'a Watch,
    ) -> Option<Limit<'a>> {
        let constraint = &rules.constraints[watch.constraint];
        let (comparison, index) =
            (Comparison::of(&rules.shape, constraint)?, constraint.over.last()?.index);
        let &(_, shift) =
            watch.pins.iter().find(|(own, _)| own.slot == index.slot && own.scope == list)?;
        let own_plus = |side: &Side| match side {
            Side::Item(item) if item.variable == variable && item.shift == shift => Some(item.plus),
            _ => None,
        };
        let (side, plus) = match comparison.sides.each_ref().map(own_plus) {
            [Some(plus), None] => (0, plus),
            [None, Some(plus)] => (1, plus),
            _ => return None,
        };
        let is_a_bound = matches!(comparison.sides[1 - side], Side::Fixed(_))
            && comparison.operator != Binary::Unequal;
        (watch.over.is_empty() && !is_a_bound).then_some(Limit {
            watch,
            comparison,
            side,
            shift,
            plus,
        })
    }

    /// `other` is what the variable is compared with in one row.
    fn narrow(&self, other: i128, room: &mut Interval, taken: &mut Option<i128>) {
        let step = i128::from(self.comparison.operator == Binary::Less);
        match (self.comparison.operator, self.side) {
            (Binary::Unequal, _) => *taken = Some(other),
            (Binary::Equal, _) => *room = room.intersection(Interval::point(other)),
            (_, 0) => room.high = room.high.min(other - step),
            _ => room.low = room.low.max(other + step),
        }
    }
}

/// An extreme value of `whole` stays extreme, and the others stay spread out.
fn moved_into(room: Interval, value: i128, whole: Interval) -> i128 {
    if room.contains(value) || value - whole.low < NEAR_AN_END || whole.high - value < NEAR_AN_END {
        return value.clamp(room.low, room.high);
    }
    let (offset, width) = ((value - whole.low) as u64, (room.high - room.low) as u64);
    room.low + i128::from(offset % width.saturating_add(1))
}
