//! How strong a folder's own fixed cases are: what they catch, and which bounds they reach.

use std::fs;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fixed::Fixed;
use super::layout::{Convention, Wrong};
use super::{Folder, Solution};
use crate::engine::corpus::short_digest;
use crate::engine::scan::{self, scan};
use crate::engine::{Attempt, Cancelled, Failure, Halt, Store, Verdict, evaluate};
use crate::format::Profile;
use crate::{Error, files};

/// The test that rejects a wrong solution.
pub(crate) struct Rejected {
    pub test: Arc<Fixed>,
    pub name: String,
    pub failure: Arc<Failure<Folder>>,
    /// Its place among the tests, from 1.
    pub number: u64,
    /// Whether the solution got the verdicts that it is filed under, as far as it was run.
    pub is_as_filed: bool,
}

/// A failure, with the place of its case among the tests.
type FailedTest = (usize, Arc<Failure<Folder>>);

impl Folder {
    /// Gives the test on which the solution fails as it is filed, or else the first that it fails.
    pub fn reject(
        &self,
        wrong: &Wrong,
        solution: &Solution,
        tests: &[Arc<Fixed>],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Rejected>, Halt> {
        let (expectation, mut failures) = (&wrong.expectation, Vec::new());
        let (mut first, mut decisive, mut next, mut is_permitted) = (None, None, 0, true);
        while let Some((place, failure)) = self.next_failure(solution, tests, next, cancelled)? {
            let (test, name) = (tests[place].clone(), tests[place].name.clone());
            let case =
                test.flags.as_ref().and_then(|flags| flags.of_case.as_deref()).unwrap_or_default();
            let case = case.trim_start_matches("data/").trim_end_matches(".in").to_owned();
            let verdict = failure.verdict;
            is_permitted &= expectation.permits(&case, verdict);
            failures.push((case, verdict));
            let rejected =
                Rejected { test, name, failure, number: place as u64 + 1, is_as_filed: false };
            if decisive.is_none() && expectation.has_what_it_requires(&failures) {
                decisive = Some(rejected);
            } else {
                first = first.or(Some(rejected));
            }
            // Each further timeout would cost the whole limit.
            let is_settled =
                !is_permitted || verdict == Verdict::Timeout || !expectation.forbids_something();
            next = if decisive.is_some() && is_settled { tests.len() } else { place + 1 };
        }
        Ok(decisive.map(|it| Rejected { is_as_filed: is_permitted, ..it }).or(first))
    }

    fn next_failure(
        &self,
        solution: &Solution,
        tests: &[Arc<Fixed>],
        from: usize,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<FailedTest>, Halt> {
        let work = |place: usize, cancelled: Cancelled<'_>| {
            let case = self.open(&tests[place], cancelled);
            match case
                .and_then(|case| evaluate(self, &[solution], &case, Attempt::quick(cancelled)))
            {
                Ok(evaluation) => {
                    match evaluation.failure().filter(|failure| failure.is_confirmed()) {
                        Some(failure) => ControlFlow::Break(Ok(Some((place, failure.clone())))),
                        None => ControlFlow::Continue(Ok(None)),
                    }
                }
                Err(Halt::Skipped(_)) => ControlFlow::Continue(Ok(None)),
                Err(halt) => ControlFlow::Break(Err(halt)),
            }
        };
        let mut last = Ok(None);
        scan(scan::all_cores(), from..tests.len(), cancelled, work, |result| last = result);
        if cancelled() { Err(Halt::Cancelled) } else { last }
    }

    /// The bounds of the spec, or of the validator, that none of the `tests` touches. Nothing if those are unknown.
    pub fn bounds_missed_by(
        &self,
        tests: &[Arc<Fixed>],
        cancelled: Cancelled<'_>,
    ) -> Option<Vec<String>> {
        let spec = self.maker.spec_to_draw_from(cancelled).ok()??;
        let mut seen = Profile::default();
        for test in tests {
            // A test that the spec cannot read may touch any of them.
            seen.include(&spec.profile(&self.open(test, cancelled).ok()?.input).ok()?);
        }
        let bounds = Some(self.maker.bounds_of(&seen)).filter(|bounds| !bounds.is_empty())?;
        Some(
            bounds
                .into_iter()
                .filter(|bound| !bound.is_touched)
                .map(|bound| bound.in_words)
                .collect(),
        )
    }

    /// Writes the failure's case and its answer into `folder`, named after the solution. Gives the case's path.
    pub fn write_as_a_test(
        &self,
        failure: &Failure<Folder>,
        solution: &Path,
        folder: &Path,
    ) -> Result<PathBuf, Error> {
        let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
        let stem =
            stem.replace(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '-', "_");
        let input = folder.join(format!("{stem}-{}.in", short_digest(&failure.case.input)));
        let kind = if self.layout.convention == Convention::Icpc { "ans" } else { "out" };
        // An interactor that has judged the case has done without one.
        let answer = failure.expected.clone().or(self.is_interactive().then(Default::default));
        fs::create_dir_all(folder).map_err(|error| Error::in_file(folder, error))?;
        let answer = answer.map(|answer| (input.with_extension(kind), answer));
        for (path, content) in
            answer.into_iter().chain([(input.clone(), failure.case.input.clone())])
        {
            match files::write_new(&path, &content) {
                // Its name shows that it has the same case.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                other => other.map_err(|error| Error::in_file(&path, error))?,
            }
        }
        Ok(input)
    }
}
