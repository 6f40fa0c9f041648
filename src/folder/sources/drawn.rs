//! Cases of the folder's spec, on each rung of the ladder of sizes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::engine::seed::Rng;
use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;
use crate::format::{Focus, JURY_TESTS, MOST_ITEMS, Pattern, Request, Scale};

/// How far above its least each size of a small case may be, turn by turn.
const SCALES: [usize; 20] = [3, 5, 2, 8, 4, 8, 3, 12, 5, 8, 20, 4, 8, 6, 60, 8, 3, 10, 30, 300];
const SMALLEST_SCALES: [usize; 4] = [1, 2, 3, 4];
/// How many items a case of middle size has at most, turn by turn. A forgotten modulus or too small an
/// infinity needs tens or hundreds.
const RUNGS: [usize; 11] = [30, 100, 300, 1000, 20, 60, 3000, 200, 100, 20_000, 500];
/// Of the largest cases, these first ones have every size at its limit. After them, every other one has.
const AT_ALL_LIMITS: u64 = 3;
/// How many cases are put to the validators for one turn.
const MOST_TRIES: u32 = 8;
/// Every other try at a large case has this many times fewer items than the one before.
const RETREAT: usize = 10;

/// It has no case. Its first turn learns a spec from the validator, while other jobs go on with other turns.
pub(super) fn learning(maker: &CaseMaker) -> Source<'_, Case> {
    Source::new(|turn: Turn, cancelled| match turn.nth {
        0 => maker.spec_to_draw_from(cancelled).map(|_| None),
        _ => Ok(None),
    })
}

/// The tiniest cases in order, from this place in their list on.
pub(super) fn tiniest(maker: &CaseMaker, first: u64) -> Source<'_, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        maker.spec_to_draw_from(cancelled)?;
        let Some(case) = maker.tiniest((first + turn.nth) as usize) else { return Ok(None) };
        Ok(maker.validators.accept(&case, cancelled)?.then_some(case))
    };
    Source::new(make).named("tiniest")
}

pub(super) fn small(maker: &CaseMaker) -> Source<'_, Case> {
    source(maker, |turn, rng| Request::small(turn.cycle(&SCALES), rng)).named("drawn")
}

/// For shrinking to restart from, and to learn the format from.
pub(in crate::folder) fn smallest(maker: &CaseMaker) -> Source<'_, Case> {
    source(maker, |turn, rng| Request::small(turn.cycle(&SMALLEST_SCALES), rng)).named("drawn")
}

pub(super) fn middle(maker: &CaseMaker) -> Source<'_, Case> {
    let request = |turn: Turn, rng: &mut Rng| {
        let pattern = match turn.nth % 3 {
            0 => Pattern::Jury(turn.nth as usize / 3 % JURY_TESTS),
            _ => Pattern::Random,
        };
        Request {
            scale: Scale::Items(middle_size(maker, turn, rng), Focus::Any),
            pattern,
            seed: rng.random(),
        }
    };
    source(maker, request).named("middle")
}

/// Mostly near the top of its rung, and at times next to a constant of the programs.
pub(super) fn middle_size(maker: &CaseMaker, turn: Turn, rng: &mut Rng) -> usize {
    let rung = turn.cycle(&RUNGS);
    match maker.dictionary.lengths_up_to(2 * rung).choose(rng) {
        Some(&constant) if constant > rung / 10 && rng.random() => {
            constant + rng.random_range(0..3) - 1
        }
        _ => rng.random_range(rung / 2..=rung),
    }
}

/// The jury's tests in turn, from the one with the number `first` on.
pub(super) fn largest(maker: &CaseMaker, first: u64) -> Source<'_, Case> {
    let request = move |turn: Turn, rng: &mut Rng| {
        let nth = first + turn.nth;
        let focus = match nth.checked_sub(AT_ALL_LIMITS) {
            Some(later) if later % 2 == 0 => Focus::InTurn(later as usize / 2),
            _ => Focus::All,
        };
        Request {
            scale: Scale::Items(MOST_ITEMS, focus),
            pattern: Pattern::Jury(nth as usize),
            seed: rng.random(),
        }
    };
    source(maker, request).named("largest")
}

/// It has no case if there is no spec, or the validators reject all that it tries.
fn source<'a>(
    maker: &'a CaseMaker,
    request: impl Fn(Turn, &mut Rng) -> Request + Send + Sync + 'a,
) -> Source<'a, Case> {
    Source::new(move |turn: Turn, cancelled: Cancelled<'_>| {
        let rng = &mut turn.rng();
        let (mut request, tries) =
            (request(turn, rng), maker.spec_to_draw_from(cancelled)?.map_or(0, |_| MOST_TRIES));
        for _ in 0..tries {
            let Some(case) = maker.drawn(request, cancelled) else { break };
            if maker.validators.accept(&case, cancelled)? {
                return Ok(Some(case));
            }
            request = retreat(request, &case, rng);
        }
        if cancelled() { Err(Halt::Cancelled) } else { Ok(None) }
    })
}

/// What to try after the validators have rejected `case`. A constraint that the spec lacks is harder to
/// keep by luck in a larger case, so once distinct values have not helped, the case gets smaller.
fn retreat(request: Request, case: &Case, rng: &mut Rng) -> Request {
    let (scale, pattern) = match (request.scale, request.pattern, case.drawing()) {
        (Scale::Items(_, focus), Pattern::Distinct, Some(drawing)) => {
            (Scale::Items(drawing.items / RETREAT, focus), Pattern::Random)
        }
        (Scale::Items(..), ..) => (request.scale, Pattern::Distinct),
        _ => (request.scale, Pattern::Random),
    };
    Request { scale, pattern, seed: rng.random() }
}
