//! Precompiles `bits/stdc++.h`. That saves most of the time of later builds, but takes as long as
//! three of them. So it is done in the background, and given up if twinsolve finishes first.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::cache::{BuildCache, CacheKey, listed_in};
use super::invocation::words;
use super::tool::{on_the_path, run_tool};

/// If the compiler cannot use the precompiled header, it reads this, which includes the real one.
const STAND_IN: &str = "#include_next <bits/stdc++.h>\n";

/// A build on another thread, which is cancelled when this is dropped.
pub(super) struct BackgroundBuild {
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<Option<()>>>,
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

/// Whether the header is the first code in the source. Only then can a precompiled one be used.
pub(super) fn would_serve(source: &str) -> bool {
    let is_comment = |line: &str| ["//", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    let is_code = |line: &&str| !line.is_empty() && !is_comment(line);
    let first = source.lines().map(str::trim).find(is_code).unwrap_or_default();
    first.replace(' ', "").starts_with("#include<bits/stdc++.h>")
}

/// Gives the folder that has the precompiled header, and the files that it was made from.
pub(super) fn find(key: &CacheKey) -> Option<(PathBuf, Vec<PathBuf>)> {
    BuildCache::of_the_user()?.locate(key)
}

/// Starts the build with `compile`, which is a compiler and its flags. Only the first call does so.
pub(super) fn make(key: CacheKey, compile: Vec<OsString>) -> Option<BackgroundBuild> {
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    let store = BuildCache::of_the_user()
        .filter(|store| store.is_writable() && !HAS_BEGUN.swap(true, Relaxed))?;
    let is_over = Arc::new(AtomicBool::new(false));
    let cancelled = is_over.clone();
    let work = move || {
        let (started, folder) = (SystemTime::now(), tempfile::tempdir().ok()?);
        let [source, bits, listing] =
            ["all.h", "bits", "listing"].map(|name| folder.path().join(name));
        fs::write(&source, "#include <bits/stdc++.h>\n").ok()?;
        fs::create_dir(&bits).ok()?;
        fs::write(bits.join("stdc++.h"), STAND_IN).ok()?;
        let header = bits.join("stdc++.h.gch");
        let files = words!["-x", "c++-header", &source, "-o", header, "-MD", "-MF", &listing];
        let words = [words![on_the_path("nice")?, "-n", "19"], compile, files].concat();
        let launch = run_tool(words, folder.path(), &|| cancelled.load(Relaxed)).ok()?;
        let mut read = listed_in(&listing).filter(|_| launch.end.is_success())?;
        read.retain(|file| *file != source);
        store.keep(&key, folder.path(), "bits", read, started).ok()
    };
    Some(BackgroundBuild { is_over, thread: Some(thread::Builder::new().spawn(work).ok()?) })
}
