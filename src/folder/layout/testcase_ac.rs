//! What a testcase.ac problem adds to loose files. The paths in these comments are in that site's back end.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::contents::Layout;
use super::names::{name, starts};
use super::yaml::{self, YamlFile};
use crate::Error;
use crate::folder::Entry;
use crate::folder::entry::BuildSettings;
use crate::folder::fixed::{Content, Fixed};
use crate::process::{self, Judge, JudgeLimits, MEGABYTE};

/// `defaultTimeLimitMS` and `defaultMemoryMB`, in `internal/loader/loader.go`.
const USUAL_MILLISECONDS: f64 = 2000.0;
const USUAL_MEGABYTES: f64 = 256.0;
/// In `stresser/stress.go`.
const SEEDS: u32 = 1_000_000_000;
/// Each value that `codes` may have (`contracts/contracts.go`), with its language and its standard. The first
/// for a language is its default.
const CODES: [(&str, &str, Option<&str>); 13] = [
    ("cpp23", "C++", Some("gnu++2b")),
    ("cpp20", "C++", Some("gnu++2a")),
    ("cpp17", "C++", Some("gnu++17")),
    ("cpp14", "C++", Some("gnu++14")),
    ("c11", "C", Some("gnu11")),
    ("c99", "C", Some("gnu99")),
    ("python3", "Python", None),
    ("pypy3", "Python", None),
    ("java", "Java", None),
    ("kotlin", "Kotlin", None),
    ("nodejs", "JavaScript", None),
    ("golang", "Go", None),
    ("rust2021", "Rust", None),
];

/// A problem's `metadata.yaml`, which it may lack.
pub(super) struct Metadata(YamlFile);

impl Metadata {
    /// Nothing if the folder, which has these files, is no such problem.
    pub fn of(folder: &Path, files: &[impl AsRef<Path>]) -> Result<Option<Metadata>, Error> {
        let file = YamlFile::read(&folder.join("metadata.yaml"))?;
        let is_one =
            file.path.exists() || files.iter().any(|path| starts(path.as_ref(), &["correct_"]));
        Ok(is_one.then_some(Metadata(file)))
    }

    /// Nothing if `codes` gives the file another language than its extension does.
    pub fn entry(&self, path: &Path) -> Option<Entry> {
        let (code, language) =
            (yaml::scalar(&self.0.root["codes"][name(path).as_str()]), process::language_of(path));
        let mut fitting = CODES.iter().filter(|(_, own, _)| Some(*own) == language);
        let &(code, _, standard) = match code {
            Some(code) => fitting.find(|(known, ..)| *known == code)?,
            None => fitting.next().unwrap_or(&("", "", None)),
        };
        let build =
            BuildSettings { standard, wants_pypy: code == "pypy3", ..BuildSettings::default() };
        Some(Entry { build, ..Entry::at(path) })
    }

    pub fn apply_to(&self, layout: &mut Layout) -> Result<(), Error> {
        let is_set = |key: &str| self.0.root[key].as_bool() == Some(true);
        if is_set("outputOnly") {
            let (name, content) = ("the empty input".to_owned(), Content::Held(Bytes::new()));
            layout.fixed.push(Arc::new(Fixed::new(name, content, None)));
        }
        let milliseconds = self.0.number(&["timeLimitMs"])?.unwrap_or(USUAL_MILLISECONDS);
        let megabytes = self.0.number(&["memoryLimitMb"])?.unwrap_or(USUAL_MEGABYTES);
        let limits = JudgeLimits {
            time: Some(Duration::from_secs_f64(milliseconds / 1000.0)),
            memory: Some((megabytes * MEGABYTE as f64) as u64),
        };
        let is_even_handed = is_from_another_judge_than_boj(&layout.folder);
        layout.judge = Judge { limits, is_enforced: true, is_even_handed, ..Judge::default() };
        layout.has_several_answers = is_set("isSpecialJudge");
        layout.seeds = SEEDS;
        Ok(())
    }
}

/// Only `testcase/boj` gives slower languages more (`Adjusted`, in `internal/executionlimits`). A folder that
/// was copied elsewhere is taken to be from there, as nearly all are.
fn is_from_another_judge_than_boj(folder: &Path) -> bool {
    let folder = folder.canonicalize().unwrap_or_default();
    let judge =
        folder.ancestors().skip(1).find(|above| above.ends_with("koi") || above.ends_with("boj"));
    judge.is_some_and(|judge| judge.ends_with("koi"))
}
