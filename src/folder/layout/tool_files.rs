//! What CPH and atcoder-tools keep of a problem in files of their own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::contents::Layout;
use super::names::name;
use crate::folder::fixed::{Answer, Content, Fixed, Kind, SIZE_LIMIT, tidied};
use crate::folder::{Entry, Role};
use crate::format::Tolerance;
use crate::process::{self, JudgeLimits, MEGABYTE};
use crate::{Error, decode, text};

pub(super) const CPH_FOLDER: &str = ".cph";

/// `Problem`, in CPH's `src/types.ts`.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct CphProblem {
    tests: Vec<CphTest>,
    /// In milliseconds, and in megabytes.
    time_limit: Option<u32>,
    memory_limit: Option<u32>,
    /// Whether it came from no judge, so that its limits are only CPH's defaults.
    local: bool,
    interactive: bool,
    src_path: PathBuf,
    custom_checker_path: Option<PathBuf>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct CphTest {
    input: String,
    output: String,
}

/// `Metadata`, in `atcodertools/tools/models/metadata.py`.
#[derive(Deserialize)]
struct AtCoderMetadata {
    /// It tells the file from others of its name.
    #[serde(rename = "sample_in_pattern")]
    _pattern: String,
    timeout_ms: Option<u32>,
    judge: Option<AtCoderJudge>,
}

/// See `atcodertools/common/judgetype.py`.
#[derive(Deserialize)]
struct AtCoderJudge {
    error_type: Option<String>,
    diff: Option<f64>,
}

impl Layout {
    pub(super) fn add_what_cph_keeps(&mut self, subject: &Path) -> Result<(), Error> {
        let Some((path, problem)) = cph_problem(subject)? else { return Ok(()) };
        if !problem.local {
            self.set_advisory_limits(problem.time_limit, problem.memory_limit);
        }
        // Its samples are then dialogues.
        if problem.interactive {
            self.notes.push(format!(
                "{}: the problem is interactive, so its tests are not run",
                text::short_path(&path)
            ));
            return Ok(());
        }
        if let Some(checker) =
            problem.custom_checker_path.filter(|path| !path.as_os_str().is_empty())
        {
            let beside = self.folder.join(checker.file_name().unwrap_or_default());
            match [self.folder.join(&checker), beside].into_iter().find(|path| path.is_file()) {
                Some(checker) => self.checkers = vec![Entry::at(&checker)],
                None => self.unusable.push((Role::Checker, checker)),
            }
        }
        for (number, CphTest { input, output }) in (1..).zip(problem.tests) {
            // A test whose answer was left empty is only there to be looked at.
            if !output.trim().is_empty() {
                let name = format!("test {number} of {}", text::short_path(&path));
                let case = Fixed::new(name, Content::Held(tidied(input.into())), None);
                let answer = Some(Answer::Held(tidied(output.into())));
                self.fixed.push(Arc::new(Fixed { kind: Kind::Sample, answer, ..case }));
            }
        }
        self.other_files.push(path);
        Ok(())
    }

    pub(super) fn add_what_atcoder_tools_keeps(&mut self) {
        let text = File::open(self.folder.join("metadata.json")).and_then(decode::read_case);
        let Ok(AtCoderMetadata { timeout_ms, judge, .. }) =
            serde_json::from_str(&text.unwrap_or_default())
        else {
            return;
        };
        self.set_advisory_limits(timeout_ms, None);
        if let Some(AtCoderJudge { error_type: Some(kinds), diff }) = judge {
            let [absolute, relative] =
                ["absolute", "relative"].map(|kind| diff.filter(|_| kinds.contains(kind)));
            self.tolerance = diff.map(|_| Tolerance { absolute, relative });
        }
    }

    /// The judge's machine is not this one, so going over them is only a warning.
    fn set_advisory_limits(&mut self, milliseconds: Option<u32>, megabytes: Option<u32>) {
        let [time, memory] =
            [milliseconds, megabytes].map(|limit| limit.filter(|&limit| limit > 0).map(u64::from));
        self.judge.limits = JudgeLimits {
            time: time.map(Duration::from_millis),
            memory: memory.map(|size| size * MEGABYTE),
        };
        self.judge.is_enforced = false;
    }
}

/// CPH names the file after the source and a hash of its absolute path (`getProbSaveLocation`, in
/// `src/parser.ts`). The folder may have moved since, so the latest file of that source's name will do.
fn cph_problem(subject: &Path) -> Result<Option<(PathBuf, CphProblem)>, Error> {
    let start = format!(".{}_", name(subject));
    let is_its_own = |path: &PathBuf| {
        let hash = name(path)
            .strip_prefix(&start)
            .and_then(|rest| Some(rest.strip_suffix(".prob")?.to_owned()));
        hash.is_some_and(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    let listing =
        fs::read_dir(process::folder_of(subject).join(CPH_FOLDER)).into_iter().flatten().flatten();
    let mut problems = Vec::new();
    for path in listing.map(|entry| entry.path()).filter(is_its_own) {
        let text = File::open(&path).and_then(|file| decode::read_typed(file, SIZE_LIMIT));
        let text = text.map_err(|error| Error::in_file(&path, error))?;
        let problem: CphProblem =
            serde_json::from_str(&text).map_err(|error| Error::in_file(&path, error))?;
        problems.push((path, problem));
    }
    Ok(problems.into_iter().max_by_key(|(path, problem)| {
        let is_here = problem.src_path.canonicalize().ok() == subject.canonicalize().ok();
        (is_here, path.metadata().and_then(|file| file.modified()).ok())
    }))
}
