//! A set-up that may not fit the program would fail it on every case. One case that it passes clears that.

use super::case::Case;
use super::fixed::Kind;
use super::{Layout, Roles};
use crate::engine::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Suspicion {
    /// With no reference, nothing else shows that the checker can accept.
    SoleChecker,
    /// Nothing says which of the folder's problems these are for.
    UnnamedHelpers,
    UnnamedCases,
}

impl Suspicion {
    pub fn of(layout: &Layout, roles: &Roles) -> Option<Suspicion> {
        let (problems, answers) =
            (&layout.problems, || layout.fixed.iter().filter(|case| case.answer.is_some()));
        let is_own = |path: Option<_>| path.is_none_or(|path| problems.has_its_name(path));
        let is_unclear =
            problems.is_a_contest() && !layout.has_a_stress_loop && !roles.has_a_flagged_reference;
        match &roles.reference {
            None if roles.has_a_sole_checker() && answers().next().is_none() => {
                Some(Suspicion::SoleChecker)
            }
            _ if !is_unclear
                || roles.interactor.is_some()
                || answers().any(|case| is_own(case.path())) =>
            {
                None
            }
            Some(reference) => {
                (!is_own(Some(reference.file()))).then_some(Suspicion::UnnamedHelpers)
            }
            None => answers().next().map(|_| Suspicion::UnnamedCases),
        }
    }

    /// The user vouches for a case that they have saved.
    pub fn question(self, case: &Case, verdict: Verdict) -> Option<&'static str> {
        match self {
            _ if case.fixed().is_some_and(|fixed| fixed.kind == Kind::Saved) => None,
            Suspicion::SoleChecker => (verdict == Verdict::WrongAnswer).then_some(
                "the checker has accepted no output of this program, and there is no reference to show that it can. It \
                 gets the paths INPUT OUTPUT ANSWER, and must exit 0 to accept. Add a sample with its answer, or a reference",
            ),
            Suspicion::UnnamedHelpers => Some(
                "the program has passed no case, and the folder has several problems, so the reference and the generator may \
                 be another one's. If they are this one's, name the reference with --reference",
            ),
            Suspicion::UnnamedCases => Some(
                "the program has passed no case, and the folder has several problems, so the cases may be another one's. If \
                 they are this one's, name them after it, as in A_1.in",
            ),
        }
    }
}
