//! The cases that do not depend on the seed, and reading them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;

use super::Entry;
use crate::engine::corpus;
use crate::process::MEGABYTE;
use crate::{Error, decode, files, text};

/// The most bytes of an input or an output. It is `MaxRunStdoutBytes` of testcase.ac, the largest of any judge here.
pub(super) const SIZE_LIMIT: u64 = 80 * MEGABYTE;

pub(crate) struct Fixed {
    pub(super) name: String,
    pub(super) content: Content,
    pub(super) answer: Option<Answer>,
    pub(super) kind: Kind,
    /// If it does not take the problem's usual ones.
    pub(super) flags: Option<Arc<Flags>>,
    /// Whether it is only a case by its name: a loose file with no answer, which the user did not name.
    pub(super) may_be_stray: bool,
    /// For a saved failure that was only found in the corpus: who failed it. The user vouches for any other case.
    pub(super) record: Option<Vec<corpus::FailureRecord>>,
}

pub(super) enum Content {
    File {
        path: PathBuf,
        size: u64,
    },
    /// What a program prints.
    Printed(Entry),
    Held(Bytes),
}

/// Where a case's right answer is stored.
pub(super) enum Answer {
    File(PathBuf),
    Held(Bytes),
}

impl Answer {
    pub fn read(&self) -> Result<Bytes, Error> {
        match self {
            Answer::File(path) => read_file(path),
            Answer::Held(answer) => Ok(answer.clone()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Answer::File(path) => Some(path),
            Answer::Held(_) => None,
        }
    }
}

/// In the order that they run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// A failure that twinsolve saved, with the answer that the reference gave then.
    Saved,
    Sample,
    Other,
}

impl Kind {
    pub fn in_a_word(self) -> &'static str {
        match self {
            Kind::Saved => "saved",
            Kind::Sample => "sample",
            Kind::Other => "fixed",
        }
    }
}

/// The arguments that a package has for its helpers on some cases.
#[derive(Clone, Default)]
pub(super) struct Flags {
    /// By the validator's name, or under `None` for all of them.
    pub validators: BTreeMap<Option<String>, Vec<String>>,
    pub checker: Vec<String>,
    /// The case that they were written for, by its path in the package.
    pub of_case: Option<String>,
}

impl Fixed {
    pub(super) fn new(name: String, content: Content, answer: Option<PathBuf>) -> Fixed {
        Fixed {
            name,
            content,
            answer: answer.map(Answer::File),
            kind: Kind::Other,
            flags: None,
            may_be_stray: false,
            record: None,
        }
    }

    /// An input that can only be read once.
    pub fn read_now(name: String, source: impl Read) -> Result<Arc<Fixed>, Error> {
        let input = read(source).map_err(|error| Error::new(format!("{name}: {error}")))?;
        Ok(Arc::new(Fixed::new(name, Content::Held(input), None)))
    }

    /// Refuses a file that is too large now, and not when its turn comes.
    pub(super) fn in_file(
        path: PathBuf,
        answer: Option<PathBuf>,
        kind: Kind,
    ) -> Result<Fixed, Error> {
        let size_of = |path: &PathBuf| match path.metadata() {
            Ok(file) if file.len() > SIZE_LIMIT => {
                Err(Error::in_file(path, files::too_large(SIZE_LIMIT)))
            }
            other => other.map(|file| file.len()).map_err(|error| Error::in_file(path, error)),
        };
        answer.as_ref().map(size_of).transpose()?;
        let (size, name) = (size_of(&path)?, text::short_path(&path));
        Ok(Fixed { kind, ..Fixed::new(name, Content::File { path, size }, answer) })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::File { path, .. } => Some(path),
            _ => None,
        }
    }

    /// Nothing if a program has to print it.
    pub(super) fn input(&self) -> Result<Option<Bytes>, Error> {
        match &self.content {
            Content::File { path, .. } => read_file(path).map(Some),
            Content::Held(input) => Ok(Some(input.clone())),
            Content::Printed(_) => Ok(None),
        }
    }

    /// Sorts cases by their kind and then from the smallest up. Samples keep their order.
    pub(super) fn order(&self) -> (Kind, u64) {
        (self.kind, if self.kind == Kind::Sample { 0 } else { self.size() })
    }

    /// What a program prints counts as the largest.
    pub(super) fn size(&self) -> u64 {
        match &self.content {
            Content::File { size, .. } => *size,
            Content::Held(input) => input.len() as u64,
            Content::Printed(_) => u64::MAX,
        }
    }
}

/// Reads a case's input or its answer.
pub(super) fn read_file(path: &Path) -> Result<Bytes, Error> {
    File::open(path).and_then(read).map_err(|error| Error::in_file(path, error))
}

fn read(source: impl Read) -> io::Result<Bytes> {
    files::read_at_most(source, SIZE_LIMIT).map(tidied)
}

/// Text as a judge would send it: with no byte-order mark, no CRLF, and a final newline. Anything that
/// is not text stays as it is.
pub(super) fn tidied(bytes: Vec<u8>) -> Bytes {
    let mut text = decode::text(&bytes);
    if text.contains(['\0', '\u{fffd}']) {
        return bytes.into();
    }
    if text.contains("\r\n") {
        text = text.replace("\r\n", "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.into()
}
