//! The cases in a corpus: saved failures, each with its text beside it, and a fuzzer's artifacts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::case::Case;
use super::input_type::InputType;
use crate::decode::CASE_LIMIT;
use crate::engine::Listed;
use crate::engine::corpus::{self, CAPTION, FAILURES, FileWarnings};
use crate::{Error, files, text};

/// Saved failures first.
pub(super) fn load(
    input_type: &InputType<'_>,
    folder: &Path,
    notes: &mut Vec<String>,
) -> Result<Vec<Listed<Case>>, Error> {
    let (mut cases, mut file_warnings) = (Vec::new(), FileWarnings::default());
    let failures = folder.join(FAILURES);
    for path in [corpus::entries(&failures)?, corpus::entries(folder)?].concat() {
        match path.extension().map(|extension| extension.to_str().unwrap_or_default()) {
            _ if path == failures => {}
            _ if path.is_dir() => file_warnings.add(&path, "ignored, as it is a folder"),
            None | Some("in") => cases.push(load_case(input_type, path, &mut file_warnings)?),
            Some("out" | "json" | CAPTION) if path.with_extension("in").exists() => {}
            Some(CAPTION) if path.with_extension("").is_file() => {}
            _ => file_warnings.add(&path, "ignored, as it is no case and belongs to none"),
        }
    }
    notes.extend(file_warnings.into_notes());
    Ok(cases)
}

fn load_case(
    input_type: &InputType<'_>,
    path: PathBuf,
    file_warnings: &mut FileWarnings,
) -> Result<Listed<Case>, Error> {
    let bytes = File::open(&path)
        .and_then(|file| files::read_at_most(file, CASE_LIMIT as u64))
        .map_err(|error| Error::in_file(&path, error))?;
    let case = input_type.given(&bytes).map_err(|error| Error::in_file(&path, error))?;

    let caption = path.with_extension(CAPTION);
    match caption.exists().then(|| read_text(&caption)).transpose()? {
        Some(saved) if case.as_ref().is_none_or(|case| !case.is_shown_by(&saved)) => {
            return Err(Error::in_file(&path, changed(&saved, case.as_ref())));
        }
        None if corpus::is_failure(&path) => {
            file_warnings.add(
                &path,
                "it has no .txt file, so nothing shows that it is still the saved case",
            );
        }
        _ => {}
    }
    let case = case
        .ok_or_else(|| Error::in_file(&path, "the input's `Arbitrary` turns these bytes down"))?;
    let stored_answer = corpus::answer_file(&path).as_deref().map(read_text).transpose()?;
    Ok(Listed { case, name: text::path(&path), source: None, file: Some(path), stored_answer })
}

fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
    Ok(crate::decode::text(&bytes))
}

fn changed(saved: &str, now: Option<&Case>) -> String {
    let [saved, now] = [saved.trim(), now.map_or("no value at all", |case| &case.text)]
        .map(|value| text::inert(&text::excerpt(value)));
    format!(
        "the input's type has changed, so this no longer tests the case that was saved.\n\n\
         saved as:     {saved}\n\
         now reads as: {now}\n\n\
         Keep the saved case in a test of its own, and delete these files. \
         If only its text has changed, put the new text in the .txt file"
    )
}
