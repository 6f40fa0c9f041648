use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::expectation::Expectation;
use super::problems::Problems;
use super::programs::Candidate;
use super::rules::{Rules, Timing};
use crate::engine::corpus::entries;
use crate::folder::fixed::{Fixed, Flags, Kind, SIZE_LIMIT};
use crate::folder::spec::FolderSpec;
use crate::folder::{Entry, Role};
use crate::format::Tolerance;
use crate::process::Judge;
use crate::{Error, text};

pub(super) const STATEMENT_FILES: [&str; 3] = ["statement.md", "statement.txt", "statement.html"];
/// A folder with more has a judge's tests, which nobody edits.
const MOST_CASES_LISTED: usize = 100;

/// The rules by which a folder is laid out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Convention {
    Loose,
    TestcaseAc,
    Icpc,
}

pub(crate) struct Layout {
    pub folder: PathBuf,
    pub convention: Convention,
    /// The solutions that are meant to be right, in the order that a reference is chosen.
    pub right: Vec<Entry>,
    pub wrong: Vec<Wrong>,
    pub generators: Vec<Entry>,
    pub validators: Vec<Entry>,
    pub checkers: Vec<Entry>,
    pub interactors: Vec<Entry>,
    /// Files with a role's name that cannot be run, each with that role.
    pub unusable: Vec<(Role, PathBuf)>,
    /// Files that are named as cases are, and are not taken for cases.
    pub look_alikes: Vec<PathBuf>,
    pub(in crate::folder) problems: Problems,
    /// Whether a script or a program here starts the subject beside a generator.
    pub(in crate::folder) has_a_stress_loop: bool,
    /// Whether its own stress loop gives the subject no input, so that the files which that opens are meant.
    pub(in crate::folder) is_run_through_files: bool,
    /// For a role that no file has.
    pub(in crate::folder) candidates: Vec<Candidate>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    /// Those that it was read from, beyond its programs and its cases.
    pub(super) other_files: Vec<PathBuf>,
    pub fixed: Vec<Arc<Fixed>>,
    /// For the cases that have none of their own.
    pub(in crate::folder) flags: Arc<Flags>,
    pub judge: Judge,
    pub output_limit: u64,
    /// A generator gets no seed of this or more.
    pub seeds: u32,
    /// If the time limit is left to follow from the submissions, how.
    pub(in crate::folder) timing: Option<Timing>,
    pub(in crate::folder) rules: Rules,
    /// Whether the problem says that an input may have several right answers.
    pub has_several_answers: bool,
    pub(in crate::folder) spec: Option<Arc<FolderSpec>>,
    /// The error that its statement allows.
    pub tolerance: Option<Tolerance>,
    /// Why two answers that differ may both be right, if they may.
    pub several_answers: Option<String>,
    /// What stands for each `{{name}}` in the programs.
    pub constants: Vec<(String, String)>,
}

/// A solution that is known to be wrong.
#[derive(Clone)]
pub(crate) struct Wrong {
    pub entry: Entry,
    /// What its package files it under.
    pub label: String,
    pub expectation: Expectation,
}

impl Layout {
    pub(super) fn empty(folder: &Path, convention: Convention) -> Layout {
        Layout {
            folder: folder.to_owned(),
            convention,
            right: Vec::new(),
            wrong: Vec::new(),
            generators: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            interactors: Vec::new(),
            unusable: Vec::new(),
            look_alikes: Vec::new(),
            problems: Problems::default(),
            has_a_stress_loop: false,
            is_run_through_files: false,
            candidates: Vec::new(),
            notes: Vec::new(),
            other_files: Vec::new(),
            fixed: Vec::new(),
            flags: Arc::default(),
            judge: Judge::default(),
            output_limit: SIZE_LIMIT,
            seeds: u32::MAX,
            timing: None,
            rules: Rules::default(),
            has_several_answers: false,
            spec: None,
            tolerance: None,
            several_answers: None,
            constants: Vec::new(),
        }
    }

    /// Whether it has one, even if that cannot be run.
    pub fn has_a_checker(&self) -> bool {
        !self.checkers.is_empty() || self.unusable.iter().any(|(role, _)| *role == Role::Checker)
    }

    /// An ICPC package also wants room between its limit and its submissions' times, which depend on the machine.
    pub fn caveat_on_margins(&self) -> Option<String> {
        let has_a_slow_one = self.wrong.iter().any(|wrong| wrong.label == "time_limit_exceeded");
        has_a_slow_one.then(|| {
            "twinsolve does not check by what margin a solution is over the time limit".to_owned()
        })
    }

    /// Whether it has an interactor, even if that cannot be run.
    pub fn is_interactive(&self) -> bool {
        !self.interactors.is_empty() || self.cannot_run(Role::Interactor).is_some()
    }

    /// A sample from a statement is the two halves of a dialogue, and no interactor's file.
    pub fn leave_out_dialogues(&mut self) {
        let has_an_answer = |case: &Fixed| {
            case.answer
                .as_ref()
                .is_some_and(|answer| answer.read().is_ok_and(|it| !text::is_blank(&it)))
        };
        let is_a_dialogue = |case: &mut Arc<Fixed>| {
            self.convention != Convention::Icpc && case.kind == Kind::Sample && has_an_answer(case)
        };
        let count = self.fixed.extract_if(.., is_a_dialogue).count();
        let samples = text::counted(count, "sample");
        self.notes.extend(
            (count > 0)
                .then(|| format!("left out {samples} with an answer, as those show a dialogue")),
        );
    }

    /// Why a file that has the role's name does not have the role.
    pub(in crate::folder) fn cannot_run(&self, role: Role) -> Option<String> {
        let (_, path) = self.unusable.iter().find(|(other, _)| *other == role)?;
        let cause = if path.exists() {
            "is no executable, and in no language that twinsolve builds"
        } else {
            "is missing"
        };
        Some(format!("{} {cause}", text::path(path)))
    }

    /// The files that a check of it reads: its programs, its statement, and its first cases that have an answer.
    pub fn files(&self) -> Vec<PathBuf> {
        let programs =
            [&self.right, &self.generators, &self.validators, &self.checkers, &self.interactors]
                .into_iter()
                .flatten();
        let sources = programs.flat_map(|entry| {
            entries(entry.path()).unwrap_or_else(|_| vec![entry.path().to_owned()])
        });
        let pairs = self
            .fixed
            .iter()
            .filter_map(|case| Some([case.path()?, case.answer.as_ref()?.path()?]));
        let cases = pairs.take(MOST_CASES_LISTED).flatten().map(Path::to_owned);
        let statements = STATEMENT_FILES.map(|name| self.folder.join(name));
        sources.chain(cases).chain(statements).chain(self.other_files.clone()).collect()
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        let whole = self.folder.canonicalize().unwrap_or(self.folder.clone());
        whole.file_name().unwrap_or(whole.as_os_str()).to_string_lossy().into_owned()
    }
}

/// The refusal of a kind of problem, or a feature of one, that twinsolve cannot check.
pub(super) fn unsupported(path: &Path, what: &str) -> Error {
    Error::in_file(path, format!("twinsolve cannot check {what}"))
}
