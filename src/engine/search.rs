//! The search for a first failure: listed cases, then generated ones.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use super::scan::scan;
use super::tally::Tally;
use super::{
    Attempt, Cancelled, Deadline, Failure, Halt, Label, Listed, Provenance, Setup, Shard, Spec,
    Stage, corpus,
};
use crate::{Error, text};

const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// However large the corpus grows, a default search generates this many cases after it.
const LEAST_GENERATED: u64 = 500;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// The listed cases and no others.
    Listed,
    /// Up to either limit, listed cases and other shards' included. With neither, a default holds.
    Limited { cases: Option<u64>, time: Option<Duration> },
}

#[cfg(feature = "cli")]
impl Extent {
    pub fn time(self) -> Option<Duration> {
        match self {
            Extent::Listed => None,
            Extent::Limited { time, .. } => time,
        }
    }

    /// What is left of it once `spent` has gone by.
    pub fn after(self, spent: Duration) -> Extent {
        match self {
            Extent::Listed => self,
            Extent::Limited { cases, time } => {
                Extent::Limited { cases, time: time.map(|time| time.saturating_sub(spent)) }
            }
        }
    }
}

pub(super) struct Search<'a, S: Spec> {
    pub setup: &'a Setup<'a, S>,
    pub listed: &'a [Listed<S::Stored>],
    pub extent: Extent,
    pub shard: Shard,
}

/// A failure, and the place of its case in this shard.
pub(super) struct Found<S: Spec> {
    pub failure: Arc<Failure<S>>,
    pub nth: u64,
}

/// What one case adds to a tally.
struct Judged<S: Spec> {
    labels: Vec<Label>,
    source: Option<&'static str>,
    size: usize,
    failure: Option<Arc<Failure<S>>>,
}

