//! Where a folder's generated cases come from. Each kind of source is a file here, and a line in a list.

mod edits;
pub(super) mod seeds;
pub(super) mod steered;

use super::case::Case;
use super::maker::CaseMaker;
use crate::engine::Source;

/// What a search tries after the fixed cases. The weights are turns in a round.
pub(super) fn for_a_search(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    if maker.generators.is_empty() && maker.can_edit() {
        return vec![edits::of_examples(maker)];
    }
    let of_generator = |generator| {
        [
            seeds::counted(maker, generator).weight(5),
            steered::any(maker, generator).weight(2),
            edits::of_generated_cases(maker, generator).weight(2),
            seeds::random(maker, generator).fallback(),
        ]
    };
    (0..maker.generators.len()).flat_map(of_generator).collect()
}

/// Small cases for shrinking to restart from. An edit is among them, since an overflow may take far
/// fewer values at the validator's limit than in the case in hand.
pub(super) fn for_restarts(maker: &CaseMaker) -> Vec<Source<'_, Case>> {
    if maker.generators.is_empty() {
        return vec![edits::of_small_examples(maker)];
    }
    let of_generator = |generator| {
        [
            steered::small(maker, generator),
            edits::of_small_examples(maker),
            seeds::random(maker, generator).fallback(),
        ]
    };
    (0..maker.generators.len()).flat_map(of_generator).collect()
}
