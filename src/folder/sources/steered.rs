//! What a generator prints when its random draws are chosen for it.

use super::seeds;
use crate::draws::steering::{self, Steering};
use crate::engine::seed::rng;
use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;

pub(super) fn any(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    with(maker, generator, &steering::ALL)
}

pub(super) fn small(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    with(maker, generator, steering::SMALL)
}

/// Takes the `steerings` in turn. It has no case if the generator cannot be steered, fails when it
/// is, or prints what a validator rejects.
pub(in crate::folder) fn with<'a>(
    maker: &'a CaseMaker,
    generator: usize,
    steerings: &'a [Steering],
) -> Source<'a, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        if !maker.generators[generator].can_be_steered(cancelled)? {
            return Ok(None);
        }
        let is_a_repeat = turn.nth >= steering::ALL.len() as u64;
        let plan = turn.cycle(steerings).plan(is_a_repeat, &mut rng(!turn.seed, turn.index));
        match maker.printed(generator, seeds::seed_of(turn), plan, cancelled) {
            Ok(case) => Ok(maker.validators.accept(&case, cancelled)?.then_some(case)),
            Err(Halt::Fault(_)) => Ok(None),
            Err(other) => Err(other),
        }
    };
    Source::new(make).named("steered")
}
