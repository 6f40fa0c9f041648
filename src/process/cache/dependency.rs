//! A file that a build read, or looked for and did not find.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A file could change again within this time of its last change, and keep its time stamp.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Dependency {
    pub path: PathBuf,
    /// None if there was no such file.
    digest: Option<String>,
    /// As long as the file has this stamp, it has not changed and need not be read.
    stamp: Option<Stamp>,
}

/// A file's device and inode, its size, and its `ctime`, which no tool can set back.
#[derive(Serialize, Deserialize, PartialEq, Debug)]
pub(super) struct Stamp {
    file: (u64, u64),
    size: u64,
    changed: SystemTime,
}

/// The file is not held in memory, since the system counts our own peak into every later child's.
pub(super) fn digest_of(file: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(file)?, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        Stamp::from(&path.metadata().ok().filter(Metadata::is_file)?)
    }

    #[cfg(unix)]
    fn from(file: &Metadata) -> Option<Stamp> {
        use std::os::unix::fs::MetadataExt;
        let since = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        Some(Stamp {
            file: (file.dev(), file.ino()),
            size: file.len(),
            changed: SystemTime::UNIX_EPOCH + since,
        })
    }

    #[cfg(not(unix))]
    fn from(_: &Metadata) -> Option<Stamp> {
        None
    }
}

impl Dependency {
    /// Gives `None` if the file has changed since the build `started`, and so may not be what it read.
    pub fn of(path: PathBuf, started: SystemTime) -> Option<Dependency> {
        if !path.is_file() {
            return Some(Dependency { path, digest: None, stamp: None });
        }
        let digest = Some(digest_of(&path).ok()?);
        let stamp = Stamp::of(&path)?;
        let age = started.duration_since(stamp.changed).ok()?;
        Some(Dependency { path, digest, stamp: (age > COARSEST_CLOCK).then_some(stamp) })
    }

    pub fn is_as_it_was(&self) -> bool {
        match (Stamp::of(&self.path), &self.digest) {
            (None, known) => known.is_none(),
            (now, _) if now == self.stamp => true,
            (_, known) => digest_of(&self.path).is_ok_and(|digest| Some(digest) == *known),
        }
    }
}
