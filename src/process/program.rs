//! Runs a program under its limits, warm or cold, and records the time and memory that it used.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::dialogue::{Dialogue, Speaker};
use super::invocation::{Allowance, End, Invocation, Launch, Usage, Variables};
use super::judge::{Judge, JudgeLimits};
use super::launch::{converse, launch};
use super::runnable::as_seen_from_anywhere;
use super::warm::Pool;
use super::workplace::Workplace;
use super::{NamedFiles, Runnable, conditions};
use crate::Error;

/// An early timeout is this many times the slowest run that finished, but no less than the floor.
const EARLY_FACTOR: u32 = 5;
const EARLY_FLOOR: Duration = Duration::from_millis(200);
/// Sanitized calls take several times the stack.
const SANITIZED_STACK_FACTOR: u64 = 4;
/// Every thread reserves as much address space as the stack limit, so that limit has a ceiling.
const MOST_STACK: u64 = 2 << 30;

/// The limits that the user and the problem set for a program.
#[derive(Clone, Copy)]
pub(crate) struct ProgramLimits {
    pub timeout: Option<Duration>,
    pub memory: Option<u64>,
    pub output: u64,
    pub judge: Judge,
}

/// The parts of one run that a caller may change.
pub(crate) struct RunOptions {
    pub words: Vec<OsString>,
    pub environment: Variables,
    pub time: Duration,
    pub files: Option<NamedFiles>,
    /// Says which ends are believed from a warm run. With `None`, the run is cold.
    pub trusted: Option<fn(End) -> bool>,
}

pub(crate) struct Program {
    pub runnable: Runnable,
    allowance: Allowance,
    /// Replaces the time in `allowance`, for a problem whose limit is worked out during the search.
    raised_time: Mutex<Duration>,
    /// What the judge allows its language.
    pub judge: JudgeLimits,
    /// The name of its language, if the judge raises the limits for that language.
    pub language_with_a_bonus: Option<&'static str>,
    /// Where its input and its output are, if not on its standard streams.
    pub files: Option<NamedFiles>,
    workplace: Workplace,
    pool: Option<Pool>,
    usage: Mutex<Usage>,
    first_file_left: OnceLock<OsString>,
}

impl Program {
    pub fn new(runnable: Runnable, limits: ProgramLimits) -> Program {
        let bonus = runnable.bonus();
        let judge = limits.judge.limits_with(bonus);
        let stack = limits.memory.max(judge.memory).unwrap_or(0);
        let factor = if runnable.is_sanitized { SANITIZED_STACK_FACTOR } else { 1 };
        conditions::prepare(stack.saturating_mul(factor).min(MOST_STACK));
        let allowance = allowance(&runnable, limits);
        let is_command = runnable.build_folder.is_none() && runnable.own_files.is_empty();
        let workplace = if is_command {
            Workplace::current()
        } else {
            Workplace::own(runnable.own_files.clone())
        };
        let language_with_a_bonus = runnable
            .language
            .map(|language| language.name)
            .filter(|_| judge != limits.judge.limits);
        Program {
            // A server has one empty folder for all its runs.
            pool: runnable.server.clone().filter(|_| runnable.own_files.is_empty()).map(Pool::new),
            runnable,
            allowance,
            raised_time: Mutex::new(allowance.time),
            judge,
            language_with_a_bonus,
            files: None,
            workplace,
            usage: Mutex::default(),
            first_file_left: OnceLock::new(),
        }
    }

    /// Builds it again with the sanitizers, if it is in C or C++. Its time limit stays.
    pub fn sanitized(&self, cancelled: &dyn Fn() -> bool) -> Option<Program> {
        let Allowance { time, memory, output, .. } = self.allowance();
        let limits = ProgramLimits { timeout: Some(time), memory, output, judge: Judge::default() };
        Some(Program {
            files: self.files.clone(),
            ..Program::new(self.runnable.sanitized(cancelled)?, limits)
        })
    }

    pub fn allowance(&self) -> Allowance {
        Allowance {
            time: *self.raised_time.lock().expect("nothing panics with this lock"),
            ..self.allowance
        }
    }

    pub fn raise_time_limit(&self, time: Duration) {
        let mut limit = self.raised_time.lock().expect("nothing panics with this lock");
        *limit = time.max(*limit);
    }

    /// What it would be allowed under other `limits`.
    pub fn allowance_under(&self, limits: ProgramLimits) -> Allowance {
        allowance(&self.runnable, limits)
    }

    /// The most time and memory that any cold run took. The time of a run that timed out is left out.
    pub fn usage(&self) -> Usage {
        *self.usage.lock().expect("nothing panics with this lock")
    }

    /// Whether it runs one case at a time, because it writes to the current folder.
    pub fn is_serial(&self) -> bool {
        self.workplace.is_serial()
    }

    /// A file that a built source has left in its working folder, if it has left any.
    pub fn first_file_left(&self) -> Option<&OsStr> {
        self.first_file_left
            .get()
            .map(OsString::as_os_str)
            .filter(|_| self.runnable.build_folder.is_some())
    }

    /// Runs it once, cold.
    pub fn run(&self, input: &[u8], cancelled: &dyn Fn() -> bool) -> Result<Launch, Error> {
        self.run_with(|_| {}, input, cancelled)
    }

