//! A folder, once its helpers are built, as the engine's [`Target`].

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::case::Case;
use super::fixed::{Answer, Content, Fixed, Kind, SIZE_LIMIT, read_file, tidied};
use super::generators::{self, Generator};
use super::grader::{Grader, TOO_HARD};
use super::helper::{Helper, Wait};
use super::identity::Identity;
use super::interactor::Interactor;
use super::layout::Layout;
use super::maker::CaseMaker;
use super::reached::Reached;
use super::reference::{Reference, TOO_SLOW};
use super::sole_checker::SoleChecker;
use super::stored::listed;
use super::suspicion::Suspicion;
use super::{shrinking, sources};
use crate::engine::corpus::Context;
use crate::engine::shrink::Budget;
use crate::engine::{
    Actual, Attempt, Cancelled, Halt, IsOver, Listed, Oracle, Provenance, Rejection, Ruling,
    Schedule, Shrinker, Store, Target, Verdict,
};
use crate::format::Bound;
use crate::process::{Launch, Program};
use crate::{Error, text};

/// A reference that has run this long has met a hard case.
const HARD: Duration = Duration::from_millis(500);
const UNANSWERED: &str =
    "that the reference is too slow for, with no answer checked, but only crashes, time and memory";

pub(crate) struct Folder {
    pub layout: Layout,
    pub(super) identity: Identity,
    pub(super) reference: Option<Reference>,
    /// See [`Roles::can_spare_the_reference`](super::Roles).
    pub(super) can_spare_the_reference: bool,
    /// Whether the time for vetting the reference ran out. Then that is finished before anyone is accused.
    pub(super) is_vetting_postponed: bool,
    pub(super) maker: CaseMaker,
    /// Those that print a fixed case.
    pub(super) printers: Vec<Helper>,
    pub(super) grader: Grader,
    pub(super) interactor: Option<Interactor>,
    pub(super) sole_checker: Option<SoleChecker>,
    pub(super) suspicion: Option<Suspicion>,
    /// The saved answers that the reference no longer gives.
    pub(super) outdated: Mutex<BTreeSet<PathBuf>>,
    /// Whether a subject runs under CPython, with a time limit that only a statement gives.
    pub(super) may_be_meant_for_pypy: bool,
    pub(super) reached: Mutex<Reached>,
    /// Whether any case has had a stored answer, or one that is not blank.
    pub(super) has_had_an_answer: AtomicBool,
    /// Whether cases or answers are only printed. Then no case is ours, and each needs its answer.
    pub(super) only_prints: bool,
}

impl Folder {
    /// What shrinking a failure of one of `subjects` may spend.
    pub fn budget(&self, subjects: &[&Program]) -> Budget {
        let checkers = self.grader.checkers.iter().map(|checker| &checker.helper);
        let helpers = self
            .reference
            .iter()
            .map(|reference| &reference.helper)
            .chain(self.maker.validators.helpers())
            .chain(checkers)
            .chain(self.interactor.iter().map(|interactor| &interactor.helper));
        let subject =
            subjects.iter().map(|program| program.runnable.launch_cost()).max().unwrap_or(1);
        shrinking::budget(
            subject + helpers.map(|helper| helper.program.runnable.launch_cost()).sum::<usize>(),
        )
    }

    pub fn has_a_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn can_judge_a_new_case(&self) -> bool {
        self.reference.is_some() || self.sole_checker.is_some() || self.is_interactive()
    }