impl<S: Spec> Search<'_, S> {
    /// Adds to `tally` up to the first confirmed failure, and gives that. If there is none, it gives
    /// the first one that is a question.
    pub fn first_failure(&self, tally: &mut Tally) -> Result<Option<Found<S>>, Error> {
        let stored = self.listed.len() as u64;
        let (cases, time) = match self.extent {
            Extent::Listed => (Some(stored), None),
            Extent::Limited { cases: None, time: None } => {
                (Some(self.setup.spec.usual_cases().max(stored + LEAST_GENERATED)), None)
            }
            Extent::Limited { cases, time } => (cases, time),
        };
        let most = (!self.setup.spec.can_generate()).then_some(stored);
        let cases = cases.into_iter().chain(most).min();
        let len = self.shard.share(cases.unwrap_or(u64::MAX));
        if len == 0 {
            let or = if cases == Some(0) { "" } else { " or fewer shards" };
            return Err(Error::new(format!("there is no case to run: ask for more cases{or}")));
        }
        self.setup.monitor.begin(Stage::Searching, cases.map(|_| len));

        let mut end = time.map_or(Deadline::NEVER, Deadline::after);
        let listed = self.shard.share(stored).min(len);
        let mut found = None;
        self.try_range(0..listed, end, tally, &mut found)?;
        // The default time never cuts the corpus short, so it only starts now.
        if matches!(self.extent, Extent::Limited { cases: None, time: None }) {
            end = Deadline::after(DEFAULT_TIME);
        }
        self.try_range(listed..len, end, tally, &mut found)?;
        Ok(found)
    }

    /// After a pass, what the limits kept from being tried.
    pub fn shortfall(&self, tally: &Tally) -> Option<String> {
        if matches!(self.extent, Extent::Listed) || self.setup.monitor.interrupted() {
            return None;
        }
        let stored = self.listed.len() as u64;
        let (taken, listed) = (tally.taken(), self.shard.share(stored));
        let usual = self.shard.share(stored + LEAST_GENERATED) - listed;
        match taken.checked_sub(listed) {
            None => Some(format!(
                "the budget ended the run after {taken} of {}, and none was generated",
                text::counted(listed, "stored case")
            )),
            Some(generated) => (generated < usual && self.setup.spec.can_generate()).then(|| {
                let generated = text::counted(generated, "generated case");
                format!("the budget ended the run after {generated}, short of the usual {usual}")
            }),
        }
    }

    /// This shard's `nth` case, if it is a listed one.
    pub fn listed(&self, nth: u64) -> Option<&Listed<S::Stored>> {
        self.listed.get(usize::try_from(self.shard.position(nth)).ok()?)
    }

    /// This shard's `nth` case.
    pub fn case(&self, nth: u64, cancelled: Cancelled<'_>) -> Result<S::Case, Halt> {
        let cancelled = &self.setup.or_interrupted(cancelled);
        if let Some(listed) = self.listed(nth) {
            return self.setup.spec.open(&listed.case, cancelled);
        }
        let index = self.shard.position(nth) - self.listed.len() as u64;
        self.setup.spec.generate(self.setup.seed, index, cancelled)
    }

    fn is_over(&self, end: Deadline) -> bool {
        self.setup.monitor.interrupted() || end.has_passed()
    }

    /// Goes on until `found` is confirmed. Once it is a question, only a verdict can replace it.
    fn try_range(
        &self,
        mut range: Range<u64>,
        end: Deadline,
        tally: &mut Tally,
        found: &mut Option<Found<S>>,
    ) -> Result<(), Error> {
        while !found.as_ref().is_some_and(|it| it.failure.is_confirmed()) {
            let Some(next) = self.next_failure(&mut range, end, found.is_some(), tally)? else {
                break;
            };
            if !next.failure.is_confirmed() {
                self.setup.monitor.questioned(&next.failure.subject);
            }
            *found = Some(next);
        }
        Ok(())
    }

    /// Takes cases off the front of `range`, up to the first that fails.
    fn next_failure(
        &self,
        range: &mut Range<u64>,
        end: Deadline,
        wants_a_verdict: bool,
        tally: &mut Tally,
    ) -> Result<Option<Found<S>>, Error> {
        let work = |nth, cancelled: Cancelled<'_>| {
            let overdue = &|| end.has_passed();
            match self.try_case(nth, wants_a_verdict, Attempt::warm(cancelled).due(overdue)) {
                last @ (Ok(Some(Judged { failure: Some(_), .. })) | Err(Halt::Fault(_))) => {
                    ControlFlow::Break(last)
                }
                // A case that the time cuts off must not hide a later one that has already failed.
                other => ControlFlow::Continue(other),
            }
        };
        let (cases, mut last) = (range.clone(), Ok(None));
        let fold = |result| {
            self.setup.monitor.tick();
            match result {
                Ok(Some(Judged { labels, source, size, failure })) => {
                    tally.add(labels, source, size);
                    last = Ok(failure.map(|failure| Found { failure, nth: range.start }));
                }
                Err(Halt::Skipped(reason)) => *tally.skipped.entry(reason).or_default() += 1,
                Err(Halt::Fault(error)) => last = Err(error),
                Ok(None) | Err(Halt::Cancelled) => {}
            }
            range.start += 1;
        };
        scan(self.setup.jobs, cases, || self.is_over(end), work, fold);
        last
    }

    /// Gives nothing if a verdict is wanted, and the case could only raise another question.
    fn try_case(
        &self,
        nth: u64,
        wants_a_verdict: bool,
        attempt: Attempt<'_>,
    ) -> Result<Option<Judged<S>>, Halt> {
        if nth > 0 && attempt.is_over() {
            return Err(Halt::Cancelled);
        }
        let spec = self.setup.spec;
        let file = self.listed(nth).and_then(|it| it.file.as_deref());
        let saved = file.filter(|file| corpus::is_failure(file));
        let name_if_saved = |halt: &Halt| {
            if let (Halt::Skipped(reason), Some(file)) = (halt, saved) {
                let note =
                    format!("the saved failure {} is among the cases {reason}", text::path(file));
                self.setup.monitor.note(note);
            }
        };
        let case = self.case(nth, &|| attempt.is_over()).inspect_err(name_if_saved)?;
        if wants_a_verdict && spec.provenance(&case) == Provenance::Unchecked {
            return Ok(None);
        }
        // A saved failure came cold, and may need that to come again.
        let attempt = if saved.is_some() { attempt.cooled() } else { attempt };
        let evaluation = self.setup.evaluate(&case, attempt).inspect_err(name_if_saved)?;
        if let Some(Listed { file: Some(file), stored_answer: Some(stored), .. }) = self.listed(nth)
            && let expected = spec.output(evaluation.expected())
            && !text::same_tokens(stored.as_bytes(), &expected)
        {
            let cause = format!(
                "stale: it says {:?}, but the reference answers {}. Correct it or delete it",
                text::excerpt(stored.trim()),
                text::excerpt(&text::lossy(&expected)),
            );
            return Err(Error::in_file(&file.with_extension("out"), cause).into());
        }
        let labels = spec.labels(&case, evaluation.expected());
        let (source, size) = (spec.source(&case), spec.size(&case));
        let failure = evaluation.failure().cloned();
        let is_another_question =
            wants_a_verdict && failure.as_ref().is_some_and(|it| !it.is_confirmed());
        Ok((!is_another_question).then_some(Judged { labels, source, size, failure }))
    }
}
