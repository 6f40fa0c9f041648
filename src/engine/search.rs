//! The search for a first failure: listed cases, then generated ones.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use super::ration::Ration;
use super::scan::scan;
use super::tally::Tally;
use super::{
    Attempt, Cancelled, Deadline, Evaluation, Extent, Failure, Halt, Label, Listed, Provenance,
    Schedule, Setup, Shard, Sourced, Stage, Target, corpus,
};
use crate::{Error, text};

/// The most that a default search takes after the corpus, unless cases are owed.
const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// However large the corpus grows, a default search generates this many cases after it.
const LEAST_GENERATED: u64 = 500;
const CROWDED_OUT: &str = "between the counted seeds, as such cases had used half of the time";
const GOES_ON: &str = "a pass needs all the counted seeds, so the search goes on; --time limits it";

pub(super) struct Search<'a, T: Target> {
    pub setup: &'a Setup<'a, T>,
    pub listed: &'a [Listed<T::Stored>],
    pub schedule: &'a Schedule<'a, T::Case>,
    pub extent: Extent,
    pub shard: Shard,
}

/// A failure, and the place of its case in this shard.
pub(super) struct Found<T: Target> {
    pub failure: Arc<Failure<T>>,
    pub nth: u64,
}

/// A search that is under way.
struct SearchState<'a, T: Target> {
    tally: &'a mut Tally,
    found: Option<Found<T>>,
    end: Deadline,
    /// For the generated cases that come between the owed ones.
    ration: Option<Arc<Ration>>,
    /// When to say that a default search goes on past its usual time.
    reminder: Deadline,
}

/// What one case adds to a tally.
struct Judged<T: Target> {
    labels: Vec<Label>,
    source: Option<&'static str>,
    size: usize,
    failure: Option<Arc<Failure<T>>>,
    /// Only for a target that learns from it.
    passed: Option<(T::Case, T::Answer)>,
}

