//! `bits/stdc++.h`, compiled ahead. That saves most of a solution's build, but takes three of them, so
//! it is made on the side and only kept if the run lasts that long.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::cache::{CacheKey, Store, listed_in};
use super::invocation::{ALLOWANCE_OF_A_TOOL, Invocation, words};
use super::launch::launch;
use super::tool::on_the_path;

/// Where the compiler cannot use the compiled one beside it, this leads on to the real one.
const STAND_IN: &str = "#include_next <bits/stdc++.h>\n";

/// Work that ends when this is dropped.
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

/// Only a header that comes before all else can be compiled ahead.
pub(super) fn would_serve(source: &str) -> bool {
    let is_code =
        |line: &&str| !line.is_empty() && !["//", "/*", "*"].iter().any(|it| line.starts_with(it));
    let first = source.lines().map(str::trim).find(is_code).unwrap_or_default();
    first.replace(' ', "").starts_with("#include<bits/stdc++.h>")
}

/// The folder to include from, and the files that the header was made of.
pub(super) fn find(key: &CacheKey) -> Option<(PathBuf, Vec<PathBuf>)> {
    Store::of_the_user()?.locate(key)
}

/// Starts making it with `compile`, which is a compiler and its flags, unless that is under way.
pub(super) fn make(key: CacheKey, compile: Vec<OsString>) -> Option<BackgroundBuild> {
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    let store = Store::of_the_user()
        .filter(|store| store.is_writable() && !HAS_BEGUN.swap(true, Relaxed))?;
    let is_over = Arc::new(AtomicBool::new(false));
    let cancelled = is_over.clone();
    let work = move || {
        let (started, folder) = (SystemTime::now(), tempfile::tempdir().ok()?);
        let [source, bits, listing] =
            ["all.h", "bits", "listing"].map(|name| folder.path().join(name));
        fs::write(&source, "#include <bits/stdc++.h>\n")
            .and_then(|()| fs::create_dir(&bits))
            .ok()?;
        fs::write(bits.join("stdc++.h"), STAND_IN).ok()?;
        let files = words![
            "-x",
            "c++-header",
            &source,
            "-o",
            bits.join("stdc++.h.gch"),
            "-MD",
            "-MF",
            &listing
        ];
        let words = [words![on_the_path("nice")?, "-n", "19"], compile, files].concat();
        let invocation =
            Invocation { words, folder: None, environment: vec![("TMPDIR", folder.path().into())] };
        let launch =
            launch(&invocation, b"", ALLOWANCE_OF_A_TOOL, &|| cancelled.load(Relaxed)).ok()?;
        let mut read = listed_in(&listing).filter(|_| launch.end.is_success())?;
        read.retain(|file| *file != source);
        store.keep(&key, folder.path(), "bits", read, started).ok()
    };
    Some(BackgroundBuild { is_over, thread: Some(thread::Builder::new().spawn(work).ok()?) })
}
