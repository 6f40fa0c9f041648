//! Loose files, and testcase.ac's problems, which are loose files with more rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Convention, Layout, Wrong};
use super::expectation::Expectation;
use super::names::{name, starts};
use super::problems::Problems;
use super::programs::{Found, Programs};
use super::testcase_ac::Metadata;
use super::tool_files::CPH_FOLDER;
use crate::engine::corpus::entries;
use crate::folder::fixed::{Content, Fixed};
use crate::folder::{Entry, Role};
use crate::{Error, text};

pub(super) fn read(folder: &Path, subject: Option<&Path>) -> Result<Layout, Error> {
    let mut files = entries(folder)?;
    files.retain(|path| path.is_file());
    let metadata = Metadata::of(folder, &files)?;
    let convention = if metadata.is_some() { Convention::TestcaseAc } else { Convention::Loose };
    let mut layout = Layout::empty(folder, convention);
    let loose_subject = subject.filter(|_| metadata.is_none());
    if let Some(subject) = loose_subject {
        layout.problems = Problems::among(&files, subject, folder.join(CPH_FOLDER).is_dir());
    }

    let problems = &layout.problems.clone();
    layout.add_programs(&Programs { files: &files, problems, subject }, metadata.as_ref())?;
    layout.add_loose_cases(&files, subject)?;
    match &metadata {
        Some(metadata) => metadata.apply_to(&mut layout)?,
        None => layout.add_what_atcoder_tools_keeps(),
    }
    if let Some(subject) = loose_subject {
        layout.learn_from_stress_loops(&files, subject);
        layout.add_what_cph_keeps(subject)?;
    }
    Ok(layout)
}

impl Layout {
    fn add_programs(
        &mut self,
        programs: &Programs<'_>,
        metadata: Option<&Metadata>,
    ) -> Result<(), Error> {
        let mut with = |role: Role| {
            let Found { usable, mut unusable, notes } = programs.with(role);
            let entry = |path: PathBuf| {
                let entry =
                    metadata.map_or(Some(Entry::at(&path)), |metadata| metadata.entry(&path));
                unusable.extend(entry.is_none().then_some(path));
                entry
            };
            let entries = Vec::from_iter(usable.into_iter().filter_map(entry));
            self.unusable.extend(unusable.into_iter().map(|path| (role, path)));
            self.notes.extend(notes);
            entries
        };
        self.interactors = with(Role::Interactor);
        self.right = with(Role::Reference);
        let is_correct = |entry: &Entry| starts(entry.path(), &["correct"]);
        if metadata.is_some() && self.right.iter().any(is_correct) {
            self.right.retain(is_correct);
        }
        for entry in with(Role::Subject) {
            let label = if starts(entry.path(), &["rejected"]) { "rejected" } else { "wrong" };
            self.wrong.push(Wrong {
                entry,
                label: label.to_owned(),
                expectation: Expectation::default(),
            });
        }
        self.generators = with(Role::Generator);
        self.validators = with(Role::Validator);
        self.checkers = with(Role::Checker);
        self.fixed.extend(with(Role::Printer).into_iter().map(printed_case));
        self.candidates = programs.candidates();
        self.several_answers = programs.uncallable_checker().map(|checker| {
            format!(
                "{} is named as a checker, but does not take the paths INPUT OUTPUT ANSWER",
                text::short_path(checker)
            )
        });
        Ok(())
    }
}

fn printed_case(program: Entry) -> Arc<Fixed> {
    let answer = program.path().with_file_name(name(program.path()) + ".out");
    let (name, answer) = (text::path(program.path()), answer.is_file().then_some(answer));
    Arc::new(Fixed::new(name, Content::Printed(program), answer))
}
