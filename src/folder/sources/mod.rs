//! Where a folder's generated cases come from. Each kind of source is a file here, and a line in a list.

pub(super) mod drawn;
mod edits;
mod guesses;
pub(super) mod seeds;
pub(super) mod steered;

use super::case::Case;
use super::maker::CaseMaker;
use crate::engine::Source;

/// What a search tries after the fixed cases. The weights are turns in a round.
pub(super) fn for_a_search(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    if maker.generators.is_empty() {
        let has_examples = !maker.fixed.is_empty();
        return match maker.spec() {
            Some(_) => {
                vec![edits::of_small_examples(maker), drawn::any(maker).weight(9).fallback()]
            }
            None if maker.can_edit() => vec![edits::of_examples(maker)],
            None if maker.may_guess && has_examples => vec![guesses::of_examples(maker)],
            None => Vec::new(),
        };
    }
    let of_generator = |generator| {
        [
            seeds::counted(maker, generator).weight(5),
            steered::any(maker, generator).weight(2),
            edits::of_generated_cases(maker, generator).weight(2),
            seeds::random(maker, generator).fallback(),
        ]
    };
    let of_the_spec = maker.spec().map(|_| drawn::any(maker).weight(5));
    (0..maker.generators.len()).flat_map(of_generator).chain(of_the_spec).collect()
}

/// What `gen` prints: the generators' cases, or else the spec's.
pub(super) fn for_printing(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    if maker.generators.is_empty() { vec![drawn::any(maker)] } else { seeds::random_for_all(maker) }
}

/// Small cases for shrinking to restart from. An edit is among them, since an overflow may take far
/// fewer values at the validator's limit than in the case in hand.
pub(super) fn for_restarts(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    let of_the_spec = maker.spec().map(|_| drawn::small(maker).weight(3).fallback());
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
