use std::fmt;
use std::path::Path;

use super::case::Case;
use super::difference::first_difference;
use super::functions::Input;
use crate::engine::{Breakdown, Failure, Oracle, Verdict};
use crate::library::in_process::{Report, side_by_side};
use crate::text;

/// What came of a check, whatever the input's type.
pub(super) struct Checked {
    /// The smallest failing case that was found.
    pub case: Option<Case>,
    pub report: Report,
}

/// An answer's `Debug` text, and whether it agrees with the slow twin's.
pub(super) type Judged = (String, bool);

/// What the fast twin did in a child process.
pub(super) type FastReply = Result<Judged, Breakdown>;

/// What [`Twins::run`](crate::Twins::run) found. It displays as a report for people.
#[must_use = "an outcome may hold a counterexample"]
pub struct TwinsOutcome<T: ?Sized> {
    pub(super) input: Option<Input<T>>,
    pub(super) report: Report,
}

impl<T: ?Sized> TwinsOutcome<T> {
    /// The smallest input found on which the twins disagree.
    pub fn input(&self) -> Option<&T> {
        self.input.as_deref()
    }

    /// How the fast twin fared.
    pub fn verdict(&self) -> Verdict {
        self.report.verdict
    }

    /// Where the input's bytes were saved.
    pub fn path(&self) -> Option<&Path> {
        self.report.path.as_deref()
    }

    /// The seed that repeats this run.
    pub fn seed(&self) -> u64 {
        self.report.seed
    }

    /// The cases run, up to and including the first failure.
    pub fn cases(&self) -> u64 {
        self.report.cases
    }

    /// How many more cases [`only`](crate::Twins::only) left out.
    pub fn left_out(&self) -> u64 {
        self.report.left_out
    }
}

impl<T: ?Sized> fmt::Display for TwinsOutcome<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.text)
    }
}

impl<T: ?Sized> fmt::Debug for TwinsOutcome<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The input and both answers. Where the user's own comparison has rejected them, a difference in their
/// texts may be one that it allows, so none is marked.
pub(super) fn drawing<O: Oracle<Case = Case, Answer = String>>(
    failure: &Failure<O>,
    has_a_comparison: bool,
) -> String {
    let Failure { case, expected, answer, detail, only_in_working, .. } = failure;
    let remark = match answer {
        None => detail.clone(),
        Some(_) if has_a_comparison => "`compare` rejects these answers.".to_owned(),
        Some(_) if *only_in_working => "They look alike, but are not equal.".to_owned(),
        Some(actual) => first_difference(&case.text, expected, actual).unwrap_or_default(),
    };
    let answers = side_by_side(expected, answer.as_deref(), &remark);
    text::inert(format!("{}\n\n{answers}", case.text.trim()).trim_end())
}
