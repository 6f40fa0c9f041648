use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::{Error, process, text};

/// A program that has not been built: a source, a folder of sources or a command, with its arguments.
#[derive(Clone)]
pub(crate) struct Entry {
    pub words: Vec<OsString>,
    pub build: BuildSettings,
}

/// What a package says of how one of its programs is built.
#[derive(Clone, Default)]
pub(crate) struct BuildSettings {
    /// Of C or C++.
    pub standard: Option<&'static str>,
    pub wants_pypy: bool,
    /// For a folder of sources: the language, and the file or the class to start from.
    pub language: Option<&'static str>,
    pub entry_point: Option<String>,
}

impl Entry {
    pub fn new(words: Vec<OsString>) -> Entry {
        Entry { words, build: BuildSettings::default() }
    }

    pub fn at(path: &Path) -> Entry {
        // A command needs its `./`, and a source reads better without.
        let bare = path.strip_prefix(".").ok().filter(|_| process::language_of(path).is_some());
        Entry::new(vec![bare.unwrap_or(path).into()])
    }

    /// The value of a flag.
    pub fn parse(value: &OsStr) -> Result<Entry, Error> {
        match value.to_str().filter(|_| !Path::new(value).exists()) {
            Some(command) => Ok(Entry::new(
                process::split_command(command)?.into_iter().map(Into::into).collect(),
            )),
            None => Ok(Entry::new(vec![value.into()])),
        }
    }

    pub fn path(&self) -> &Path {
        self.words[0].as_ref()
    }

    /// The source that it names, or else its first word.
    pub fn file(&self) -> &Path {
        let mut words = self.words.iter().map(Path::new);
        words.find(|word| process::language_of(word).is_some()).unwrap_or(self.path())
    }

    /// Whether both run the same code in the same way, however its path is written.
    pub fn is_same_as(&self, other: &Entry) -> bool {
        self.identity() == other.identity()
    }

    /// Its words from the source on, so that `python3 a.py` is `./a.py`.
    fn identity(&self) -> Vec<PathBuf> {
        let is_source = |word: &OsString| process::language_of(word.as_ref()).is_some();
        let words = &self.words[self.words.iter().position(is_source).unwrap_or(0)..];
        words.iter().map(|word| fs::canonicalize(word).unwrap_or(word.into())).collect()
    }

    /// As the value of a flag would be typed.
    pub fn as_a_value(&self) -> String {
        if self.words.len() == 1 { self.to_string() } else { text::quoted(self.to_string()) }
    }
}

/// As it would be typed.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.iter().map(text::quoted).collect::<Vec<_>>().join(" "))
    }
}
