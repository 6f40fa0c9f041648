//! The ICPC problem package format, legacy and 2025-09.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::contents::{Convention, Layout, Wrong, unsupported};
use super::yaml::{self, YamlFile};
use crate::engine::corpus::entries;
use crate::folder::fixed::{Fixed, Flags, Kind, SIZE_LIMIT};
use crate::folder::{Entry, Role};
use crate::process::{self, Judge, JudgeLimits, MEGABYTE};
use crate::{Error, text};

const WRONG: [&str; 5] =
    ["wrong_answer", "run_time_error", "time_limit_exceeded", "rejected", "brute_force"];
/// A word of `type` or `validation`, and the problems that it stands for.
const REFUSED: [(&str, &str); 5] = [
    ("interactive", "interactive problems"),
    ("multi-pass", "multi-pass problems"),
    ("scoring", "scored problems"),
    ("score", "scored problems"),
    ("submit-answer", "submit-answer problems"),
];
/// What the format calls a typical system's default.
const USUAL_MEGABYTES: f64 = 2048.0;
/// Deeper than this, folders of cases must be linked in a circle.
const DEEPEST_GROUP: usize = 16;

pub(super) fn read(folder: &Path) -> Result<Layout, Error> {
    let problem = YamlFile::read(&folder.join("problem.yaml"))?;
    let words = |key| yaml::words(&problem.root[key]).unwrap_or_default();
    let nature = [words("type"), words("validation")].concat();
    if let Some((_, what)) = REFUSED.iter().find(|(word, _)| nature.iter().any(|kind| kind == word))
    {
        return Err(unsupported(&problem.path, what));
    }
    if folder.join("include").is_dir() {
        return Err(unsupported(
            &folder.join("include"),
            "problems that add code to each submission",
        ));
    }
    let is_legacy =
        words("problem_format_version").first().is_none_or(|version| version.starts_with("legacy"));

    let mut layout = Layout::empty(folder, Convention::Icpc);
    read_limits(&mut layout, &problem, is_legacy)?;
    layout.constants = constants(&problem);

    layout.right = programs(&mut layout, Role::Reference, "submissions/accepted")?;
    // The quickest to run makes the best reference.
    layout
        .right
        .sort_by_key(|entry| !matches!(process::language_of(entry.path()), Some("C++" | "C")));
    for label in WRONG {
        let found = programs(&mut layout, Role::Subject, &format!("submissions/{label}"))?;
        layout
            .wrong
            .extend(found.into_iter().map(|entry| Wrong { entry, label: label.to_owned() }));
    }
    for place in ["input_validators", "input_format_validators"] {
        let found = programs(&mut layout, Role::Validator, place)?;
        layout.validators.extend(found);
    }
    let is_custom = nature.iter().any(|word| word == "custom");
    if folder.join("output_validator").is_dir() {
        layout.checkers.push(Entry::at(&folder.join("output_validator")));
    } else if is_custom || !is_legacy {
        layout.checkers = programs(&mut layout, Role::Checker, "output_validators")?;
    }
    if is_custom && layout.checkers.is_empty() {
        layout.unusable.push((Role::Checker, folder.join("output_validators")));
    }

    let everywhere = words("validator_flags");
    let data = folder.join("data");
    let top = with_group(&Flags::default(), &data)?;
    let mut groups = Groups { package: folder, everywhere: &everywhere, fixed: Vec::new() };
    groups.read(&data.join("sample"), &top, Kind::Sample, 0)?;
    layout.flags = groups.read(&data.join("secret"), &top, Kind::Other, 0)?;
    layout.fixed = groups.fixed;
    if let Some(checker) = shared_checker_flags(&layout.fixed) {
        Arc::make_mut(&mut layout.flags).checker = checker;
    }
    Ok(layout)
}

/// What all secret cases are judged by holds for a new one too, in whichever groups they are.
fn shared_checker_flags(cases: &[Arc<Fixed>]) -> Option<Vec<String>> {
    let secret = cases.iter().filter(|case| case.kind == Kind::Other);
    let mut all = secret.filter_map(|case| Some(&case.flags.as_ref()?.checker));
    let first = all.next()?;
    all.all(|flags| flags == first).then(|| first.clone())
}

fn read_limits(layout: &mut Layout, problem: &YamlFile, is_legacy: bool) -> Result<(), Error> {
    let limit = |key| problem.number(&["limits", key]);
    let bytes = |megabytes: f64| (megabytes * MEGABYTE as f64) as u64;
    let time = limit("time_limit")?.or_else(|| time_limit_beside(&layout.folder));
    let limits = JudgeLimits {
        time: time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        memory: Some(bytes(limit("memory")?.unwrap_or(USUAL_MEGABYTES))),
    };
    layout.judge = Judge { limits, is_even_handed: true, is_enforced: true, ..Judge::default() };
    layout.output_limit = limit("output")?.map_or(SIZE_LIMIT, bytes).min(SIZE_LIMIT);
    let multiplier = match is_legacy {
        true => limit("time_multiplier")?.unwrap_or(5.0),
        false => {
            problem.number(&["limits", "time_multipliers", "ac_to_time_limit"])?.unwrap_or(2.0)
        }
    };
    layout.time_multiplier = limits.time.is_none().then_some(multiplier);
    Ok(())
}

