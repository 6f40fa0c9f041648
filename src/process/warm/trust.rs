//! The rules for when the result of a warm run may be used in place of a cold run's.
//!
//! They start no process and read no clock. The pool reports each run, and does as they say.

use std::collections::VecDeque;
use std::time::Duration;

use crate::process::invocation::{Allowance, Usage};

/// This many runs are cold at first, so that a replay of a case or two starts no server.
const FIRST_COLD: usize = 2;
/// With a larger input, or a slower program, starting the interpreter is a small part of a run.
pub(super) const LARGEST_INPUT: usize = 256 << 10;
const SLOWEST_PROGRAM: Duration = Duration::from_millis(500);
/// A time below this is too noisy to count as a record.
const NOISE: Duration = Duration::from_millis(10);
/// Each run lowers the time record by one part in this many, since a JVM speeds up as it runs.
const RECORD_DECAY: u32 = 256;
/// A cold run is compared with this many of the latest warm runs.
const REMEMBERED: usize = 256;
/// Warm runs stop when wasted runs outnumber useful ones by more than this, plus a share per job.
const SPARE_WASTED_RUNS: usize = 8;
const SPARE_WASTED_RUNS_PER_JOB: usize = 2;

/// Hashes of what a run was given, and of its exit status and output.
#[derive(Clone, Copy)]
pub(super) struct RunDigest {
    pub request: u64,
    pub result: u64,
}

/// A warm run that finished.
#[derive(Clone, Copy)]
pub(super) struct WarmRun {
    pub digest: RunDigest,
    pub usage: Usage,
    /// Whether the caller accepts this exit status from a warm run.
    pub has_trusted_end: bool,
    /// Whether it was its server's first run. Its time then includes the server's start.
    pub is_first: bool,
    /// Whether the server said that it cannot make another run.
    pub is_last: bool,
    /// The server's own peak memory, if runs share it. It includes the stack, which `usage` omits.
    pub server_memory: Option<u64>,
}

/// What to do after a warm run. If its result is not used, the run is repeated cold.
#[derive(Debug, PartialEq)]
pub(super) struct WarmOutcome {
    pub use_result: bool,
    pub keep_server: bool,
}

/// What one program's runs have shown so far.
#[derive(Default)]
pub(super) struct Trust {
    is_lost: bool,
    cold_runs: usize,
    quickest_cold: Option<Duration>,
    /// A warm run beyond these may be the slowest or the largest of all, so it is measured cold.
    record_time: Duration,
    record_memory: u64,
    recent: VecDeque<RunDigest>,
    useful_runs: usize,
    wasted_runs: usize,
}

impl Trust {
    /// Whether the next run may be warm.
    pub fn allows(&self, input_size: usize, allowance: Allowance) -> bool {
        let slowest = SLOWEST_PROGRAM.min(allowance.time / 2);
        let is_quick = self.quickest_cold.is_some_and(|time| time < slowest);
        !self.is_lost && self.cold_runs >= FIRST_COLD && is_quick && input_size <= LARGEST_INPUT
    }

    /// Stops all warm runs of this program.
    pub fn lose(&mut self) {
        self.is_lost = true;
    }

    /// Trust is lost if a warm run gave another result for the same request.
    pub fn note_cold(&mut self, cold: RunDigest, time: Duration) {
        self.cold_runs += 1;
        self.quickest_cold = Some(time.min(self.quickest_cold.unwrap_or(time)));
        let differs = |warm: &RunDigest| warm.request == cold.request && warm.result != cold.result;
        self.is_lost |= self.recent.iter().any(differs);
    }

    /// Notes a warm run that saved no start. `jobs` is the most runs that were under way at once.
    pub fn note_wasted(&mut self, jobs: usize) {
        self.wasted_runs += 1;
        let spare = SPARE_WASTED_RUNS + SPARE_WASTED_RUNS_PER_JOB * jobs;
        self.is_lost |= self.wasted_runs > self.useful_runs + spare;
    }

    pub fn rule_on(&mut self, run: WarmRun, allowance: Allowance, jobs: usize) -> WarmOutcome {
        self.recent.truncate(REMEMBERED - 1);
        self.recent.push_front(run.digest);

        let time = if run.is_first { Duration::ZERO } else { run.usage.time };
        let is_slow = self.note_time(time, allowance.time);
        let is_large = self.note_memory(&run, allowance.memory.unwrap_or(u64::MAX));
        // A server's first run is always repeated cold, so that the two can be compared.
        let use_result = run.has_trusted_end && !run.is_first && !is_slow && !is_large;
        // A heap that has grown would make every later run look large.
        let has_grown = is_large && !run.is_first;
        let keep_server = !run.is_last && !has_grown;
        if use_result && keep_server {
            self.useful_runs += 1;
        } else {
            self.note_wasted(jobs);
        }
        WarmOutcome { use_result, keep_server }
    }

    /// Whether `time` is a record, or is over a quarter of the limit.
    fn note_time(&mut self, time: Duration, limit: Duration) -> bool {
        let is_slow = time > self.record_time.max(NOISE) || time > limit / 4;
        self.record_time -= self.record_time / RECORD_DECAY;
        if is_slow {
            let margin = time / 10;
            self.record_time = self.record_time.max(time + margin);
        }
        is_slow
    }

