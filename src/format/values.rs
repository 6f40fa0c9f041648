//! The passes that lower numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;

use super::patch::with_numbers;
use super::view::{Edit, Edits, View};
use crate::draws::pieces::{all_pieces, in_turn, steps};

/// Tokens, with their numbers.
type Values = Arc<[(usize, i64)]>;

/// Numbers are only tried in pairs if there are this few.
const MOST_PAIRED: usize = 8;

/// Changes all values, then each column, then ever smaller parts of one: `70 5 70` to `1 1 1`, to
/// `2 1 2` by rank, which keeps order and distinctness, or to `66 1 66`.
pub(super) fn flatten(view: &Arc<View>) -> Edits {
    let columns: Vec<Values> = view.values_by_column().into_iter().map(Into::into).collect();
    let mut edits = Vec::new();
    for values in
        [columns.concat().into()].iter().chain(&columns).filter(|it: &&Values| it.len() > 1)
    {
        for least in [0, 1] {
            edits.push(mapped(view, values, move |_| move |_| least));
            edits.push(mapped(view, values, move |sorted| {
                move |it| least + sorted.partition_point(|&below| below < it) as i64
            }));
            edits.push(mapped(view, values, move |sorted| {
                move |it: i64| it.saturating_sub(sorted[0]).saturating_add(least)
            }));
        }
        edits.push(mapped(view, values, |_| i64::signum));
        edits.push(mapped(view, values, |_| i64::saturating_abs));
        for divisor in [1000, 10, 2] {
            edits.push(mapped(view, values, move |_| {
                move |it: i64| it / divisor + (it % divisor).signum()
            }));
        }
        edits.push(mapped(view, values, |_| |it: i64| it % 10));
    }
    let parts = |values: Values| {
        let view = view.clone();
        all_pieces(values.len()).skip(1).filter(|part| part.len() > 1).map(move |part| {
            let values = values.clone();
            view.edit(move |view| {
                let least = view.profile(values[0].0).floor().max(0);
                Some(with_numbers(
                    &view.reading.page,
                    values[part].iter().map(|&(token, _)| (token, least)),
                ))
            })
        })
    };
    Box::new(edits.into_iter().chain(in_turn(columns.into_iter().map(parts).collect())))
}

/// After a cut, ranks the values of the longest column from 1, since they may have had to fill a range
/// that no count states: `2 / 9 4 / 7 1` to `2 / 4 2 / 3 1`.
pub(super) fn reranked(view: &View) -> Option<Bytes> {
    let values = view.values_by_column().into_iter().max_by_key(Vec::len)?;
    let distinct: BTreeSet<i64> = values.iter().map(|&(_, number)| number).collect();
    let ranks: BTreeMap<i64, i64> = distinct.into_iter().zip(1..).collect();
    Some(with_numbers(
        &view.reading.page,
        values.iter().map(|(token, number)| (*token, ranks[number])),
    ))
}

/// Gives a value, and all equal ones together, fewer digits or a small one: `4731` to `1`, `473` or `999`.
pub(super) fn lower(view: &Arc<View>) -> Edits {
    moved(view, |number| {
        let (size, sign) = (number.saturating_abs(), number.signum());
        let round = 10_i64.pow(size.max(1).ilog10());
        let mut lower = vec![
            0,
            1,
            size,
            2,
            3,
            size / 10 * sign,
            (round - 1) * sign,
            size % round * sign,
            size / 2 * sign,
        ];
        lower.extend([round * sign, size / round * round * sign, number - sign]);
        lower.extend(4..10);
        lower
    })
}

/// Bisects each value, to find the very one at which a failure starts: `9000` to `1235`.
pub(super) fn bisect(view: &Arc<View>) -> Edits {
    let singly = moved(view, |number| {
        steps(number.unsigned_abs()).map(|step| number - number.signum() * step as i64).collect()
    });
    // Two values that must stay near each other only go down together.
    let values = view.values_by_column().concat();
    let mut pairs = Vec::new();
    for (at, &(first, a)) in values.iter().enumerate().filter(|_| values.len() <= MOST_PAIRED) {
        for &(second, b) in values[at + 1..].iter().filter(|(_, b)| a.min(*b) > 1) {
            for step in
                [a.min(b) - 1].into_iter().chain(steps(a.min(b) as u64).take(2).map(|it| it as i64))
            {
                pairs.push(view.edit(move |view| {
                    Some(with_numbers(&view.reading.page, [(first, a - step), (second, b - step)]))
                }));
            }
        }
    }
    Box::new(pairs.into_iter().chain(singly))
}

/// `values` under the map that `make` gives for their distinct numbers in order.
fn mapped<M: Fn(i64) -> i64>(
    view: &Arc<View>,
    values: &Values,
    make: impl FnOnce(Vec<i64>) -> M + Send + 'static,
) -> Edit {
    let values = values.clone();
    view.edit(move |view| {
        let mut sorted: Vec<i64> = values.iter().map(|&(_, number)| number).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let map = make(sorted);
        Some(with_numbers(
            &view.reading.page,
            values.iter().map(|&(token, number)| (token, map(number))),
        ))
    })
}

/// Sets each group of equal values, and then each value, to each simpler number that `targets` gives.
fn moved(view: &Arc<View>, targets: fn(i64) -> Vec<i64>) -> Edits {
    let values = view.values_by_column().concat();
    let mut equal: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    values.iter().for_each(|&(token, number)| equal.entry(number).or_default().push(token));
    let groups = equal.into_iter().rev().filter(|(_, tokens)| tokens.len() > 1);
    let singles = values.into_iter().map(|(token, number)| (number, vec![token]));
    let view = view.clone();
    Box::new(groups.chain(singles).flat_map(move |(number, tokens)| {
        let (view, tokens): (_, Arc<[usize]>) = (view.clone(), tokens.into());
        let is_simpler = move |new: &i64| {
            (new.unsigned_abs(), *new < 0) < (number.unsigned_abs(), number < 0)
                || number < 0 && (0..10).contains(new)
        };
        targets(number).into_iter().filter(is_simpler).map(move |new| {
            let tokens = tokens.clone();
            view.edit(move |view| {
                Some(with_numbers(&view.reading.page, tokens.iter().map(|&token| (token, new))))
            })
        })
    }))
}
