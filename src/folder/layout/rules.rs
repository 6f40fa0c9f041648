//! What an ICPC package does to a submission, and demands of it, beyond its answers and its limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::folder::Entry;
use crate::{Error, process};

/// From the format's `appendix/languages.md`, with our name for each.
const CODES: [(&str, &str); 8] = [
    ("c", "C"),
    ("cpp", "C++"),
    ("go", "Go"),
    ("java", "Java"),
    ("javascript", "JavaScript"),
    ("kotlin", "Kotlin"),
    ("python3", "Python"),
    ("rust", "Rust"),
];

/// "Problem timing": how a time limit that is not stated follows from the submissions.
#[derive(Clone)]
pub(in crate::folder) struct Timing {
    pub multiplier: f64,
    /// The limit is a multiple of this.
    pub resolution: Duration,
    /// The submissions that must be within it.
    pub timed: Vec<Entry>,
}

#[derive(Clone, Default)]
pub(in crate::folder) struct Rules {
    /// The folder of the files that are added to each submission.
    pub includes: Option<PathBuf>,
    /// The codes of the only languages that it takes.
    pub languages: Option<Vec<String>>,
    /// In bytes.
    pub code_limit: Option<u64>,
    pub forbids_writing: bool,
    /// What an output validator may take.
    pub validation_time: Option<Duration>,
}

impl Rules {
    /// "Included files": a language's own folder takes the place of the default one.
    pub fn included_with(&self, language: &str) -> Option<PathBuf> {
        let includes = self.includes.as_ref()?;
        let names = language_code(language).into_iter().chain(["default"]);
        names.map(|name| includes.join(name)).find(|folder| folder.is_dir())
    }

    /// Refuses a source that the judge would not even build.
    pub fn admit(&self, submission: &Entry) -> Result<(), Error> {
        let path: &Path = submission.path();
        let Some(language) = process::language_of(path) else { return Ok(()) };
        let is_listed = |codes: &&Vec<String>| {
            codes.iter().any(|code| Some(code.as_str()) == language_code(language))
        };
        if let Some(codes) = self.languages.as_ref().filter(|codes| !is_listed(codes)) {
            return Err(Error::in_file(
                path,
                format!("the package only takes these languages: {}", codes.join(", ")),
            ));
        }
        match self.code_limit.filter(|&limit| path.metadata().is_ok_and(|file| file.len() > limit))
        {
            Some(limit) => Err(Error::in_file(
                path,
                format!("the package takes at most {limit} bytes of code"),
            )),
            None => Ok(()),
        }
    }
}

/// Puts each constant's value in place of its `{{name}}`.
pub(in crate::folder) fn with_constants(text: String, constants: &[(String, String)]) -> String {
    constants
        .iter()
        .fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
}

fn language_code(language: &str) -> Option<&'static str> {
    CODES.iter().find(|(_, own)| *own == language).map(|(code, _)| *code)
}

pub(super) fn language_named(code: &str) -> Option<&'static str> {
    CODES.iter().find(|(own, _)| *own == code).map(|(_, language)| *language)
}
