use crate::process::Program;
use crate::report::UsageSummary;

pub(super) fn usage(program: &Program, was_cut_off: bool) -> UsageSummary {
    let usage = program.usage();
    let slowest = if was_cut_off { program.allowance().time } else { usage.time };
    UsageSummary {
        slowest_seconds: slowest.as_secs_f64(),
        peak_memory_bytes: usage.memory,
        peak_memory_is_exact: usage.memory_is_exact,
        limit_seconds: program.allowance().time.as_secs_f64(),
        judge_seconds: program.judge.time.map(|time| time.as_secs_f64()),
        judge_memory_bytes: program.judge.memory,
        language: program.language_with_a_bonus,
        was_cut_off,
        is_sanitized: program.runnable.is_sanitized,
    }
}
