//! `check --watch`: a check at each save. A save ends the check that is under way.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, SystemTime};

use super::signals::Interrupt;
use super::{Exit, console};
use crate::engine::corpus::entries;
use crate::process::pattern::regex;
use crate::{Error, decode, process, text};

/// How often the files are looked at. Asking the system to tell would miss a Windows drive under WSL.
const POLL: Duration = Duration::from_millis(25);
/// Beside the sources, a new file of these kinds may change a check. No others do, since a command may write them.
const OTHER_KINDS: [&str; 7] = ["h", "hpp", "spec", "md", "yaml", "ctd", "ans"];

/// What a check depends on.
pub(super) struct Watched {
    pub files: BTreeSet<PathBuf>,
    /// A new source in it may have a role.
    pub folder: Option<PathBuf>,
}

/// Each file that there is, with the time of its last change and its size.
type Snapshot = Vec<(PathBuf, SystemTime, u64)>;

/// Calls `check` again at each change to what `watched` gives, until Ctrl-C.
pub(super) fn watch(
    interrupt: &Interrupt,
    watched: impl Fn() -> Watched,
    mut check: impl FnMut(&Interrupt) -> Result<Exit, Error>,
) -> Exit {
    interrupt.defer();
    while !interrupt.is_set() {
        let watched = watched().with_headers();
        let (before, has_changed) = (watched.snapshot(), Arc::new(AtomicBool::new(false)));
        let round = interrupt.or_superseded_by(has_changed.clone());
        thread::scope(|scope| {
            scope.spawn(|| {
                while !interrupt.is_set() && watched.snapshot() == before {
                    thread::sleep(POLL);
                }
                has_changed.store(true, Relaxed);
            });
            let result = check(&round);
            if !round.is_set() {
                result.err().iter().for_each(console::error);
                console::remark("\nWaiting for a save. Ctrl-C ends it.");
            }
        });
        if !interrupt.is_set() {
            let after = watched.settled();
            let changed = after.iter().find(|file| !before.contains(file));
            let name = changed.map_or("A file".to_owned(), |(path, ..)| text::short_path(path));
            console::remark(&format!("\n==== {name} has changed ===="));
        }
    }
    Exit::Interrupted
}

impl Watched {
    /// With those that its sources include in quotes, wherever they are.
    fn with_headers(mut self) -> Watched {
        let include = regex(r#"#\s*include\s*"([^"]+)""#);
        let mut unread = Vec::from_iter(
            self.files.iter().filter(|file| process::language_of(file).is_some()).cloned(),
        );
        while let Some(file) = unread.pop() {
            let text = decode::text(&fs::read(&file).unwrap_or_default());
            let headers = include
                .captures_iter(&text)
                .filter_map(|found| file.with_file_name(&found[1]).canonicalize().ok());
            unread.extend(headers.filter(|header| self.files.insert(header.clone())));
        }
        self
    }

    fn snapshot(&self) -> Snapshot {
        let may_matter = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            process::language_of(path).is_some()
                || name.starts_with("ans")
                || OTHER_KINDS.iter().any(|kind| path.extension() == Some(kind.as_ref()))
        };
        let listed = self
            .folder
            .iter()
            .flat_map(|folder| entries(folder).unwrap_or_default())
            .filter(may_matter);
        listed.chain(self.files.iter().cloned()).filter_map(|path| stamped(&path)).collect()
    }

    /// An editor may save in several steps.
    fn settled(&self) -> Snapshot {
        let mut last = self.snapshot();
        loop {
            thread::sleep(POLL);
            let now = self.snapshot();
            if now == last {
                return now;
            }
            last = now;
        }
    }
}

fn stamped(path: &Path) -> Option<(PathBuf, SystemTime, u64)> {
    let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
    Some((path.to_owned(), file.modified().ok()?, file.len()))
}