    /// Whether it has any source of new cases.
    pub fn can_make_cases(&self) -> bool {
        !self.schedule(0).is_empty()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Runs a solution on the case, cold, for at most `time`.
    pub fn launch(
        &self,
        program: &Program,
        case: &Case,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<Launch, Halt> {
        match &self.interactor {
            Some(interactor) => {
                Ok(interactor.interact(program, case, time, cancelled)?.dialogue.program)
            }
            None => Ok(program.run_with(|call| call.time = time, &case.input, cancelled)?),
        }
    }

    /// Whether a checker or an interactor has taken the reference's place on every case so far.
    pub fn needs_no_reference(&self) -> bool {
        self.is_interactive()
            || self.sole_checker.is_some() && !self.reached().has_an_unanswered_case
    }

    /// Those of its spec, each with whether a case has touched it. The spec may be learnt from the validator.
    pub fn bounds(&self) -> Vec<Bound> {
        self.maker.bounds_of(&self.reached().profile)
    }

    /// Whether it has a spec or a validator, that new cases are made by.
    pub fn knows_what_is_legal(&self) -> bool {
        self.maker.may_draw()
    }

    pub fn is_spec_learnt(&self) -> bool {
        self.maker.spec().is_none()
    }

    pub fn reached(&self) -> Reached {
        self.reached.lock().expect("nothing panics with this lock").clone()
    }

    /// With a checker, no token is the wrong one.
    pub fn where_answers_differ(
        &self,
        case: &Case,
        expected: &[u8],
        actual: &[u8],
    ) -> Option<[Range<usize>; 2]> {
        self.grader
            .comparison(case)
            .ok()
            .filter(|_| self.grader.checkers.is_empty())?
            .first_difference(expected, actual)
    }

    /// An input that is too long to read, in a few words.
    pub fn describe(&self, case: &Case) -> Option<String> {
        self.maker.describe(&case.input)
    }

    /// What the run showed of the generators, the validators and the spec.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.maker
            .generators
            .iter()
            .filter_map(Generator::warning)
            .chain(self.maker.validators.warning())
            .chain(self.maker.warning_about_limits())
            .chain(self.maker.validators.spec_in_doubt().map(|spec| spec.warning()))
    }
}

impl Oracle for Folder {
    type Case = Case;
    /// There is none if the reference is too slow, or there is no reference.
    type LiveAnswer = Option<Bytes>;
    type Answer = Option<Bytes>;

    fn admit(&self, case: &Case, attempt: Attempt<'_>) -> Result<(), Halt> {
        self.maker.validators.admit(case, attempt.until(&|| attempt.is_over()))
    }

    fn reference(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Bytes>, Halt> {
        let stored = || case.stored_answer().map(Answer::read).transpose();
        let is_saved = case.fixed().is_some_and(|fixed| fixed.kind == Kind::Saved);
        let reference = match (&self.reference, case.stored_answer()) {
            _ if self.is_interactive() => return Ok(None),
            (Some(reference), None) => reference,
            (Some(reference), _) if is_saved => reference,
            (_, Some(_)) => return Ok(stored()?),
            (None, None) => return Ok(None),
        };
        let started = Instant::now();
        let answer = match reference.answer(case, attempt.until(&|| attempt.is_over())) {
            // Even when the time is up, a case that is this hard is worth the subject's one run.
            Err(Halt::Cancelled) if !(attempt.cancelled)() && started.elapsed() >= HARD => None,
            Err(Halt::Fault(_)) if !case.is_given() => return Err(Halt::Skipped(TOO_HARD)),
            Ok(None) if self.only_prints => return Err(Halt::Skipped(TOO_SLOW)),
            other => other?,
        };
        let Some(answer) = answer else { return Ok(stored()?) };
        // Most cases of ours are tries while shrinking, so that launch waits until two answers differ.
        if case.is_given() {
            let whose = format!("the answer of {}", reference.helper);
            self.grader.require_accepted(case, &answer, &whose, &|| attempt.is_over())?;
        }
        Ok(Some(answer))
    }

    fn judge(
        &self,
        case: &Case,
        answer: &Option<Bytes>,
        actual: Actual<'_, Option<Bytes>>,
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let Actual::Output(output) = actual else { unreachable!("a program prints its answer") };
        // An interactor has already accepted any program that gets this far.
        let alone = match (&self.sole_checker, answer) {
            _ if self.is_interactive() => Some(Ruling::Accepted),
            (Some(checker), None) => checker.ask(&self.grader, case, output, cancelled)?,
            _ => None,
        };
        let reached =
            Reached::of(case, answer.is_some() || alone.is_some(), self.maker.spec_so_far());
        self.reached.lock().expect("nothing panics with this lock").include(&reached);
        let Some(answer) = answer else {
            return match self.reference {
                Some(_) => Err(Halt::Skipped(UNANSWERED)),
                None => Ok(alone.unwrap_or(Ruling::Accepted)),
            };
        };
        if case.stored_answer().is_some() || !text::is_blank(answer) {
            self.has_had_an_answer.store(true, Relaxed);
        }
        self.grader.judge(case, answer, output, cancelled)
    }

    fn keep(&self, answer: Option<Bytes>) -> Option<Bytes> {
        answer
    }

    fn provenance(&self, case: &Case) -> Provenance {
        case.provenance
    }

    fn question(
        &self,
        rejection: Rejection<'_, Case, Option<Bytes>>,
        attempt: Attempt<'_>,
    ) -> Option<String> {
        self.question_about(&rejection, attempt)
    }

    fn input(&self, case: &Case) -> Bytes {
        case.input.clone()
    }

    fn output(&self, answer: &Option<Bytes>) -> Bytes {
        answer.clone().unwrap_or_default()
    }
}

impl Store for Folder {
    type Stored = Arc<Fixed>;

    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Arc<Fixed>>>, Error> {
        self.layout.cases(corpus, notes).map(|cases| listed(&cases))
    }

