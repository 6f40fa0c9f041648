//! A closer look at a program's first failure.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{
    Attempt, Cancelled, Deadline, Executor, Failure, Halt, Target, Verdict, evaluate,
};
use crate::process::{self, Launch, Program};
use crate::{Error, text};

/// How many cases it takes to tell a habit, which is set-up trouble, from a bug on the odd case.
const PROBES: usize = 4;
/// Running the samples again only changes a headline, and a slow program needs its time for shrinking.
const TIME_FOR_SAMPLES: Duration = Duration::from_secs(1);
/// Longer answers are not worth quoting in a headline.
const SHORT_ANSWER: usize = 20;

pub(crate) struct Triage<'a, T: Target> {
    pub program: &'a Program,
    /// The same program, as the engine asks it.
    pub subject: &'a dyn Executor<T>,
    pub target: &'a T,
    pub attempt: Attempt<'a>,
    /// Whether the problem's judge may pass the input and the output through files.
    pub may_use_files: bool,
}

impl<T: Target> Triage<'_, T> {
    /// With `habits`, that includes what it prints or leaves out on every case.
    pub fn refuse_set_up_trouble(&self, failure: &Failure<T>, habits: bool) -> Result<(), Halt> {
        let runnable = &self.program.runnable;
        // A loop over a file that never opened can end in any way.
        let is_suspect = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash)
            || process::reading_line(runnable).is_some();
        if !is_suspect {
            return Ok(());
        }
        let launch = self.program.run(&self.target.input(&failure.case), self.attempt.cancelled)?;
        let mut cause = process::set_up_trouble(runnable, &launch);
        if habits && cause.is_none() && failure.verdict == Verdict::WrongAnswer {
            cause = if is_silent(failure) {
                let is_always =
                    self.probes()?.iter().all(|output| output.as_deref().is_some_and(is_silent));
                let named = self.program.files.as_ref().and_then(|files| files.output.as_ref());
                let unwritten =
                    named.map(|name| format!("writes nothing to {name}, which --files names"));
                unwritten
                    .or_else(|| process::writes_a_file(runnable, &launch))
                    .filter(|_| is_always)
            } else if self.with_debug_output(failure).is_some() {
                self.debug_output(&self.probes()?)
            } else {
                None
            };
        }
        let Some(cause) = cause else { return Ok(()) };
        let error = Error::new(format!("{} {cause}", runnable.name));
        Err(if self.may_use_files { suggest_files(error, self.program, &launch) } else { error }
            .into())
    }

    /// In words that follow the program's name.
    pub fn failed_sample(&self, first: &Failure<T>) -> Result<Option<String>, Halt> {
        let worth_it = Deadline::after(TIME_FOR_SAMPLES.saturating_sub(self.program.usage().time));
        for (place, sample) in self.target.samples().into_iter().enumerate() {
            let Ok(case) = self.target.open(&sample.case, self.attempt.cancelled) else { continue };
            let is_first = self.target.input(&case) == self.target.input(&first.case);
            // One run may overrun the time.
            let is_run =
                !is_first && !worth_it.has_passed() && (place == 0 || !self.attempt.is_over());
            let own = if is_run { self.failure_on(&case, self.attempt.cancelled)? } else { None };
            let Some(failure) = own.as_deref().or(is_first.then_some(first)) else { continue };
            let expected = text::lossy(&self.target.output(&failure.expected));
            let is_short = |answer: &String| {
                (1..=SHORT_ANSWER).contains(&answer.len()) && !answer.contains('\n')
            };
            let how = match wrong_output(failure)
                .filter(|actual| is_short(actual) && is_short(&expected))
            {
                Some(actual) => {
                    format!("{} for {}", text::visible(&actual), text::visible(&expected))
                }
                None => failure.verdict.to_string(),
            };
            return Ok(Some(format!("fails a sample itself ({}: {how})", sample.name)));
        }
        Ok(None)
    }

    /// How it does on the samples and some generated cases.
    fn probes(&self) -> Result<Vec<Option<Arc<Failure<T>>>>, Halt> {
        let is_over = &|| self.attempt.is_over();
        let samples = self
            .target
            .samples()
            .into_iter()
            .filter_map(|listed| self.target.open(&listed.case, is_over).ok());
        let schedule = self.target.schedule(0);
        let generated =
            (0..PROBES as u64).filter_map(|index| Some(schedule.case(index, is_over).ok()?.case));
        let probes = samples
            .chain(generated)
            .take(PROBES)
            .map(|case| self.failure_on(&case, is_over))
            .collect();
        // Too few would show a habit where there is none.
        if self.attempt.is_over() { Err(Halt::Cancelled) } else { probes }
    }

    fn failure_on(
        &self,
        case: &T::Case,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Arc<Failure<T>>>, Halt> {
        match evaluate(self.target, &[self.subject], case, Attempt::exact(cancelled)) {
            // Trouble with another case must not hide the failure that is in hand.
            Err(Halt::Skipped(_) | Halt::Fault(_)) => Ok(None),
            other => Ok(other?.failure().cloned()),
        }
    }

    /// If it fails the first probe and another, and none but by printing more than the answer.
    fn debug_output(&self, probes: &[Option<Arc<Failure<T>>>]) -> Option<String> {
        let failures = probes.iter().flatten().map(|failure| self.with_debug_output(failure));
        let failures: Vec<_> = failures.collect::<Option<_>>()?;
        let (output, answer) =
            failures.first().filter(|_| failures.len() > 1 && probes[0].is_some())?;
        Some(format!(
            "prints debug output around the right answer, which a judge rejects. Remove it, or send it \
             to standard error. For the sample, whose answer is {}, it printed:\n{}",
            text::excerpt(answer),
            text::excerpt(output)
        ))
    }

    /// Its output and the right answer, if the first is the second with debug output.
    fn with_debug_output(&self, failure: &Failure<T>) -> Option<(String, String)> {
        let (output, answer) =
            (wrong_output(failure)?, text::lossy(&self.target.output(&failure.expected)));
        (holds_answer(&output, &answer) && adds_prose(&output, &answer)).then_some((output, answer))
    }
}

