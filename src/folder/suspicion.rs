//! A set-up that may not fit the program would fail it on every case. One case that it passes clears that.

use std::time::Duration;

use super::case::Case;
use super::fixed::Kind;
use super::{Folder, Layout, Roles, Solution, sources};
use crate::engine::{Attempt, Cancelled, Deadline, Halt, Schedule, Store, Verdict, evaluate};

/// How many cases a program gets, and for how long, to pass one.
const TRIALS: usize = 80;
const TIME_FOR_TRIALS: Duration = Duration::from_secs(10);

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

impl Folder {
    /// Keeps its suspicion only if the solution fails every trial. With no `solution`, the user has named the cases.
    pub fn try_to_clear(
        &mut self,
        solution: Option<&Solution>,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        let suspicion = self.suspicion.take();
        if let Some(solution) = solution.filter(|_| suspicion.is_some())
            && self.is_always_failed_by(solution, cancelled)?
        {
            self.suspicion = suspicion;
        }
        Ok(())
    }

    fn is_always_failed_by(
        &self,
        solution: &Solution,
        cancelled: Cancelled<'_>,
    ) -> Result<bool, Halt> {
        let end = Deadline::after(TIME_FOR_TRIALS);
        let fixed = self.layout.fixed.iter().map(|fixed| self.open(fixed, cancelled));
        let made = Schedule::new(0, sources::for_trials(&self.maker));
        let has_more = !self.maker.generators.is_empty() || self.maker.spec().is_some();
        let made =
            (0..).take_while(|_| has_more).map(|index| Ok(made.case(index, cancelled)?.case));
        let mut has_failed = false;
        for case in fixed.chain(made).take(TRIALS).take_while(|_| !end.has_passed()) {
            let is_failed = case.and_then(|case| {
                Ok(evaluate(self, &[solution], &case, Attempt::quick(cancelled))?
                    .failure()
                    .is_some())
            });
            match is_failed {
                Ok(true) => has_failed = true,
                Err(Halt::Skipped(_)) => {}
                Err(Halt::Cancelled) => return Err(Halt::Cancelled),
                Ok(false) => return Ok(false),
                // The search will come to that.
                Err(Halt::Fault(_)) => break,
            }
        }
        Ok(has_failed)
    }
}
