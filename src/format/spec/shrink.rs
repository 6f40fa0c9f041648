//! Makes an input smaller by its tree.
//!
//! An edit only says which values it wishes for. The tree is then built again from those, so counts,
//! bounds and whatever else depends on the edit follow, and the result is legal.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use super::build::{Effort, Supply, finished, grow};
use super::evaluate::{Evaluator, Fuel, no_indexes};
use super::interval::Interval;
use super::ratio::Ratio;
use super::rules::Rules;
use super::shape::{Extent, Kind, ROOT};
use super::term::{ScopeId, Value, VariableId};
use super::tree::Tree;
use crate::draws::pieces::{all_pieces, in_turn};
use crate::draws::{Draw, Draws, Plan, Recording};
use crate::engine::{Cancelled, Proposal, Proposals};

const EFFORT: Effort = Effort { most_rows: usize::MAX, fuel: 2_000_000 };
/// Only this many of the first values of a variable are cut. Others get their turn once these are gone.
const MOST_CUT: usize = 8;
/// What is added to a wish that breaks a constraint, such as being even.
const NUDGES: [i128; 5] = [0, 1, -1, 2, -2];

/// A legal input, with its tree.
pub(crate) struct ParsedCase {
    pub(super) rules: Arc<Rules>,
    pub(super) tree: Tree,
}

/// Takes `items` out of all that one value counts.
#[derive(Clone)]
struct Cut {
    variable: VariableId,
    row: usize,
    items: Range<usize>,
    /// Whether the numbers that point past the items are lowered with them.
    renumbers: bool,
}

/// The supply that grants wishes as far as the constraints let it.
struct Wishes {
    values: Vec<VecDeque<Value>>,
    /// For each list that ends in a sentinel.
    lengths: Vec<VecDeque<usize>>,
    /// Where a string loses the letters that it has too many.
    cut_at: usize,
    current: Option<Value>,
}

impl ParsedCase {
    /// Lowers each size and takes as many items out of its lists, from all of them down to one. It cuts
    /// strings of any length likewise.
    pub fn cuts(self) -> Proposals<'static, Bytes> {
        let mut of_each_value = Vec::new();
        for (variable, domain) in self.rules.domains.iter().enumerate() {
            for (row, value) in self.tree.column(variable).take(MOST_CUT).enumerate() {
                let (len, ways): (_, &[bool]) = match &value {
                    Value::Text(text) => (text.len(), &[false]),
                    _ if domain.is_a_size => {
                        (value.as_integer().unwrap_or(0).try_into().unwrap_or(0), &[true, false])
                    }
                    _ => break,
                };
                // Keeping none or one comes first, since that most often ends the matter.
                let pieces =
                    [1.min(len)..len, 0..len.saturating_sub(1)].into_iter().chain(all_pieces(len));
                of_each_value.push(pieces.filter(|items| !items.is_empty()).flat_map(
                    move |items| {
                        ways.iter().map(move |&renumbers| Cut {
                            variable,
                            row,
                            items: items.clone(),
                            renumbers,
                        })
                    },
                ));
            }
        }
        let case = Arc::new(self);
        Box::new(in_turn(of_each_value).map(move |cut| -> Proposal<'static, Bytes> {
            let case = case.clone();
            Box::new(move |_| case.rebuilt(case.after(&cut)?))
        }))
    }

    fn rebuilt(&self, mut wishes: Wishes) -> Option<Bytes> {
        let tree = grow(&self.rules, &mut wishes, EFFORT).ok()?;
        Some(finished(&self.rules, &tree).ok()?.0)
    }

    fn after(&self, cut: &Cut) -> Option<Wishes> {
        let mut tree = self.tree.clone();
        let shorter = match tree.get(cut.variable, cut.row)? {
            Value::Text(text) => {
                Value::Text([&text[..cut.items.start], &text[cut.items.end..]].concat().into())
            }
            size => Value::integer(size.as_integer()? - cut.items.len() as i128),
        };
        tree.set(cut.variable, cut.row, shorter);
        if cut.renumbers {
            self.renumber(&mut tree, cut);
        }
        Some(self.wishes(&tree, cut.items.start))
    }

    /// Lowers the values of each variable that shares a constraint with the size, and so may be an index.
    fn renumber(&self, tree: &mut Tree, cut: &Cut) {
        let domains = &self.rules.domains;
        let is_shared = |constraint| {
            domains[cut.variable].watches.iter().any(|watch| watch.constraint == constraint)
        };
        for (variable, domain) in domains.iter().enumerate() {
            if domain.is_a_size || !domain.watches.iter().any(|watch| is_shared(watch.constraint)) {
                continue;
            }
            for (row, value) in self.tree.column(variable).enumerate() {
                let Some(index) = value.as_integer() else { continue };
                let cut_below = (index - cut.items.start as i128).clamp(0, cut.items.len() as i128);
                tree.set(variable, row, Value::integer(index - cut_below));
            }
        }
    }

    /// The values of `tree`, without the rows that its counts no longer allow. Those go from `cut_at` on.
    fn wishes(&self, tree: &Tree, cut_at: usize) -> Wishes {
        let (shape, fuel) = (&self.rules.shape, &Fuel::new(usize::MAX));
        let mut evaluator = Evaluator { shape, tree, indexes: no_indexes(shape), fuel };
        let mut kept = vec![Vec::new(); shape.scopes.len()];
        let mut lengths = vec![VecDeque::new(); shape.scopes.len()];
        keep_rows(&mut evaluator, ROOT, 0, cut_at, &mut kept, &mut lengths);
        let column = |(variable, scope): (VariableId, ScopeId)| {
            kept[scope].iter().filter_map(|&row| tree.get(variable, row)).collect()
        };
        let values = shape.variables.iter().map(|own| own.scope).enumerate().map(column).collect();
        Wishes { values, lengths, cut_at, current: None }
    }

    /// Its numbers as draws, for the passes that lower those.
    pub fn values(self) -> Values {
        let mut cells = Vec::new();
        for (variable, own) in self.rules.shape.variables.iter().enumerate() {
            let domain = &self.rules.domains[variable];
            let is_a_tag = !self.rules.shape.tags_of(variable).is_empty();
            if own.kind == Kind::Integer && !domain.is_a_size && !is_a_tag {
                let magnitude =
                    |value: Value| u64::try_from(value.as_integer()?.unsigned_abs()).ok();
                let column = self.tree.column(variable).enumerate();
                cells.extend(
                    column.filter_map(|(row, value)| Some((variable, row, magnitude(value)?))),
                );
            }
        }
        let draws = cells
            .iter()
            .map(|&(variable, _, value)| Draw { bound: 0, value, place: variable as u64 })
            .collect();
        Values {
            case: self,
            cells: cells.into_iter().map(|(variable, row, _)| (variable, row)).collect(),
            draws,
        }
    }
}