impl<T: Target> Search<'_, T> {
    /// Adds to `tally` up to the first confirmed failure, and gives that. If there is none, it gives
    /// the first one that is a question.
    pub fn first_failure(&self, tally: &mut Tally) -> Result<Option<Found<T>>, Error> {
        let len = self.begin()?;
        let stored = self.listed.len() as u64;
        let own = |position: u64| self.shard.share(position).min(len);
        let mut listed = 0..own(stored);
        let (time, owes) = (self.extent.time(), self.schedule.cases_until_paid() > 0);
        let part =
            |quarters| time.map_or(Deadline::NEVER, |time| Deadline::after(time / 4 * quarters));
        let (halfway, three_quarters, end) = (part(2), part(3), part(4));
        let mut progress =
            SearchState { tally, found: None, end, ration: None, reminder: Deadline::NEVER };

        self.try_range(&mut listed, if owes { halfway } else { end }, &mut progress)?;
        // The default time never cuts the corpus short, so it only starts now.
        let default_end =
            if self.extent.is_default() { Deadline::after(DEFAULT_TIME) } else { end };
        let usual_end = self.usual_time().map_or(default_end, Deadline::after);
        let mut phases = Vec::from_iter(self.schedule.phases().map(|(indexes, until)| {
            let cases = own(stored + indexes.start)..own(indexes.end.saturating_add(stored));
            (cases, default_end.part(until))
        }));
        if owes {
            progress.ration =
                Some(Ration::new(default_end.time_left() / 2, self.setup.jobs).into());
            progress.reminder =
                if self.extent.is_default() { default_end } else { Deadline::NEVER };
        }
        // Where the listed cases could take all of the time, the generated ones get a quarter.
        if !listed.is_empty() {
            self.try_range(&mut phases[0].0, three_quarters, &mut progress)?;
            self.try_range(&mut listed, end, &mut progress)?;
        }
        let fills_the_rest = self.schedule.len().is_none() && phases.len() > 1;
        let last = phases.pop_if(|_| fills_the_rest);
        self.try_phases(&mut phases, default_end, &mut progress)?;
        if let Some((mut cases, _)) = last {
            progress.end = usual_end;
            self.try_range(&mut cases, usual_end, &mut progress)?;
        }
        Ok(progress.found)
    }

    /// Each phase has its cases, and the moment at which it gives way to the next. One that had to goes on
    /// afterwards, until `end`. Cases that are owed go on until the end that `progress` has now.
    fn try_phases(
        &self,
        phases: &mut [(Range<u64>, Deadline)],
        end: Deadline,
        progress: &mut SearchState<'_, T>,
    ) -> Result<(), Error> {
        let (end_of_debts, owed) = (progress.end, self.schedule.cases_until_paid());
        let first_not_owed = self.shard.share(self.listed.len() as u64 + owed);
        let is_in_debt = |first: &Range<u64>| owed > 0 && first.start < first_not_owed;
        for gives_way in [true, false] {
            for place in 0..phases.len() {
                let (is_in_debt, (cases, own_end)) = (is_in_debt(&phases[0].0), &mut phases[place]);
                let end = if is_in_debt && place == 0 { end_of_debts } else { end };
                let pause = if gives_way { *own_end } else { end };
                if is_in_debt && place > 0 {
                    self.try_ahead_of_owed_cases(cases, pause, progress)?;
                } else {
                    progress.end = end;
                    self.try_range(cases, pause, progress)?;
                }
            }
        }
        progress.tally.is_in_debt = is_in_debt(&phases[0].0);
        Ok(())
    }

    /// No case of a later phase may keep those that are owed waiting past `pause`. Where the search has a
    /// time limit, which would cut the owed cases off, the phase also comes out of the ration.
    fn try_ahead_of_owed_cases(
        &self,
        cases: &mut Range<u64>,
        pause: Deadline,
        progress: &mut SearchState<'_, T>,
    ) -> Result<(), Error> {
        let ration = progress.ration.clone().filter(|_| self.extent.time().is_some());
        let mut try_until = |end: Deadline| {
            progress.end = end;
            self.try_range(cases, end, progress)
        };
        match ration {
            Some(ration) => ration.spend_on_all_jobs(|used_up| try_until(pause.or_sooner(used_up))),
            None => try_until(pause),
        }
    }

    /// How long a default search goes on, if it does not go by cases.
    fn usual_time(&self) -> Option<Duration> {
        self.schedule.usual_time.filter(|_| self.extent.is_default())
    }

    /// Tells the monitor how many cases this shard has at most, and gives that number.
    fn begin(&self) -> Result<u64, Error> {
        let stored = self.listed.len() as u64;
        let cases = match self.extent {
            Extent::Listed => Some(stored),
            _ if self.usual_time().is_some() => None,
            _ if self.extent.is_default() => {
                Some(T::USUAL_CASES.max(stored + self.usually_generated()))
            }
            Extent::Limited { cases, .. } => {
                cases.map(|cases| cases.saturating_add(self.further_readings()))
            }
        };
        let most = self.schedule.len().map(|len| stored + len);
        let cases = cases.into_iter().chain(most).min();
        let len = self.shard.share(cases.unwrap_or(u64::MAX));
        if len == 0 {
            let or = if cases == Some(0) { "" } else { " or fewer shards" };
            return Err(Error::new(format!("there is no case to run: ask for more cases{or}")));
        }
        self.setup.monitor.begin(Stage::Searching, cases.map(|_| len));
        Ok(len)
    }

    /// A file that can be read in several ways is listed once for each, but a limit counts it once.
    fn further_readings(&self) -> u64 {
        let is_one_file =
            |pair: &&[Listed<_>]| pair[0].file.is_some() && pair[0].file == pair[1].file;
        self.listed.windows(2).filter(is_one_file).count() as u64
    }

    fn usually_generated(&self) -> u64 {
        let usual = self.schedule.cases_until_paid().max(LEAST_GENERATED);
        usual.min(self.schedule.len().unwrap_or(usual))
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
        } else if generated < usual {
            format!("{how_many}, short of the usual {usual}")
        } else if tally.is_in_debt {
            format!("{how_many}, before all the counted seeds had run")
        } else {
            return None;
        };
        Some(format!("the budget ended the run after {cause}"))
    }

    /// This shard's `nth` case, if it is a listed one.
    pub fn listed(&self, nth: u64) -> Option<&Listed<T::Stored>> {
        self.listed.get(usize::try_from(self.shard.position(nth)).ok()?)
    }

    /// This shard's `nth` case.
    pub fn case(&self, nth: u64, cancelled: Cancelled<'_>) -> Result<Sourced<T::Case>, Halt> {
        let cancelled = &self.setup.or_interrupted(cancelled);
        if let Some(&Listed { ref case, source, .. }) = self.listed(nth) {
            return Ok(Sourced { case: self.setup.target.open(case, cancelled)?, source });
        }
        self.schedule.case(self.shard.position(nth) - self.listed.len() as u64, cancelled)
    }

    /// Takes cases off the front of `range` until `pause`, or until a failure is confirmed. Once one is
    /// a question, only a verdict can replace it.
    fn try_range(
        &self,
        range: &mut Range<u64>,
        pause: Deadline,
        progress: &mut SearchState<'_, T>,
    ) -> Result<(), Error> {
        // Only the very first case is tried with no time left.
        let is_too_late = |range: &Range<u64>, tally: &Tally| {
            range.is_empty() || pause.has_passed() && tally.taken() > 0
        };
        while !progress.found.as_ref().is_some_and(|found| found.failure.is_confirmed())
            && !is_too_late(range, progress.tally)
        {
            let end = T::GENERATION.map_or(range.end, |cases| range.end.min(range.start + cases));
            let mut generation = range.start..end;
            let next = self.next_failure(&mut generation, pause, progress);
            range.start = generation.start;
            let Some(next) = next? else { if generation.is_empty() { continue } else { break } };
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
        progress: &mut SearchState<'_, T>,
    ) -> Result<Option<Found<T>>, Error> {
        let SearchState { tally, found, end, ration, reminder } = progress;
        let (monitor, wants_a_verdict) = (self.setup.monitor, found.is_some());
        let work = |nth, cancelled: Cancelled<'_>| {
            let try_until = |deadline: Deadline| {
                let overdue = &|| end.has_passed() || deadline.has_passed();
                self.try_case(nth, wants_a_verdict, Attempt::quick(cancelled).due(overdue))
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
        let (cases, mut last, mut all_passed) = (range.clone(), Ok(None), Vec::new());
        let fold = |result| {
            let nth = range.next().expect("each result is of a case in the range");
            match result {
                Ok(Some(Judged { labels, source, size, failure, passed })) => {
                    tally.add(labels, source, size);
                    all_passed.extend(passed);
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
        self.setup.target.learn_from(all_passed);
        last
    }

    fn competes_with_owed_cases(&self, nth: u64) -> bool {
        let index = self.shard.position(nth).checked_sub(self.listed.len() as u64);
        index.is_some_and(|index| {
            index < self.schedule.cases_until_paid() && !self.schedule.is_owed(index)
        })
    }

    /// Gives nothing if a verdict is wanted, and the case could only raise another question.
    fn try_case(
        &self,
        nth: u64,
        wants_a_verdict: bool,
        attempt: Attempt<'_>,
    ) -> Result<Option<Judged<T>>, Halt> {
        if nth > 0 && attempt.is_over() {
            return Err(Halt::Cancelled);
        }
        let target = self.setup.target;
        let file = self.listed(nth).and_then(|listed| listed.file.as_deref());
        let saved = file.filter(|file| corpus::is_failure(file));
        let name_if_saved = |halt: &Halt| {
            if let (Halt::Skipped(reason), Some(file)) = (halt, saved) {
                let note =
                    format!("the saved failure {} is among the cases {reason}", text::path(file));
                self.setup.monitor.note(note);
            }
        };
        let Sourced { case, source } =
            self.case(nth, &|| attempt.is_over()).inspect_err(name_if_saved)?;
        if wants_a_verdict && target.provenance(&case) == Provenance::Unchecked {
            return Ok(None);
        }
        // A saved failure came from exact runs, and may need those to come again.
        let attempt = if saved.is_some() { attempt.made_exact() } else { attempt };
        let evaluation = self.setup.evaluate(&case, attempt).inspect_err(name_if_saved)?;
        if let Some(Listed { file: Some(file), stored_answer: Some(stored), .. }) = self.listed(nth)
            && let expected = target.output(evaluation.expected())
            && !text::same_tokens(stored.as_bytes(), &expected)
        {
            let cause = format!(
                "stale: it says {:?}, but the reference answers {}. Correct it or delete it",
                text::excerpt(stored.trim()),
                text::excerpt(&text::lossy(&expected)),
            );
            return Err(Error::in_file(&file.with_extension("out"), cause).into());
        }
        let labels = target.labels(&case, evaluation.expected());
        let size = target.size(&case);
        let failure = evaluation.failure().cloned();
        let is_another_question =
            wants_a_verdict && failure.as_ref().is_some_and(|failure| !failure.is_confirmed());
        let passed = match evaluation {
            Evaluation::Agreed(answer) if T::GENERATION.is_some() => Some((case, answer)),
            _ => None,
        };
        Ok((!is_another_question).then_some(Judged { labels, source, size, failure, passed }))
    }
}
