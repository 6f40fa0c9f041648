//! Looks for a case that a program passes, to clear a suspicion of the set-up.

use std::time::Duration;

use super::{Folder, Solution, sources};
use crate::engine::{Attempt, Cancelled, Deadline, Halt, Schedule, Store, evaluate};

/// How many cases a program gets, and for how long, to pass one.
const TRIALS: usize = 80;
const TIME_FOR_TRIALS: Duration = Duration::from_secs(10);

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
