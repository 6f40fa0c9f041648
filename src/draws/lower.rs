//! The passes that lower draws, and delete none.

use std::iter;

use super::change::{Change, Changes, FEW};
use super::draw::{Draw, Draws, grouped};
use super::pieces::steps;

/// The new value of one draw in a group, from its own and the group's distinct values in order.
type Map = fn(u64, &[u64]) -> u64;

const MAPS: [Map; 7] = [
    |_, _| 0,
    |_, _| 1,
    // A rank keeps order and distinctness, and a shift keeps differences too.
    |value, distinct| rank(value, distinct),
    |value, distinct| rank(value, distinct) + 1,
    |value, distinct| value - distinct[0],
    |value, distinct| value - distinct[0] + 1,
    // Of a bare byte, the lowest bit may be what keeps a list going.
    |value, _| value % 2,
];

fn rank(value: u64, distinct: &[u64]) -> u64 {
    distinct.partition_point(|&lower| lower < value) as u64
}

/// Maps all values of one bound, and then those of each place. A zero stays, since it may be what ends
/// a list.
pub(super) fn flatten(draws: Draws) -> Changes {
    let by_place = grouped(&draws, |draw| (draw.value > 0).then_some(draw.place));
    let mut groups = grouped(&draws, |draw| draw.is_a_positive_value().then_some(draw.bound));
    groups.retain(|group| !by_place.contains(group));
    groups.extend(by_place);
    groups.retain(|group| group.len() > 1);

    let mapped = move |group: Vec<usize>| {
        let mut distinct: Vec<u64> = group.iter().map(|&at| draws[at].value).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let draws = draws.clone();
        MAPS.into_iter().map(move |map| {
            Change::setting(group.iter().map(|&at| (at, map(draws[at].value, &distinct))))
        })
    };
    Box::new(groups.into_iter().flat_map(mapped))
}

pub(super) fn to_plainer_values(draws: Draws) -> Changes {
    one_value_at_a_time(draws, |draw, _| {
        let value = draw.value;
        let power_of_ten = 10_u64.pow(value.ilog10());
        let fewer_digits = [value / 10, power_of_ten - 1, value % power_of_ten];
        let as_many_digits = [value / 2, power_of_ten, value - value % power_of_ten, value - 1];
        let mut values: Vec<u64> =
            (0..4).chain(fewer_digits).chain(as_many_digits).chain(4..10).collect();
        values.retain(|&lower| lower < value);
        values
    })
}

pub(super) fn bisect(draws: Draws) -> Changes {
    one_value_at_a_time(draws, |Draw { value, .. }, _| {
        steps(value).map(|step| value - step).collect()
    })
}

pub(super) fn sweep(draws: Draws) -> Changes {
    /// Bytes, characters and choices have a bound of at most this.
    const NARROW: u64 = 1 << 21;
    one_value_at_a_time(draws, |Draw { value, bound, .. }, len| {
        let swept = match (len, bound) {
            (..=FEW, 1..=NARROW) => 256,
            (..=FEW, _) => 16,
            _ => 2,
        };
        let powers = (0..=value.ilog2()).map(|bits| 1_u64 << bits);
        let low_bits = powers.clone().map(|power| value % power);
        let high_bits = powers.rev().step_by(4).map(|power| value - value % power);
        (0..swept).chain(low_bits).chain(high_bits).filter(|&lower| lower < value).collect()
    })
}

/// Gives each of its `candidates` to each set of equal draws, and then to each draw alone. They are
/// asked for with a draw that is not 0, and the number of all draws.
fn one_value_at_a_time(draws: Draws, candidates: fn(Draw, usize) -> Vec<u64>) -> Changes {
    let equal =
        grouped(&draws, |draw| draw.is_a_positive_value().then_some((draw.value, draw.bound)));
    let equal = equal.into_iter().rev().filter(|group| group.len() > 1);
    let alone = (0..draws.len()).map(|at| vec![at]);
    Box::new(equal.chain(alone).flat_map(move |group| {
        let draw = draws[group[0]];
        let values = if draw.value > 0 { candidates(draw, draws.len()) } else { Vec::new() };
        // A repeat would cost a replay before it is known for one.
        let is_first = |nth: usize| !values[..nth].contains(&values[nth]);
        let distinct: Vec<u64> =
            (0..values.len()).filter(|&nth| is_first(nth)).map(|nth| values[nth]).collect();
        distinct.into_iter().map(move |value| Change::filling(&group, value))
    }))
}

pub(super) fn in_pairs(draws: Draws) -> Changes {
    each_pair(draws, |first, second, steps| {
        let most = first.value.min(second.value);
        let amounts = [most, most.saturating_sub(1)].into_iter().chain(steps(most));
        amounts.map(|less| (first.value - less, second.value - less)).collect()
    })
}

pub(super) fn trade(draws: Draws) -> Changes {
    each_pair(draws, |first, second, steps| {
        let most = first.value.min(second.largest() - second.value);
        let amounts = iter::once(most).chain(steps(most));
        let moved = amounts.map(|moved| (first.value - moved, second.value + moved));
        iter::once((second.value, first.value)).chain(moved).collect()
    })
}

/// The new values for two draws. The function gives the amounts below a largest one to try.
type PairCandidates = fn(Draw, Draw, &dyn Fn(u64) -> Vec<u64>) -> Vec<(u64, u64)>;

/// Gives `candidates` to each two draws of one bound, if they lower the first. Where there are many
/// draws, only near ones are paired, and only the boldest amount is tried.
fn each_pair(draws: Draws, candidates: PairCandidates) -> Changes {
    const NEAR: usize = 4;
    let (len, are_few) = (draws.len(), draws.len() <= FEW);
    let reach = if are_few { FEW } else { NEAR };
    let pairs = (0..len).flat_map(move |a| (a + 1..len.min(a + reach)).map(move |b| (a, b)));
    Box::new(pairs.flat_map(move |(a, b)| {
        let (first, second) = (draws[a], draws[b]);
        let is_a_pair = first.is_a_positive_value() && first.bound == second.bound;
        let amounts = |most| steps(most).filter(|_| are_few).collect();
        let values = if is_a_pair { candidates(first, second, &amounts) } else { Vec::new() };
        let lower = values.into_iter().filter(move |(new, _)| *new < first.value);
        lower.map(move |(new_a, new_b)| Change::setting([(a, new_a), (b, new_b)]))
    }))
}

/// For draws that are bare bytes, of which any few may be one number.
pub(super) fn as_wider_numbers(draws: Draws) -> Changes {
    const WIDTHS: [usize; 4] = [1, 2, 4, 8];
    const ALL_ONES: u64 = 0xff;
    let len = if draws.len() <= 2 * FEW { draws.len() } else { 0 };
    Box::new((0..len).flat_map(move |at| {
        let (value, mut changes) = (draws[at].value, Vec::new());
        for width in WIDTHS.into_iter().filter(|width| at + width <= len) {
            let bytes = Vec::from_iter(at..at + width);
            changes.extend([ALL_ONES, 0].map(|byte| Change::filling(&bytes, byte)));
        }
        // One less in a wider number borrows from a neighbour.
        for neighbour in [at.wrapping_sub(1), at + 1] {
            if neighbour < len && value > 0 {
                changes.push(Change::setting([(at, value - 1), (neighbour, ALL_ONES)]));
            }
        }
        // A higher byte may pick a simpler variant.
        let higher = (1..=ALL_ONES).step_by(17).filter(|&byte| byte > value);
        changes.extend(higher.map(|byte| Change::setting([(at, byte)])));
        changes
    }))
}
