use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use super::{Counterexample, Problem, Typed};
use crate::engine::{Conclusion, Label, Verdict};
use crate::library::in_process::Report;

/// What a [`Check`](crate::Check) found. It displays as a report for people.
#[must_use = "an outcome may hold a counterexample"]
pub struct Outcome<P: Problem> {
    labels: BTreeMap<Label, u64>,
    counterexample: Option<Counterexample<P>>,
    report: Report,
}

impl<P: Problem> Outcome<P> {
    pub(super) fn new(
        problem: &P,
        name: &str,
        seed: u64,
        conclusion: Conclusion<Typed<'_, P>>,
        notes: Vec<String>,
    ) -> Self {
        let finding = conclusion.finding.as_ref();
        let counterexample = finding.map(|finding| Counterexample::new(problem, finding.failure()));
        let drawing = counterexample.as_ref().map(|found| found.drawing.as_str());
        let report = Report::new(name, seed, &conclusion, notes, "", drawing);
        Outcome { labels: conclusion.tally.labels, counterexample, report }
    }

    /// How the subject fared.
    pub fn verdict(&self) -> Verdict {
        self.report.verdict
    }

    /// The smallest failing case found.
    pub fn counterexample(&self) -> Option<&Counterexample<P>> {
        self.counterexample.as_ref()
    }

    /// Where the counterexample was saved.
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

    /// How many more cases [`only`](crate::Subject::only) left out.
    pub fn left_out(&self) -> u64 {
        self.report.left_out
    }

    /// How many of the cases run had each label.
    pub fn labels(&self) -> impl Iterator<Item = (Label, u64)> {
        self.labels.iter().map(|(&label, &count)| (label, count))
    }
}

impl<P: Problem> fmt::Display for Outcome<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.text)
    }
}

impl<P: Problem> fmt::Debug for Outcome<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
