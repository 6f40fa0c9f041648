//! A package's "Example submissions", and what is expected of each.

use std::path::Path;

use yaml_rust2::Yaml;

use super::glob::Glob;
use super::programs::{can_be_built, is_a_program, language_named};
use crate::engine::Verdict;
use crate::folder::entry::BuildSettings;
use crate::folder::layout::contents::{Layout, Wrong};
use crate::folder::layout::names::name;
use crate::folder::layout::yaml::{self, YamlFile};
use crate::folder::{Entry, Role};
use crate::{Error, process, text};

const ANY: &str = "AC WA TLE RTE";
/// "Default directories": each with the verdicts that it permits, and those of which it requires one.
const FOLDERS: [(&str, &str, &str); 6] = [
    ("accepted", "AC", ANY),
    ("wrong_answer", "AC WA", "WA"),
    ("run_time_error", "AC RTE", "RTE"),
    ("time_limit_exceeded", "AC TLE", "TLE"),
    ("rejected", ANY, "WA TLE RTE"),
    ("brute_force", "AC RTE TLE", "RTE TLE"),
];
/// `legacy.md`, "Example submissions", permits more.
const LEGACY_PERMITS: [(&str, &str); 2] =
    [("time_limit_exceeded", "AC WA TLE"), ("run_time_error", ANY)];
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

/// The verdicts that a package wants of a submission. All its rules must hold.
#[derive(Clone, Default)]
pub(crate) struct Expectation(Vec<Rule>);

#[derive(Clone)]
struct Rule {
    /// With none, it is about all cases.
    cases: Option<Glob>,
    permitted: Vec<String>,
    required: Vec<String>,
    use_for_time_limit: Option<String>,
}

impl Expectation {
    /// Each failure has its case's path under `data`, without the extension.
    pub fn has_what_it_requires(&self, failures: &[(String, Verdict)]) -> bool {
        let is_met = |rule: &Rule| {
            let fits = |(case, verdict): &(String, Verdict)| {
                rule.is_about(case) && is_among(&rule.required, *verdict)
            };
            is_among(&rule.required, Verdict::Agree) || failures.iter().any(fits)
        };
        self.0.iter().all(is_met)
    }

    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        self.0.iter().all(|rule| !rule.is_about(case) || is_among(&rule.permitted, verdict))
    }

    pub fn forbids_something(&self) -> bool {
        self.0
            .iter()
            .any(|rule| ANY.split(' ').any(|code| !rule.permitted.iter().any(|own| own == code)))
    }

    fn is_of_a_right_one(&self) -> bool {
        let forbids = |verdict| {
            self.0.iter().any(|rule| rule.cases.is_none() && !is_among(&rule.permitted, verdict))
        };
        [Verdict::WrongAnswer, Verdict::Timeout, Verdict::Crash].into_iter().all(forbids)
    }

    /// "Timelimit inference": whether it must be within the limit on every case.
    fn bounds_the_time_limit(&self) -> bool {
        let bounds = |rule: &Rule| match rule.use_for_time_limit.as_deref() {
            Some("lower") => true,
            Some("false" | "upper") => false,
            _ => !is_among(&rule.permitted, Verdict::Timeout),
        };
        self.0.iter().filter(|rule| rule.cases.is_none()).any(bounds)
    }
}

/// A judge may report too much output as a wrong answer or as a crash.
fn is_among(codes: &[String], verdict: Verdict) -> bool {
    let own: &[&str] = match verdict {
        Verdict::Agree => &["AC"],
        Verdict::WrongAnswer => &["WA"],
        Verdict::Timeout => &["TLE"],
        Verdict::OutputLimit => &["WA", "RTE"],
        _ => &["RTE"],
    };
    codes.iter().any(|code| own.contains(&code.as_str()))
}

impl Rule {
    fn new(permitted: &str, required: &str) -> Rule {
        let [permitted, required] =
            [permitted, required].map(|codes| codes.split(' ').map(String::from).collect());
        Rule { cases: None, permitted, required, use_for_time_limit: None }
    }

    fn of_the_folder(folder: &str, is_legacy: bool) -> Rule {
        let (_, permitted, required) =
            FOLDERS.into_iter().find(|row| row.0 == folder).unwrap_or(("", ANY, ANY));
        let more = LEGACY_PERMITS.into_iter().find(|row| is_legacy && row.0 == folder);
        Rule::new(more.map_or(permitted, |row| row.1), required)
    }

    /// With what `settings` say in place of its own.
    fn amended(mut self, settings: &Yaml) -> Result<Rule, String> {
        for (key, codes) in [("permitted", &mut self.permitted), ("required", &mut self.required)] {
            if !settings[key].is_badvalue() {
                let are_known = |codes: &Vec<String>| {
                    codes.iter().all(|code| ANY.split(' ').any(|known| known == code))
                };
                *codes = yaml::words(&settings[key])
                    .filter(are_known)
                    .ok_or(format!("{key} must list some of {ANY}"))?;
            }
        }
        Ok(Rule { use_for_time_limit: yaml::scalar(&settings["use_for_time_limit"]), ..self })
    }

    fn is_about(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|cases| cases.matches(case))
    }
}

pub(super) fn read(layout: &mut Layout, is_legacy: bool) -> Result<(), Error> {
    let root = layout.folder.join("submissions");
    let settings = YamlFile::read(&root.join("submissions.yaml"))?;
    let mut folders = super::listing(layout, &root)?;
    folders.retain(|folder| folder.is_dir());
    folders.sort_by_key(|folder| {
        FOLDERS.iter().position(|row| folder.ends_with(row.0)).unwrap_or(FOLDERS.len())
    });
    let mut unfiled = Vec::new();
    for folder in folders {
        for path in super::listing(layout, &folder)?.into_iter().filter(|path| is_a_program(path)) {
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
            rules.push(Rule::new(ANY, ANY).amended(settings)?);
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
            rules.push(Rule {
                cases: Some(Glob::new(&cases)?),
                ..Rule::new(ANY, ANY).amended(settings)?
            });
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
