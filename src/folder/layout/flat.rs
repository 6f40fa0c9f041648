//! Loose files, and testcase.ac's problems, which are loose files with more rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::case_files::{cases_in, look_alikes_in};
use super::contents::{Convention, Layout, Wrong, unsupported};
use super::names::{name, starts};
use super::yaml::YamlFile;
use crate::engine::corpus::entries;
use crate::folder::fixed::{Content, Fixed};
use crate::folder::{Entry, Role};
use crate::process::{self, Judge, JudgeLimits, MEGABYTE};
use crate::{Error, text};

const REFERENCES: [&str; 5] = ["brute", "naive", "slow", "correct", "reference"];
/// Words that start as a role's name does.
const OTHER_WORDS: [&str; 8] =
    ["general", "generic", "genetic", "genome", "genius", "gender", "genre", "gentle"];
/// Where cases may be, beside the folder itself. online-judge-tools uses the first.
const CASE_FOLDERS: [&str; 2] = ["test", "tests"];
/// The files that lie beside a program and are none.
const NO_PROGRAM: &str =
    "in out ans txt log md json yaml h hpp o obj class pyc exe jar bak ctd dsym";
/// testcase.ac's names for standards. The first is its default.
const STANDARDS: [(&str, &str); 5] = [
    ("cpp23", "gnu++2b"),
    ("cpp20", "gnu++2a"),
    ("cpp17", "gnu++17"),
    ("cpp14", "gnu++14"),
    ("c99", "gnu99"),
];

pub(super) fn read(folder: &Path) -> Result<Layout, Error> {
    let mut files = entries(folder)?;
    files.retain(|path| path.is_file());
    let metadata = YamlFile::read(&folder.join("metadata.yaml"))?;
    let is_package = metadata.path.exists() || files.iter().any(|path| starts(path, &["correct_"]));
    let mut layout =
        Layout::empty(folder, if is_package { Convention::TestcaseAc } else { Convention::Loose });

    let mut unusable = Vec::new();
    let mut programs = |role: Role, prefixes: &[&str]| {
        let (usable, others) = programs_named(&files, prefixes);
        unusable.extend(others.into_iter().map(|path| (role, path.to_owned())));
        let entry = |path: &Path| {
            let tag =
                metadata.root["codes"][name(path).as_str()].as_str().unwrap_or(STANDARDS[0].0);
            let standard = STANDARDS.iter().find(|(known, _)| is_package && *known == tag);
            Entry { standard: standard.map(|(_, standard)| *standard), ..Entry::at(path) }
        };
        usable.into_iter().map(entry).collect::<Vec<_>>()
    };
    if let Some(interactor) = programs(Role::Subject, &["interactor"]).first() {
        return Err(unsupported(interactor.path(), "interactive problems"));
    }
    let has_correct = is_package && files.iter().any(|path| starts(path, &["correct"]));
    layout.right = programs(Role::Reference, if has_correct { &["correct"] } else { &REFERENCES });
    for label in ["rejected", "wrong"] {
        let wrong = |entry| Wrong { entry, label: label.to_owned() };
        layout.wrong.extend(programs(Role::Subject, &[label]).into_iter().map(wrong));
    }
    layout.generators = programs(Role::Generator, &["gen"]);
    layout.validators = programs(Role::Validator, &["validator"]);
    layout.checkers = programs(Role::Checker, &["checker"]);
    let single_generators = programs(Role::Printer, &["singlegen"]);
    layout.unusable = unusable;

    for place in [folder.to_owned()].into_iter().chain(CASE_FOLDERS.map(|name| folder.join(name))) {
        if place.is_dir() {
            let marked =
                |case: Fixed| Fixed { may_be_stray: !is_package && case.answer.is_none(), ..case };
            layout.fixed.extend(cases_in(&place)?.into_iter().map(marked).map(Arc::new));
            layout.look_alikes.extend(look_alikes_in(&place)?);
        }
    }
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
    Ok(layout)
}

fn printed_case(program: Entry) -> Arc<Fixed> {
    let answer = program.path().with_file_name(name(program.path()) + ".out");
    let (name, answer) = (text::path(program.path()), answer.is_file().then_some(answer));
    Arc::new(Fixed::new(name, Content::Printed(program), answer))
}

/// The programs whose names start so, and the files of those names that are not run. Beside a source
/// for the same role, a binary is more likely an old build than a second program.
fn programs_named<'a>(files: &'a [PathBuf], prefixes: &[&str]) -> (Vec<&'a Path>, Vec<&'a Path>) {
    let is_source = |path: &Path| process::language_of(path).is_some();
    let is_by_product = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let has_source =
            files.iter().any(|other| is_source(other) && other.file_stem() == path.file_name());
        has_source
            || name(path).ends_with('~')
            || NO_PROGRAM.split(' ').any(|known| extension == known)
    };
    let has_the_name = |path: &&Path| starts(path, prefixes) && !starts(path, &OTHER_WORDS);
    let mut named: Vec<&Path> = files.iter().map(PathBuf::as_path).filter(has_the_name).collect();
    named.retain(|path| !is_by_product(path));
    if named.iter().any(|path| is_source(path)) {
        named.retain(|path| is_source(path) || !is_a_binary(path));
    }
    named.into_iter().partition(|path| is_source(path) || process::is_executable(path))
}

fn is_a_binary(path: &Path) -> bool {
    process::is_executable(path) && !process::is_a_script(path)
}
