//! Which problem a saved failure belongs to.
//!
//! People keep several problems in one folder, or write the next one over the same files. Another
//! problem's input is illegal for this one.

use std::fs;
use std::path::{Path, PathBuf};

use super::fixed::Fixed;
use super::layout::{Convention, Problems};
use super::{Entry, Layout};
use crate::engine::corpus::{self, Context};

/// The problem that is being checked.
#[derive(Clone)]
pub(crate) struct Identity {
    pub(super) context: Context,
    subjects: Vec<String>,
    /// A package holds one problem, whichever of its solutions is the reference.
    is_a_package: bool,
    problems: Problems,
    folder: PathBuf,
}

/// The problem that a case was saved for, from the nearest to the furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SavedFor {
    ThisProblem,
    /// One with these names, whose reference and generators have all changed since.
    RewrittenFiles,
    AnotherProblem,
}

impl Identity {
    pub(super) fn new(
        reference: Option<&Entry>,
        generators: &[Entry],
        subjects: &[Entry],
        layout: &Layout,
    ) -> Identity {
        let context = Context {
            reference: reference.map(Entry::to_string),
            reference_digest: reference.map(digest),
            generator_digests: generators.iter().map(digest).collect(),
            flags_of: None,
        };
        Identity {
            context,
            subjects: subjects.iter().map(Entry::to_string).collect(),
            is_a_package: layout.convention != Convention::Loose,
            problems: layout.problems.clone(),
            folder: layout.folder.clone(),
        }
    }

    pub fn is_foreign(&self, case: &Fixed) -> bool {
        self.problem_of(case) == SavedFor::AnotherProblem
    }

    /// Whether none of the generators that a case was saved beside is as it was.
    pub(super) fn has_other_generators_than(&self, case: &Fixed) -> bool {
        let contexts = case.record.iter().flatten().filter_map(|failure| failure.context.as_ref());
        let mut theirs = contexts.flat_map(|context| &context.generator_digests).peekable();
        theirs.peek().is_some()
            && !theirs.any(|digest| self.context.generator_digests.contains(digest))
    }

    pub(super) fn problem_of(&self, case: &Fixed) -> SavedFor {
        let failures = case.record.iter().flatten();
        failures.map(|failure| self.problem_in(failure)).min().unwrap_or(SavedFor::ThisProblem)
    }

    fn problem_in(&self, failure: &corpus::FailureRecord) -> SavedFor {
        let ours = &self.context;
        let is_for_another = |theirs: &&Context| {
            !self.is_a_package
                && (ours.reference.is_none() || theirs.reference_digest != ours.reference_digest)
        };
        let Some(theirs) = failure.context.as_ref().filter(is_for_another) else {
            return SavedFor::ThisProblem;
        };
        let shares_a_subject =
            self.subjects.iter().any(|subject| file_name(subject) == file_name(&failure.subject));
        let shares_a_generator =
            theirs.generator_digests.iter().any(|digest| ours.generator_digests.contains(digest));
        let mut words = failure.subject.split([' ', '\'']);
        if !shares_a_subject && words.any(|word| self.problems.is_anothers_solution(word.as_ref()))
        {
            return SavedFor::AnotherProblem;
        } else if ours.reference.is_none() || theirs.reference.is_none() {
            let is_gone = |name: &str| {
                !self.folder.join(file_name(name)).exists() && !Path::new(name).exists()
            };
            let has_lost_its_helpers =
                !shares_a_generator && theirs.reference.as_deref().is_some_and(is_gone);
            return if has_lost_its_helpers {
                SavedFor::RewrittenFiles
            } else {
                SavedFor::ThisProblem
            };
        }
        let shares_a_name = shares_a_subject
            || theirs.reference.as_deref().map(file_name)
                == ours.reference.as_deref().map(file_name);
        match (shares_a_name, shares_a_generator) {
            (true, true) => SavedFor::ThisProblem,
            (true, false) => SavedFor::RewrittenFiles,
            (false, _) => SavedFor::AnotherProblem,
        }
    }
}

/// Of the files that it names, or else of its words.
fn digest(program: &Entry) -> String {
    let files =
        program.words.iter().filter(|word| fs::metadata(word).is_ok_and(|file| file.is_file()));
    let content: Vec<u8> = files.filter_map(|file| fs::read(file).ok()).flatten().collect();
    corpus::short_digest(&if content.is_empty() {
        program.to_string().into_bytes()
    } else {
        content
    })
}

/// So that a program is the same from any current folder.
fn file_name(typed: &str) -> &str {
    typed.rsplit('/').next().unwrap_or(typed)
}
