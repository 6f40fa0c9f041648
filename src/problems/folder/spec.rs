//! A folder, once its helpers are built, as the engine's [`Spec`].

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use super::case::Case;
use super::checker::Checker;
use super::compare::Comparison;
use super::fixed::{Content, Fixed, Kind};
use super::generators::{self, Generator};
use super::helper::{Helper, Wait};
use super::layout::{Format, Layout};
use super::question;
use super::reference::Reference;
use super::shrinking::{self, WAYS};
use super::sources::Sources;
use super::stored::listed;
use crate::engine::seed::dice;
use crate::engine::shrink::Budget;
use crate::engine::{
    Attempt, Cancelled, Given, Halt, Label, Listed, Pass, Proposals, Provenance, Rejection, Ruling,
    Spec, Verdict,
};
use crate::process::Program;
use crate::{Error, text};

const TOO_SLOW: &str = "that the reference is too slow for";
const UNANSWERED: &str = "that the reference is too slow for, but for a crash, time and memory";
const TOO_HARD: &str = "that steering or editing made, and that the reference cannot answer";
/// Beyond the samples, the reference is tried on at most this many fixed cases, of this many bytes.
const MOST_VETTED: usize = 10;
const LARGEST_VETTED: u64 = 1000;

pub(crate) struct Folder {
    pub layout: Layout,
    pub(super) reference: Option<Reference>,
    /// See [`Roles::can_spare_the_reference`](super::Roles).
    pub(super) can_spare_the_reference: bool,
    pub(super) sources: Sources,
    /// Those that print a fixed case.
    pub(super) printers: Vec<Helper>,
    pub(super) checkers: Vec<Checker>,
    pub(super) tolerance: Option<f64>,
    /// The saved answers that the reference no longer gives.
    pub(super) outdated: Mutex<BTreeSet<PathBuf>>,
    /// Whether cases or answers are only printed. Then no case is ours, and each needs its answer.
    pub(super) only_prints: bool,
}

impl Folder {
    /// What shrinking a failure of one of `subjects` may spend.
    pub fn budget(&self, subjects: &[&Program]) -> Budget {
        let checkers = self.checkers.iter().map(|checker| &checker.helper);
        let helpers = self
            .reference
            .iter()
            .map(|it| &it.helper)
            .chain(self.sources.validators.helpers())
            .chain(checkers);
        let subject = subjects.iter().map(|it| it.runnable.launch_cost()).max().unwrap_or(1);
        shrinking::budget(
            subject + helpers.map(|it| it.program.runnable.launch_cost()).sum::<usize>(),
        )
    }

    /// A wrong reference would accuse right programs, so it must first give the known answers. One
    /// that does not and can be spared is dropped, with a note.
    pub fn vet_reference(&mut self, cancelled: Cancelled<'_>) -> Result<Option<String>, Halt> {
        match self.try_reference(cancelled) {
            Err(Halt::Fault(error)) if self.can_spare_the_reference => {
                self.reference = None;
                Ok(Some(format!("only the stored answers are used: {error}")))
            }
            other => other.map(|()| None),
        }
    }

    fn try_reference(&self, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let answered =
            self.layout.fixed.iter().filter_map(|case| Some((case, case.answer.as_ref()?)));
        let (samples, mut others): (Vec<_>, Vec<_>) =
            answered.partition(|(case, _)| case.kind == Kind::Sample);
        others.retain(|(case, _)| case.size() <= LARGEST_VETTED);
        others.sort_by_key(|(case, _)| case.size());
        for (fixed, answer) in samples.into_iter().chain(others.into_iter().take(MOST_VETTED)) {
            let (case, answer) = (self.open(fixed, cancelled)?, fixed.read(answer)?);
            self.admit(&case, Attempt::cold(cancelled))?;
            let output = match reference.answer(&case, Attempt::cold(cancelled))? {
                Some(output) => output,
                None if fixed.kind == Kind::Sample => continue,
                None => break,
            };
            if let Ruling::Rejected(why) = self.judge_output(&case, &answer, &output, cancelled)? {
                let [answer, output] =
                    [answer, output].map(|it| text::visible(&text::excerpt(&text::lossy(&it))));
                let what = if fixed.kind == Kind::Sample { "a sample" } else { "a fixed case" };
                let cause = format!(
                    "{} gets {what} wrong\nexpected: {answer}\nactual:   {output}\n{why}",
                    reference.helper
                );
                return Err(case.fault(cause).into());
            }
        }
        Ok(())
    }

