//! Examples whose lines and items are copied, swapped and cut, as far as the validator accepts that.

use rand::seq::IndexedRandom;

use crate::engine::{Cancelled, Source, Turn};
use crate::folder::case::Case;
use crate::folder::maker::CaseMaker;
use crate::format::Editor;

/// How many splices are put to the validator for one case.
const MOST_TRIES: usize = 6;

pub(super) fn of_examples(maker: &CaseMaker) -> Source<'_, Case> {
    let make = move |turn: Turn, cancelled: Cancelled<'_>| {
        if !maker.can_edit() {
            return Ok(None);
        }
        let (examples, rng) = (maker.examples(cancelled)?, &mut turn.rng());
        let donors = examples.inputs();
        for _ in 0..MOST_TRIES {
            let Some(original) = examples.cases.choose(rng).filter(|_| examples.are_small()) else {
                break;
            };
            let editor = Editor::new(examples.model.clone(), original.input.clone());
            let Some(input) = editor.spliced(&donors, rng) else { continue };
            let case = maker.edited(original, &editor, input);
            if maker.validators.accept(&case, cancelled)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    };
    Source::new(make).named("spliced")
}
