//! Standard output for results, standard error for remarks.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};

use super::keep::keep;
use crate::Error;
use crate::report::Terminal;
use crate::text::{self, inert};

/// Writes a result. Gives false if the reader has gone, which is no error.
pub(super) fn print(text: impl AsRef<[u8]>) -> Result<bool, Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::new(format!("cannot write to standard output: {error}"))),
    }
}

pub(super) fn remark(text: &str) {
    // If standard error is closed, there is nowhere to say so.
    let _ = io::stderr().write_all((inert(text) + "\n").as_bytes());
}

/// Leaves the input that it came about on in a file.
pub(super) fn error(error: &Error) {
    remark(&format!("error: {error}"));
    match error.input().filter(|input| !input.is_empty()).map(|input| keep(input, ".in")) {
        Some(Ok(path)) => remark(&format!("The input is in {}", text::path(&path))),
        Some(Err(error)) => remark(&format!("The input could not be kept: {error}")),
        None => {}
    }
}

pub(super) fn notes(notes: impl IntoIterator<Item = String>) {
    notes.into_iter().for_each(|note| remark(&format!("note: {note}")));
}

pub(super) fn terminal() -> Terminal {
    let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    Terminal { colour: io::stdout().is_terminal() && !declined && !dumb }
}