/// Adds the flag that would give the program the files that it has used in this launch, if their names are clear.
pub(crate) fn suggest_files(error: Error, program: &Program, launch: &Launch) -> Error {
    let named = program.files.clone().unwrap_or_default();
    let used = process::files_used(&program.runnable, launch, &named);
    match used
        .filter(|used| (&used.input, &used.output) != (&named.input, &named.output))
        .map(|used| used.flag())
    {
        Some(flag) => error
            .followed_by(&format!("If the judge uses such files, add {flag}"))
            .with_remedy([flag]),
        None => error,
    }
}

fn is_silent<T: Target>(failure: &Failure<T>) -> bool {
    wrong_output(failure).is_some_and(|output| output.is_empty())
}

fn wrong_output<T: Target>(failure: &Failure<T>) -> Option<String> {
    failure.actual.as_deref().filter(|_| failure.verdict == Verdict::WrongAnswer).map(text::lossy)
}

/// Whether the answer stands among other things: first, last, or on a line of its own.
fn holds_answer(output: &str, answer: &str) -> bool {
    let mut words =
        output.split(|c: char| c.is_whitespace() || ":=".contains(c)).filter(|t| !t.is_empty());
    let mut places = [words.next(), words.next_back()].into_iter().flatten().chain(output.lines());
    let is_the_answer = |text: &str| text::same_tokens(text.as_bytes(), answer.as_bytes());
    !is_the_answer(output) && places.any(is_the_answer)
}

/// Whether the output adds what could be no further answer: a label, or several words. One answer too
/// many is a bug in the program's logic.
fn adds_prose(output: &str, answer: &str) -> bool {
    let known: HashSet<&str> = answer.split_whitespace().collect();
    let is_new = |word: &&str| !known.contains(word) && word.parse::<f64>().is_err();
    let added: HashSet<&str> = output.split_whitespace().filter(is_new).collect();
    added.len() > 1 || added.iter().any(|word| !word.chars().all(char::is_alphanumeric))
}
