//! The search for a first failure: listed cases, then generated ones.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use super::ration::Ration;
use super::scan::scan;
use super::tally::Tally;
use super::{
    Attempt, Cancelled, Deadline, Extent, Failure, Halt, Label, Listed, Provenance, Setup, Shard,
    Spec, Stage, corpus,
};
use crate::{Error, text};

const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// However large the corpus grows, a default search generates this many cases after it.
const LEAST_GENERATED: u64 = 500;
const CROWDED_OUT: &str = "between the counted seeds, as such cases had used half of the time";
const GOES_ON: &str = "a pass needs all the counted seeds, so the search goes on; --time limits it";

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

/// A search that is under way.
struct Progress<'a, S: Spec> {
    tally: &'a mut Tally,
    found: Option<Found<S>>,
    end: Deadline,
    /// For the generated cases that come between the owed ones.
    ration: Option<Ration>,
    /// When to say that a default search goes on past its usual time.
    reminder: Deadline,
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
        let len = self.begin()?;
        let stored = self.shard.share(self.listed.len() as u64).min(len);
        let (mut listed, mut generated) = (0..stored, stored..len);
        let (time, owes) = (self.extent.time(), self.setup.spec.owed_cases() > 0);
        let part =
            |quarters| time.map_or(Deadline::NEVER, |time| Deadline::after(time / 4 * quarters));
        let (halfway, three_quarters, end) = (part(2), part(3), part(4));
        let mut progress =
            Progress { tally, found: None, end, ration: None, reminder: Deadline::NEVER };

        self.try_range(&mut listed, if owes { halfway } else { end }, &mut progress)?;
        // The default time never cuts the corpus short, so it only starts now.
        let default_end =
            if self.extent.is_default() { Deadline::after(DEFAULT_TIME) } else { end };
        if owes {
            progress.ration = Some(Ration::new(default_end.time_left() / 2, self.setup.jobs));
            progress.reminder =
                if self.extent.is_default() { default_end } else { Deadline::NEVER };
        } else {
            progress.end = default_end;
        }
        // Where the listed cases could take all of the time, the generated ones get a quarter.
        if !listed.is_empty() {
            self.try_range(&mut generated, three_quarters, &mut progress)?;
            self.try_range(&mut listed, end, &mut progress)?;
        }
        self.try_range(&mut generated, progress.end, &mut progress)?;
        Ok(progress.found)
    }

    /// Tells the monitor how many cases this shard has at most, and gives that number.
    fn begin(&self) -> Result<u64, Error> {
        let (spec, stored) = (self.setup.spec, self.listed.len() as u64);
        let cases = match self.extent {
            Extent::Listed => Some(stored),
            _ if self.extent.is_default() => {
                Some(spec.usual_cases().max(stored + self.usually_generated()))
            }
            Extent::Limited { cases, .. } => cases,
        };
        let most = (!spec.can_generate()).then_some(stored);
        let cases = cases.into_iter().chain(most).min();
        let len = self.shard.share(cases.unwrap_or(u64::MAX));
        if len == 0 {
            let or = if cases == Some(0) { "" } else { " or fewer shards" };
            return Err(Error::new(format!("there is no case to run: ask for more cases{or}")));
        }
        self.setup.monitor.begin(Stage::Searching, cases.map(|_| len));
        Ok(len)
    }

    fn usually_generated(&self) -> u64 {
        self.setup.spec.owed_cases().max(LEAST_GENERATED)
    }

    /// After a pass, what the limits kept from being tried.
    pub fn shortfall(&self, tally: &Tally) -> Option<String> {
        if matches!(self.extent, Extent::Listed) || self.setup.monitor.interrupted() {
            return None;
        }
        let stored = self.listed.len() as u64;
        let (taken, listed) = (tally.listed_taken, self.shard.share(stored));
        let usual = self.shard.share(stored + self.usually_generated()) - listed;
        let generated = tally.taken() - taken;
        let how_many = text::counted(generated, "generated case");
        let cause = if taken < listed {
            let others = if generated == 0 { "none was generated" } else { &how_many };
            format!("{taken} of {}, and {others}", text::counted(listed, "stored case"))
        } else if generated < usual && self.setup.spec.can_generate() {
            format!("{how_many}, short of the usual {usual}")
        } else {
            return None;
        };
        Some(format!("the budget ended the run after {cause}"))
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

    /// Takes cases off the front of `range` until `pause`, or until a failure is confirmed. Once one is
    /// a question, only a verdict can replace it.
    fn try_range(
        &self,
        range: &mut Range<u64>,
        pause: Deadline,
        progress: &mut Progress<'_, S>,
    ) -> Result<(), Error> {
        while !progress.found.as_ref().is_some_and(|it| it.failure.is_confirmed()) {
            let Some(next) = self.next_failure(range, pause, progress)? else { break };
            if !next.failure.is_confirmed() {
                self.setup.monitor.questioned(&next.failure.subject);
            }
            progress.found = Some(next);
        }
        Ok(())
    }

    fn next_failure(
        &self,
        range: &mut Range<u64>,
        pause: Deadline,
        progress: &mut Progress<'_, S>,
    ) -> Result<Option<Found<S>>, Error> {
        let Progress { tally, found, end, ration, reminder } = progress;
        let (monitor, wants_a_verdict) = (self.setup.monitor, found.is_some());
        let work = |nth, cancelled: Cancelled<'_>| {
            let try_until = |deadline: Deadline| {
                let overdue = &|| end.has_passed() || deadline.has_passed();
                self.try_case(nth, wants_a_verdict, Attempt::warm(cancelled).due(overdue))
            };
            let result = match ration.as_ref().filter(|_| self.competes_with_owed_cases(nth)) {
                None => try_until(Deadline::NEVER),
                Some(ration) => ration.spend_on(|deadline| match try_until(deadline) {
                    Err(Halt::Cancelled) if deadline.has_passed() && !end.has_passed() => {
                        Err(Halt::Skipped(CROWDED_OUT))
                    }
                    other => other,
                }),
            };
            match result {
                Ok(Some(Judged { failure: Some(_), .. })) | Err(Halt::Fault(_)) => {
                    ControlFlow::Break(result)
                }
                // A case that the time cuts off must not hide a later one that has already failed.
                _ => ControlFlow::Continue(result),
            }
        };
        let (cases, mut last) = (range.clone(), Ok(None));
        let fold = |result| {
            let nth = range.next().expect("each result is of a case in the range");
            match result {
                Ok(Some(Judged { labels, source, size, failure })) => {
                    tally.add(labels, source, size);
                    last = Ok(failure.map(|failure| Found { failure, nth }));
                }
                Err(Halt::Skipped(reason)) => *tally.skipped.entry(reason).or_default() += 1,
                Err(Halt::Fault(error)) => last = Err(error),
                Ok(None) | Err(Halt::Cancelled) => return,
            }
            tally.listed_taken += u64::from(self.listed(nth).is_some());
            monitor.tick();
            if reminder.has_passed() {
                *reminder = Deadline::NEVER;
                monitor.note(GOES_ON.to_owned());
            }
        };
        scan(self.setup.jobs, cases, || monitor.interrupted() || pause.has_passed(), work, fold);
        last
    }

    fn competes_with_owed_cases(&self, nth: u64) -> bool {
        let spec = self.setup.spec;
        let index = self.shard.position(nth).checked_sub(self.listed.len() as u64);
        index.is_some_and(|index| index < spec.owed_cases() && !spec.is_owed(index))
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
