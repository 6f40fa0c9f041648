//! What a generator prints when it is only given a seed.

use rand::RngExt;

use crate::draws::steering::Course;
use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;

/// A pass has given each generator the seeds from 1 to this, as a shell loop would.
const COUNTED_SEEDS: u64 = 1000;
const NAME: &str = "generated";

/// The seeds 1, 2, 3 and so on, since a generator may take its seed for the number of a test.
pub(super) fn counted(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    let make = move |Turn { nth, .. }, cancelled: Cancelled<'_>| {
        let print = || maker.printed(generator, nth as u32 + 1, Course::default(), cancelled);
        (nth < COUNTED_SEEDS).then(print).transpose()
    };
    Source::new(make).named(NAME).owing(COUNTED_SEEDS)
}

pub(super) fn random(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    Source::new(move |turn, cancelled| case(maker, generator, turn, cancelled).map(Some))
        .named(NAME)
}

/// Random seeds for each generator in turn.
pub(in crate::folder) fn random_for_all(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    (0..maker.generators.len()).map(|generator| random(maker, generator)).collect()
}

pub(super) fn case(
    maker: &CaseMaker,
    generator: usize,
    turn: Turn,
    cancelled: Cancelled<'_>,
) -> Result<Case, Halt> {
    maker.printed(generator, seed_of(turn), Course::default(), cancelled)
}

/// It fits in a signed 32-bit integer, which is what most generators read it into.
pub(super) fn seed_of(turn: Turn) -> u32 {
    turn.rng().random::<u32>() >> 1
}
