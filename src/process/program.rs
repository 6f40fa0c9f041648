//! A program under its limits, and what it has used.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::invocation::{Allowance, End, Invocation, Launch, RunOptions, Usage};
use super::judge::{Bonus, Judge, JudgeLimits};
use super::launch::launch;
use super::warm::Pool;
use super::workplace::Workplace;
use super::{Runnable, conditions};
use crate::Error;

/// An early timeout comes at this many times the slowest run that finished, or at the floor.
const EARLY_FACTOR: u32 = 5;
const EARLY_FLOOR: Duration = Duration::from_millis(200);
/// Sanitized calls take several times the stack.
const SANITIZED_STACK_FACTOR: u64 = 4;
/// Each thread reserves as much as the stack may take, which must stay within reason.
const MOST_STACK: u64 = 2 << 30;

/// What the user and the problem ask of a program.
#[derive(Clone, Copy)]
pub(crate) struct ProgramLimits {
    pub timeout: Option<Duration>,
    pub memory: Option<u64>,
    pub output: u64,
    pub judge: Judge,
}

pub(crate) struct Program {
    pub runnable: Runnable,
    allowance: Allowance,
    /// A time limit that was only worked out later.
    raised_time: OnceLock<Duration>,
    /// What the judge allows its language.
    pub judge: JudgeLimits,
    /// Its language, if that makes a difference to the judge.
    pub language_with_a_bonus: Option<&'static str>,
    workplace: Workplace,
    pool: Option<Pool>,
    usage: Mutex<Usage>,
}

impl Program {
    pub fn new(runnable: Runnable, limits: ProgramLimits) -> Program {
        let bonus = runnable.language.map_or(Bonus::NONE, |language| language.bonus);
        let judge = limits.judge.limits_with(bonus);
        let stack = limits.memory.max(judge.memory).unwrap_or(0);
        let factor = if runnable.is_sanitized { SANITIZED_STACK_FACTOR } else { 1 };
        conditions::prepare(stack.saturating_mul(factor).min(MOST_STACK));
        let allowance = Allowance {
            time: limits.timeout.unwrap_or(limits.judge.default_timeout(bonus)),
            // The sanitizer's own memory cannot be told from the program's.
            memory: limits
                .memory
                .or(limits.judge.default_memory(bonus))
                .filter(|_| !runnable.is_sanitized),
            output: limits.output,
        };
        let is_command = runnable.build_folder.is_none();
        let workplace = if is_command { Workplace::current() } else { Workplace::own() };
        let language_with_a_bonus =
            runnable.language.map(|it| it.name).filter(|_| judge != limits.judge.limits);
        Program {
            pool: runnable.server.clone().map(Pool::new),
            runnable,
            allowance,
            raised_time: OnceLock::new(),
            judge,
            language_with_a_bonus,
            workplace,
            usage: Mutex::default(),
        }
    }

    pub fn allowance(&self) -> Allowance {
        Allowance {
            time: *self.raised_time.get().unwrap_or(&self.allowance.time),
            ..self.allowance
        }
    }

    /// Replaces the time limit, once.
    pub fn raise_time_limit(&self, time: Duration) {
        self.raised_time.get_or_init(|| time);
    }

    /// The most that any cold run took. One that ran out of time has no time to count.
    pub fn usage(&self) -> Usage {
        *self.usage.lock().expect("nothing panics with this lock")
    }

    /// Whether its runs have had to take turns, as it writes to the current folder.
    pub fn is_serial(&self) -> bool {
        self.workplace.is_serial()
    }

    /// One cold run.
    pub fn run(&self, input: &[u8], cancelled: &dyn Fn() -> bool) -> Result<Launch, Error> {
        self.run_with(|_| {}, input, cancelled)
    }

    /// A time after which a run is far slower than any so far.
    pub fn early_timeout(&self) -> Duration {
        (self.usage().time * EARLY_FACTOR).max(EARLY_FLOOR).min(self.allowance().time)
    }

    /// Runs it as `edit` changes the call.
    pub fn run_with(
        &self,
        edit: impl FnOnce(&mut RunOptions),
        input: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Launch, Error> {
        let Invocation { words, environment, folder } = self.runnable.invocation.clone();
        let mut call =
            RunOptions { words, environment, time: self.allowance().time, trusted: None };
        edit(&mut call);
        let RunOptions { words, environment, time, trusted } = call;
        let (invocation, allowance) =
            (Invocation { words, environment, folder }, Allowance { time, ..self.allowance() });
        let Some(pool) = &self.pool else {
            return self.launch(invocation, input, allowance, cancelled);
        };
        if let Some(warm) =
            trusted.and_then(|it| pool.run(&invocation, input, allowance, it, cancelled))
        {
            return Ok(warm);
        }
        let cold = self.launch(invocation.clone(), input, allowance, cancelled)?;
        pool.note_cold(&invocation, input, &cold);
        Ok(cold)
    }

    fn launch(
        &self,
        invocation: Invocation,
        input: &[u8],
        allowance: Allowance,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Launch, Error> {
        let launched = self.workplace.run(|folder| {
            launch(
                &Invocation { folder: folder.map(Into::into), ..invocation },
                input,
                allowance,
                cancelled,
            )
        });
        let mut launch = launched.map_err(|error| self.runnable.cannot_launch(&error))?;
        if let Some((copy, source)) = self.runnable.copy.as_ref().zip(self.runnable.source.as_ref())
        {
            launch.stderr =
                launch.stderr.replace(&*copy.to_string_lossy(), &source.path.to_string_lossy());
        }
        self.record(&launch);
        Ok(launch)
    }

    fn record(&self, Launch { end, usage, .. }: &Launch) {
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