    /// What the run showed of the generators.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.sources.generators.iter().filter_map(Generator::warning)
    }

    /// What the run showed of the saved answers.
    pub fn note(&self) -> Option<String> {
        let outdated = self.outdated.lock().expect("nothing panics with this lock");
        let more = match outdated.len().checked_sub(1)? {
            0 => String::new(),
            more => format!(" (and likewise {})", text::counted(more, "more file")),
        };
        let first = text::path(outdated.first()?);
        Some(format!(
            "{first}: the reference no longer gives this saved answer, so its new one is used{more}"
        ))
    }

    fn judge_output(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let is_stored = case.fixed().is_some_and(|fixed| fixed.answer.is_some());
        if !is_stored && output == answer {
            return Ok(Ruling::Accepted);
        }
        if !case.is_given() {
            self.require_accepted(case, answer, "the reference's answer", cancelled).map_err(
                |halt| match halt {
                    Halt::Fault(_) => Halt::Skipped(TOO_HARD),
                    other => other,
                },
            )?;
        }
        let Ruling::Rejected(why) = self.rule(case, answer, output, cancelled)? else {
            return Ok(Ruling::Accepted);
        };
        // An ICPC package's answer file may be only a hint to its checker.
        if is_stored && self.layout.format != Format::Icpc {
            self.require_accepted(case, answer, "the stored answer", cancelled)?;
        }
        if self.layout.has_several_answers && self.checkers.is_empty() && self.tolerance.is_none() {
            let cause = "two answers differ, but the problem has a special judge and no checker, so both may be right. Add --checker FILE, or --tolerance 1e-6";
            return Err(case.fault(format!("{cause}\n{why}")).into());
        }
        Ok(Ruling::Rejected(why))
    }

    /// By every checker, or else by tokens.
    fn rule(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        for checker in &self.checkers {
            if let rejected @ Ruling::Rejected(_) =
                checker.judge(case, answer, output, cancelled)?
            {
                return Ok(rejected);
            }
        }
        if !self.checkers.is_empty() {
            return Ok(Ruling::Accepted);
        }
        let comparison = match self.layout.format {
            Format::Icpc => Comparison::icpc(&case.flags.checker)?,
            Format::TestcaseAc => Comparison::testcase_ac(),
            Format::Loose => Comparison::default(),
        };
        Ok(comparison
            .within(self.tolerance)
            .difference(answer, output)
            .map_or(Ruling::Accepted, Ruling::Rejected))
    }

    /// A checker that rejects a right answer would reject any.
    fn require_accepted(
        &self,
        case: &Case,
        answer: &[u8],
        whose: &str,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Halt> {
        for checker in &self.checkers {
            if let Ruling::Rejected(why) = checker.judge(case, answer, answer, cancelled)? {
                return Err(case
                    .fault(format!("{} rejects {whose}\n{why}", checker.helper))
                    .into());
            }
        }
        Ok(())
    }
}

impl Spec for Folder {
    type Case = Case;
    /// There is none if the reference is too slow.
    type LiveAnswer = Option<Bytes>;
    type Answer = Option<Bytes>;
    type Stored = Arc<Fixed>;

    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Arc<Fixed>>>, Error> {
        self.layout.cases(corpus, notes).map(|cases| listed(&cases))
    }

    fn open(&self, fixed: &Arc<Fixed>, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let input = match &fixed.content {
            Content::File { path, .. } => fixed.read(path)?,
            Content::Held(input) => input.clone(),
            Content::Printed(entry) => {
                let name = entry.to_string();
                let printer = self.printers.iter().find(|it| it.program.runnable.name == name);
                generators::print(
                    printer.ok_or(Halt::Skipped("that was not built"))?,
                    |_| {},
                    &name,
                    Wait::Fully,
                    cancelled,
                )?
            }
        };
        Ok(Case::given(fixed, input, &self.layout.flags))
    }

    fn can_generate(&self) -> bool {
        !self.sources.generators.is_empty() || self.sources.can_edit() && self.reference.is_some()
    }

    fn generate(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        if self.only_prints {
            self.sources.seeded(seed, index, cancelled)
        } else {
            self.sources.mixed(seed, index, cancelled)
        }
    }

    fn samples(&self) -> Vec<Listed<Arc<Fixed>>> {
        let mut samples = listed(&self.layout.fixed);
        samples.retain(|sample| sample.case.kind == Kind::Sample);
        samples
    }

    fn admit(&self, case: &Case, attempt: Attempt<'_>) -> Result<(), Halt> {
        self.sources.validators.admit(case, attempt)
    }

