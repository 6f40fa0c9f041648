//! A public [`Problem`] as the engine's [`Target`].

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytes::Bytes;

use super::scope::Scope;
use super::{Problem, stored};
use crate::engine::seed::{with_bytes, with_enough_bytes};
use crate::engine::{
    Actual, Attempt, Cancelled, Halt, IsOver, Label, Listed, OnSuccess, Oracle, Pass, Proposals,
    Ruling, Schedule, Shrinker, Source, Store, Target, Turn, ready,
};
use crate::library::in_process::{Callee, Watch, answer_of};
use crate::{Error, decode, text};

const ILLEGAL: &str = "that the judge would never send";
const UNFIT: &str = "that the subject cannot hold";

pub(crate) struct Typed<'a, P: Problem> {
    pub problem: &'a P,
    /// Whether subjects only get cases that a judge would send.
    pub legal_only: bool,
    pub(super) scope: Option<&'a Scope<'a, P::Case>>,
    pub(super) watch: Option<&'a Watch<P::Case>>,
    /// Set if the generator wanted more bytes than it could be given.
    pub(super) ran_out_of_bytes: Option<&'a AtomicBool>,
}

/// Generated case number `index` of `seed`.
pub(crate) fn generated<P: Problem>(problem: &P, seed: u64, index: u64) -> Result<P::Case, Error> {
    generated_from_bytes(problem, seed, index).map(|(case, _)| case)
}

/// The same, and whether the generator had enough bytes.
fn generated_from_bytes<P: Problem>(
    problem: &P,
    seed: u64,
    index: u64,
) -> Result<(P::Case, bool), Error> {
    // A generator may turn some bytes down. It then gets those of far-away indices.
    let attempt = |attempt: u64| {
        let (case, had_enough) =
            with_enough_bytes(seed, index ^ (attempt << 56), |bytes| problem.generate(bytes));
        Some((case.ok()?, had_enough))
    };
    (0..100)
        .find_map(attempt)
        .ok_or_else(|| Error::new(format!("the {} generator gave no case", problem.name())))
}

impl<'a, P: Problem> Typed<'a, P> {
    pub const fn new(problem: &'a P, legal_only: bool) -> Self {
        Typed { problem, legal_only, scope: None, watch: None, ran_out_of_bytes: None }
    }

    /// Leaves out the problem's own cases that would only be skipped, which is nothing to tell a user.
    /// If they are all there is, it is.
    pub fn without_own_illegal(&self, mut listed: Vec<Listed<P::Case>>) -> Vec<Listed<P::Case>> {
        let mut illegal = self.problem.openers();
        illegal.retain(|(_, case)| !self.admits(case));
        let is_kept = |listed: &Listed<_>| illegal.iter().all(|(_, case)| *case != listed.case);
        if listed.iter().any(is_kept) {
            listed.retain(is_kept);
        }
        listed
    }

    fn generator(&self) -> Source<'_, P::Case> {
        Source::new(|Turn { seed, index, .. }, _| {
            let (case, had_enough) = generated_from_bytes(self.problem, seed, index)?;
            if let Some(flag) = self.ran_out_of_bytes.filter(|_| !had_enough) {
                flag.store(true, Relaxed);
            }
            Ok(Some(self.nearest_admitted(case)))
        })
    }

    fn admits(&self, case: &P::Case) -> bool {
        self.nearest_admitted(case.clone()) == *case
    }

    fn nearest_admitted(&self, case: P::Case) -> P::Case {
        let case = if self.legal_only { self.problem.legalize(&case) } else { case };
        match self.scope.and_then(|scope| scope.fit.as_ref()) {
            Some(fit) => fit(&case),
            None => case,
        }
    }

    fn answer_of<R>(
        &self,
        callee: Callee,
        case: &P::Case,
        call: impl FnOnce() -> R,
    ) -> Result<R, Error> {
        answer_of(callee, self.watch, case, || self.problem.print(case), call)
    }
}

