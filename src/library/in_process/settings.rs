//! How a check is to be run, and running it.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::watch::Orders;
use super::{Watch, environment, filter};
use crate::engine::corpus::{self, FailureRecord, RecordedLimits};
use crate::engine::shrink::Budget;
use crate::engine::{
    self, Conclusion, Executor, Extent, Monitor, RunPlan, Setup, Shard, Target, scan, seed,
};
use crate::{Error, Verdict};

/// How many times its usual patience a longer `shrink_time` may buy.
const MOST_PATIENCE: usize = 10;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: Option<usize>,
    pub corpus: Option<PathBuf>,
    pub shrink_time: Option<Duration>,
    pub timeout: Option<Duration>,
    /// Whether to run the stored cases and no others.
    pub replays_only: bool,
    /// What the user could do, when the subject ends the process.
    pub advice: &'static str,
}

/// The setters of a type that has its [`Settings`] in `settings`.
macro_rules! settings_methods {
    () => {
        /// Fixes the seed. Within one version, a seed gives the same cases on every machine.
        pub fn seed(mut self, seed: u64) -> Self {
            self.settings.seed = Some(seed);
            self
        }

        /// Runs this many cases, and removes the default time limit.
        pub fn cases(mut self, cases: u64) -> Self {
            self.settings.cases = Some(cases);
            self
        }

        /// Runs for this long, and removes the default number of cases.
        pub fn time(mut self, time: std::time::Duration) -> Self {
            self.settings.time = Some(time);
            self
        }

        /// Uses at most this many threads. That never changes the result.
        pub fn jobs(mut self, jobs: usize) -> Self {
            self.settings.jobs = Some(jobs);
            self
        }

        /// Shrinks a failure for at most this long, in place of 20 s.
        pub fn shrink_time(mut self, time: std::time::Duration) -> Self {
            self.settings.shrink_time = Some(time);
            self
        }

        /// Takes a call that lasts longer than this for a hang. A function cannot be stopped, so that
        /// prints and saves the case, and **ends the process** with exit code 101. Twins that are
        /// [isolated](crate::Twins::isolate) go on.
        pub fn timeout(mut self, timeout: std::time::Duration) -> Self {
            self.settings.timeout = Some(timeout);
            self
        }

        /// Replays the cases in this folder, and saves a failure there.
        pub fn corpus(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
            self.settings.corpus = Some(folder.into());
            self
        }
    };
}
pub(crate) use settings_methods;

impl Settings {
    /// The watch for one run, which holds that run's seed.
    pub fn watch<C: Clone + Send>(&self) -> Result<Watch<C>, Error> {
        let seed = if self.seed.is_some() { self.seed } else { environment::seed()? };
        Ok(Watch::new(seed.unwrap_or_else(seed::random_seed)))
    }

    /// Runs the pipeline under `watch`. Gives what came of it, and the notes made on the way.
    pub fn run<T: Target>(
        &self,
        target: &T,
        subject: &dyn Executor<T>,
        budget: Budget,
        watch: &Watch<T::Case>,
        show: &(dyn Fn(&T::Case) -> String + Sync),
    ) -> Result<(Conclusion<T>, Vec<String>), Error> {
        let listener = Listener { notes: Mutex::default(), finding: &watch.finding };
        let jobs = self.jobs.unwrap_or_else(scan::all_cores);
        let setup =
            Setup { target, subjects: &[subject], seed: watch.seed(), jobs, monitor: &listener };
        // The time is a limit and no target, so a long one must not keep a settled result waiting.
        let longer = self.shrink_time.map_or(budget, |time| budget.lasting(time));
        let patience = longer.patience.min(MOST_PATIENCE * budget.patience);
        // Either limit removes the other's default, so either one in the code leaves none to replace.
        let is_limited_in_the_code = self.cases.is_some() || self.time.is_some();
        let (cases, time) = match is_limited_in_the_code {
            true => (self.cases, self.time),
            false => (environment::cases()?, environment::time()?),
        };
        let plan = RunPlan {
            is_shrunk: &|_| false,
            listed: None,
            corpus: self.corpus.as_deref(),
            extent: if self.replays_only {
                Extent::Listed
            } else {
                Extent::Limited { cases, time }
            },
            shard: Shard::WHOLE,
            shrink: Some(Budget { patience, ..longer }),
            save: true,
            mistakes: &[],
        };
        let save = &|case: &T::Case, verdict| {
            let (subject, limits) = (subject.name().to_owned(), RecordedLimits::default());
            let entry = FailureRecord { subject, verdict, limits, context: None };
            Some(corpus::save_case(target, self.corpus.as_deref()?, case, None, &entry))
        };
        let orders = Orders { timeout: self.timeout, show, save, advice: self.advice };
        let conclusion = watch.during(&orders, || engine::run(&setup, plan))?;
        let mut notes = listener.notes.into_inner().expect(UNPOISONED);
        if conclusion.finding.is_none() {
            filter::require_enough_kept(&conclusion.tally)?;
        } else if !self.replays_only {
            let was_extended = !is_limited_in_the_code && (cases.is_some() || time.is_some());
            let cases = was_extended.then(|| conclusion.tally.taken());
            notes.push(format!(
                "to repeat this run, set {}",
                environment::assignments(watch.seed(), cases)
            ));
        }
        Ok((conclusion, notes))
    }
}

const UNPOISONED: &str = "nothing panics with this lock";

struct Listener<'a> {
    notes: Mutex<Vec<String>>,
    finding: &'a OnceLock<String>,
}

impl Monitor for Listener<'_> {
    fn found_on(&self, verdict: Verdict, case: &dyn Fn() -> String) {
        self.finding.get_or_init(|| format!("a {verdict} on this case:\n\n{}", case().trim_end()));
    }

    fn note(&self, note: String) {
        self.notes.lock().expect(UNPOISONED).push(note);
    }
}
