//! Chooses a program's working folder, so that no run sees another run's files.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use tempfile::TempDir;

use super::invocation::Launch;

const UNPOISONED: &str = "nothing panics with this lock";

pub(super) enum Workplace {
    /// Each run has an empty folder to itself. These are the ones not in use.
    Own(Mutex<Vec<TempDir>>),
    /// A command may use relative paths, so it runs in the current folder. If its first run writes
    /// there, all its runs take turns.
    Current { writes: OnceLock<bool>, turn: Mutex<()> },
}

impl Workplace {
    pub fn own() -> Workplace {
        Workplace::Own(Mutex::default())
    }

    pub fn current() -> Workplace {
        Workplace::Current { writes: OnceLock::new(), turn: Mutex::default() }
    }

    /// Calls `launch` with the working folder, or with `None` for the current one.
    pub fn run(
        &self,
        launch: impl FnOnce(Option<&Path>) -> io::Result<Launch>,
    ) -> io::Result<Launch> {
        match self {
            Workplace::Own(idle) => {
                let reused = idle.lock().expect(UNPOISONED).pop();
                let folder = reused.map_or_else(tempfile::tempdir, Ok)?;
                let mut launch = launch(Some(folder.path()))?;
                match fs::read_dir(&folder).map(|mut listing| listing.next()) {
                    Ok(None) => idle.lock().expect(UNPOISONED).push(folder),
                    Ok(Some(Ok(entry))) => launch.left_file = Some(entry.file_name()),
                    _ => {}
                }
                Ok(launch)
            }
            Workplace::Current { writes, turn } => {
                let alone = (writes.get() != Some(&false)).then(|| turn.lock().expect(UNPOISONED));
                if writes.get() == Some(&false) {
                    drop(alone);
                    return launch(None);
                }
                let before = last_changes();
                let mut launch = launch(None)?;
                let changed = last_changes()
                    .into_iter()
                    .rfind(|change| before.binary_search(change).is_err());
                launch.left_file = changed.map(|(name, _)| name);
                writes.get_or_init(|| launch.left_file.is_some());
                Ok(launch)
            }
        }
    }

    /// Whether runs have had to take turns.
    pub fn is_serial(&self) -> bool {
        matches!(self, Workplace::Current { writes, .. } if writes.get() == Some(&true))
    }
}

/// Lists the files of the current folder with the times of their last change, sorted. The folder
/// itself is listed too, since its time shows a file that was made and then deleted.
fn last_changes() -> Vec<(OsString, Option<SystemTime>)> {
    let names = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.file_name());
    let time = |name: &OsString| fs::metadata(name).and_then(|file| file.modified()).ok();
    let mut changes: Vec<_> =
        names.chain([".".into()]).map(|name| (name.clone(), time(&name))).collect();
    changes.sort();
    changes
}
