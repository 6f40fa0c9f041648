//! A package's "Example submissions", and what is expected of each.

use std::path::Path;

use yaml_rust2::Yaml;

use super::listing::listing;
use super::programs::{can_be_built, is_a_program};
use crate::folder::entry::BuildSettings;
use crate::folder::layout::contents::{Layout, Wrong};
use crate::folder::layout::expectation::{Expectation, FOLDERS, Rule};
use crate::folder::layout::glob::Glob;
use crate::folder::layout::names::name;
use crate::folder::layout::rules::language_named;
use crate::folder::layout::yaml::{self, YamlFile};
use crate::folder::{Entry, Role};
use crate::{Error, process, text};

const SETTINGS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

pub(super) fn read(layout: &mut Layout, is_legacy: bool) -> Result<(), Error> {
    let root = layout.folder.join("submissions");
    let settings = YamlFile::read(&root.join("submissions.yaml"))?;
    let mut folders = listing(layout, &root)?;
    folders.retain(|folder| folder.is_dir());
    folders.sort_by_key(|folder| {
        FOLDERS.iter().position(|row| folder.ends_with(row.0)).unwrap_or(FOLDERS.len())
    });
    let mut unfiled = Vec::new();
    for folder in folders {
        for path in listing(layout, &folder)?.into_iter().filter(|path| is_a_program(path)) {
            let described = describe(&settings.root, &name(&folder), &path, is_legacy);
            let (entry, expectation) =
                described.map_err(|cause| Error::in_file(&settings.path, cause))?;
            let is_right = expectation.is_of_a_right_one();
            let Some(entry) = entry else {
                layout
                    .unusable
                    .push((if is_right { Role::Reference } else { Role::Subject }, path));
                continue;
            };
            // problemtools takes a legacy package's limit from the accepted submissions alone.
            let is_timed = if is_legacy { is_right } else { expectation.bounds_the_time_limit() };
            layout
                .timing
                .iter_mut()
                .filter(|_| is_timed)
                .for_each(|timing| timing.timed.push(entry.clone()));
            if is_right {
                layout.right.push(entry);
            } else if expectation.has_what_it_requires(&[]) {
                unfiled.push(text::short_path(&path));
            } else {
                layout.wrong.push(Wrong { entry, label: name(&folder), expectation });
            }
        }
    }
    // The quickest to run makes the best reference.
    layout
        .right
        .sort_by_key(|entry| !matches!(process::language_of(entry.path()), Some("C++" | "C")));
    if !unfiled.is_empty() {
        layout.notes.push(format!(
            "left out, as the package files them as neither right nor wrong: {}",
            unfiled.join(", ")
        ));
    }
    if yaml::pairs(&settings.root).any(|(_, own)| !own["message"].is_badvalue()) {
        layout.notes.push(format!(
            "{}: twinsolve does not check `message`",
            text::short_path(&settings.path)
        ));
    }
    layout.other_files.push(settings.path);
    Ok(())
}

/// A submission as all the patterns that match it describe it. It has no entry if it cannot be built.
fn describe(
    all: &Yaml,
    folder: &str,
    path: &Path,
    is_legacy: bool,
) -> Result<(Option<Entry>, Expectation), String> {
    let mut rules = vec![Rule::of_the_folder(folder, is_legacy)];
    let (mut code, mut entry_point) = (None, None);
    for (pattern, settings) in yaml::pairs(all) {
        if settings.as_hash().is_none() && !settings.is_null() {
            return Err(format!("{pattern} must hold keys and their values"));
        } else if !Glob::new(&pattern)?.matches(&format!("{folder}/{}", name(path))) {
            continue;
        } else if pattern == folder {
            // The folder's own name replaces its defaults, and any other pattern adds to them.
            rules[0] = rules[0].clone().amended(settings)?;
        } else {
            rules.push(Rule::about(None).amended(settings)?);
        }
        for (cases, settings) in
            yaml::pairs(settings).filter(|(key, _)| !SETTINGS.contains(&key.as_str()))
        {
            let unknown = yaml::pairs(settings)
                .map(|(key, _)| key)
                .find(|key| !SETTINGS.contains(&key.as_str()));
            if let Some(key) = unknown.or(settings.as_hash().is_none().then(|| cases.clone())) {
                return Err(format!("the format has no key {key}"));
            }
            rules.push(Rule::about(Some(Glob::new(&cases)?)).amended(settings)?);
        }
        code = yaml::scalar(&settings["language"]).or(code);
        entry_point = yaml::scalar(&settings["entrypoint"]).or(entry_point);
    }
    let language = code.as_deref().and_then(language_named);
    let is_in_its_language = code.is_none()
        || language.is_some() && (path.is_dir() || process::language_of(path) == language);
    let build = BuildSettings { language, entry_point, ..BuildSettings::default() };
    let entry =
        (is_in_its_language && can_be_built(path)).then(|| Entry { build, ..Entry::at(path) });
    Ok((entry, Expectation(rules)))
}
