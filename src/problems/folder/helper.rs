//! A program that serves the check. Its failure is never the subject's verdict.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use super::case::Case;
use super::memo::Memo;
use crate::Error;
use crate::engine::{Cancelled, Halt, Reply};
use crate::problems::program::reply;
use crate::process::{self, Call, End, Launch, Program};

/// A brief run may take this many times the slowest full one, or else the floor. The floor halves
/// with each of the first overruns, since a brute force may be too slow for a third of all edits.
const BRIEF_FACTOR: u32 = 5;
const BRIEF_FLOOR: Duration = Duration::from_millis(250);
const MOST_HALVINGS: u32 = 3;
const LARGEST_HURRIED: usize = 4096;

pub(super) struct Helper {
    pub role: &'static str,
    pub program: Program,
    pub memo: Memo,
    pace: Mutex<Pace>,
}

#[derive(Clone, Copy, Default)]
struct Pace {
    slowest: Duration,
    overruns: u32,
}

/// How long a helper is waited for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    Fully,
    /// For a case that is only a try, and that it may never finish.
    Briefly,
}

impl Wait {
    /// On a small case of ours, a helper that is slow has met a value that it cannot count to.
    pub fn on(case: &Case) -> Wait {
        let is_hurried = !case.is_given() && case.input.len() <= LARGEST_HURRIED;
        if is_hurried { Wait::Briefly } else { Wait::Fully }
    }
}

impl Helper {
    pub fn new(role: &'static str, program: Program) -> Helper {
        Helper { role, program, memo: Memo::default(), pace: Mutex::default() }
    }

    /// Runs it as `edit` changes the call.
    pub fn run(
        &self,
        edit: impl FnOnce(&mut Call),
        input: &[u8],
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Launch, Halt> {
        let pace = || self.pace.lock().expect("nothing panics with this lock");
        let Pace { slowest, overruns } = *pace();
        let brief = (slowest * BRIEF_FACTOR).max(BRIEF_FLOOR / (1 << overruns.min(MOST_HALVINGS)));
        let edit = |call: &mut Call| {
            edit(call);
            call.time = if wait == Wait::Briefly { call.time.min(brief) } else { call.time };
        };
        let launch = self.program.run_with(edit, input, cancelled);
        let launch = launch.map_err(|error| Error::new(format!("{self}: {error}")))?;
        let mut pace = pace();
        match (launch.end, wait) {
            (End::Cancelled, _) => return Err(Halt::Cancelled),
            (End::OutOfTime, Wait::Briefly) => pace.overruns += 1,
            (End::Exited(_), Wait::Fully) => pace.slowest = pace.slowest.max(launch.usage.time),
            _ => {}
        }
        Ok(launch)
    }

    /// Whether an exit code that would reject is only what its own trouble came to.
    pub fn is_in_trouble(&self, launch: &Launch) -> bool {
        process::has_a_bug_of_its_own(launch)
            || process::set_up_trouble(&self.program.runnable, launch).is_some()
    }

    /// If it succeeded with nothing printed and a file left: where its output went.
    pub fn misplaced_output(&self, launch: &Launch) -> Option<String> {
        let is_silent =
            launch.end.is_success() && launch.stdout.is_empty() && launch.left_file.is_some();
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
