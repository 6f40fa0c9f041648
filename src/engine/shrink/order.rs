//! The order that shrinking descends.

use bytes::Bytes;

use crate::engine::Spec;

pub(super) type Rank = (usize, usize, Bytes);

pub(super) fn rank<S: Spec>(spec: &S, case: &S::Case) -> Rank {
    let (weight, key) = spec.tie_break(case);
    (spec.size(case), weight, key)
}

/// What the problem proposes that is strictly smaller, so that any descent ends.
pub(crate) fn smaller<S: Spec>(spec: &S, case: &S::Case) -> Vec<S::Case> {
    let bound = rank(spec, case);
    let proposals =
        (0..spec.passes().len()).filter_map(|pass| spec.proposals(pass, case, &|| false));
    let cases = proposals.flatten().filter_map(|proposal| proposal(&|| false));
    cases.filter(|case| rank(spec, case) < bound).collect()
}
