//! What a generator prints when its random draws are chosen for it.

use super::{drawn, seeds};
use crate::draws::steering::{self, Course, Steering};
use crate::engine::seed::{Rng, rng};
use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;

pub(super) fn any(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    with(maker, generator, &steering::ALL)
}

pub(super) fn small(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    with(maker, generator, steering::SMALL)
}

/// Takes the `steerings` in turn.
pub(in crate::folder) fn with<'a>(
    maker: &'a CaseMaker,
    generator: usize,
    steerings: &'a [Steering],
) -> Source<'a, Case> {
    source(maker, generator, |turn, rng| {
        let is_a_repeat = turn.nth >= steering::ALL.len() as u64;
        turn.cycle(steerings).plan(is_a_repeat, rng).into()
    })
}

/// The jury's shapes in turn, with sizes of tens to thousands as far as the generator has those.
pub(super) fn middle(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    source(maker, generator, |turn, rng| {
        Course::shaped(turn.nth, Some(drawn::middle_size(maker, turn, rng) as u64), rng)
    })
}

pub(super) fn largest(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    source(maker, generator, |turn, rng| Course::shaped(turn.nth, None, rng))
}

/// It has no case if the generator cannot be steered, fails when it is, or prints what a validator rejects.
fn source<'a>(
    maker: &'a CaseMaker,
    generator: usize,
    course: impl Fn(Turn, &mut Rng) -> Course + Send + Sync + 'a,
) -> Source<'a, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        if !maker.generators[generator].can_be_steered(cancelled)? {
            return Ok(None);
        }
        let course = course(turn, &mut rng(!turn.seed, turn.index));
        let has_a_tail = course.tail.is_some();
        match maker.printed(generator, seeds::seed_of(turn), course, cancelled) {
            Ok(case) => Ok(maker.validators.accept(&case, cancelled)?.then_some(case)),
            // A loop that draws until it has a new value never ends on a tail of equal ones.
            Err(Halt::Skipped(_)) if has_a_tail => Ok(None),
            Err(Halt::Fault(_)) => Ok(None),
            Err(other) => Err(other),
        }
    };
    Source::new(make).named("steered")
}
