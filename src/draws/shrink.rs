//! The passes that make a generator's draws simpler.

use std::sync::Arc;

use super::{Draw, Plan};
use crate::draws::pieces::{all_pieces, in_turn};

/// Sizes and modes come early, so only this many draws are tried singly.
const MOST_SINGLY: usize = 96;
/// A bound from here up is taken for raw bits, which the generator will divide or scale itself.
const RAW: u64 = (1 << 31) - 2;
/// The most places that one size's items are deleted at.
const MOST_PLACES: usize = 10;

fn values(draws: &[Draw]) -> Plan {
    draws.iter().map(|draw| draw.value).collect()
}

fn is_raw(draw: Draw) -> bool {
    draw.bound == 0 || draw.bound >= RAW
}

/// Lowers one draw, or a run of them. The middle is tried too, since from -N to N it has 0 and -1.
pub(crate) fn lowered(draws: Arc<[Draw]>) -> impl Iterator<Item = Plan> + Send {
    let tries = |draw: Draw| {
        let mut tries = vec![0, 1, 2, draw.value / 2, draw.value.saturating_sub(1)];
        tries.extend(if is_raw(draw) { vec![3, 5, draw.value / 16] } else { Vec::new() });
        tries.retain(|&lower| lower < draw.value);
        if !is_raw(draw) && draw.bound > 4 {
            tries.extend([draw.bound / 2, draw.bound / 2 - 1]);
        }
        tries
    };
    let of_draw =
        |(at, draw): (usize, &Draw)| tries(*draw).into_iter().map(move |value| (at..at + 1, value));
    let singly = in_turn(draws.iter().take(MOST_SINGLY).enumerate().map(of_draw).collect());
    let runs = all_pieces(draws.len()).filter(|run| run.len() > 1).map(|run| (run, 0));
    let changes: Vec<Box<dyn Iterator<Item = _> + Send>> = vec![Box::new(singly), Box::new(runs)];
    in_turn(changes).map(move |(run, value)| {
        let mut plan = values(&draws);
        plan[run].fill(value);
        plan
    })
}

/// A draw that may be a size, made less. If the generator then draws fewer times, it has dropped its
/// last items, and deleting as many draws further up drops others instead.
#[derive(Clone)]
pub(crate) struct Shortening {
    draws: Arc<[Draw]>,
    at: usize,
    value: u64,
}

pub(crate) fn shortenings(draws: Arc<[Draw]>) -> impl Iterator<Item = Shortening> + Send {
    let of_draw = |(at, &draw): (usize, &Draw)| {
        let Draw { value, .. } = draw;
        // Of raw bits, a little less is fewer items after `%`, and a share less after scaling.
        let less = if is_raw(draw) {
            vec![8, 2, 1, value / 2, value / 8]
        } else {
            vec![value, value / 2, value / 8, 1]
        };
        let could_be_a_size = is_raw(draw) || value < (draws.len() - at) as u64;
        let mut values: Vec<u64> = less
            .into_iter()
            .filter(|&less| could_be_a_size && less > 0)
            .filter_map(|less| value.checked_sub(less))
            .collect();
        values.dedup();
        values.into_iter().map(move |value| (at, value))
    };
    let all: Vec<_> = draws.iter().take(MOST_SINGLY).enumerate().flat_map(of_draw).collect();
    all.into_iter().map(move |(at, value)| Shortening { draws: draws.clone(), at, value })
}

impl Shortening {
    pub const MOST_DELETIONS: usize = MOST_PLACES * 3 / 2;

    pub fn plan(&self) -> Plan {
        let mut plan = values(&self.draws);
        plan[self.at] = self.value;
        plan
    }

    /// Given how many draws [`Shortening::plan`] led to, the `nth` plan that drops other items.
    pub fn deletion(&self, drawn: usize, nth: usize) -> Option<Plan> {
        let (first, size) = (self.at + 1, self.draws[self.at]);
        let lost = self.draws.len().checked_sub(drawn).filter(|&lost| lost > 0)?;
        let room = self.draws.len().checked_sub(first + lost)?;
        let starts = (first..=first + room).step_by(room / MOST_PLACES + 1);
        let one_run = starts.clone().map(|start| [start..start + lost, 0..0]);
        // Two arrays of that size, one after the other, each lose the same items.
        let (each, apart) = (lost / 2, size.value.saturating_add(1) as usize);
        let has_two = !is_raw(size) && lost as u64 == 2 * (size.value - self.value);
        let two_runs =
            starts.filter(|_| has_two).map(|start| [start, start + apart].map(|it| it..it + each));
        let runs = one_run.chain(two_runs).nth(nth)?;
        let kept = self
            .plan()
            .into_iter()
            .enumerate()
            .filter(|(at, _)| !runs.iter().any(|run| run.contains(at)));
        Some(kept.map(|(_, value)| value).collect())
    }
}
