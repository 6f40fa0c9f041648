//! A checker that judges with no reference beside it.
//!
//! Otherwise the reference's answer shows that a checker can accept. Here only the program's outputs can,
//! and one that expects other arguments would reject them all.

use bytes::Bytes;

use super::{Case, Folder, Solution, sources};
use crate::Error;
use crate::engine::{Attempt, Cancelled, Halt, Oracle, Ruling, Schedule, Store};
use crate::process::End;

/// How many of the problem's cases a program gets, for one of its outputs to be accepted.
const TRIALS: usize = 80;

pub(super) const REJECTS_ALL: &str = "the checker has accepted no output of this program, and there is no \
    reference to show that it can. It gets the paths INPUT OUTPUT ANSWER, and must exit 0 to accept. Add a \
    sample with its answer, or a reference";

pub(super) struct SoleChecker {
    /// Whether a reference would be needed but for it.
    pub is_relied_on: bool,
    /// Whether it has rejected every output that it was tried on.
    pub is_in_doubt: bool,
}

impl Folder {
    /// Nothing if there is no such checker, or it needs an answer that can be done without.
    pub(super) fn ask_the_sole_checker(
        &self,
        case: &Case,
        output: &Bytes,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Ruling>, Halt> {
        let Some(checker) = &self.sole_checker else { return Ok(None) };
        match self.grader.judge_alone(case, output, cancelled) {
            Ok(None) if checker.is_relied_on => {
                let cause = "reads the file ANSWER, so it needs a reference solution. Add a file such as brute.cpp, or \
                             --reference FILE";
                Err(Error::new(format!("{} {cause}", self.grader.checkers[0].helper)).into())
            }
            Err(Halt::Fault(error)) if !case.is_given() && error.input().is_some() => {
                Err(Halt::Skipped("that the checker cannot judge"))
            }
            other => other,
        }
    }

    /// Looks for an output that it accepts: a stored answer, or else one of the solution's.
    pub fn vet_the_sole_checker(
        &mut self,
        solution: &Solution,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        let is_in_doubt =
            self.sole_checker.is_some() && !self.accepts_something(solution, cancelled)?;
        self.sole_checker.iter_mut().for_each(|checker| checker.is_in_doubt = is_in_doubt);
        Ok(())
    }

    fn accepts_something(
        &self,
        solution: &Solution,
        cancelled: Cancelled<'_>,
    ) -> Result<bool, Halt> {
        if let Some((fixed, answer)) =
            self.layout.fixed.iter().find_map(|case| Some((case, case.answer.as_ref()?)))
        {
            let (case, answer) = (self.open(fixed, cancelled)?, answer.read()?);
            return self
                .grader
                .require_accepted(&case, &answer, "the stored answer", cancelled)
                .map(|()| true);
        }
        let fixed = self.layout.fixed.iter().map(|fixed| self.open(fixed, cancelled));
        // A program that fails every seed's case may still pass the smallest that the generator can print.
        let made = Schedule::new(0, sources::for_trials(&self.maker));
        let has_more = !self.maker.generators.is_empty() || self.maker.spec().is_some();
        let made = (0..)
            .take_while(|_| has_more)
            .map(|index| made.case(index, cancelled).map(|made| made.case));
        let mut has_rejected = false;
        for case in fixed.chain(made).take(TRIALS) {
            let Some(case) =
                case.ok().filter(|case| self.admit(case, Attempt::quick(cancelled)).is_ok())
            else {
                continue;
            };
            let launch = solution.program.run(&case.input, cancelled)?;
            match launch.end {
                End::Cancelled => return Err(Halt::Cancelled),
                // The search will find that at once.
                End::OutOfTime => break,
                End::SUCCESS => match self.grader.judge_alone(&case, &launch.stdout, cancelled) {
                    Ok(Some(Ruling::Accepted) | None) => return Ok(true),
                    _ => has_rejected = true,
                },
                _ => {}
            }
        }
        Ok(!has_rejected)
    }
}
