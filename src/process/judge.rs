//! A judge's limits on time and memory, and the bonus that it gives to slow languages.

use std::time::Duration;

use super::invocation::MEGABYTE;

/// Without `--timeout` or an enforced limit, a program has at least this long.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// A problem that states no time limit is taken to have this one, to find a language's default.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// A language's runtime alone can exceed a tight memory limit, so judges allow it at least this.
const LEAST_MEMORY_OF_A_RUNTIME: u64 = 128 * MEGABYTE;

/// A problem's limits, and how its judge applies them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Judge {
    /// The limits for C++, before any bonus.
    pub limits: JudgeLimits,
    /// The memory for Java and Kotlin, if the problem names one of its own.
    pub jvm_memory: Option<u64>,
    /// Whether every language has the same limits, and no [`Bonus`].
    pub is_even_handed: bool,
    /// Whether going over is a verdict, and not only a warning.
    pub is_enforced: bool,
    /// Whether the limit on output is on standard output and standard error together.
    pub counts_stderr: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct JudgeLimits {
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
}

/// How Baekjoon raises a problem's limits for one language: it multiplies each, and then adds to it.
/// The figures are `bojPolicies`, in testcase.ac's `backend/internal/executionlimits/executionlimits.go`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bonus {
    pub time_factor: u32,
    pub extra_seconds: u64,
    pub memory_factor: u64,
    pub extra_megabytes: u64,
    pub is_on_jvm: bool,
}

impl Bonus {
    pub const NONE: Bonus = Bonus {
        time_factor: 1,
        extra_seconds: 0,
        memory_factor: 1,
        extra_megabytes: 0,
        is_on_jvm: false,
    };

    fn time(self, time: Duration) -> Duration {
        time * self.time_factor + Duration::from_secs(self.extra_seconds)
    }
}

impl Judge {
    pub(super) fn limits_with(self, bonus: Bonus) -> JudgeLimits {
        if self.is_even_handed {
            return self.limits;
        }
        let raised = |bytes| bytes * bonus.memory_factor + bonus.extra_megabytes * MEGABYTE;
        JudgeLimits {
            time: self.limits.time.map(|time| bonus.time(time)),
            memory: self.jvm_memory.filter(|_| bonus.is_on_jvm).or(self.limits.memory.map(raised)),
        }
    }

    pub(super) fn default_timeout(self, bonus: Bonus) -> Duration {
        match self.limits_with(bonus).time {
            Some(time) if self.is_enforced => time,
            time => time.unwrap_or(bonus.time(USUAL_TIME)).max(LEAST_TIME),
        }
    }

    pub(super) fn default_memory(self, bonus: Bonus) -> Option<u64> {
        let memory = self.limits_with(bonus).memory.filter(|_| self.is_enforced)?;
        let has_a_runtime = !self.is_even_handed && bonus.extra_seconds > 0;
        Some(if has_a_runtime { memory.max(LEAST_MEMORY_OF_A_RUNTIME) } else { memory })
    }
}
