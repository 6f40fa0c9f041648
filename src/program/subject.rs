use super::reply::reply;
use super::triage::Triage;
use crate::engine::corpus::RecordedLimits;
use crate::engine::{Attempt, Executor, Failure, Halt, Reply, Target};
use crate::process::{End, Program, RunOptions};

impl<T: Target> Executor<T> for Program {
    fn name(&self) -> &str {
        &self.runnable.name
    }

    fn execute(
        &self,
        target: &T,
        case: &T::Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<T::LiveAnswer>, Halt> {
        let edit = |call: &mut RunOptions| {
            call.trusted = attempt.may_be_inexact.then_some(End::is_success);
            if attempt.is_provisional {
                call.time = self.early_timeout();
            }
        };
        let launch = self.run_with(edit, &target.input(case), attempt.cancelled)?;
        attempt.note_inexact(launch.is_warm);
        reply(self, launch)
    }

    fn limits(&self) -> RecordedLimits {
        let timeout_ms = Some(self.allowance().time.as_millis() as u64);
        RecordedLimits { timeout_ms, memory_bytes: self.allowance().memory }
    }

    fn triage(
        &self,
        target: &T,
        failure: &Failure<T>,
        attempt: Attempt<'_>,
    ) -> Result<Option<String>, Halt> {
        let triage = Triage { program: self, subject: self, target, attempt, may_use_files: false };
        triage.refuse_set_up_trouble(failure, true)?;
        triage.failed_sample(failure)
    }
}
