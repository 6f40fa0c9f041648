//! A user's examples as cases.

use super::case::Case;
use super::functions::Calls;
use super::input_type::InputType;
use crate::engine::Listed;
use crate::library::in_process::guarded;
use crate::{Error, text};

#[derive(Default)]
pub(super) struct Examples {
    /// The values themselves.
    pub listed: Vec<Listed<Case>>,
    /// Cases that have the same texts. Only these can be mutated.
    pub lookalikes: Vec<Case>,
}

impl Examples {
    pub fn of<A>(
        calls: &dyn Calls<A>,
        input_type: &InputType<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Examples, Error> {
        let texts = guarded(|| calls.examples()).map_err(|panic| {
            Error::new(format!("the `Debug` of an example {}", text::inert(&panic.message)))
        })?;
        let (mut examples, mut unspelt) = (Examples::default(), Vec::new());
        for (nth, text) in texts.into_iter().enumerate() {
            let (name, lookalike) = (format!("example {}", nth + 1), input_type.spell(&text));
            let bytes = lookalike.as_ref().map_or(Vec::new(), |case| case.bytes.to_vec());
            match lookalike {
                Some(case) => examples.lookalikes.push(case),
                None => unspelt.push(name.clone()),
            }
            examples
                .listed
                .push(Listed { name, ..Listed::unnamed(Case::example(nth, text, bytes)) });
        }
        if !unspelt.is_empty() {
            notes.push(format!(
                "{}: run, but not mutated or shrunk, as no bytes were found that `Arbitrary` reads as that",
                unspelt.join(", ")
            ));
        }
        Ok(examples)
    }
}
