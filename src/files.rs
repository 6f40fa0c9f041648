//! Reading a file up to a limit, and writing one so that it appears whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::text;

/// Reads all of `source`, and refuses a larger or endless one as soon as it passes `limit` bytes.
pub(crate) fn read_at_most(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub(crate) fn too_large(limit: u64) -> io::Error {
    let cause = format!("more than {} is too large for a case", text::megabytes(limit));
    io::Error::new(ErrorKind::FileTooLarge, cause)
}

/// Writes a file that appears whole or not at all, in place of any of that name.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    let hidden = path.with_file_name(format!(".{:x}", RandomState::new().hash_one(path)));
    let mut file = File::create_new(&hidden)?;
    let written = file.write_all(content).and_then(|()| file.sync_all());
    written.and_then(|()| fs::rename(&hidden, path)).inspect_err(|_| _ = fs::remove_file(&hidden))
}

/// Writes a file that appears whole, and fails if there is one of that name.
#[cfg(feature = "cli")]
pub(crate) fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Created as any other file is, so that the umask and not 0600 decides who can read it.
    let mut hidden = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    hidden.as_file_mut().write_all(content)?;
    hidden.persist_noclobber(path)?;
    Ok(())
}

#[cfg(test)]
#[test]
fn a_file_may_reach_its_limit_but_not_pass_it() {
    let megabyte = 1 << 20;
    assert_eq!(read_at_most(io::repeat(b'.').take(megabyte), megabyte).unwrap().len(), 1 << 20);
    let endless = read_at_most(io::repeat(b'.'), megabyte).unwrap_err();
    assert_eq!(endless.to_string(), "more than 1 MB is too large for a case");
}
