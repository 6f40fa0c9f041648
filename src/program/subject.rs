use super::reply::reply;
use super::triage::Triage;
use crate::engine::corpus::Limits;
use crate::engine::{Attempt, Failure, Halt, Reply, Respond, Spec};
use crate::process::{Call, End, Program};

impl<S: Spec> Respond<S> for Program {
    fn name(&self) -> &str {
        &self.runnable.name
    }

    fn respond(
        &self,
        spec: &S,
        case: &S::Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<S::LiveAnswer>, Halt> {
        let edit = |call: &mut Call| {
            call.trusted = attempt.may_be_warm.then_some(End::is_success);
            if attempt.is_provisional {
                call.time = self.early_timeout();
            }
        };
        let launch = self.run_with(edit, &spec.input(case), attempt.cancelled)?;
        attempt.note(launch.is_warm);
        reply(self, launch)
    }

    fn limits(&self) -> Limits {
        let timeout_ms = Some(self.allowance().time.as_millis() as u64);
        Limits { timeout_ms, memory_bytes: self.allowance().memory }
    }

    fn triage(
        &self,
        spec: &S,
        failure: &Failure<S>,
        attempt: Attempt<'_>,
    ) -> Result<Option<String>, Halt> {
        let triage = Triage { program: self, subject: self, spec, attempt };
        triage.refuse_set_up_trouble(failure, true)?;
        triage.failed_sample(failure)
    }
}
