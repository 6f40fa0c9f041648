//! What the folder's own stress loop shows: a script or a program that starts the subject beside its helpers.
//! It is only read, and never run.

use std::path::{Path, PathBuf};

use super::contents::Layout;
use super::evidence::{Text, is_a_build};
use super::programs::{is_a_script, is_a_source};
use crate::folder::{Entry, Role};
use crate::text;

impl Layout {
    /// Gives out the roles that names have left open or unclear, where the loops leave no choice.
    pub(super) fn learn_from_stress_loops(&mut self, files: &[PathBuf], subject: &Path) {
        let programs = files.iter().filter(|path| is_a_source(path) || is_a_script(path));
        let texts = Vec::from_iter(programs.map(|path| (path, Text::of(path))));
        let is_the_subject = |path: &Path| path.file_stem() == subject.file_stem();
        let loops = Vec::from_iter(
            texts.iter().filter(|(path, text)| !is_the_subject(path) && text.starts(subject)),
        );
        let is_started = |path: &Path| loops.iter().any(|(_, text)| text.starts(path));
        let started = texts.iter().filter(|(path, text)| {
            is_a_source(path)
                && !is_the_subject(path)
                && !text.starts_programs()
                && is_started(path)
        });
        let role_of = |(path, text): &(&PathBuf, Text)| {
            self.problems.claim_of(path).map_or(text.likely_role(), |claim| claim.0)
        };
        let started =
            Vec::from_iter(started.map(|program| (role_of(program), Entry::at(program.0))));
        let only = |role| match &Vec::from_iter(started.iter().filter(|it| it.0 == role))[..] {
            [(_, entry)] => Some(entry.clone()),
            _ => None,
        };
        // A script that runs two programs and no generator may only run each problem's samples.
        let generator = only(Role::Generator);
        let has_one_reference = matches!(&self.right[..], [one] if !is_the_subject(one.path()));
        if let Some(reference) =
            only(Role::Reference).filter(|_| generator.is_some() && !has_one_reference)
        {
            self.right = vec![reference];
        }
        // Its arguments may come in any order.
        if let Some(checker) = only(Role::Checker).filter(|_| self.checkers.is_empty()) {
            self.several_answers =
                Some(format!("the folder's stress loop judges them with {checker}"));
        }
        self.has_a_stress_loop = generator.is_some();
        if self.generators.is_empty() {
            self.generators.extend(generator);
        }

        if let [generator] = &mut self.generators[..] {
            let mut calls = Vec::from_iter(
                texts.iter().filter_map(|(_, text)| text.arguments_for(generator.path())),
            );
            calls.dedup();
            if let [arguments] = &calls[..] {
                generator.words.extend(arguments.iter().map(Into::into));
            }
        }

        let is_redirected = |line: &&str| {
            line.contains(['<', '|']) || line.contains("stdin") || line.contains("input=")
        };
        let lines = loops.iter().flat_map(|(_, text)| text.lines_that_start(subject));
        let calls = Vec::from_iter(lines.filter(|line| !is_a_build(line)));
        self.is_run_through_files =
            !calls.is_empty() && !calls.iter().any(is_redirected) && self.has_a_stress_loop;

        let draws_itself = |(_, text): &&(&PathBuf, Text)| text.starts_programs() && text.draws();
        if let Some((path, _)) = texts.iter().find(draws_itself).filter(|_| {
            self.generators.is_empty()
                && !self.candidates.iter().any(|it| it.role == Role::Generator)
        }) {
            let advice =
                "To use its cases, move the part that makes one into a program that prints it";
            self.notes.push(format!(
                "{} is a stress loop, and no generator. {advice}",
                text::short_path(path)
            ));
        }
    }
}