    /// A run that takes longer than this is far slower than any so far, and has probably hung.
    pub fn early_timeout(&self) -> Duration {
        (self.usage().time * EARLY_FACTOR).max(EARLY_FLOOR).min(self.allowance().time)
    }

    /// Runs it once, with the options as `edit` leaves them.
    pub fn run_with(
        &self,
        edit: impl FnOnce(&mut RunOptions),
        input: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Launch, Error> {
        let Invocation { words, environment, folder } = self.runnable.invocation.clone();
        let (time, files) = (self.allowance().time, self.files.clone());
        let mut options = RunOptions { words, environment, time, files, trusted: None };
        edit(&mut options);
        let RunOptions { words, environment, time, files, trusted } = options;
        let invocation = Invocation { words, environment, folder };
        let allowance = Allowance { time, ..self.allowance() };
        let Some(pool) = self.pool.as_ref().filter(|_| files.is_none()) else {
            return self.launch(invocation, files, input, allowance, cancelled);
        };
        if let Some(trusted) = trusted
            && let Some(warm) = pool.run(&invocation, input, allowance, trusted, cancelled)
        {
            return Ok(warm);
        }
        let cold = self.launch(invocation.clone(), None, input, allowance, cancelled)?;
        pool.note_cold(&invocation, input, &cold);
        Ok(cold)
    }

    fn launch(
        &self,
        mut invocation: Invocation,
        files: Option<NamedFiles>,
        input: &[u8],
        allowance: Allowance,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Launch, Error> {
        // Then a command too runs in a folder of its own, so that it overwrites none of the user's files.
        if files.is_some() && self.runnable.build_folder.is_none() {
            invocation.words = invocation.words.iter().map(as_seen_from_anywhere).collect();
        }
        let launch_in = |folder: Option<&Path>| {
            launch(
                &Invocation { folder: folder.map(Into::into), ..invocation },
                input,
                allowance,
                cancelled,
            )
        };
        let launched = match files {
            Some(files) => files.around(allowance.output, launch_in),
            None => self
                .workplace
                .occupy(launch_in)
                .map(|(launch, left_files)| Launch { left_files, ..launch }),
        };
        let mut launch = launched.map_err(|error| self.runnable.cannot_launch(&error))?;
        self.note(&mut launch);
        Ok(launch)
    }

    /// Runs it once, for at most `time`, against an `interactor` that gets these further `arguments`. `accepts` is
    /// how that ends if the program is right.
    pub fn converse(
        &self,
        time: Duration,
        (interactor, arguments): (&Program, &[OsString]),
        accepts: End,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Dialogue, Error> {
        let placed = |program: &Program, folder: Option<&Path>| Invocation {
            folder: folder.map(Into::into),
            ..program.runnable.invocation.clone()
        };
        let in_both = |own: Option<&Path>, other: Option<&Path>| {
            let mut invocation = placed(interactor, other);
            invocation.words.extend_from_slice(arguments);
            let program = (&placed(self, own), Allowance { time, ..self.allowance() });
            converse(program, (&invocation, interactor.allowance()), accepts, cancelled)
        };
        let occupied = self
            .workplace
            .occupy(|own| Ok(interactor.workplace.occupy(|other| Ok(in_both(own, other)))?.0));
        let (dialogue, left_files) =
            occupied.map_err(|error| self.runnable.cannot_launch(&error))?;
        let mut dialogue = dialogue.map_err(|(speaker, error)| match speaker {
            Speaker::Program => self.runnable.cannot_launch(&error),
            Speaker::Interactor => interactor.runnable.cannot_launch(&error),
        })?;
        dialogue.program.left_files = left_files;
        self.note(&mut dialogue.program);
        interactor.note(&mut dialogue.interactor);
        Ok(dialogue)
    }

    /// Records its usage, and has its standard error name the user's file in place of a copy.
    fn note(&self, launch: &mut Launch) {
        if let (Some(copy), Some(source)) = (&self.runnable.copy, &self.runnable.source) {
            launch.stderr =
                launch.stderr.replace(&*copy.to_string_lossy(), &source.path.to_string_lossy());
        }
        self.record(launch);
    }

    fn record(&self, Launch { end, usage, left_files, .. }: &Launch) {
        if let Some(file) = left_files.first() {
            self.first_file_left.get_or_init(|| file.clone());
        }
        let mut most = self.usage.lock().expect("nothing panics with this lock");
        if !matches!(end, End::OutOfTime | End::Cancelled) {
            most.time = most.time.max(usage.time);
        }
        // A measured peak says more than a bound, which only reflects this process's own size.
        if (usage.memory_is_exact, usage.memory) > (most.memory_is_exact, most.memory) {
            *most = Usage { time: most.time, ..*usage };
        }
    }
}

fn allowance(runnable: &Runnable, limits: ProgramLimits) -> Allowance {
    let bonus = runnable.bonus();
    let memory = limits.memory.or(limits.judge.default_memory(bonus));
    Allowance {
        time: limits.timeout.unwrap_or(limits.judge.default_timeout(bonus)),
        // The sanitizer's own memory cannot be told from the program's.
        memory: memory.filter(|_| !runnable.is_sanitized),
        output: limits.output,
        counts_stderr: limits.judge.counts_stderr,
    }
}
