//! A wrong reference would accuse right programs, so it is held to the known answers.

use std::sync::atomic::Ordering::Relaxed;

use super::Folder;
use super::fixed::{Answer, Kind};
use super::layout::Convention;
use super::reference::Reference;
use super::sources::seeds;
use crate::engine::{
    Attempt, Cancelled, Deadline, Failure, Halt, Oracle, Ruling, Schedule, Store, Verdict,
};
use crate::{Error, text};

/// A reference that prints nothing on this many seeds is taken to be unfinished.
const SILENT_SEEDS: u64 = 20;
/// Beyond the samples, the reference is tried on at most this many fixed cases, of this many bytes.
const MOST_VETTED: usize = 10;
const LARGEST_VETTED: u64 = 1000;

impl Folder {
    /// A reference that fails and can be spared is dropped, with a note.
    pub fn vet_reference(
        &mut self,
        deadline: Deadline,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<String>, Halt> {
        match self.require_a_vetted_reference(&|| cancelled() || deadline.has_passed()) {
            Err(Halt::Cancelled) if !cancelled() => {
                self.is_vetting_postponed = true;
                Ok(None)
            }
            Err(Halt::Fault(error)) if self.can_spare_the_reference => {
                self.reference = None;
                Ok(Some(format!("only the stored answers are used: {error}")))
            }
            other => other.map(|()| None),
        }
    }

    /// Two programs that print nothing have not agreed on anything.
    pub fn require_an_answer(&self) -> Result<(), Error> {
        match &self.reference {
            Some(reference) if !self.has_had_an_answer.load(Relaxed) => Err(Error::new(format!(
                "{} printed nothing on any case, so no answer was checked",
                reference.helper
            ))),
            _ => Ok(()),
        }
    }

    /// Looks at the expected answer again, before a program is accused of missing it.
    /// `is_the_tests_own_check` if it is the stored answers that are in question.
    pub(super) fn vet_answer(
        &self,
        failure: &Failure<Folder>,
        is_the_tests_own_check: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        let (Some(reference), Verdict::WrongAnswer) = (&self.reference, failure.verdict) else {
            return Ok(());
        };
        if self.grader.may_differ.is_some() {
            return Ok(());
        } else if self.is_vetting_postponed {
            self.require_a_vetted_reference(cancelled)?;
        }
        if !self.has_had_an_answer.load(Relaxed) && self.is_always_silent(reference, cancelled) {
            self.require_an_answer()?;
        }
        match is_the_tests_own_check || self.layout.convention == Convention::Loose {
            true => self.refuse_a_stale_answer(reference, failure, cancelled),
            false => Ok(()),
        }
    }

    /// One blank answer may be right.
    fn is_always_silent(&self, reference: &Reference, cancelled: Cancelled<'_>) -> bool {
        let seeds = Schedule::new(0, seeds::random_for_all(&self.maker));
        let is_silent_on = |index| {
            let made = seeds.case(index, cancelled);
            let answer =
                made.and_then(|made| reference.answer(&made.case, Attempt::quick(cancelled)));
            matches!(answer, Ok(Some(answer)) if text::is_blank(&answer))
        };
        !self.maker.generators.is_empty() && (0..SILENT_SEEDS).all(is_silent_on)
    }

    /// A loose answer may be what an older program printed. If the reference sides with the subject,
    /// nothing shows who is wrong.
    fn refuse_a_stale_answer(
        &self,
        reference: &Reference,
        failure: &Failure<Folder>,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        let Failure { case, actual: Some(output), .. } = failure else { return Ok(()) };
        let Some(file) = case.stored_answer().and_then(Answer::path) else {
            return Ok(());
        };
        let Ok(Some(answer)) = reference.answer(case, Attempt::exact(cancelled)) else {
            return Ok(());
        };
        if let Ok(Ruling::Accepted) = self.grader.rule(case, &answer, output, cancelled) {
            let cause = format!(
                "{} and {} agree with each other, and not with this file. If it is stale, delete it",
                reference.helper, failure.subject
            );
            return Err(Error::in_file(file, cause).into());
        }
        Ok(())
    }

    pub fn require_a_vetted_reference(&self, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let answered =
            self.layout.fixed.iter().filter_map(|case| Some((case, case.answer.as_ref()?)));
        let (samples, mut others): (Vec<_>, Vec<_>) =
            answered.partition(|(case, _)| case.kind == Kind::Sample);
        others.retain(|(case, _)| case.size() <= LARGEST_VETTED);
        others.sort_by_key(|(case, _)| case.size());
        for (fixed, answer) in samples.into_iter().chain(others.into_iter().take(MOST_VETTED)) {
            let (case, answer) = (self.open(fixed, cancelled)?, answer.read()?);
            self.admit(&case, Attempt::exact(cancelled))?;
            let output = match reference.answer(&case, Attempt::exact(cancelled))? {
                Some(output) => output,
                None if fixed.kind == Kind::Sample => continue,
                None => break,
            };
            if let Ruling::Rejected(why) = self.grader.judge(&case, &answer, &output, cancelled)?
                && self.grader.may_differ.is_none()
            {
                let [answer, output] = [answer, output]
                    .map(|answer| text::visible(&text::excerpt(&text::lossy(&answer))));
                let what = if fixed.kind == Kind::Sample { "a sample" } else { "a fixed case" };
                let is_loose = self.layout.convention == Convention::Loose;
                let file = fixed.answer.as_ref().and_then(Answer::path).filter(|_| is_loose);
                let way_out = file.map(text::short_path).map(|file| {
                    format!("\nThe expected answer is from {file}. If that is stale, delete it")
                });
                let cause = format!(
                    "{} gets {what} wrong\nexpected: {answer}\nactual:   {output}\n{why}{}",
                    reference.helper,
                    way_out.unwrap_or_default()
                );
                return Err(case.fault(cause).into());
            }
        }
        Ok(())
    }
}
