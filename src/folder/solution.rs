//! A solution to a folder's problem, as a subject.

use std::sync::Arc;

use bytes::Bytes;

use super::time_limit::TimeLimit;
use super::{Case, Folder};
use crate::engine::corpus::RecordedLimits;
use crate::engine::{Attempt, Breakdown, Cancelled, Executor, Failure, Halt, Reply, Verdict};
use crate::process::{self, NamedFiles, Program};
use crate::program::Triage;
use crate::{Error, text};

const LARGE: usize = 64 << 10;
const TOO_HARD: &str = "that one of the accepted solutions is too slow for here";

pub(crate) struct Solution {
    pub program: Program,
    /// If so, nothing that it prints is taken for trouble with its set-up.
    pub(super) is_known_wrong: bool,
    /// Whether a package files it as right. Then its time on a case of ours only shows the machine's speed.
    pub(super) is_accepted: bool,
    /// The package's, if its own limit is only the least that this could be.
    pub(super) time_limit: Option<Arc<TimeLimit>>,
}

impl Solution {
    fn ask(
        &self,
        folder: &Folder,
        case: &Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<Option<Bytes>>, Halt> {
        let Some(interactor) = &folder.interactor else {
            return self.program.execute(folder, case, attempt);
        };
        let time = if attempt.is_provisional {
            self.program.early_timeout()
        } else {
            self.program.allowance().time
        };
        interactor.judge(&self.program, case, time, attempt.cancelled)
    }

    /// Runs it from now on through the files that it opens in place of its standard streams, and says so.
    pub(super) fn keep_to_its_files(&mut self, cancelled: Cancelled<'_>) -> Option<String> {
        let runnable = &self.program.runnable;
        process::reading_line(runnable)?;
        let launch = self
            .program
            .run_with(|call| call.time = self.program.early_timeout(), b"0\n", cancelled)
            .ok()?;
        let files = process::files_used(runnable, &launch, &NamedFiles::default())
            .filter(|files| files.input.is_some())?;
        let note = format!(
            "{} is run with {}, as the folder's stress loop runs it",
            runnable.name,
            files.flag()
        );
        self.program.files = Some(files);
        Some(note)
    }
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
        // A warm run shows neither the memory nor all of the time, and saves little on a large case.
        let is_large = case.input.len() >= LARGE && !attempt.is_provisional;
        let attempt = if is_large { attempt.made_exact() } else { attempt };
        if self.is_accepted && !case.is_given() {
            return match self.ask(folder, case, attempt.until(&|| attempt.is_over()))? {
                reply if is_a_timeout(&reply) => Err(Halt::Skipped(TOO_HARD)),
                reply => Ok(reply),
            };
        }
        let allowed = self.program.allowance().time;
        let reply = self.ask(folder, case, attempt)?;
        if let Some(file) =
            self.program.first_file_left().filter(|_| folder.layout.rules.forbids_writing)
        {
            let cause = "in its working folder, and the package does not set allow_file_writing";
            return Err(Error::new(format!(
                "{} writes {} {cause}",
                self.name(),
                text::quoted(file)
            ))
            .into());
        }
        let Some(limit) = self.time_limit.as_ref().filter(|_| is_a_timeout(&reply)) else {
            return Ok(reply);
        };
        let limit = match case.is_given() || attempt.is_provisional {
            true => limit.get(folder),
            false => limit.with(case, folder, attempt.cancelled)?.ok_or(Halt::Skipped(TOO_HARD))?,
        };
        if limit <= allowed {
            return Ok(reply);
        }
        self.program.raise_time_limit(limit);
        self.ask(folder, case, attempt)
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
        let triage = Triage {
            program: &self.program,
            subject: self,
            target: folder,
            attempt,
            may_use_files: true,
        };
        folder.vet_answer(failure, self.is_known_wrong, attempt.cancelled)?;
        if !folder.is_interactive() {
            triage.refuse_set_up_trouble(failure, !self.is_known_wrong)?;
        }
        if self.is_known_wrong { Ok(None) } else { triage.failed_sample(failure) }
    }
}

fn is_a_timeout<A>(reply: &Reply<A>) -> bool {
    matches!(reply, Reply::Broke(Breakdown { verdict: Verdict::Timeout, .. }))
}
