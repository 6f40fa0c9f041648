//! Legal inputs, edited towards the boundaries of what the validator accepts.

use bytes::Bytes;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::seeds;
use crate::engine::seed::rng;
use crate::engine::{Cancelled, Halt, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;
use crate::format::Editor;

/// How many edits are put to the validator for one case.
const MOST_TRIES: usize = 12;
/// A larger generated case is not worth editing at random.
const LARGEST_EDITED: usize = 64 << 10;
const NAME: &str = "edited";

/// Three times in four it edits a new case from the generator, and otherwise an example.
pub(super) fn of_generated_cases(maker: &CaseMaker, generator: usize) -> Source<'_, Case> {
    let make = move |turn, cancelled: Cancelled<'_>| {
        if !maker.can_edit() {
            return Ok(None);
        }
        let generated = seeds::case(maker, generator, turn, cancelled)?;
        legal_edit(maker, Some(&generated), turn, cancelled)
    };
    Source::new(make).named(NAME)
}

pub(super) fn of_examples(maker: &CaseMaker) -> Source<'_, Case> {
    let make = |turn, cancelled: Cancelled<'_>| match legal_edit(maker, None, turn, cancelled)? {
        None => Err(Halt::Skipped("for which no legal edit was found")),
        edit => Ok(edit),
    };
    Source::new(make).named(NAME)
}

/// It has no case if the examples are too large to edit on every job.
pub(super) fn of_small_examples(maker: &CaseMaker) -> Source<'_, Case> {
    Source::new(|turn, cancelled| match maker.can_edit() && maker.examples_so_far().are_small() {
        true => legal_edit(maker, None, turn, cancelled),
        false => Ok(None),
    })
    .named(NAME)
}

fn legal_edit(
    maker: &CaseMaker,
    generated: Option<&Case>,
    turn: Turn,
    cancelled: Cancelled<'_>,
) -> Result<Option<Case>, Halt> {
    let (examples, rng) = (maker.examples(cancelled)?, &mut rng(!turn.seed, turn.index));
    let generated =
        generated.filter(|case| case.input.len() <= LARGEST_EDITED && rng.random_ratio(3, 4));
    for _ in 0..MOST_TRIES {
        let Some(original) = generated.or_else(|| examples.cases.choose(rng)) else { break };
        let editor = Editor::new(examples.model.clone(), original.input.clone());
        // The limits serve every group of a package, so they are looked for under the usual flags.
        let accepts = |input: &Bytes| {
            let probe = Case {
                flags: maker.flags.clone(),
                ..maker.edited(original, &editor, input.clone())
            };
            maker.validators.accept_a_probe(&probe, cancelled)
        };
        let input = editor.boundary_mutation(rng, &examples.limits, &accepts);
        if cancelled() {
            return Err(Halt::Cancelled);
        }
        let Some(input) = input.filter(|input| *input != original.input) else { continue };
        let case = maker.edited(original, &editor, input);
        if maker.validators.accept(&case, cancelled)? {
            return Ok(Some(case));
        }
    }
    Ok(None)
}
