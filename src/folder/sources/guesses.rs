//! Edits of the samples that keep what the samples share. Nothing says that they are legal.

use bytes::Bytes;
use rand::seq::IndexedRandom;

use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;
use crate::format::Editor;

/// How many edits are held against the samples for one case.
const MOST_TRIES: usize = 30;

pub(super) fn of_examples(maker: &CaseMaker) -> Source<'_, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        let (examples, rng) = (maker.examples(cancelled)?, &mut turn.rng());
        let is_like_them = |input: &Bytes| Ok(examples.model.allows(input));
        for nth in 0..MOST_TRIES {
            let Some(original) = examples.cases.choose(rng).filter(|_| examples.are_small()) else {
                break;
            };
            let editor = Editor::new(examples.model.clone(), original.input.clone());
            let edit = match (turn.nth as usize + nth) % 2 {
                0 => editor.mutated(rng),
                _ => editor.boundary_mutation(rng, &examples.limits, &is_like_them),
            };
            let Some(input) =
                edit.filter(|input| *input != original.input && examples.model.allows(input))
            else {
                continue;
            };
            let case = maker.edited(original, &editor, input);
            if maker.validators.accept(&case, cancelled)? {
                return Ok(Some(case));
            }
        }
        Err(Halt::Skipped("for which no edit was found that is like the samples"))
    };
    Source::new(make).named("edited")
}