    fn reference(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Bytes>, Halt> {
        let cancelled = attempt.cancelled;
        let stored = case.fixed().and_then(|fixed| Some((fixed, fixed.answer.as_ref()?)));
        let reference = match (&self.reference, stored) {
            (Some(reference), None) => reference,
            (Some(reference), Some((fixed, _))) if fixed.kind == Kind::Saved => reference,
            (_, Some((fixed, answer))) => return Ok(Some(fixed.read(answer)?)),
            (None, None) => return Err(Halt::Skipped("with no answer and no reference")),
        };
        let is_ours = !case.is_given();
        let answer = match (reference.answer(case, attempt), stored) {
            (Err(Halt::Fault(_)), _) if is_ours => return Err(Halt::Skipped(TOO_HARD)),
            (Err(halt), _) => return Err(halt),
            (Ok(Some(answer)), _) => answer,
            (Ok(None), Some((fixed, saved))) => return Ok(Some(fixed.read(saved)?)),
            (Ok(None), None) if self.only_prints => return Err(Halt::Skipped(TOO_SLOW)),
            (Ok(None), None) => return Ok(None),
        };
        // Most cases of ours are tries while shrinking, so that launch waits until two answers differ.
        if !is_ours {
            self.require_accepted(
                case,
                &answer,
                &format!("the answer of {}", reference.helper),
                cancelled,
            )?;
        }
        if let Some((fixed, saved)) = stored
            && !matches!(
                self.rule(case, &answer, &fixed.read(saved)?, cancelled),
                Ok(Ruling::Accepted) | Err(Halt::Cancelled)
            )
        {
            self.outdated.lock().expect("nothing panics with this lock").insert(saved.clone());
        }
        Ok(Some(answer))
    }

    fn judge(
        &self,
        case: &Case,
        answer: &Option<Bytes>,
        given: Given<'_, Option<Bytes>>,
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let Given::Output(output) = given else { unreachable!("a program prints its answer") };
        let answer = answer.as_ref().ok_or(Halt::Skipped(UNANSWERED))?;
        self.judge_output(case, answer, output, cancelled)
    }

    fn keep(&self, answer: Option<Bytes>) -> Option<Bytes> {
        answer
    }

    fn is_known(&self, answer: &Option<Bytes>) -> bool {
        answer.is_some()
    }

    fn labels(&self, case: &Case, _: &Option<Bytes>) -> Vec<Label> {
        Vec::from_iter(self.source(case).map(Label::flag))
    }

    fn source(&self, case: &Case) -> Option<&'static str> {
        Some(case.source())
    }

    fn provenance(&self, case: &Case) -> Provenance {
        case.provenance
    }

    fn question(
        &self,
        rejection: Rejection<'_, Case, Option<Bytes>>,
        _: Attempt<'_>,
    ) -> Option<String> {
        let Rejection { case, expected, verdict, actual } = rejection;
        let reference = self.reference.as_ref();
        question::about_the_input(case).or_else(|| match verdict {
            Verdict::WrongAnswer if !case.is_given() => {
                let brute_force = reference.filter(|it| it.is_brute_force)?;
                question::about_a_brute_force(
                    brute_force,
                    self.sources.known(),
                    case,
                    [expected.as_ref()?, actual?],
                )
            }
            Verdict::Timeout if expected.is_none() => question::about_a_timeout(reference?),
            _ => None,
        })
    }

    fn size(&self, case: &Case) -> usize {
        case.input.len()
    }

    fn passes(&self) -> Vec<Pass> {
        WAYS.map(|(way, price)| way.at(price)).to_vec()
    }

    fn proposals(&self, pass: usize, case: &Case) -> Option<Proposals<'_, Case>> {
        self.reference.as_ref().and_then(|_| self.sources.propose(WAYS[pass].0, case))
    }

    fn fresh(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Option<Case> {
        self.sources.small(seed, index, cancelled)
    }

    fn nearby(&self, case: &Case, seed: u64, index: u64) -> Option<Case> {
        let known = self.reference.as_ref().map(|_| self.sources.known())?;
        Some(self.sources.edited(case, known.study(case).nearby(&mut dice(seed, index))?))
    }

    fn input(&self, case: &Case) -> Bytes {
        case.input.clone()
    }

    fn output(&self, answer: &Option<Bytes>) -> Bytes {
        answer.clone().unwrap_or_default()
    }

    fn loads_as(&self, content: &[u8], case: &Case) -> bool {
        content == case.input
    }

    fn folder_in(&self, corpus: &Path) -> PathBuf {
        corpus.to_owned()
    }
}