    /// Whether the run's memory is a record, or it or its server came near the limit.
    fn note_memory(&mut self, run: &WarmRun, limit: u64) -> bool {
        let memory = run.usage.memory;
        let is_large = memory > self.record_memory || memory > limit / 2;
        if is_large {
            let margin = memory / 4;
            self.record_memory = self.record_memory.max(memory + margin);
        }
        is_large || run.server_memory.is_some_and(|peak| peak > limit / 4 * 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);
    const AMPLE: Allowance =
        Allowance { time: Duration::from_secs(9), memory: None, output: 0, counts_stderr: false };
    const USUAL: WarmRun = WarmRun {
        digest: RunDigest { request: 1, result: 1 },
        usage: Usage { time: MS, memory: 100, memory_is_exact: false },
        has_trusted_end: true,
        is_first: false,
        is_last: false,
        server_memory: None,
    };
    const USE: WarmOutcome = WarmOutcome { use_result: true, keep_server: true };
    const REPEAT_COLD: WarmOutcome = WarmOutcome { use_result: false, keep_server: true };
    const REPLACE_SERVER: WarmOutcome = WarmOutcome { use_result: false, keep_server: false };

    fn after_cold_runs(milliseconds: &[u32]) -> Trust {
        let mut trust = Trust::default();
        milliseconds.iter().for_each(|&time| trust.note_cold(USUAL.digest, MS * time));
        trust
    }

    fn with_a_started_server() -> Trust {
        let mut trust = after_cold_runs(&[20, 20]);
        let first = WarmRun { is_first: true, ..using(900, 100) };
        assert_eq!(trust.rule_on(first, AMPLE, 1), REPEAT_COLD);
        trust
    }

    fn using(milliseconds: u32, memory: u64) -> WarmRun {
        WarmRun { usage: Usage { time: MS * milliseconds, memory, ..USUAL.usage }, ..USUAL }
    }

    #[test]
    fn only_a_quick_program_on_a_small_input_runs_warm_and_not_at_first() {
        assert!(after_cold_runs(&[900, 20, 900]).allows(LARGEST_INPUT, AMPLE));
        assert!(!after_cold_runs(&[20, 20]).allows(LARGEST_INPUT + 1, AMPLE));
        assert!(!after_cold_runs(&[20]).allows(0, AMPLE));
        assert!(!after_cold_runs(&[500, 500]).allows(0, AMPLE));
        assert!(!after_cold_runs(&[20, 20]).allows(0, Allowance { time: MS * 40, ..AMPLE }));
    }

    #[test]
    fn a_cold_run_that_contradicts_a_warm_one_stops_warm_runs() {
        for (request, result, is_allowed) in [(1, 1, true), (2, 2, true), (1, 2, false)] {
            let mut trust = with_a_started_server();
            trust.note_cold(RunDigest { request, result }, MS);
            assert_eq!(trust.allows(0, AMPLE), is_allowed);
        }
    }

    #[test]
    fn a_run_that_fails_or_nears_a_limit_is_repeated_cold() {
        let memory = |limit| Allowance { memory: Some(limit), ..AMPLE };
        for (run, allowance, ruling) in [
            (WarmRun { has_trusted_end: false, ..USUAL }, AMPLE, REPEAT_COLD),
            (WarmRun { is_last: true, ..USUAL }, AMPLE, WarmOutcome { keep_server: false, ..USE }),
            (using(6, 100), Allowance { time: MS * 20, ..AMPLE }, REPEAT_COLD),
            (USUAL, memory(199), REPLACE_SERVER),
            (WarmRun { server_memory: Some(150), ..USUAL }, memory(200), USE),
            (WarmRun { server_memory: Some(151), ..USUAL }, memory(200), REPLACE_SERVER),
        ] {
            assert_eq!(with_a_started_server().rule_on(run, allowance, 1), ruling);
        }
    }

    #[test]
    fn a_record_is_measured_cold_once_and_a_time_record_fades() {
        let mut trust = with_a_started_server();
        let mut rule = |time, memory| trust.rule_on(using(time, memory), AMPLE, 1);
        assert_eq!([rule(1, 200), rule(1, 240)], [REPLACE_SERVER, USE]);
        assert_eq!([rule(50, 100), rule(54, 100)], [REPEAT_COLD, USE]);
        assert!((0..RECORD_DECAY).all(|_| rule(10, 100) == USE));
        assert_eq!(rule(50, 100), REPEAT_COLD);
    }

    #[test]
    fn warm_runs_stop_once_they_waste_more_starts_than_they_save() {
        for (useful, jobs, tolerated) in [(0, 1, 9), (5, 1, 14), (0, 4, 15)] {
            let mut trust = with_a_started_server();
            assert!((0..useful).all(|_| trust.rule_on(USUAL, AMPLE, jobs) == USE));
            (0..tolerated).for_each(|_| trust.note_wasted(jobs));
            assert!(trust.allows(0, AMPLE));
            trust.note_wasted(jobs);
            assert!(!trust.allows(0, AMPLE));
        }
    }
}
