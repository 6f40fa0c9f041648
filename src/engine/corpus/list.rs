use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::record::Record;
use crate::{Error, text};

pub(crate) const FAILURES: &str = "failures";
/// The extension of a [`Target::caption`](crate::engine::Target::caption).
pub(crate) const CAPTION: &str = "txt";

/// Remarks on files. Each kind makes one note, however many files it is about.
#[derive(Default)]
pub(crate) struct FileWarnings(BTreeMap<&'static str, (String, usize)>);

impl FileWarnings {
    pub fn add(&mut self, path: &Path, remark: &'static str) {
        self.add_worded(remark, format!("{}: {remark}", text::path(path)));
    }

    fn add_worded(&mut self, kind: &'static str, note: String) {
        self.0.entry(kind).or_insert((note, 0)).1 += 1;
    }

    pub fn into_notes(self) -> Vec<String> {
        let note = |(first, files): (String, usize)| match files - 1 {
            0 => first,
            more => format!("{first} (and likewise {})", text::counted(more, "more file")),
        };
        let mut notes: Vec<String> = self.0.into_values().map(note).collect();
        notes.sort();
        notes
    }
}

/// The `.in` files in one problem's folder and its `failures`, by name. A missing folder has none.
pub(crate) fn inputs(
    folder: &Path,
    file_warnings: &mut FileWarnings,
) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in entries(folder)? {
        match path.extension().and_then(OsStr::to_str) {
            _ if path.ends_with(FAILURES) && !folder.ends_with(FAILURES) => {
                found.extend(inputs(&path, file_warnings)?);
            }
            Some("in") => {
                // A crash is saved without an answer, if the reference is too slow for it.
                let is_recorded = is_failure(&path) && path.with_extension("json").exists();
                if answer_file(&path).is_none() && !is_recorded {
                    file_warnings
                        .add(&path, "it has no .out file, so the reference's answer is used");
                }
                found.push(path);
            }
            Some("out" | "json") if !path.with_extension("in").exists() => {
                file_warnings.add(&path, "ignored, as it has no .in file");
            }
            Some("out") => {}
            Some("json") => {
                if let Err(error) = Record::read(&path) {
                    file_warnings.add_worded("record", error.to_string());
                }
            }
            _ => file_warnings.add(&path, "ignored, as it is no .in, .out or .json file"),
        }
    }
    Ok(found)
}

/// The `.out` file beside a `.in` file, if there is one.
pub(crate) fn answer_file(input: &Path) -> Option<PathBuf> {
    let answer = input.with_extension("out");
    (input.extension() == Some("in".as_ref()) && answer.exists()).then_some(answer)
}

pub(crate) fn is_failure(input: &Path) -> bool {
    input.parent().is_some_and(|folder| folder.ends_with(FAILURES))
}

/// Sorted, and without hidden files, which is what unfinished saves are.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let fault = |error| Error::in_file(folder, error);
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.map_err(fault)?,
    };
    let mut paths = Vec::new();
    for entry in listing {
        let entry = entry.map_err(fault)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
