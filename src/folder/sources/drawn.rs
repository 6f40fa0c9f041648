//! Random cases of the folder's spec.

use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;

/// How far above its least each size may be, turn by turn. Most bugs need few items, but a forgotten
/// modulus or too small an infinity needs tens or hundreds.
const SCALES: [usize; 20] = [3, 5, 2, 8, 4, 8, 3, 12, 5, 8, 20, 4, 8, 6, 60, 8, 3, 10, 30, 300];
const SMALL_SCALES: [usize; 4] = [1, 2, 3, 4];
/// How many cases are put to the validators for one turn.
const MOST_TRIES: usize = 12;

pub(super) fn any(maker: &CaseMaker) -> Source<'_, Case> {
    at(maker, &SCALES)
}

pub(in crate::folder) fn small(maker: &CaseMaker) -> Source<'_, Case> {
    at(maker, &SMALL_SCALES)
}

fn at<'a>(maker: &'a CaseMaker, scales: &'a [usize]) -> Source<'a, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        let rng = &mut turn.rng();
        for _ in 0..MOST_TRIES {
            let Some(case) = maker.drawn(turn.cycle(scales), rng) else { break };
            if maker.validators.accept(&case, cancelled)? {
                return Ok(Some(case));
            }
        }
        Err(Halt::Skipped("for which no legal input was drawn from the spec"))
    };
    Source::new(make).named("drawn")
}
