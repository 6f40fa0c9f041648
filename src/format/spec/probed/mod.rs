//! Learns a spec from a validator, so that cases of any size can be drawn where no spec is stated.
//!
//! It starts from all that the examples have in common, and asks the validator about each part of that.
//!
//! | File | Asks |
//! |---|---|
//! | `values` | How far each number may go, and which letters a string may have |
//! | `relations` | Which relations, such as being sorted, hold only by chance |
//! | `counts` | How small and how large each size may be |
//!
//! The result is a `guess`, and vouches for nothing: each case that is drawn from it is validated too.

mod counts;
mod guess;
mod relations;
mod values;

use bytes::Bytes;

use super::stated::Spec;
use crate::format::bisect::{Accepts, NoAnswer};
use guess::Guess;

const MOST_FORMATS: usize = 3;

pub(crate) struct Probed {
    pub spec: Spec,
    /// The sizes on which the validator has no limit. They stay as they are in the examples.
    pub unlimited: Vec<String>,
}

impl Probed {
    /// `formats` fit all the `examples`, which are legal. It gives nothing if the validator accepts no
    /// new input in any of them.
    pub fn learn(
        formats: impl Iterator<Item = Spec>,
        examples: &[Bytes],
        accepts: Accepts<'_>,
    ) -> Result<Option<Probed>, NoAnswer> {
        let mut examples = examples.to_vec();
        examples.sort_by_key(Bytes::len);
        for format in formats.take(MOST_FORMATS) {
            let Some(mut guess) = Guess::new(&format, &examples) else { continue };
            guess.relations = relations::shared_by(&guess, &examples);
            if !relations::is_plausible(&mut guess, &examples, accepts)? {
                continue;
            }
            values::widen(&mut guess, &examples, accepts)?;
            counts::lower(&mut guess, accepts)?;
            relations::weed_out(&mut guess, accepts)?;
            guess.let_relations_bound();
            counts::lower(&mut guess, accepts)?;
            let unlimited = counts::raise(&mut guess, accepts)?;
            return Ok(guess.spec().map(|spec| Probed { spec, unlimited }));
        }
        Ok(None)
    }
}
