//! All of inference and editing in one call, for the fuzzer, the property test and the benchmark.

use std::sync::Arc;

use bytes::Bytes;
use rand::SeedableRng;

use super::{Editor, InputModel, PASSES};
use crate::engine::seed::Rng;

/// Infers a format from `inputs`, once as if there were a validator and once as if there were none. Then
/// it makes the first `most` edits of each pass to the last input, and `most` random ones of each kind.
/// Gives how many of them produced a text.
///
/// # Panics
/// If an invariant is broken, or an input is too large to parse.
pub fn exercise_text_edits(inputs: &[&[u8]], most: usize) -> usize {
    let never_cancelled = &|| false;
    let inputs: Vec<Bytes> = inputs.iter().copied().map(Bytes::copy_from_slice).collect();
    let Some(last) = inputs.last() else { return 0 };
    let mut made = 0;
    for has_validator in [true, false] {
        let model = Arc::new(InputModel::new(&inputs, has_validator));
        for input in &inputs {
            let parsed = model.parse(input).expect("an example fits a format");
            assert_eq!(parsed.tree.draft().print(), input, "a tree prints as another text");
            assert!(model.allows(input), "an example lacks what all of them share");
            assert!(
                model.explains(input) == model.explains(last),
                "only some examples are explained"
            );
        }
        let (limits, rng) = (model.limits(&inputs), &mut Rng::seed_from_u64(0));
        let editor = Editor::new(model, last.clone());
        for pass in PASSES {
            let edits = editor.edits(pass).take(most).filter_map(|edit| edit(never_cancelled));
            made += edits.inspect(|edit| assert!(edit != last, "an edit changed nothing")).count();
        }
        // This stands in for a validator. It rejects longer texts, so that probing finds a limit.
        let accepts = |text: &Bytes| Ok(text.len() < last.len() + 5);
        let random = |_| [editor.mutated(rng), editor.boundary_mutation(rng, &limits, &accepts)];
        made += (0..most).flat_map(random).flatten().count();
    }
    made
}