impl<P: Problem> Oracle for Typed<'_, P> {
    type Case = P::Case;
    type LiveAnswer = P::Answer;
    type Answer = P::Answer;

    fn admit(&self, case: &P::Case, _: Attempt<'_>) -> Result<(), Halt> {
        if self.legal_only && self.problem.legalize(case) != *case {
            return Err(Halt::Skipped(ILLEGAL));
        }
        match self.scope {
            Some(Scope { fit: Some(fit), .. }) if fit(case) != *case => Err(Halt::Skipped(UNFIT)),
            Some(Scope { filter, .. }) if !filter.is_empty() => {
                self.answer_of(Callee::Filter, case, || filter.admit(case))?
            }
            _ => Ok(()),
        }
    }

    fn reference(&self, case: &P::Case, _: Attempt<'_>) -> Result<P::Answer, Halt> {
        Ok(self.answer_of(Callee::Reference, case, || self.problem.reference(case))??)
    }

    fn judge(
        &self,
        case: &P::Case,
        expected: &P::Answer,
        actual: Actual<'_, P::Answer>,
        _: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let compared = match actual {
            Actual::FinalAnswer(answer)
                if text::same_tokens(&self.output(answer), &self.output(expected)) =>
            {
                Ok(())
            }
            Actual::Answer(answer) | Actual::FinalAnswer(answer) => {
                self.problem.compare(case, expected, answer)
            }
            Actual::Output(output) if text::same_tokens(output, &self.output(expected)) => Ok(()),
            Actual::Output(_) => Err(String::new()),
        };
        Ok(compared.map_or_else(Ruling::Rejected, |()| Ruling::Accepted))
    }

    fn keep(&self, answer: P::Answer) -> P::Answer {
        answer
    }

    fn input(&self, case: &P::Case) -> Bytes {
        self.problem.print(case).into()
    }

    fn output(&self, answer: &P::Answer) -> Bytes {
        answer.to_string().into()
    }
}

impl<P: Problem> Store for Typed<'_, P> {
    type Stored = P::Case;

    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<P::Case>>, Error> {
        stored::load(self.problem, corpus, notes).map(|listed| self.without_own_illegal(listed))
    }

    #[cfg(feature = "cli")]
    fn samples(&self) -> Vec<Listed<P::Case>> {
        let samples =
            self.problem.openers().into_iter().filter(|(name, _)| name.contains("sample"));
        samples.map(|(name, case)| Listed { name, ..Listed::unnamed(case) }).collect()
    }

    fn open(&self, case: &P::Case, _: Cancelled<'_>) -> Result<P::Case, Halt> {
        Ok(case.clone())
    }

    fn folder_in(&self, corpus: &Path) -> PathBuf {
        corpus.join(self.problem.name())
    }

    fn loads_as(&self, content: &[u8], case: &P::Case) -> bool {
        decode::read_saved(content).is_ok_and(|text| self.problem.parse(&text).as_ref() == Ok(case))
    }
}

impl<P: Problem> Target for Typed<'_, P> {
    fn schedule(&self, seed: u64) -> Schedule<'_, P::Case> {
        let opening =
            self.problem.first_cases(seed).into_iter().map(|case| self.nearest_admitted(case));
        Schedule::new(seed, vec![self.generator()]).opening_with(opening.collect())
    }

    fn shrinker<'a>(&'a self, _: IsOver<'a>) -> Shrinker<'a, P::Case> {
        let propose = |case: &P::Case| -> Option<Proposals<'a, P::Case>> {
            let simpler = iter::once(case.clone()).flat_map(|case| self.problem.simpler(&case));
            Some(Box::new(simpler.map(|case| ready(self.nearest_admitted(case)))))
        };
        let mutate = |case: &P::Case, Turn { seed, index, .. }, _: Cancelled<'_>| {
            let mutated = with_bytes(seed, index, |bytes| self.problem.mutate(case, bytes));
            Some(self.nearest_admitted(mutated.ok()?))
        };
        let enumeration = self
            .problem
            .enumeration()
            .map(|all| Box::new(|index| Some(self.nearest_admitted(all.nth(index)?))) as _);
        let on_success = OnSuccess::StartOver;
        Shrinker {
            passes: vec![Pass {
                propose: Box::new(propose),
                price: 1,
                is_costly: false,
                on_success,
            }],
            restarts: vec![self.generator()],
            mutator: Box::new(mutate),
            enumeration,
        }
    }

    fn size(&self, case: &P::Case) -> usize {
        self.problem.size(case)
    }

    fn labels(&self, case: &P::Case, expected: &P::Answer) -> Vec<Label> {
        self.problem.labels(case, expected)
    }
}
