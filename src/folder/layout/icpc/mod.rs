//! The ICPC problem package format, legacy and 2025-09. A name in quotes is a section of its specification, in
//! `spec/2025-09.md` of Kattis/problem-package-format unless `legacy.md` is named.

mod groups;
mod limits;
mod listing;
mod programs;
mod submissions;

use std::path::Path;

use super::contents::{Convention, Layout, unsupported};
use super::yaml::{self, YamlFile};
use crate::folder::{Entry, Role};
use crate::{Error, text};
pub(in crate::folder) use listing::is_part_of_a_package;

/// A word of `type`, or of a legacy `validation`, and the problems that it stands for.
const REFUSED: [(&str, &str); 4] = [
    ("multi-pass", "multi-pass problems"),
    ("scoring", "scored problems"),
    ("score", "scored problems"),
    ("submit-answer", "submit-answer problems"),
];
const SUPPORTED: [&str; 4] = ["pass-fail", "interactive", "default", "custom"];
/// "Problem metadata", of both versions. The format's own examples mix them, so another key is only a note.
const KEYS: &str = "problem_format_version type name uuid version credits author source source_url license rights_owner \
    embargo_until limits keywords languages allow_file_writing constants validation validator_flags grading";
/// The drafts became 2025-09.
const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "draft", "2023-07-draft", "2025-09-draft", "2025-09"];

pub(super) fn read(folder: &Path) -> Result<Layout, Error> {
    let problem = YamlFile::read(&folder.join("problem.yaml"))?;
    let version = problem.words("problem_format_version")?.pop().unwrap_or("legacy".to_owned());
    let nature = [problem.words("type")?, problem.words("validation")?].concat();
    refuse_what_is_unsupported(folder, &problem, &version, &nature)?;
    let (is_legacy, is) =
        (version.starts_with("legacy"), |word| nature.iter().any(|own| own == word));

    let mut layout = Layout::empty(folder, Convention::Icpc);
    let unknown = yaml::pairs(&problem.root)
        .map(|(key, _)| key)
        .filter(|key| !KEYS.split(' ').any(|known| known == key));
    layout.notes.extend(unknown.map(|key| {
        format!(
            "{}: the format has no key {key}, so it is not used",
            text::short_path(&problem.path)
        )
    }));
    layout.constants = constants(&problem);
    layout.rules.includes = Some(folder.join("include")).filter(|includes| includes.is_dir());
    layout.rules.languages =
        Some(problem.words("languages")?).filter(|codes| !codes.is_empty() && codes[0] != "all");
    // "Allow file writing". The legacy format has no such rule.
    layout.rules.forbids_writing =
        !is_legacy && problem.root["allow_file_writing"].as_bool() != Some(true);
    limits::read(&mut layout, &problem, is_legacy)?;
    submissions::read(&mut layout, is_legacy)?;
    for place in ["input_validators", "input_format_validators"] {
        let found = programs::in_folder(&mut layout, Role::Validator, &folder.join(place))?;
        layout.validators.extend(found);
    }
    if folder.join("output_validator").is_dir() {
        layout.checkers.push(Entry::at(&programs::innermost(folder.join("output_validator"))?));
    } else if is("custom") || !is_legacy {
        layout.checkers =
            programs::in_folder(&mut layout, Role::Checker, &folder.join("output_validators"))?;
    }
    let role = if is("interactive") { Role::Interactor } else { Role::Checker };
    if (is("custom") || is("interactive")) && layout.checkers.is_empty() {
        layout.unusable.push((
            role,
            folder.join(if is_legacy { "output_validators" } else { "output_validator" }),
        ));
    } else if is("interactive") {
        layout.interactors = std::mem::take(&mut layout.checkers);
    }
    groups::read(&mut layout, &problem.words("validator_flags")?)?;
    Ok(layout)
}

fn refuse_what_is_unsupported(
    folder: &Path,
    problem: &YamlFile,
    version: &str,
    nature: &[String],
) -> Result<(), Error> {
    if !VERSIONS.contains(&version) {
        return Err(unsupported(
            &problem.path,
            &format!("packages of the format version {version}"),
        ));
    } else if let Some(word) = nature.iter().find(|word| !SUPPORTED.contains(&word.as_str())) {
        let known =
            REFUSED.iter().find(|(refused, _)| refused == word).map(|(_, what)| what.to_string());
        return Err(unsupported(
            &problem.path,
            &known.unwrap_or(format!("problems of the type {word}")),
        ));
    }
    match folder.join("static_validator") {
        path if path.is_dir() => Err(unsupported(&path, "problems with a static validator")),
        _ => Ok(()),
    }
}

/// "Constants": each is there by its name, and by its name with each variant's.
fn constants(problem: &YamlFile) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, constant) in yaml::pairs(&problem.root["constants"]) {
        if let Some(value) = yaml::scalar(constant).or_else(|| yaml::scalar(&constant["value"])) {
            constants
                .extend([name.clone(), format!("{name}.value")].map(|key| (key, value.clone())));
        }
        let variants = yaml::pairs(constant);
        constants.extend(variants.filter_map(|(variant, value)| {
            Some((format!("{name}.{variant}"), yaml::scalar(value)?))
        }));
    }
    constants
}