/// Adds `row` of `scope` to the kept ones, and then what is kept of the lists in it.
fn keep_rows(
    evaluator: &mut Evaluator<'_>,
    scope: ScopeId,
    row: usize,
    cut_at: usize,
    kept: &mut [Vec<usize>],
    lengths: &mut [VecDeque<usize>],
) {
    kept[scope].push(row);
    let (shape, tree) = (evaluator.shape, evaluator.tree);
    for list in (1..shape.scopes.len()).filter(|&list| shape.scopes[list].parent == scope) {
        let span = tree.spans[list][row];
        let len =
            evaluator.extent(list).map_or(0, |(_, len)| len.unwrap_or(span.len)).min(span.len);
        if matches!(shape.scopes[list].extent, Extent::Until(_)) {
            lengths[list].push_back(len);
        }
        let start = span.start + cut_at.min(len);
        for row in span.rows().filter(|row| !(start..start + span.len - len).contains(row)) {
            evaluator.indexes[list] = Some(span.index_of(row));
            keep_rows(evaluator, list, row, cut_at, kept, lengths);
        }
    }
}

impl Supply for Wishes {
    const TRIES_FOR_A_ROW: usize = 1;

    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value> {
        if nth == 0 {
            self.current = self.values[variable].pop_front();
        }
        match self.current.as_ref()? {
            Value::Number(number) => {
                let nearest = match allowed.intersection((*number).into()).is_empty() {
                    true => Ratio::from(number.floor().clamp(allowed.low, allowed.high)),
                    false => *number,
                };
                nearest.plus((*NUDGES.get(nth)?).into()).map(Value::Number)
            }
            Value::Text(text) => {
                let len = text.len().min(allowed.high.try_into().unwrap_or(usize::MAX));
                let start = self.cut_at.min(len);
                let shortened = [&text[..start], &text[start + text.len() - len..]].concat();
                (nth == 0 && len > 0).then(|| Value::Text(shortened.into()))
            }
        }
    }

    fn rows_before_a_sentinel(&mut self, scope: ScopeId) -> usize {
        self.lengths[scope].pop_front().unwrap_or(1)
    }
}

/// Each number is a draw for its magnitude, and keeps its sign. Its place is its variable.
pub(crate) struct Values {
    case: ParsedCase,
    cells: Vec<(VariableId, usize)>,
    draws: Draws,
}

impl Recording for Values {
    type Case = Bytes;

    fn draws(&self) -> &Draws {
        &self.draws
    }

    fn replay(&self, plan: Plan, _: Cancelled<'_>) -> Option<Bytes> {
        let mut tree = self.case.tree.clone();
        for (&(variable, row), magnitude) in self.cells.iter().zip(plan) {
            let sign = if tree.get(variable, row)?.as_integer()? < 0 { -1 } else { 1 };
            tree.set(variable, row, Value::integer(sign * i128::from(magnitude)));
        }
        self.case.rebuilt(self.case.wishes(&tree, 0))
    }
}
