//! All of inference and editing in one call, for the fuzzer, the property test and the benchmark.

use std::sync::Arc;

use bytes::Bytes;
use rand::SeedableRng;

use super::study::{Pass, Study};
use super::{Knowledge, Limits};
use crate::engine::seed::Rng;

/// Infers a format from `inputs`, with a validator and without, and makes the first `most` edits of
/// each kind to the last input. Gives how many came to something, and panics if an invariant is broken.
pub fn exercise(inputs: &[&[u8]], most: usize) -> usize {
    use Pass::*;
    let inputs: Vec<Bytes> = inputs.iter().copied().map(Bytes::copy_from_slice).collect();
    let Some(last) = inputs.last() else { return 0 };
    let mut made = 0;
    for has_validator in [true, false] {
        let knowledge = Arc::new(Knowledge::new(&inputs, has_validator));
        for input in &inputs {
            assert!(knowledge.views(input).next().is_some(), "a known input fits no format");
            assert!(knowledge.allows(input), "a known input lacks what all of them share");
            assert!(
                knowledge.explains(input) == knowledge.explains(last),
                "only some are explained"
            );
        }
        let (limits, rng) = (Limits::new(&knowledge, &inputs), &mut Rng::seed_from_u64(0));
        let study = Study::new(knowledge, last.clone());
        for pass in [Collapse, Halve, Sift, Rerank, Flatten, Lower, Letters, Snip, Bisect] {
            let edits = study.edits(pass).take(most).filter_map(|edit| edit());
            made += edits.inspect(|edit| assert!(edit != last, "{pass:?} changed nothing")).count();
        }
        let accepts = |text: &Bytes| Ok(text.len() < last.len() + 5);
        let random = |_| [study.nearby(rng), study.cornered(rng, &limits, &accepts)];
        made += (0..most).flat_map(random).flatten().count();
    }
    made
}
