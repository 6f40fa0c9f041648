//! Random changes to draws, for when shrinking is in a dead end.

use rand::RngExt;

use super::draw::plan_of;
use super::{Bias, Recording};
use crate::engine::Cancelled;
use crate::engine::seed::{Rng, pick};

const MOST_MUTATIONS: usize = 3;

#[derive(Clone, Copy)]
enum Mutation {
    Redraw(Bias),
    CopyAnother,
    /// To the position of another, with those between them moving up.
    Move,
}

const MUTATIONS: [Mutation; 4] = [
    Mutation::Redraw(Bias::SMALL),
    Mutation::Redraw(Bias::Uniform),
    Mutation::CopyAnother,
    Mutation::Move,
];

/// The case that comes of mutating a few of the draws.
pub(crate) fn mutated<R: Recording>(
    recording: &R,
    rng: &mut Rng,
    cancelled: Cancelled<'_>,
) -> Option<R::Case> {
    let draws = recording.draws();
    let mut plan = plan_of(draws);
    for _ in 0..rng.random_range(1..=MOST_MUTATIONS).min(plan.len()) {
        let [at, other] = [(); 2].map(|()| rng.random_range(0..plan.len()));
        match pick(&MUTATIONS, rng) {
            Mutation::Redraw(bias) => plan[at] = bias.draw(draws[at].largest().into(), rng) as u64,
            Mutation::CopyAnother => plan[at] = plan[other],
            Mutation::Move => plan[at.min(other)..=at.max(other)].rotate_left(1),
        }
    }
    recording.replay(plan, cancelled)
}
