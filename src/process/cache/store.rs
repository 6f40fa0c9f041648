//! The cache's folder. An entry is written under a temporary name and then renamed, so it is either
//! whole or absent, even if several runs share the cache or one is killed.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::CacheKey;
use super::dependency::{Dependency, digest_of};
use crate::process::invocation::MEGABYTE;

const CAPACITY: u64 = 1024 * MEGABYTE;
const MANIFEST: &str = "manifest.json";
/// A temporary folder that is older than this was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);
const ASIDE: &str = "aside-";

pub(crate) struct BuildCache {
    folder: PathBuf,
    capacity: u64,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Each file of the entry, and its digest.
    files: Vec<(PathBuf, String)>,
    dependencies: Vec<Dependency>,
}

impl BuildCache {
    pub fn of_the_user() -> Option<BuildCache> {
        let named =
            |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
        let root = named("XDG_CACHE_HOME").or_else(|| Some(named("HOME")?.join(".cache")))?;
        Some(BuildCache { folder: root.join("twinsolve"), capacity: CAPACITY })
    }

    /// Copies an entry's files into `folder`, if nothing that they were made from has changed.
    pub fn fetch(&self, key: &CacheKey, folder: &Path) -> Option<()> {
        let (entry, Manifest { files, .. }) = self.open(key)?;
        // It is the copy that is checked, since another run may replace the entry meanwhile.
        let is_copied = |(name, known): &(PathBuf, String)| {
            copy(&entry, folder, name).is_ok_and(|copy| copy == *known)
        };
        if !files.iter().all(is_copied) {
            files.iter().for_each(|(name, _)| drop(fs::remove_file(folder.join(name))));
            return None;
        }
        Some(())
    }

    /// Gives the folder of an entry that is too large to copy, and the files that it depends on.
    pub fn locate(&self, key: &CacheKey) -> Option<(PathBuf, Vec<PathBuf>)> {
        let (entry, Manifest { dependencies, .. }) = self.open(key)?;
        Some((entry, dependencies.into_iter().map(|file| file.path).collect()))
    }

    pub fn is_writable(&self) -> bool {
        self.aside().is_ok()
    }

    /// Stores `made`, a file or folder in `folder`. Its build `started` then, and `read` those files.
    pub fn keep(
        &self,
        key: &CacheKey,
        folder: &Path,
        made: &str,
        read: Vec<PathBuf>,
        started: SystemTime,
    ) -> io::Result<()> {
        let dependencies =
            read.into_iter().map(|path| Dependency::of(path, started)).collect::<Option<_>>();
        let dependencies = dependencies.ok_or(ErrorKind::Interrupted)?;
        let (new, mut files) = (self.aside()?, Vec::new());
        for (path, _) in files_in(&folder.join(made)) {
            let name = path.strip_prefix(folder).map_err(io::Error::other)?;
            files.push((name.to_owned(), copy(folder, new.path(), name)?));
        }
        let manifest = serde_json::to_vec(&Manifest { files, dependencies })?;
        fs::write(new.path().join(MANIFEST), manifest)?;
        let entry = self.folder.join(key.name());
        // An older entry moves to a temporary folder, which is deleted when it is dropped.
        let _ = fs::rename(&entry, self.aside()?.path());
        fs::rename(new.path(), entry)?;
        self.evict()
    }

    fn open(&self, key: &CacheKey) -> Option<(PathBuf, Manifest)> {
        let entry = self.folder.join(key.name());
        let manifest: Manifest =
            serde_json::from_slice(&fs::read(entry.join(MANIFEST)).ok()?).ok()?;
        manifest.dependencies.iter().all(Dependency::is_as_it_was).then_some(())?;
        let _ = File::open(&entry).and_then(|entry| entry.set_modified(SystemTime::now()));
        Some((entry, manifest))
    }

    fn aside(&self) -> io::Result<TempDir> {
        let mut builder = fs::DirBuilder::new();
        // Whoever can write here can run code as the user.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder)?;
        tempfile::Builder::new().prefix(ASIDE).tempdir_in(&self.folder)
    }

    /// Removes the entries that were used longest ago, until the rest fit.
    fn evict(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let Ok(used) = entry.metadata().and_then(|entry| entry.modified()) else { continue };
            if !entry.file_name().to_string_lossy().starts_with(ASIDE) {
                entries.push((used, entry.path()));
            } else if used.elapsed().is_ok_and(|age| age > ABANDONED) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        entries.sort();
        let mut total = 0;
        for (_, entry) in entries.iter().rev() {
            total += files_in(entry).iter().map(|(_, size)| size).sum::<u64>();
            if total > self.capacity {
                let _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

/// Copies `name` from one folder to the other, and gives the copy's digest.
fn copy(from: &Path, to: &Path, name: &Path) -> io::Result<String> {
    let copy = to.join(name);
    fs::create_dir_all(copy.parent().unwrap_or(to))?;
    fs::copy(from.join(name), &copy)?;
    digest_of(&copy)
}

/// The files at or under `path`, with their sizes.
fn files_in(path: &Path) -> Vec<(PathBuf, u64)> {
    match fs::read_dir(path) {
        Ok(listing) => listing.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => Vec::from_iter(path.metadata().map(|file| (path.to_owned(), file.len()))),
    }
}

#[cfg(all(test, unix))]
#[test]
fn the_entries_used_longest_ago_go_and_so_does_what_a_killed_run_left() {
    let [root, built, out] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let store = BuildCache { folder: root.path().into(), capacity: 25_000 };
    let tool = crate::process::tool::Tool::named("true");
    let key = |name| CacheKey::of(&tool, "--version", &|| false).unwrap().with(name);
    let age = |path: PathBuf, hours: u32| {
        File::open(path).unwrap().set_modified(SystemTime::now() - ABANDONED * hours).unwrap()
    };
    let keep =
        |name| store.keep(&key(name), built.path(), "program", vec![], SystemTime::now()).unwrap();
    fs::write(built.path().join("program"), [0; 10_000]).unwrap();

    for (name, hours) in [("a", 3), ("b", 2)] {
        keep(name);
        age(root.path().join(key(name).name()), hours);
    }
    let [left, in_use] = ["aside-left", "aside-in-use"].map(|name| root.path().join(name));
    [&left, &in_use].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    age(left.clone(), 2);
    store.fetch(&key("a"), out.path()).unwrap();
    keep("c");
    assert_eq!(
        ["a", "b", "c"].map(|name| store.fetch(&key(name), out.path()).is_some()),
        [true, false, true]
    );
    assert!(!left.exists() && in_use.exists());
}
