use std::fmt;
use std::path::Path;

use bytes::Bytes;

use crate::text;

/// A fault of the set-up, which kept a check from being made. It is never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// The input that it came about on, if no file holds that.
    input: Option<Bytes>,
    /// Each is some flags, as they would be typed, that may be the way out.
    remedies: Vec<Vec<String>>,
}

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Error {
        Error { message: message.to_string(), input: None, remedies: Vec::new() }
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", text::path(path)))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_input(self, input: Bytes) -> Error {
        Error { input: Some(input), ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn input(&self) -> Option<&[u8]> {
        self.input.as_deref()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_remedy(mut self, flags: impl IntoIterator<Item = String>) -> Error {
        self.remedies.push(flags.into_iter().collect());
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn followed_by(self, line: &str) -> Error {
        Error { message: format!("{}\n{line}", self.message), ..self }
    }

    /// Ends the message with the whole `command` for each remedy.
    #[cfg(feature = "cli")]
    pub(crate) fn suggesting(mut self, command: impl Fn(&[String]) -> String) -> Error {
        for flags in self.remedies.drain(..) {
            self.message += &format!("\ntry: {}", command(&flags));
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
