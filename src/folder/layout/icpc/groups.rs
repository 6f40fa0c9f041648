//! A package's "Test data": its cases, and the arguments that each group has for the validators.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yaml_rust2::Yaml;

use super::listing::listing;
use crate::folder::fixed::{Fixed, Flags, Kind};
use crate::folder::layout::contents::{Layout, unsupported};
use crate::folder::layout::yaml::{self, YamlFile};
use crate::{Error, text};

/// Deeper than this, folders of cases must be linked in a circle.
const DEEPEST_GROUP: usize = 16;
/// "Validation test data", which judges no submission.
const TESTS_OF_VALIDATORS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

struct Groups<'a> {
    layout: &'a mut Layout,
    /// A legacy package's `validator_flags`, which come before any group's.
    everywhere: &'a [String],
}

pub(super) fn read(layout: &mut Layout, everywhere: &[String]) -> Result<(), Error> {
    let data = layout.folder.join("data");
    let mut groups = Groups { layout, everywhere };
    let top = groups.with_group(&Flags::default(), &data)?;
    groups.read(&data.join("sample"), &top, Kind::Sample, 0)?;
    layout.flags = groups.read(&data.join("secret"), &top, Kind::Other, 0)?;
    if let Some(checker) = shared_checker_flags(&layout.fixed) {
        Arc::make_mut(&mut layout.flags).checker = checker;
    }
    let unused =
        Vec::from_iter(TESTS_OF_VALIDATORS.into_iter().filter(|name| data.join(name).is_dir()));
    if !unused.is_empty() {
        layout.notes.push(format!(
            "twinsolve does not run the validators' own tests, in data/{}",
            unused.join(" and data/")
        ));
    }
    Ok(())
}

/// What all secret cases are judged by holds for a new one too, in whichever groups they are.
fn shared_checker_flags(cases: &[Arc<Fixed>]) -> Option<Vec<String>> {
    let secret = cases.iter().filter(|case| case.kind == Kind::Other);
    let mut all = secret.filter_map(|case| Some(&case.flags.as_ref()?.checker));
    let first = all.next()?;
    all.all(|flags| flags == first).then(|| first.clone())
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
        let (group, everywhere) = (self.with_group(inherited, folder)?, self.everywhere);
        let whole = |flags: Flags| {
            Arc::new(Flags { checker: [everywhere, &flags.checker].concat(), ..flags })
        };
        let mut subgroups: Vec<PathBuf> = Vec::new();
        for path in listing(self.layout, folder)? {
            if path.is_dir() && path.extension() == Some("files".as_ref()) {
                return Err(unsupported(&path, "cases that come with files"));
            } else if path.is_dir() {
                subgroups.push(path);
            } else if path.extension() == Some("in".as_ref()) {
                let of_case = path.strip_prefix(&self.layout.folder).ok().map(text::path);
                let own = amended(&group, &YamlFile::read(&path.with_extension("yaml"))?)?;
                let flags = Some(whole(Flags { of_case, ..own }));
                let answer = Some(path.with_extension("ans")).filter(|answer| answer.exists());
                self.layout
                    .fixed
                    .push(Arc::new(Fixed { flags, ..Fixed::in_file(path, answer, kind)? }));
            }
        }
        subgroups
            .iter()
            .try_for_each(|subgroup| self.read(subgroup, &group, kind, depth + 1).map(drop))?;
        Ok(whole(group))
    }

    /// "Constants" are filled into a group's file, and not into a case's.
    fn with_group(&self, inherited: &Flags, folder: &Path) -> Result<Flags, Error> {
        let legacy = amended(inherited, &YamlFile::read(&folder.join("testdata.yaml"))?)?;
        amended(
            &legacy,
            &YamlFile::read_with(&folder.join("test_group.yaml"), &self.layout.constants)?,
        )
    }
}

/// "Test case configuration": the flags that one file of settings makes of the inherited ones.
fn amended(inherited: &Flags, settings: &YamlFile) -> Result<Flags, Error> {
    if !settings.words("args")?.is_empty() {
        return Err(unsupported(&settings.path, "cases that give a submission arguments"));
    }
    let either = |keys: [&'static str; 2]| {
        keys.map(|key| (key, &settings.root[key]))
            .into_iter()
            .find(|(_, value)| !value.is_badvalue())
    };
    let malformed =
        |key| Error::in_file(&settings.path, format!("{key} must be a list of plain words"));
    let mut flags = inherited.clone();
    if let Some((key, value)) = either(["output_validator_args", "output_validator_flags"]) {
        flags.checker = yaml::words(value)
            .or_else(|| yaml::words(&value["flags"]))
            .ok_or_else(|| malformed(key))?;
    }
    if let Some((key, value)) = either(["input_validator_args", "input_validator_flags"]) {
        flags.validators = by_validator(value).ok_or_else(|| malformed(key))?;
    }
    Ok(flags)
}

/// One list for all, a legacy `name` with its `flags`, or a list for each name.
fn by_validator(value: &Yaml) -> Option<BTreeMap<Option<String>, Vec<String>>> {
    match (yaml::words(value), yaml::words(&value["flags"])) {
        (Some(for_all), _) => Some(BTreeMap::from([(None, for_all)])),
        (_, Some(for_one)) => Some(BTreeMap::from([(yaml::scalar(&value["name"]), for_one)])),
        _ => value.as_hash().and_then(|_| {
            yaml::pairs(value)
                .map(|(name, flags)| Some((Some(name), yaml::words(flags)?)))
                .collect()
        }),
    }
}
