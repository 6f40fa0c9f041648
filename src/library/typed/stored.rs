//! A typed problem's cases in a corpus.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::Problem;
use crate::engine::Listed;
use crate::engine::corpus::{self, FileWarnings};
use crate::{Error, decode, text};

/// The problem's own cases and those under `root`, each once, the most revealing first: the user's
/// earlier failures, then the samples and edge cases, then the user's other cases.
pub(crate) fn load<P: Problem>(
    problem: &P,
    root: Option<&Path>,
    notes: &mut Vec<String>,
) -> Result<Vec<Listed<P::Case>>, Error> {
    let (mut stored, mut file_warnings) = (Vec::new(), FileWarnings::default());
    if let Some(root) = root {
        stored = load_folder(problem, &root.join(problem.name()), &mut file_warnings)?;
        for path in corpus::entries(root)? {
            if path.extension() == Some("in".as_ref()) {
                file_warnings.add(&path, "ignored, as it is in no problem's folder");
            }
        }
    }
    notes.extend(file_warnings.into_notes());

    // A stored copy stands in for a built-in case, so that its `.out` is checked too.
    let copies: HashMap<_, _> = stored.iter().rev().map(|listed| (&listed.case, listed)).collect();
    let openers = problem.openers().into_iter().map(|(name, case)| match copies.get(&case) {
        Some(&copy) => copy.clone(),
        None => Listed { name, ..Listed::unnamed(case) },
    });
    // Copies whose answers differ are both kept, since one of them is stale.
    let mut distinct = HashSet::new();
    let mut is_new = |listed: &Listed<P::Case>| {
        let answer = listed.stored_answer.as_deref().map(|text| text.trim().to_owned());
        distinct.insert((listed.case.clone(), answer))
    };
    let openers: Vec<_> = openers.filter(&mut is_new).collect();
    let is_failure = |listed: &Listed<_>| listed.file.as_deref().is_some_and(corpus::is_failure);
    stored.sort_by_key(|listed| !is_failure(listed));
    let (failures, others): (Vec<_>, Vec<_>) =
        stored.into_iter().filter(is_new).partition(is_failure);
    Ok([failures, openers, others].concat())
}

/// The cases in one problem's folder and its `failures`, by name.
pub(crate) fn load_folder<P: Problem>(
    problem: &P,
    folder: &Path,
    file_warnings: &mut FileWarnings,
) -> Result<Vec<Listed<P::Case>>, Error> {
    let load = |path: PathBuf| {
        let case = problem.parse(&read(&path)?).map_err(|error| Error::in_file(&path, error))?;
        let stored_answer = stored_answer(&path)?;
        Ok(Listed { case, name: text::path(&path), source: None, file: Some(path), stored_answer })
    };
    corpus::inputs(folder, file_warnings)?.into_iter().map(load).collect()
}

/// The text of the `.out` file beside a `.in` file, if there is one.
pub(crate) fn stored_answer(input: &Path) -> Result<Option<String>, Error> {
    corpus::answer_file(input).map(|path| read(&path)).transpose()
}

fn read(path: &Path) -> Result<String, Error> {
    let read = if corpus::is_failure(path) { decode::read_saved } else { decode::read_case };
    File::open(path).and_then(read).map_err(|error| Error::in_file(path, error))
}
