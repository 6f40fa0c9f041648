//! Chooses a program's working folder, so that no run sees another run's files.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use tempfile::TempDir;

const UNPOISONED: &str = "nothing panics with this lock";

pub(super) enum Workplace {
    /// Each run has a folder to itself, which has only links to `files`. The `idle` ones are not in use.
    Own { files: Vec<PathBuf>, idle: Mutex<Vec<TempDir>> },
    /// A command may use relative paths, so it runs in the current folder. If its first run writes
    /// there, all its runs take turns.
    Current { writes: OnceLock<bool>, turn: Mutex<()> },
}

impl Workplace {
    pub fn own(files: Vec<PathBuf>) -> Workplace {
        Workplace::Own { files, idle: Mutex::default() }
    }

    pub fn current() -> Workplace {
        Workplace::Current { writes: OnceLock::new(), turn: Mutex::default() }
    }

    /// Calls `launch` with the working folder, or with `None` for the current one. Gives the files that it left too.
    pub fn occupy<T>(
        &self,
        launch: impl FnOnce(Option<&Path>) -> io::Result<T>,
    ) -> io::Result<(T, Vec<OsString>)> {
        match self {
            Workplace::Own { files, idle } => {
                let reused = idle.lock().expect(UNPOISONED).pop();
                let folder = reused.map_or_else(|| folder_with(files), Ok)?;
                let (launched, mut left) = (launch(Some(folder.path()))?, files_in(folder.path()));
                let own = left
                    .extract_if(.., |name| files.iter().any(|file| file.ends_with(&*name)))
                    .count();
                if left.is_empty() && own == files.len() && folder.path().is_dir() {
                    idle.lock().expect(UNPOISONED).push(folder);
                }
                Ok((launched, left))
            }
            Workplace::Current { writes, turn } => {
                let alone = (writes.get() != Some(&false)).then(|| turn.lock().expect(UNPOISONED));
                if writes.get() == Some(&false) {
                    drop(alone);
                    return Ok((launch(None)?, Vec::new()));
                }
                let (before, launched) = (last_changes(), launch(None)?);
                let changes = last_changes()
                    .into_iter()
                    .filter(|change| before.binary_search(change).is_err());
                let left = Vec::from_iter(changes.rev().map(|(name, _)| name));
                writes.get_or_init(|| !left.is_empty());
                Ok((launched, left))
            }
        }
    }

    /// Whether runs have had to take turns.
    pub fn is_serial(&self) -> bool {
        matches!(self, Workplace::Current { writes, .. } if writes.get() == Some(&true))
    }
}

fn folder_with(_files: &[PathBuf]) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    #[cfg(unix)]
    for file in _files {
        std::os::unix::fs::symlink(file, folder.path().join(file.file_name().unwrap_or_default()))?;
    }
    Ok(folder)
}

pub(super) fn files_in(folder: &Path) -> Vec<OsString> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

/// Lists the files of the current folder with the times of their last change, sorted. The folder
/// itself is listed too, since its time shows a file that was made and then deleted.
fn last_changes() -> Vec<(OsString, Option<SystemTime>)> {
    let names = files_in(".".as_ref()).into_iter();
    let time = |name: &OsString| fs::metadata(name).and_then(|file| file.modified()).ok();
    let mut changes: Vec<_> =
        names.chain([".".into()]).map(|name| (name.clone(), time(&name))).collect();
    changes.sort();
    changes
}
