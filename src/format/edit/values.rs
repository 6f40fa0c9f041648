//! The values of a parsed text as draws. A value is a number that counts no list.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;

use super::cuts;
use super::lazy::{Edit, Edits};
use crate::draws::{Draw, Draws, Plan, Recording};
use crate::engine::Cancelled;
use crate::format::InputModel;
use crate::format::parsed::ParsedInput;

/// Each value is a draw for its magnitude, followed by a draw for its sign if it is negative. The place
/// of a draw is its column.
pub(super) struct Values {
    parsed: Arc<ParsedInput>,
    draws: Draws,
}

impl Values {
    pub fn of(parsed: &Arc<ParsedInput>) -> Values {
        let mut draws = Vec::new();
        for (token, value) in parsed.tree.values() {
            let place = 2 * parsed.tree.column_index(token) as u64;
            draws.push(Draw { bound: 0, value: value.unsigned_abs(), place });
            draws.extend((value < 0).then_some(Draw { bound: 2, value: 1, place: place + 1 }));
        }
        Values { parsed: parsed.clone(), draws: draws.into() }
    }
}

impl Recording for Values {
    type Case = Bytes;

    fn draws(&self) -> &Draws {
        &self.draws
    }

    fn replay(&self, plan: Plan, _: Cancelled<'_>) -> Option<Bytes> {
        let (mut plan, mut draft) = (plan.into_iter(), self.parsed.tree.draft());
        for (token, old) in self.parsed.tree.values() {
            let magnitude = i128::from(plan.next()?);
            let is_negative = old < 0 && plan.next()? % 2 == 1;
            let new = i64::try_from(if is_negative { -magnitude } else { magnitude }).ok()?;
            if new != old {
                draft.set(token, new);
            }
        }
        Some(draft.print())
    }
}

/// After each cut down to a few items, ranks the values of the longest column from 1. They may have had
/// to fill a range that no count states, as the cells of a square do.
pub(super) fn cut_and_rank(model: &Arc<InputModel>, parsed: &Arc<ParsedInput>) -> Edits {
    let model = model.clone();
    Box::new(cuts::collapse(parsed).map(move |cut| -> Edit {
        let model = model.clone();
        Box::new(move |cancelled| {
            let parsed = model.parse(&cut(cancelled)?)?;
            let values = parsed.tree.values_by_column().into_iter().max_by_key(Vec::len)?;
            let distinct: BTreeSet<i64> = values.iter().map(|&(_, value)| value).collect();
            let ranks: BTreeMap<i64, i64> = distinct.into_iter().zip(1..).collect();
            Some(
                parsed
                    .tree
                    .with_numbers(values.iter().map(|(token, value)| (*token, ranks[value]))),
            )
        })
    }))
}
