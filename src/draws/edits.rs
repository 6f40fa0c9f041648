//! Passes that try far more than a launch for each could pay for. They are for generators in this process.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;

use super::{Draw, Plan};
use crate::draws::pieces::{all_pieces, levels, steps};
use crate::engine::seed::Rng;

/// Up to this many draws, a pass may try every pair of them.
const FEW: usize = 48;
/// Where places are not known, an item is taken to be at most this many draws.
const LONGEST_ITEM: usize = 16;

/// Some draws changed, and then some deleted.
#[derive(Default)]
pub(crate) struct Edit {
    changed: Vec<(usize, u64)>,
    /// The last first.
    deleted: Vec<Range<usize>>,
}

impl Edit {
    pub fn applied_to(&self, draws: &[Draw]) -> Plan {
        let mut plan: Plan = draws.iter().map(|draw| draw.value).collect();
        self.changed.iter().for_each(|&(at, value)| plan[at] = value);
        self.deleted.iter().for_each(|stretch| drop(plan.drain(stretch.clone())));
        plan
    }

    fn changing(changed: impl IntoIterator<Item = (usize, u64)>) -> Edit {
        Edit { changed: changed.into_iter().collect(), deleted: Vec::new() }
    }

    fn deleting(deleted: Range<usize>) -> Edit {
        Edit { changed: Vec::new(), deleted: vec![deleted] }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Thorough {
    /// Deletes whole items, from half of them down to one: `[7, 8, 9]` → `[7, 9]`.
    Delete,
    /// Zeroes the draws of one place in a stretch, and keeps the rest: `[7, 8, 9]` → `[7, 0, 0]`.
    Flatten,
    /// Lowers draws that must stay equal, or in order: `[Put(57), Get(57)]` → `[Put(0), Get(0)]`.
    Together,
    /// Takes each draw as low as it goes: `1337` → `1000`.
    Bisect,
    /// Deletes any stretch, or two, or one while another draw goes down: `([7, 8], 1)` → `([8], 0)`.
    Splice,
    /// Swaps two draws, or trades between them: `[200, 100]` → `[45, 255]`.
    Trade,
    /// Takes bare bytes for parts of wider numbers: `fe ff` → `ff ff`, which is -1.
    Widen,
}

type Edits = Box<dyn Iterator<Item = Edit> + Send>;

impl Thorough {
    /// `places` tells where in the generator each draw was made; all are the same if that is not known.
    pub fn edits(self, draws: &Arc<[Draw]>, places: &Arc<[usize]>) -> Edits {
        let (draws, places) = (draws.clone(), places.clone());
        match self {
            Thorough::Delete => Box::new(items(&places).into_iter().map(Edit::deleting)),
            Thorough::Flatten => Box::new(flattened(draws, places)),
            Thorough::Together => Box::new(together(&draws).into_iter()),
            Thorough::Bisect => Box::new(bisected(draws)),
            Thorough::Splice if draws.len() <= 2 * FEW => {
                Box::new(spliced(&draws, &places).into_iter())
            }
            Thorough::Trade => Box::new(traded(draws)),
            Thorough::Widen if draws.len() <= 2 * FEW => Box::new(widened(draws)),
            _ => Box::new(iter::empty()),
        }
    }
}

/// Stretches that begin and end at one place, the longest first. They hold a power of two of items,
/// which keeps what follows at its place in a block.
fn items(places: &[usize]) -> Vec<Range<usize>> {
    let mut by_place = grouped(0..places.len(), |at| places[at]);
    let longest = if by_place.len() == 1 { LONGEST_ITEM } else { 1 };
    by_place.iter_mut().for_each(|starts| starts.push(places.len()));
    let mut items = Vec::new();
    for count in (0..=levels(places.len())).rev().map(|level| 1 << level) {
        for (starts, len) in by_place.iter().flat_map(|it| (1..=longest).map(move |len| (it, len)))
        {
            // A long stretch is tried at fewer places, but any draw may begin a single item.
            let step = if count == 1 { 1 } else { count * len };
            let windows = starts.windows(count * len + 1).step_by(step).rev();
            items.extend(windows.map(|window| window[0]..window[count * len]));
        }
    }
    items
}

fn flattened(draws: Arc<[Draw]>, places: Arc<[usize]>) -> impl Iterator<Item = Edit> + Send {
    all_pieces(draws.len()).filter(|piece| piece.len() > 2).flat_map(move |piece| {
        let by_place = grouped(piece.filter(|&at| draws[at].value > 0), |at| places[at]);
        // Of bare bytes, the lowest bit may be what keeps a collection going.
        let to = |group: &[usize], mask| {
            Edit::changing(group.iter().map(|&at| (at, draws[at].value & mask)))
        };
        by_place.iter().flat_map(|group| [to(group, 0), to(group, 1)]).collect::<Vec<_>>()
    })
}

fn together(draws: &[Draw]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for kin in grouped((0..draws.len()).filter(|&at| is_a_value(draws[at])), |at| draws[at].bound) {
        let equals = grouped(kin.into_iter(), |at| draws[at].value);
        let ranks =
            (1..).zip(&equals).flat_map(|(rank, same)| same.iter().map(move |&at| (at, rank)));
        edits.push(Edit::changing(ranks.clone().map(|(at, rank)| (at, rank - 1))));
        edits.push(Edit::changing(ranks));
        let mut below = 0;
        for (rank, same) in equals.iter().enumerate().take(FEW) {
            let value = draws[same[0]].value;
            if same.len() > 1 {
                let to = |lower| Edit::changing(same.iter().map(|&at| (at, lower)));
                edits.extend(lower_values(draws[same[0]], draws.len()).map(to));
            }
            // This value and all above it, by one amount.
            let gap = value - std::mem::replace(&mut below, value);
            let less = |by| {
                Edit::changing(
                    equals[rank..].iter().flatten().map(|&at| (at, draws[at].value - by)),
                )
            };
            edits.extend(
                [gap, gap - 1]
                    .into_iter()
                    .chain(steps(gap))
                    .filter(|_| rank + 1 < equals.len())
                    .map(less),
            );
        }
    }
    edits
}

fn bisected(draws: Arc<[Draw]>) -> impl Iterator<Item = Edit> + Send {
    (0..draws.len()).flat_map(move |at| {
        lower_values(draws[at], draws.len()).map(move |lower| Edit::changing([(at, lower)]))
    })
}

/// The lowest values, ones with fewer bits, and then ever nearer ones. A short case can afford more.
fn lower_values(Draw { value, bound }: Draw, draws: usize) -> impl Iterator<Item = u64> + Send {
    let lowest = match draws {
        0..=FEW if bound <= 1 << 21 && bound > 0 => 256,
        0..=FEW => 16,
        _ => 2,
    };
    let powers = move || (0..=value.max(1).ilog2()).map(|bits| 1_u64 << bits);
    let low_bits = powers().map(move |power| value % power);
    let high_bits = powers().rev().step_by(4).map(move |power| value - value % power);
    let nearer = powers().rev().map(move |power| value.saturating_sub(power));
    let others = low_bits.chain(high_bits).chain(nearer);
    (0..value.min(lowest)).chain(others.filter(move |it| (lowest..value).contains(it)))
}

fn stretches(len: usize, longest: usize) -> impl Iterator<Item = Range<usize>> + Send {
    (1..=longest.min(len)).rev().flat_map(move |span| (0..=len - span).map(move |it| it..it + span))
}

fn spliced(draws: &[Draw], places: &[usize]) -> Vec<Edit> {
    let len = draws.len();
    let mut edits: Vec<_> = stretches(len, len).map(Edit::deleting).collect();
    if len > FEW {
        return edits;
    }
    let mut short = items(places);
    short.retain(|item| item.len() <= LONGEST_ITEM / 2 && places.first() != places.last());
    short.extend(stretches(len, 2));
    for deleted in &short {
        let others = (0..len).filter(|at| !deleted.contains(at) && draws[*at].value > 0);
        let less = |at: usize| (at, draws[at].value - 1);
        let all_less = others.clone().filter(|&at| is_a_value(draws[at])).map(less).collect();
        let changes = others.map(|at| vec![less(at)]).chain([all_less]);
        edits.extend(changes.map(|changed| Edit { changed, deleted: vec![deleted.clone()] }));
        let later = short.iter().filter(|other| other.start > deleted.end);
        edits.extend(
            later
                .map(|it| Edit { changed: Vec::new(), deleted: vec![it.clone(), deleted.clone()] }),
        );
    }
    edits
}

fn traded(draws: Arc<[Draw]>) -> impl Iterator<Item = Edit> + Send {
    let (len, reach) = (draws.len(), if draws.len() <= FEW { FEW } else { 4 });
    let pairs =
        (0..len).flat_map(move |from| (from + 1..len.min(from + reach)).map(move |to| (from, to)));
    pairs.flat_map(move |(from, to)| {
        let (first, second) = (draws[from], draws[to]);
        if !is_a_value(first) || first.bound != second.bound {
            return Vec::new();
        }
        let given = first.value.min(second.bound.wrapping_sub(1) - second.value);
        let amounts = |most: u64| iter::once(most).chain(steps(most).filter(|_| len <= FEW));
        let moved = amounts(given).map(|by| (first.value - by, second.value + by));
        let both =
            amounts(first.value.min(second.value)).map(|by| (first.value - by, second.value - by));
        let values = iter::once((second.value, first.value)).chain(moved).chain(both);
        values
            .filter(|it| it.0 < first.value)
            .map(|(a, b)| Edit::changing([(from, a), (to, b)]))
            .collect()
    })
}

fn widened(draws: Arc<[Draw]>) -> impl Iterator<Item = Edit> + Send {
    (0..draws.len()).flat_map(move |at| {
        let Draw { bound, value } = draws[at];
        let top = |at: usize| (at, draws[at].bound.wrapping_sub(1));
        let runs = [1, 2, 4, 8].into_iter().filter(|len| at + len <= draws.len());
        let runs = runs.flat_map(|len| {
            [
                Edit::changing((at..at + len).map(top)),
                Edit::changing((at..at + len).map(|it| (it, 0))),
            ]
        });
        // One less in a wider number borrows from a neighbour.
        let neighbours =
            [at.wrapping_sub(1), at + 1].into_iter().filter(|&it| it < draws.len() && value > 0);
        let borrows = neighbours.map(|other| Edit::changing([(at, value - 1), top(other)]));
        let higher =
            (1..bound.min(256)).step_by(bound.min(256) as usize / 16 + 1).filter(|&it| it > value);
        runs.chain(borrows).chain(higher.map(|it| Edit::changing([(at, it)]))).collect::<Vec<_>>()
    })
}

/// A few random changes, to get out of a dead end.
pub(crate) fn varied(draws: &[Draw], rng: &mut Rng) -> Plan {
    let mut plan = Edit::default().applied_to(draws);
    for _ in 0..rng.random_range(1..=3).min(plan.len()) {
        let [at, other] = [(); 2].map(|()| rng.random_range(0..plan.len()));
        match rng.random_range(0..4) {
            0 => plan[at] = rng.random_range(0..4),
            1 => plan[at] = rng.random_range(0..=draws[at].bound.wrapping_sub(1)),
            2 => plan[at] = plan[other],
            _ => plan[at.min(other)..=at.max(other)].rotate_left(1),
        }
    }
    plan
}

/// Not zero already, and no mere flag.
fn is_a_value(draw: Draw) -> bool {
    draw.value > 0 && draw.bound != 2
}

fn grouped<K: Ord>(all: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    all.for_each(|at| groups.entry(key(at)).or_default().push(at));
    groups.into_values().collect()
}
