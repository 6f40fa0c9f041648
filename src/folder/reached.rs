//! How far a search got: in size, and towards the bounds of the spec.

use super::case::Case;
use crate::format::{Profile, Spec};

/// What the cases have between them, on which a subject ended within its limits.
#[derive(Clone, Default)]
pub(crate) struct Reached {
    pub profile: Profile,
    /// In bytes: the largest case whose answer was checked, if any was, and the largest that ran.
    pub largest_answered: Option<usize>,
    pub largest_run: usize,
    pub has_an_unanswered_case: bool,
}

impl Reached {
    pub(super) fn of(case: &Case, is_answered: bool, spec: Option<&Spec>) -> Reached {
        let drawn = case.drawing().map(|drawing| drawing.profile.clone());
        Reached {
            profile: drawn.or_else(|| spec?.profile(&case.input).ok()).unwrap_or_default(),
            largest_answered: is_answered.then_some(case.input.len()),
            largest_run: case.input.len(),
            has_an_unanswered_case: !is_answered,
        }
    }

    pub(super) fn include(&mut self, other: &Reached) {
        self.profile.include(&other.profile);
        self.largest_answered = self.largest_answered.max(other.largest_answered);
        self.largest_run = self.largest_run.max(other.largest_run);
        self.has_an_unanswered_case |= other.has_an_unanswered_case;
    }
}
