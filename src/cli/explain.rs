//! Why a program failed: what one more run of the case shows. It comes after the verdict, which must not wait.

use super::finding::Presented;
use super::progress;
use crate::engine::{Cancelled, Verdict};
use crate::process::{self, Launch, Program};
use crate::report::Clue;
use crate::text;

/// A program that has failed, and the case that is reported.
pub(super) struct Failed<'a, T: Presented> {
    pub target: &'a T,
    pub program: &'a Program,
    pub case: T::Case,
    pub verdict: Verdict,
}

impl<T: Presented> Failed<'_, T> {
    /// A crash's is part of the verdict.
    pub fn standard_error(&self, cancelled: Cancelled<'_>) -> Option<Clue> {
        let is_shown = self.verdict == Verdict::Crash;
        let launch = (!is_shown).then(|| self.run(self.program, cancelled))??;
        let printed = Some(launch.stderr.trim_end()).filter(|printed| !printed.is_empty())?;
        Some(Clue { heading: "Its standard error", text: text::excerpt(printed) })
    }

    /// For C and C++, what the sanitizers and the compiler say.
    pub fn diagnosis(&self, cancelled: Cancelled<'_>) -> Vec<Clue> {
        let _bar = progress::waiting("looking for the cause, under the sanitizers");
        let is_sanitized = self.program.runnable.is_sanitized;
        let rebuilt = (!is_sanitized).then(|| self.program.sanitized(cancelled)).flatten();
        let report = rebuilt.as_ref().and_then(|program| {
            process::sanitizers_report(&program.runnable, &self.run(program, cancelled)?)
        });
        let warnings =
            process::compilers_warnings(&rebuilt.as_ref().unwrap_or(self.program).runnable);
        let clues = [("Under the sanitizers", report), ("The compiler warns", warnings)];
        clues
            .into_iter()
            .filter_map(|(heading, text)| Some(Clue { heading, text: text? }))
            .collect()
    }

    /// A hang has shown what it will long before its limit.
    fn run(&self, program: &Program, cancelled: Cancelled<'_>) -> Option<Launch> {
        let is_a_hang = self.verdict == Verdict::Timeout;
        let time = if is_a_hang { self.program.early_timeout() } else { program.allowance().time };
        self.target.launch(program, &self.case, time, cancelled)
    }
}