/// The seconds that a legacy package's tools keep in files of their own.
fn time_limit_beside(folder: &Path) -> Option<f64> {
    let read = |name| fs::read_to_string(folder.join(name)).ok();
    let in_ini = || {
        let ini = read("domjudge-problem.ini")?;
        let line = ini.lines().find(|line| line.starts_with("timelimit"))?;
        Some(line.split_once('=')?.1.replace(['"', '\''], ""))
    };
    read(".timelimit")
        .or_else(in_ini)?
        .trim()
        .parse()
        .ok()
        .filter(|seconds| (0.001..1e6).contains(seconds))
}

fn constants(problem: &YamlFile) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, constant) in yaml::pairs(&problem.root["constants"]) {
        let value = yaml::scalar(constant).or_else(|| yaml::scalar(&constant["value"]));
        constants.extend(
            value.iter().flat_map(|it| {
                [name.clone(), format!("{name}.value")].map(|key| (key, it.clone()))
            }),
        );
        let variants = yaml::pairs(constant).filter_map(|(variant, value)| {
            Some((format!("{name}.{variant}"), yaml::scalar(value)?))
        });
        constants.extend(variants);
    }
    constants
}

/// The programs in one of the package's folders that twinsolve can build.
fn programs(layout: &mut Layout, role: Role, place: &str) -> Result<Vec<Entry>, Error> {
    let mut found = Vec::new();
    for path in entries(&layout.folder.join(place))? {
        let is_python_2 = fs::read(&path).is_ok_and(|bytes| {
            let first = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
            first.starts_with(b"#!") && text::lossy(first).contains("python2")
        });
        let extension = path.extension().unwrap_or_default();
        let is_a_program = |path: &Path| {
            path.extension() == Some("ctd".as_ref()) || process::language_of(path).is_some()
        };
        // As `a.cpp.old` is.
        let is_set_aside =
            !is_a_program(&path) && path.is_file() && is_a_program(&path.with_extension(""));
        if path.ends_with("__pycache__")
            || is_set_aside
            || ["h", "hpp", "md", "txt", "yaml", "bak"].iter().any(|known| extension == *known)
        {
            continue;
        } else if !is_python_2 && (path.is_dir() || is_a_program(&path)) {
            found.push(Entry::at(&path));
        } else {
            layout.unusable.push((role, path));
        }
    }
    Ok(found)
}

struct Groups<'a> {
    package: &'a Path,
    /// A legacy package's `validator_flags`, which come before any group's.
    everywhere: &'a [String],
    fixed: Vec<Arc<Fixed>>,
}

impl Groups<'_> {
    /// Adds the cases in and below `folder`, and gives that group's flags.
    fn read(
        &mut self,
        folder: &Path,
        inherited: &Flags,
        kind: Kind,
        depth: usize,
    ) -> Result<Arc<Flags>, Error> {
        if depth > DEEPEST_GROUP {
            return Err(Error::in_file(folder, "the folders of cases are linked in a circle"));
        }
        let group = with_group(inherited, folder)?;
        let whole = |flags: Flags| {
            Arc::new(Flags { checker: [self.everywhere, &flags.checker].concat(), ..flags })
        };
        let (mut cases, mut subgroups): (Vec<Fixed>, Vec<PathBuf>) = Default::default();
        for path in entries(folder)? {
            if path.is_dir() && path.extension() == Some("files".as_ref()) {
                return Err(unsupported(&path, "cases that come with files"));
            } else if path.is_dir() {
                subgroups.push(path);
            } else if path.extension() == Some("in".as_ref()) {
                let of_case = path.strip_prefix(self.package).ok().map(text::path);
                let flags = Some(whole(Flags {
                    of_case,
                    ..with_file(&group, &path.with_extension("yaml"))?
                }));
                let answer = Some(path.with_extension("ans")).filter(|answer| answer.exists());
                cases.push(Fixed { flags, ..Fixed::in_file(path, answer, kind)? });
            }
        }
        let flags = whole(group.clone());
        self.fixed.extend(cases.into_iter().map(Arc::new));
        subgroups
            .iter()
            .try_for_each(|subgroup| self.read(subgroup, &group, kind, depth + 1).map(drop))?;
        Ok(flags)
    }
}

fn with_group(inherited: &Flags, folder: &Path) -> Result<Flags, Error> {
    with_file(
        &with_file(inherited, &folder.join("testdata.yaml"))?,
        &folder.join("test_group.yaml"),
    )
}

/// The flags that one file of settings makes of the inherited ones.
fn with_file(inherited: &Flags, path: &Path) -> Result<Flags, Error> {
    let settings = YamlFile::read(path)?.root;
    if yaml::words(&settings["args"]).is_some_and(|arguments| !arguments.is_empty()) {
        return Err(unsupported(path, "cases that give a submission arguments"));
    }
    let either = |keys: [&str; 2]| {
        keys.map(|key| &settings[key]).into_iter().find(|value| !value.is_badvalue())
    };
    let mut flags = inherited.clone();
    if let Some(value) = either(["output_validator_args", "output_validator_flags"]) {
        flags.checker =
            yaml::words(value).or_else(|| yaml::words(&value["flags"])).unwrap_or_default();
    }
    if let Some(value) = either(["input_validator_args", "input_validator_flags"]) {
        flags.validators = match (yaml::words(value), yaml::words(&value["flags"])) {
            (Some(for_all), _) => BTreeMap::from([(None, for_all)]),
            (_, Some(for_one)) => BTreeMap::from([(yaml::scalar(&value["name"]), for_one)]),
            _ => yaml::pairs(value)
                .filter_map(|(name, flags)| Some((Some(name), yaml::words(flags)?)))
                .collect(),
        };
    }
    Ok(flags)
}
