//! The pipeline: load, search, shrink, save, diagnose.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use super::diagnose::{Diagnosis, Mistake};
use super::search::{Found, Search};
use super::shrink::{self, Budget, Shrunk};
use super::tally::Tally;
use super::{Attempt, Deadline, Extent, Failure, Halt, Listed, Setup, Shard, Target, corpus};
use crate::{Error, text};

/// What one run is to do.
pub(crate) struct RunPlan<'a, T: Target> {
    /// The cases to run first, in place of the stored ones.
    pub listed: Option<Vec<Listed<T::Stored>>>,
    pub corpus: Option<&'a Path>,
    pub extent: Extent,
    pub shard: Shard,
    /// Without one, a failure is reported as it is, and not saved.
    pub shrink: Option<Budget>,
    /// Says which listed files are not to be shrunk again.
    pub is_shrunk: &'a dyn Fn(&Path) -> bool,
    /// Whether a shrunk failure goes into the corpus, if it is confirmed.
    pub save: bool,
    /// What a diagnosis may name.
    pub mistakes: &'a [Mistake<'a, T>],
}

impl<T: Target> RunPlan<'_, T> {
    /// Tries the listed cases and then generated ones, and does nothing more with a failure.
    pub fn search(listed: Vec<Listed<T::Stored>>, cases: u64) -> Self {
        RunPlan {
            listed: Some(listed),
            corpus: None,
            extent: Extent::Limited { cases: Some(cases), time: None },
            shard: Shard::WHOLE,
            shrink: None,
            is_shrunk: &|_| false,
            save: false,
            mistakes: &[],
        }
    }
}

/// What came of a run.
pub(crate) struct Conclusion<T: Target> {
    pub tally: Tally,
    /// Why the result says less than it seems to.
    pub warnings: Vec<String>,
    pub finding: Option<Finding<T>>,
}

/// A run's first failure, and all that was learnt of it.
pub(crate) struct Finding<T: Target> {
    pub first: Arc<Failure<T>>,
    /// What its case is called, unless that was generated.
    pub name: Option<String>,
    /// How the subject fails a sample, in words that follow its name.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub failed_sample: Option<String>,
    pub shrunk: Option<Shrunk<T>>,
    /// The file that the first failure's case came from.
    pub source: Option<PathBuf>,
    /// Where the shrunk case was saved; or without shrinking, its source.
    pub path: Option<PathBuf>,
    #[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
    pub behaves_like: Vec<&'static str>,
}

impl<T: Target> Finding<T> {
    /// A file that holds the case of [`Finding::failure`].
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().or(self.source.as_deref().filter(|_| self.is_as_it_came()))
    }

    /// Whether nothing smaller than the first failure was found.
    pub fn is_as_it_came(&self) -> bool {
        self.shrunk.as_ref().is_none_or(|shrunk| Arc::ptr_eq(&shrunk.failure, &self.first))
    }

    /// The smallest confirmed failure, or if there is none the smallest found.
    pub fn failure(&self) -> &Failure<T> {
        self.shrunk.as_ref().map_or(&self.first, |shrunk| &shrunk.failure)
    }
}

pub(crate) fn run<T: Target>(
    setup: &Setup<'_, T>,
    mut plan: RunPlan<'_, T>,
) -> Result<Conclusion<T>, Error> {
    let listed = plan.listed.take().map_or_else(|| load(setup, plan.corpus), Ok)?;
    let schedule = &setup.target.schedule(setup.seed);
    let search =
        Search { setup, listed: &listed, schedule, extent: plan.extent, shard: plan.shard };
    let mut tally = Tally::default();
    let first = search.first_failure(&mut tally)?;

    let mut warnings: Vec<String> = tally.skips_in_words().collect();
    let finding = match first {
        Some(first) => Some(follow_up(&search, &plan, first)?),
        None if tally.cases == 0 && !setup.monitor.interrupted() => {
            let cause = if warnings.is_empty() {
                "the time ran out".to_owned()
            } else {
                warnings.join("; ")
            };
            return Err(Error::new(format!("no case was judged: {cause}")));
        }
        None => None,
    };
    if finding.is_none() {
        warnings.extend(search.shortfall(&tally));
    }
    let doubt = finding.as_ref().and_then(|finding| finding.shrunk.as_ref()?.doubt.as_ref());
    warnings.extend(doubt.map(ToString::to_string));
    Ok(Conclusion { tally, warnings, finding })
}

fn load<T: Target>(
    setup: &Setup<'_, T>,
    corpus: Option<&Path>,
) -> Result<Vec<Listed<T::Stored>>, Error> {
    let mut notes = Vec::new();
    let stored = setup.target.stored(corpus, &mut notes);
    notes.into_iter().for_each(|note| setup.monitor.note(note));
    stored
}

/// From the failure of the search's `nth` case on, only the subject that failed is run.
fn follow_up<T: Target>(
    search: &Search<'_, T>,
    plan: &RunPlan<'_, T>,
    Found { failure: first, nth }: Found<T>,
) -> Result<Finding<T>, Error> {
    let Setup { target, subjects, monitor, .. } = *search.setup;
    let subject = subjects.iter().find(|subject| subject.name() == first.subject);
    let subject = subject.expect("a failure names one of the subjects");
    let setup = &Setup { subjects: slice::from_ref(subject), ..*search.setup };

    // Triage runs programs too, so its time is the first of the shrinking time.
    let end = plan.shrink.map_or(Deadline::NEVER, |budget| Deadline::after(budget.time));
    let (interrupted, overdue) = (&|| monitor.interrupted(), &|| end.has_passed());
    let failed_sample =
        match subject.triage(target, &first, Attempt::exact(interrupted).due(overdue)) {
            Err(Halt::Fault(error)) => return Err(error),
            other => other.unwrap_or_default(),
        };
    let listed = search.listed(nth);
    let name = listed.map(|listed| listed.name.clone());
    let source = listed.and_then(|listed| listed.file.clone());
    let Some(budget) = plan.shrink.filter(|_| !source.as_deref().is_some_and(plan.is_shrunk))
    else {
        let path = source.clone();
        return Ok(Finding {
            first,
            name,
            source,
            failed_sample,
            shrunk: None,
            path,
            behaves_like: Vec::new(),
        });
    };

    monitor.found(&first.subject, first.verdict);
    let input = || text::lossy(&target.input(&first.case)).to_string();
    monitor.found_on(first.verdict, &|| target.caption(&first.case).unwrap_or_else(input));
    let mut diagnosis = Diagnosis::new(plan.mistakes);
    let budget = Budget { time: end.time_left(), ..budget };
    let shrunk = shrink::shrink(setup, &first, budget, diagnosis.observations());

    let path =
        plan.corpus.filter(|_| plan.save && shrunk.failure.is_confirmed()).and_then(|root| {
            let saved = corpus::save(target, root, &shrunk.failure, subject.limits());
            saved.map_err(|error| monitor.note(format!("the case was not saved: {error}"))).ok()
        });

    let behaves_like = match shrunk.doubt {
        None => diagnosis.conclude(&Search { setup, ..*search }, nth),
        Some(_) => Vec::new(),
    };
    Ok(Finding { first, name, source, failed_sample, shrunk: Some(shrunk), path, behaves_like })
}
