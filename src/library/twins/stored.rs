//! The cases in a corpus: saved failures, each with its text beside it, a fuzzer's artifacts, and seeds.
//!
//! Nothing in a file says who wrote it, or how they meant it to be read. So a file with no text beside
//! it is run in every reading. Each of those is a value that the type itself built.

use std::fs::{self, File};
use std::path::Path;

use super::case::Case;
use super::input_type::InputType;
use crate::decode::{self, CASE_LIMIT};
use crate::engine::Listed;
use crate::engine::corpus::{self, CAPTION, FAILURES, FileWarnings};
use crate::library::type_graph::{Reading, as_a_list};
use crate::{Error, files, text};

pub(super) struct Loader<'a> {
    pub input_type: &'a InputType<'a>,
    /// Whether the slow twin gives this answer on this case.
    pub is_answered_by: &'a dyn Fn(&Case, &str) -> bool,
}

impl Loader<'_> {
    /// Saved failures first.
    pub fn folder(
        &self,
        folder: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Case>>, Error> {
        let (mut cases, mut warnings) = (Vec::new(), FileWarnings::default());
        let failures = folder.join(FAILURES);
        for path in [corpus::entries(&failures)?, corpus::entries(folder)?].concat() {
            let caption = || path.with_extension(CAPTION);
            match path.extension().map(|extension| extension.to_str().unwrap_or_default()) {
                _ if path == failures => {}
                _ if path.is_dir() => warnings.add(&path, "ignored, as it is a folder"),
                None | Some("in") if caption().exists() => {
                    cases.push(self.saved(&path, &caption())?)
                }
                None | Some("in") => {
                    if corpus::is_failure(&path) {
                        let remark =
                            "it has no .txt file, so nothing shows that it is still the saved case";
                        warnings.add(&path, remark);
                    }
                    cases.extend(self.file(&path)?);
                }
                Some("out" | "json" | CAPTION) if path.with_extension("in").exists() => {}
                Some(CAPTION) if path.with_extension("").is_file() => {}
                _ if corpus::is_failure(&path) => {
                    warnings.add(&path, "ignored, as it is no case and belongs to none");
                }
                // Seeds have all kinds of names, but so have files that were never meant for one.
                _ => match self.file(&path) {
                    Ok(seed) => cases.extend(seed),
                    Err(error) => notes.push(format!("ignored {error}")),
                },
            }
        }
        notes.extend(warnings.into_notes());
        Ok(cases)
    }

    /// A file in each of its readings. An answer beside it belongs to the first reading that gives it.
    pub fn file(&self, path: &Path) -> Result<Vec<Listed<Case>>, Error> {
        let mut cases =
            self.readings(&read_bytes(path)?).map_err(|error| Error::in_file(path, error))?;
        let mut answer = read_answer(path)?;
        let gives = |answer| cases.iter().position(|case| (self.is_answered_by)(case, answer));
        if let Some(place) = answer.as_deref().and_then(gives) {
            cases.swap(0, place);
        }
        Ok(cases.into_iter().map(|case| listed(case, path, answer.take())).collect())
    }

    /// The one reading that has the text in `caption`.
    fn saved(&self, path: &Path, caption: &Path) -> Result<Listed<Case>, Error> {
        let (bytes, saved) = (read_bytes(path)?, read_text(caption)?);
        match saved_case(self.input_type, &bytes, &saved) {
            Some(case) => Ok(listed(case, path, read_answer(path)?)),
            None => {
                let now = self.input_type.given(&bytes, Reading::Arbitrary);
                Err(Error::in_file(
                    path,
                    now.map_or_else(|it| it.to_string(), |now| changed(&saved, now)),
                ))
            }
        }
    }

    /// At least one case, and no value twice.
    fn readings(&self, bytes: &[u8]) -> Result<Vec<Case>, Error> {
        let read = |bytes: &[u8], reading| self.input_type.given(bytes, reading);
        // These two only count where the whole input is the file's bytes, or its text.
        let is_shown_as = |text: String| move |case: &Case| *case.text == text;
        let as_bytes =
            self.input_type.case(as_a_list(bytes)).filter(is_shown_as(format!("{bytes:?}")));
        let as_text = |text: &str| {
            read(text.as_bytes(), Reading::TakeRest).ok()?.filter(is_shown_as(format!("{text:?}")))
        };
        // An editor adds a last line end, and may add a byte-order mark and change the other line ends.
        let text = decode::text(bytes);
        let typed = text.replace("\r\n", "\n");
        let texts = [&text, &typed, typed.strip_suffix('\n').unwrap_or(&typed), typed.trim_end()]
            .map(as_text);

        let by_the_type = [read(bytes, Reading::TakeRest), read(bytes, Reading::Arbitrary)];
        let all = by_the_type.iter().flatten().cloned().chain([as_bytes]).chain(texts).flatten();
        let graph = self.input_type.graph();
        let text_tells_all = graph.is_complete() && !graph.hides_fields;
        let mut cases: Vec<Case> = Vec::new();
        for case in all {
            if !(text_tells_all && cases.iter().any(|other| other.is_shown_by(&case.text))) {
                cases.push(case);
            }
        }
        if cases.is_empty() {
            let turned_down = || Error::new("the input's `Arbitrary` turns these bytes down");
            return Err(by_the_type.into_iter().find_map(Result::err).unwrap_or_else(turned_down));
        }
        Ok(cases)
    }
}

/// The case that `bytes` load as, with the text `caption` beside them.
pub(super) fn saved_case(input_type: &InputType<'_>, bytes: &[u8], caption: &str) -> Option<Case> {
    let read = |reading| input_type.given(bytes, reading).ok()?;
    [Reading::Arbitrary, Reading::TakeRest]
        .into_iter()
        .filter_map(read)
        .find(|case| case.is_shown_by(caption))
}

fn listed(case: Case, path: &Path, stored_answer: Option<String>) -> Listed<Case> {
    Listed { case, name: text::path(path), source: None, file: Some(path.into()), stored_answer }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    File::open(path)
        .and_then(|file| files::read_at_most(file, CASE_LIMIT as u64))
        .map_err(|error| Error::in_file(path, error))
}

fn read_answer(input: &Path) -> Result<Option<String>, Error> {
    corpus::answer_file(input).as_deref().map(read_text).transpose()
}

fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode::text(&fs::read(path).map_err(|error| Error::in_file(path, error))?))
}

fn changed(saved: &str, now: Option<Case>) -> String {
    let [saved, now] = [saved.trim(), now.as_ref().map_or("no value at all", |case| &case.text)]
        .map(|value| text::inert(&text::excerpt(value)));
    format!(
        "the input's type has changed, so this no longer tests the case that was saved.\n\n\
         saved as:     {saved}\n\
         now reads as: {now}\n\n\
         Keep the saved case in a test of its own, and delete these files. \
         If only its text has changed, put the new text in the .txt file. \
         If the two files are unrelated seeds, rename one"
    )
}
