//! Where a folder's generated cases come from. Each kind of source is a file here, and a line in a list.

pub(super) mod drawn;
mod edits;
mod guesses;
pub(super) mod seeds;
mod spliced;
pub(super) mod steered;

use std::time::Duration;

use super::case::Case;
use super::maker::CaseMaker;
use crate::engine::{Halt, Phase, Schedule, Source};

/// How long a default search goes on, once it has been through its phases.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// How many cases each phase has: the small ones, those of middle size, and the largest.
const SMALL_CASES: u64 = 960;
const MIDDLE_CASES: u64 = 200;
const LARGEST_CASES: u64 = 14;
/// Without a spec, this many edits come first, and as many more while one is learnt from the validator.
const FIRST_EDITS: u64 = 200;

/// The phases of a search climb a ladder of sizes, so the cheap cases come first. The last one mixes all
/// sizes. The weights are turns in a round.
pub(super) fn for_a_search(maker: &CaseMaker, seed: u64) -> Schedule<'_, Case> {
    let phases = match (maker.generators.is_empty(), maker.spec()) {
        (false, _) => with_generators(maker),
        (true, Some(_)) => with_a_spec(maker),
        (true, None) if maker.can_edit() => with_a_validator(maker),
        (true, None) => {
            let can_guess = maker.may_guess && !maker.fixed.is_empty();
            return Schedule::new(
                seed,
                Vec::from_iter(can_guess.then(|| guesses::of_examples(maker))),
            );
        }
    };
    Schedule::in_phases(seed, phases, Some(USUAL_TIME))
}

fn with_a_spec(maker: &CaseMaker) -> Vec<Phase<'_, Case>> {
    let small = |first_of_the_tiniest| {
        vec![
            drawn::tiniest(maker, first_of_the_tiniest).weight(2),
            edits::of_small_examples(maker),
            drawn::small(maker).weight(9).fallback(),
            nothing_drawn(),
        ]
    };
    if let Some(count) = maker.count_all_inputs() {
        // The first few cases are still at the bounds, which a list in order only comes to at its end.
        let all = Phase::new(vec![drawn::tiniest(maker, 0)]).ending(count, 1.0);
        return vec![Phase::new(small(0)).ending(count.min(SMALL_CASES / 10), 0.25), all];
    }
    let mut mixed = vec![drawn::middle(maker).weight(3), drawn::largest(maker, LARGEST_CASES)];
    mixed.extend(small(SMALL_CASES / 6));
    vec![
        Phase::new(small(0)).ending(SMALL_CASES, 0.25),
        Phase::new(vec![drawn::middle(maker), nothing_drawn()]).ending(MIDDLE_CASES, 0.5),
        Phase::new(vec![drawn::largest(maker, 0), nothing_drawn()]).ending(LARGEST_CASES, 1.0),
        Phase::new(mixed),
    ]
}

fn with_a_validator(maker: &CaseMaker) -> Vec<Phase<'_, Case>> {
    // These take the turns of the others, if no spec can be learnt.
    let edits = |weight| {
        [
            spliced::of_examples(maker).weight(weight).fallback(),
            edits::of_examples(maker).weight(weight).fallback(),
        ]
    };
    let phase = |mut sources: Vec<_>, weight| {
        sources.extend(edits(weight));
        Phase::new(sources)
    };
    let small = |first_of_the_tiniest| {
        vec![
            drawn::tiniest(maker, first_of_the_tiniest),
            drawn::small(maker).weight(6).fallback(),
            drawn::middle(maker).weight(2),
        ]
    };
    let mut mixed = vec![drawn::largest(maker, LARGEST_CASES)];
    mixed.extend(small(SMALL_CASES / 11));
    vec![
        Phase::new(vec![edits::of_examples(maker)]).ending(FIRST_EDITS, 0.1),
        phase(vec![drawn::learning(maker)], 1).ending(FIRST_EDITS, 0.35),
        phase(small(0), 1).ending(SMALL_CASES - FIRST_EDITS, 0.7),
        phase(vec![drawn::largest(maker, 0)], 0).ending(LARGEST_CASES, 1.0),
        phase(mixed, 1),
    ]
}

fn with_generators(maker: &CaseMaker) -> Vec<Phase<'_, Case>> {
    let (mut small, mut middle, mut largest, mut mixed) = (vec![], vec![], vec![], vec![]);
    if maker.may_draw() {
        middle.extend([drawn::small(maker), drawn::middle(maker)]);
        largest.push(drawn::largest(maker, 0));
        mixed.extend([
            drawn::largest(maker, LARGEST_CASES),
            drawn::middle(maker).weight(3),
            drawn::small(maker).weight(8),
        ]);
    }
    for generator in 0..maker.generators.len() {
        let random_seeds = |weight| seeds::random(maker, generator).weight(weight).fallback();
        small.extend([
            seeds::counted(maker, generator).weight(5),
            steered::any(maker, generator).weight(2),
            edits::of_generated_cases(maker, generator).weight(2),
            random_seeds(1),
        ]);
        middle.extend([steered::middle(maker, generator), random_seeds(0)]);
        largest.extend([steered::largest(maker, generator), random_seeds(0)]);
        mixed.extend([
            steered::any(maker, generator).weight(4),
            steered::middle(maker, generator).weight(2),
            steered::largest(maker, generator),
            edits::of_generated_cases(maker, generator).weight(3),
            random_seeds(4),
        ]);
    }
    if maker.spec().is_some() {
        small.extend([drawn::small(maker).weight(5), nothing_drawn()]);
    }
    let makers = maker.generators.len() as u64 + u64::from(maker.may_draw());
    vec![
        // It lasts as long as the counted seeds do.
        Phase::new(small).ending(0, 0.4),
        Phase::new(middle).ending(makers * MIDDLE_CASES, 0.55),
        Phase::new(largest).ending(makers * LARGEST_CASES, 0.8),
        Phase::new(mixed),
    ]
}

/// The last fallback of a list that only has a spec to go by.
fn nothing_drawn<'a>() -> Source<'a, Case> {
    Source::new(|_, _| Err(Halt::Skipped("for which no legal input was drawn from the spec")))
        .weight(0)
        .fallback()
}

/// What `gen` prints: the generators' cases, or else the spec's.
pub(super) fn for_printing(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    if maker.generators.is_empty() {
        vec![drawn::small(maker), nothing_drawn()]
    } else {
        seeds::random_for_all(maker)
    }
}

/// Small cases for shrinking to restart from. An edit is among them, since an overflow may take far
/// fewer values at the validator's limit than in the case in hand.
pub(super) fn for_restarts(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    let of_the_spec = maker.spec_so_far().map(|_| drawn::smallest(maker).weight(3).fallback());
    if maker.generators.is_empty() {
        return [edits::of_small_examples(maker)].into_iter().chain(of_the_spec).collect();
    }
    let of_generator = |generator| {
        [
            steered::small(maker, generator),
            edits::of_small_examples(maker),
            seeds::random(maker, generator).fallback(),
        ]
    };
    (0..maker.generators.len()).flat_map(of_generator).chain(of_the_spec).collect()
}

/// The cases that a wrong program is likeliest to pass: small ones, and each generator's first.
pub(super) fn for_trials(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    let first = (0..maker.generators.len()).map(|generator| seeds::counted(maker, generator));
    first.chain(for_restarts(maker)).collect()
}
