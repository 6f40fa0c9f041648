//! A package's settings. A key that is absent reads as nothing; one of the wrong kind is an error.

use std::fs::File;
use std::path::{Path, PathBuf};

use yaml_rust2::{Yaml, YamlLoader};

use super::rules::with_constants;
use crate::{Error, decode};

/// No limit is larger, in any unit, and arithmetic on one that is would overflow.
const LARGEST: f64 = 1e8;

pub(super) struct YamlFile {
    pub path: PathBuf,
    pub root: Yaml,
}

impl YamlFile {
    /// A missing file has no settings.
    pub fn read(path: &Path) -> Result<YamlFile, Error> {
        YamlFile::read_with(path, &[])
    }

    /// With these constants filled in.
    pub fn read_with(path: &Path, constants: &[(String, String)]) -> Result<YamlFile, Error> {
        let text = match path.exists() {
            true => File::open(path)
                .and_then(decode::read_case)
                .map_err(|error| Error::in_file(path, error))?,
            false => String::new(),
        };
        let mut documents = YamlLoader::load_from_str(&with_constants(text, constants))
            .map_err(|error| Error::in_file(path, error))?;
        match documents.pop().unwrap_or(Yaml::Null) {
            root @ (Yaml::Null | Yaml::BadValue | Yaml::Hash(_)) => {
                Ok(YamlFile { path: path.to_owned(), root })
            }
            _ => Err(Error::in_file(path, "it must hold keys and their values")),
        }
    }

    /// The items of the list under a key, or the words of its string.
    pub fn words(&self, key: &str) -> Result<Vec<String>, Error> {
        let value = Some(&self.root[key]).filter(|value| !value.is_badvalue());
        value.map_or(Some(Vec::new()), words).ok_or_else(|| {
            Error::in_file(&self.path, format!("{key} must be a list of plain words"))
        })
    }

    /// The number under a path of keys. Zero means that there is none.
    pub fn number(&self, keys: &[&str]) -> Result<Option<f64>, Error> {
        let value = keys.iter().fold(&self.root, |value, &key| &value[key]);
        if value.is_badvalue() || value.is_null() {
            return Ok(None);
        }
        match scalar(value).and_then(|text| text.parse().ok()) {
            Some(number @ 0.0..=LARGEST) => Ok(Some(number).filter(|&number| number > 0.0)),
            _ => Err(Error::in_file(
                &self.path,
                format!("{} must be a positive number", keys.join(".")),
            )),
        }
    }
}

pub(super) fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The items of a list, or the words of a string.
pub(super) fn words(value: &Yaml) -> Option<Vec<String>> {
    match value {
        Yaml::Null => Some(Vec::new()),
        Yaml::Array(items) => items.iter().map(scalar).collect(),
        _ => Some(scalar(value)?.split_whitespace().map(String::from).collect()),
    }
}

/// The entries of a map.
pub(super) fn pairs(value: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    value.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((scalar(key)?, value)))
}
