//! From the engine's finding to what is shown of it.

use std::iter;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use super::keep::keep;
use super::reproduce::{self, CaseSource};
use crate::engine::shrink::Shrunk;
use crate::engine::{Cancelled, Failure, Finding, Target, Verdict};
use crate::picture::Strip;
use crate::process::{Launch, Program};
use crate::report::{FindingSummary, Marked, Question};
use crate::text;

/// What a report needs of a problem, beyond what the engine does.
pub(super) trait Presented: Target + Sized {
    /// Whether shrinking may take long enough that the failure is worth a word before it.
    const SHRINKS_SLOWLY: bool = false;

    fn name(&self) -> String;

    /// PROBLEM, as it is typed.
    fn argument(&self) -> &Path;

    fn size_in_words(&self, case: &Self::Case) -> String;

    /// A word for a case that neither a file nor a generator gave as it is.
    fn how_it_was_made(&self, _case: &Self::Case) -> Option<&'static str> {
        None
    }

    /// What the user should know of a case that failed.
    fn caveat(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// A case that is too long to show, in a few words.
    fn shape_in_words(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// What else it takes to replay a case that has no expected answer.
    fn flags_for_no_answer(&self) -> Option<String> {
        None
    }

    /// What else it takes to make a failure that is in doubt a verdict.
    fn flags_to_accept(&self) -> Option<String> {
        None
    }

    /// A short command that prints the case, if there is one.
    fn piped(&self, case: &Self::Case) -> Option<String>;

    /// An interactive problem has a dialogue instead.
    fn has_answers(&self) -> bool {
        true
    }

    /// Runs a program on the case, for at most `time`.
    fn launch(
        &self,
        program: &Program,
        case: &Self::Case,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Option<Launch> {
        program.run_with(|call| call.time = time, &self.input(case), cancelled).ok()
    }

    /// Where two answers first differ, if they are compared piece by piece.
    fn first_difference(
        &self,
        _case: &Self::Case,
        expected: &[u8],
        actual: &[u8],
    ) -> Option<[Range<usize>; 2]> {
        let [mut rights, mut givens] = [expected, actual].map(text::tokens);
        let pairs = iter::from_fn(|| Some((rights.next(), givens.next())));
        let (right, given) =
            pairs.take_while(|pair| *pair != (None, None)).find(|(right, given)| right != given)?;
        Some([text::range_of(right, expected), text::range_of(given, actual)])
    }

    fn strips(&self, _failure: &Failure<Self>) -> Vec<Strip> {
        Vec::new()
    }
}

/// What the commands that replay a case need.
pub(super) struct Commands<'a> {
    /// They end each command.
    pub flags: &'a [String],
    /// The corpus that the user named, if any.
    pub corpus: Option<&'a Path>,
}

/// Where a command gets this case, which is put in a temporary file if it has to be.
fn source_of<T: Presented>(target: &T, case: &T::Case, file: Option<&Path>) -> CaseSource {
    let piped = || target.piped(case).map(CaseSource::Piped);
    let kept = || keep(&target.input(case), ".in").ok().map(CaseSource::File);
    let file = file.map(|file| CaseSource::File(file.to_owned()));
    file.or_else(piped).or_else(kept).unwrap_or(CaseSource::Piped("cat INPUT".to_owned()))
}

pub(super) fn summarise<T: Presented>(
    target: &T,
    finding: Finding<T>,
    Commands { flags, corpus }: &Commands<'_>,
) -> FindingSummary {
    let failure = finding.failure();
    let expected = |failure: &Failure<T>| {
        target.is_known(&failure.expected).then(|| target.output(&failure.expected))
    };
    let is_new = |flag: &String| expected(failure).is_none() && !flags.contains(flag);
    let flags = &[&Vec::from_iter(target.flags_for_no_answer().filter(is_new)), *flags].concat();
    let input = target.input(&failure.case);
    let source = source_of(target, &failure.case, finding.file());
    let reproduce = reproduce::command(target.argument(), &source, flags);
    let question = failure.question.clone().map(|reason| {
        let corpus = corpus.map(|folder| format!("--corpus={}", text::quoted(folder)));
        let saving: Vec<String> = ["--shrink".to_owned()]
            .into_iter()
            .chain(corpus)
            .chain(target.flags_to_accept())
            .collect();
        let accept = reproduce::command(target.argument(), &source, &[&saving[..], flags].concat());
        Question { reason, accept }
    });

    let input = String::from_utf8_lossy(&input).into_owned();
    let mut wholes = Vec::new();
    if let (true, CaseSource::File(file)) = (text::is_too_long(&input), &source) {
        wholes.push(("input", text::path(file)));
    }
    let mut shown = |part, answer: &[u8]| {
        let words = text::lossy(answer);
        let whole = text::is_too_long(&words).then(|| keep(answer, ".out").ok()).flatten();
        wholes.extend(whole.map(|file| (part, text::path(&file))));
        words
    };
    let answers = expected(failure)
        .zip(failure.actual.clone())
        .filter(|_| failure.verdict == Verdict::WrongAnswer);
    let marked = answers.and_then(|(expected, actual)| {
        let [right, given] = target.first_difference(&failure.case, &expected, &actual)?;
        Some([Marked::new(&expected, right), Marked::new(&actual, given)])
    });
    let unchecked = finding.shrunk.as_ref().and_then(|shrunk| shrunk.unchecked.as_ref());
    FindingSummary {
        verdict: failure.verdict,
        question,
        shape: text::is_too_long(&input).then(|| target.shape_in_words(&failure.case)).flatten(),
        input,
        unvalidated: unchecked
            .map(|other| String::from_utf8_lossy(&target.input(&other.case)).into_owned()),
        unvalidated_expected: unchecked
            .and_then(|other| expected(other))
            .map(|other| text::lossy(&other)),
        unvalidated_actual: unchecked.and_then(|other| other.actual.as_deref()).map(text::lossy),
        unvalidated_detail: unchecked
            .filter(|_| !target.has_answers())
            .map(|other| other.detail.clone()),
        unvalidated_reproduce: unchecked.map(|other| {
            reproduce::command(target.argument(), &source_of(target, &other.case, None), flags)
        }),
        expected: expected(failure).map(|expected| shown("expected", &expected)),
        actual: failure.actual.as_deref().map(|actual| shown("actual", actual)),
        path: finding.path.as_ref().map(|path| path.to_string_lossy().into_owned()),
        shrink_runs: finding.shrunk.as_ref().map_or(0, |shrunk| shrunk.runs),
        detail: failure.detail.clone(),
        reproduce,
        strips: target.strips(failure),
        origin: origin(target, &finding),
        wholes,
        marked,
        has_answers: target.has_answers(),
        clues: Vec::new(),
        failed_sample: finding.failed_sample,
        behaves_like: finding.behaves_like,
    }
}

fn origin<T: Presented>(target: &T, finding: &Finding<T>) -> String {
    let [size, first_size] =
        [finding.failure(), &finding.first].map(|failure| target.size_in_words(&failure.case));
    let made = target
        .how_it_was_made(&finding.first.case)
        .map_or(String::new(), |how| format!(" ({how})"));
    match (&finding.shrunk, &finding.name) {
        (Some(Shrunk { doubt: Some(_), .. }), _) if finding.is_as_it_came() => {
            format!("The first failure, not shrunk: {size}")
        }
        (Some(_), Some(name)) if finding.is_as_it_came() => {
            format!("Smallest found: {size}, the case from {name}")
        }
        (Some(shrunk), _) => {
            format!(
                "Smallest found: {size}, from {first_size}{made} in {}",
                text::counted(shrunk.runs, "run")
            )
        }
        (None, Some(name)) => format!("The case from {name}"),
        (None, None) => "The case".to_owned(),
    }
}
