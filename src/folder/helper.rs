//! A program that serves the check. Its failure is never the subject's verdict.

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use super::Role;
use super::case::Case;
use super::memo::Memo;
use super::pace::Pace;
use crate::Error;
use crate::engine::{Cancelled, Halt, Reply};
use crate::process::{self, End, Launch, NamedFiles, Program, RunOptions};
use crate::program::reply;

pub(super) struct Helper {
    pub role: Role,
    pub program: Program,
    pub memo: Memo,
    pace: Pace,
    /// The files that a reference or a generator was seen to use in place of its standard streams.
    files: OnceLock<NamedFiles>,
}

/// How long a helper is waited for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    /// For its own time limit.
    Fully,
    UpTo(Duration),
    /// For a case that is only a try, and that it may never finish.
    Briefly,
}

impl Wait {
    pub fn on(case: &Case) -> Wait {
        if case.is_given() { Wait::Fully } else { Wait::Briefly }
    }
}

impl Helper {
    pub fn new(role: Role, program: Program) -> Helper {
        Helper {
            role,
            program,
            memo: Memo::default(),
            pace: Pace::default(),
            files: OnceLock::new(),
        }
    }

    /// Runs it as `edit` changes the call.
    pub fn run(
        &self,
        edit: impl Fn(&mut RunOptions),
        input: &[u8],
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Launch, Halt> {
        let run_with = |files: Option<&NamedFiles>| {
            let edit = |call: &mut RunOptions| {
                edit(call);
                call.files = files.cloned().or(call.files.take());
                call.time = match wait {
                    Wait::Fully => call.time,
                    Wait::UpTo(time) => time,
                    Wait::Briefly => call.time.min(self.brief_wait(input)),
                };
            };
            let launch = self.program.run_with(edit, input, cancelled);
            launch.map_err(|error| Error::new(format!("{self}: {error}")))
        };
        let known = self.files.get();
        let mut launch = run_with(known)?;
        if let Some(files) = known.is_none().then(|| self.files_in(&launch)).flatten() {
            launch = run_with(Some(self.files.get_or_init(|| files)))?;
        }
        match (launch.end, wait == Wait::Briefly) {
            (End::Cancelled, _) => return Err(Halt::Cancelled),
            (End::OutOfTime, true) => self.pace.note_overrun(),
            (End::Exited(_), false) => self.pace.note_time(input.len(), launch.usage.time),
            _ => {}
        }
        Ok(launch)
    }

    /// No judge sees a helper, so it may keep to the files that its author's own loop gave it.
    fn files_in(&self, launch: &Launch) -> Option<NamedFiles> {
        let (runnable, is_silent) = (&self.program.runnable, launch.stdout.is_empty());
        let known = &self.program.files.clone().unwrap_or_default();
        let files = match self.role {
            _ if launch.end == End::Cancelled => None,
            Role::Reference if !launch.took_input || is_silent && !launch.left_files.is_empty() => {
                process::files_of_a_helper(runnable, launch, known)
            }
            Role::Generator | Role::Printer if is_silent && launch.end.is_success() => {
                let files = process::files_used(runnable, launch, known)
                    .filter(|files| files.output.is_some());
                files.map(|files| NamedFiles { input: None, ..files })
            }
            _ => None,
        }?;
        Some(NamedFiles { may_print: true, ..files })
    }

    pub fn brief_wait(&self, input: &[u8]) -> Duration {
        self.pace.brief_wait(input.len())
    }

    /// Whether an exit code that would reject is only what its own trouble came to.
    pub fn is_in_trouble(&self, launch: &Launch) -> bool {
        process::has_a_bug_of_its_own(launch)
            || process::set_up_trouble(&self.program.runnable, launch).is_some()
    }

    /// If it succeeded with nothing printed and a file left: where its output went.
    pub fn misplaced_output(&self, launch: &Launch) -> Option<String> {
        let is_silent =
            launch.end.is_success() && launch.stdout.is_empty() && !launch.left_files.is_empty();
        is_silent.then(|| process::writes_a_file(&self.program.runnable, launch))?
    }

    /// That it failed, and how, for a launch that did not end as its role demands.
    pub fn failure(&self, launch: Launch) -> String {
        let trouble = process::set_up_trouble(&self.program.runnable, &launch);
        match (trouble, reply::<()>(&self.program, launch)) {
            (Some(cause), _) => format!("{self} {cause}"),
            (_, Ok(Reply::Broke(breakdown))) => format!("{self} failed: {}", breakdown.detail),
            _ => format!("{self} failed: exit code 0"),
        }
    }
}

/// "the generator gen.py"
impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.program.runnable.name)
    }
}
