//! A solution to a folder's problem, as a subject.

use std::sync::Arc;

use bytes::Bytes;

use super::time_limit::TimeLimit;
use super::{Case, Folder};
use crate::engine::corpus::RecordedLimits;
use crate::engine::{Attempt, Breakdown, Executor, Failure, Halt, Reply, Verdict};
use crate::process::Program;
use crate::program::Triage;

pub(crate) struct Solution {
    pub program: Program,
    /// If so, nothing that it prints is taken for trouble with its set-up.
    pub(super) is_known_wrong: bool,
    /// The package's, if its own limit is only the least that this could be.
    pub(super) time_limit: Option<Arc<TimeLimit>>,
}

impl Executor<Folder> for Solution {
    fn name(&self) -> &str {
        &self.program.runnable.name
    }

    fn execute(
        &self,
        folder: &Folder,
        case: &Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<Option<Bytes>>, Halt> {
        let allowed = self.program.allowance().time;
        let reply = self.program.execute(folder, case, attempt)?;
        if let (Reply::Broke(Breakdown { verdict: Verdict::Timeout, .. }), Some(limit)) =
            (&reply, &self.time_limit)
            && limit.get(folder) > allowed
        {
            self.program.raise_time_limit(limit.get(folder));
            return self.program.execute(folder, case, attempt);
        }
        Ok(reply)
    }

    fn limits(&self) -> RecordedLimits {
        Executor::<Folder>::limits(&self.program)
    }

    fn triage(
        &self,
        folder: &Folder,
        failure: &Failure<Folder>,
        attempt: Attempt<'_>,
    ) -> Result<Option<String>, Halt> {
        let triage = Triage { program: &self.program, subject: self, target: folder, attempt };
        folder.vet_answer(failure, attempt.cancelled)?;
        triage.refuse_set_up_trouble(failure, !self.is_known_wrong)?;
        if self.is_known_wrong { Ok(None) } else { triage.failed_sample(failure) }
    }
}