    fn samples(&self) -> Vec<Listed<Arc<Fixed>>> {
        let mut samples = listed(&self.layout.fixed);
        samples.retain(|sample| sample.case.kind == Kind::Sample);
        samples
    }

    fn open(&self, fixed: &Arc<Fixed>, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let input = match &fixed.content {
            Content::File { path, .. } => read_file(path)?,
            Content::Held(input) => input.clone(),
            Content::Printed(entry) => {
                let name = entry.to_string();
                let printer =
                    self.printers.iter().find(|printer| printer.program.runnable.name == name);
                let printer = printer.ok_or(Halt::Skipped("that was not built"))?;
                let launch = printer.run(|_| {}, b"", Wait::Fully, cancelled)?;
                generators::case_in(launch, printer, &name, Error::new)?
            }
        };
        let case = Case::given(fixed, input, &self.layout.flags);
        if fixed.kind == Kind::Saved { self.reviewed(case, cancelled) } else { Ok(case) }
    }

    fn loads_as(&self, content: &[u8], case: &Case) -> bool {
        content.len() as u64 <= SIZE_LIMIT && tidied(content.to_vec()) == case.input
    }

    fn is_known(&self, answer: &Option<Bytes>) -> bool {
        answer.is_some()
    }

    fn context(&self, case: &Case) -> Option<Context> {
        Some(Context { flags_of: case.flags.of_case.clone(), ..self.identity.context.clone() })
    }
}

impl Target for Folder {
    fn schedule(&self, seed: u64) -> Schedule<'_, Case> {
        // A guess that may be illegal is only worth trying for a wrong answer.
        let is_pointless = !self.can_judge_a_new_case()
            && self.maker.generators.is_empty()
            && !self.maker.may_draw();
        match (self.only_prints, is_pointless) {
            (true, _) => Schedule::new(seed, sources::for_printing(&self.maker)),
            (_, true) => Schedule::new(seed, Vec::new()),
            _ => sources::for_a_search(&self.maker, seed),
        }
    }

    fn can_shrink(&self, verdict: Verdict) -> bool {
        self.can_judge_a_new_case() || verdict != Verdict::WrongAnswer
    }

    fn shrinker<'a>(&'a self, is_over: IsOver<'a>) -> Shrinker<'a, Case> {
        shrinking::shrinker(&self.maker, is_over)
    }

    fn prepare_to_shrink(&self, cancelled: Cancelled<'_>) {
        if self.maker.examples(cancelled).is_err() {
            self.maker.examples_so_far();
        }
    }

    fn size(&self, case: &Case) -> usize {
        case.input.len()
    }
}
