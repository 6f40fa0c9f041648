//! The order that shrinking descends.

use bytes::Bytes;

use crate::engine::Target;

pub(super) type Rank = (usize, usize, Bytes);

pub(super) fn rank<T: Target>(target: &T, case: &T::Case) -> Rank {
    let (weight, key) = target.tie_break(case);
    (target.size(case), weight, key)
}

/// What the problem proposes that is strictly smaller, so that any descent ends.
pub(crate) fn smaller<T: Target>(target: &T, case: &T::Case) -> Vec<T::Case> {
    let bound = rank(target, case);
    let passes = target.shrinker(&|| false).passes;
    let proposals = passes.iter().filter_map(|pass| (pass.propose)(case));
    let cases = proposals.flatten().filter_map(|proposal| proposal(&|| false));
    cases.filter(|case| rank(target, case) < bound).collect()
}
