//! Loose files, and testcase.ac's problems, which are loose files with more rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::contents::{Convention, Layout, Wrong, unsupported};
use super::names::{name, starts};
use super::problems::Problems;
use super::programs::{Found, Programs};
use super::tool_files::CPH_FOLDER;
use super::yaml::YamlFile;
use crate::engine::corpus::entries;
use crate::folder::fixed::{Content, Fixed};
use crate::folder::{Entry, Role};
use crate::process::{Judge, JudgeLimits, MEGABYTE};
use crate::{Error, text};

/// testcase.ac's names for standards. The first is its default.
const STANDARDS: [(&str, &str); 5] = [
    ("cpp23", "gnu++2b"),
    ("cpp20", "gnu++2a"),
    ("cpp17", "gnu++17"),
    ("cpp14", "gnu++14"),
    ("c99", "gnu99"),
];

pub(super) fn read(folder: &Path, subject: Option<&Path>) -> Result<Layout, Error> {
    let mut files = entries(folder)?;
    files.retain(|path| path.is_file());
    let metadata = YamlFile::read(&folder.join("metadata.yaml"))?;
    let is_package = metadata.path.exists() || files.iter().any(|path| starts(path, &["correct_"]));
    let mut layout =
        Layout::empty(folder, if is_package { Convention::TestcaseAc } else { Convention::Loose });

    if let Some(subject) = subject.filter(|_| !is_package) {
        layout.problems = Problems::among(&files, subject, folder.join(CPH_FOLDER).is_dir());
    }
    let loose = Programs { files: &files, problems: &layout.problems, subject };
    let mut programs = |role: Role| {
        let Found { usable, unusable, notes } = loose.with(role);
        layout.unusable.extend(unusable.into_iter().map(|path| (role, path)));
        layout.notes.extend(notes);
        let entry = |path: PathBuf| {
            let tag =
                metadata.root["codes"][name(&path).as_str()].as_str().unwrap_or(STANDARDS[0].0);
            let standard = STANDARDS.iter().find(|(known, _)| is_package && *known == tag);
            Entry { standard: standard.map(|(_, standard)| *standard), ..Entry::at(&path) }
        };
        usable.into_iter().map(entry).collect::<Vec<_>>()
    };
    if let Some(interactor) = programs(Role::Interactor).first() {
        return Err(unsupported(interactor.path(), "interactive problems"));
    }
    layout.right = programs(Role::Reference);
    let is_correct = |entry: &Entry| starts(entry.path(), &["correct"]);
    if is_package && layout.right.iter().any(is_correct) {
        layout.right.retain(is_correct);
    }
    for entry in programs(Role::Subject) {
        let label = if starts(entry.path(), &["rejected"]) { "rejected" } else { "wrong" };
        layout.wrong.push(Wrong { entry, label: label.to_owned() });
    }
    layout.generators = programs(Role::Generator);
    layout.validators = programs(Role::Validator);
    layout.checkers = programs(Role::Checker);
    let single_generators = programs(Role::Printer);
    layout.candidates = loose.candidates();
    layout.several_answers = loose.uncallable_checker().map(|checker| {
        format!(
            "{} is named as a checker, but does not take the paths INPUT OUTPUT ANSWER",
            text::short_path(checker)
        )
    });
    if let Some(subject) = subject.filter(|_| !is_package) {
        layout.learn_from_stress_loops(&files, subject);
    }

    layout.add_loose_cases(&files)?;
    layout.fixed.extend(single_generators.into_iter().map(printed_case));
    if metadata.root["outputOnly"].as_bool() == Some(true) {
        let (name, content) = ("the empty input".to_owned(), Content::Held(Bytes::new()));
        layout.fixed.push(Arc::new(Fixed::new(name, content, None)));
    }

    let limits = JudgeLimits {
        time: metadata.number(&["timeLimitMs"])?.map(|time| Duration::from_secs_f64(time / 1000.0)),
        memory: metadata
            .number(&["memoryLimitMb"])?
            .map(|memory| (memory * MEGABYTE as f64) as u64),
    };
    layout.judge = Judge { limits, is_enforced: true, ..Judge::default() };
    layout.has_several_answers = metadata.root["isSpecialJudge"].as_bool() == Some(true);
    if !is_package {
        layout.add_what_atcoder_tools_keeps();
        subject.map(|subject| layout.add_what_cph_keeps(subject)).transpose()?;
    }
    Ok(layout)
}

fn printed_case(program: Entry) -> Arc<Fixed> {
    let answer = program.path().with_file_name(name(program.path()) + ".out");
    let (name, answer) = (text::path(program.path()), answer.is_file().then_some(answer));
    Arc::new(Fixed::new(name, Content::Printed(program), answer))
}
