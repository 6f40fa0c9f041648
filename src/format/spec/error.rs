//! What is wrong with a spec, and where.

use std::fmt;

use crate::strict;

/// Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpecError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

/// An error whose line is known only to the caller.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub cause: String,
    /// The text on the line that it is about, which gives the column.
    pub about: String,
}

pub(super) fn fault<T>(about: impl ToString, cause: impl ToString) -> Result<T, Fault> {
    Err(Fault { cause: cause.to_string(), about: about.to_string() })
}

impl Fault {
    pub fn on_line(self, line: usize, spec: &str) -> SpecError {
        let text = strict::lines(spec).nth(line - 1).unwrap_or_default();
        let name = self.about.split('_').next().unwrap_or_default();
        let start = text.find(&self.about).or(text.find(name)).unwrap_or(0);
        SpecError { line, column: text[..start].chars().count() + 1, cause: self.cause }
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}
