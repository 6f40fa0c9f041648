//! Files that a user names, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::console;
use crate::games::{Game, PastedCase};
use crate::text;
use crate::{Error, decode};

pub(super) const STDIN: &str = "-";

pub(super) fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".to_owned() } else { text::path(path) }
}

/// Whether another process would find the same text under this name. A pipe or a descriptor won't do.
pub(super) fn can_be_read_again(path: &Path) -> bool {
    let is_a_descriptor =
        ["/dev/stdin", "/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder));
    path != Path::new(STDIN) && path.is_file() && !is_a_descriptor
}

pub(super) fn fault(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{}: {cause}", name(path)))
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if path == Path::new(STDIN) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| fault(path, error))?))
}

/// Reads one pasted case, and says what was assumed on the way.
pub(super) fn read_case<G: Game>(game: &G, path: &Path) -> Result<G::Case, Error> {
    let text = decode::read_case(open(path)?).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => fault(path, format!("{error}; for many, use --batch")),
        _ => fault(path, error),
    })?;
    let PastedCase { case, mut notes, stated_answer } =
        game.read_pasted(&text).map_err(|error| fault(path, error))?;
    if let Some(stated) = stated_answer {
        let expected = game.reference(&case)?.to_string();
        let is_wrong = stated.to_string() != expected;
        notes.extend(
            is_wrong.then(|| format!("the file says {stated}, but the answer is {expected}")),
        );
    }
    console::notes(notes.into_iter().map(|note| format!("{}: {note}", name(path))));
    Ok(case)
}
