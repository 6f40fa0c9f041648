//! Precompiles `bits/stdc++.h` and testlib, which take most of the time of a build that has them.
//!
//! The first build that needs such a header makes it, at the cost of about two builds. It is passed with
//! `-include`, so that the source's own `#include` finds all its guards set.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::builder::Builder;
use super::cache::{BuildCache, CacheKey, listed_in};
use super::invocation::words;
use super::pattern::regex;
use super::testlib;
use super::tool::run_tool;

const ALL_OF_THE_LIBRARY: &str = "bits/stdc++.h";
/// In a kept build. If the compiler cannot use the `.gch` beside it, it reads this.
const HEADER: &str = "header/opening.h";

/// The headers that a source begins with, as one text, and the way that it is compiled.
pub(super) struct Opening {
    text: String,
    /// The compiler and its flags.
    command: Vec<OsString>,
    key: CacheKey,
}

pub(super) struct Precompiled {
    pub path: PathBuf,
    /// The files that it was made from.
    pub read: Vec<PathBuf>,
}

/// The text that may be precompiled for a source, with its preludes, if that would save any time.
pub(super) fn text_for(builder: &Builder<'_>) -> Option<String> {
    let (source, options) = (builder.source, builder.options);
    let headers = opening_headers(&source.text);
    let has_its_own = source.folder().join(ALL_OF_THE_LIBRARY).exists();
    let library = (headers.iter().any(|name| name == ALL_OF_THE_LIBRARY) && !has_its_own)
        .then(|| format!("#include <{ALL_OF_THE_LIBRARY}>\n"));
    let testlib =
        testlib::included_by(&source.path, &source.text, &options.includes).filter(|text| {
            headers.iter().any(|name| name == testlib::NAME) && testlib::has_a_guard(text)
        });
    (library.is_some() || testlib.is_some()).then_some(())?;
    let preludes = options.preludes.iter().map(|prelude| fs::read_to_string(prelude).ok());
    preludes.chain(testlib.into_iter().chain(library).map(Some)).collect()
}

/// The headers that come before anything which could change what they mean, such as a macro or a pragma.
fn opening_headers(source: &str) -> Vec<String> {
    let code = regex(r"//[^\n]*|/\*(?s:.)*?\*/").replace_all(source, "");
    let only_for_visual_studio = regex(r"^#\s*(?:define\s+_CRT_|pragma\s+(?:warning|comment))");
    let include = regex(r#"^#\s*include\s*(?:<([^>]+)>|"(testlib\.h|bits/stdc\+\+\.h)")$"#);
    let lines = code.lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !only_for_visual_studio.is_match(line));
    let name = |line| {
        let found = include.captures(line)?;
        Some(found.get(1).or(found.get(2))?.as_str().to_owned())
    };
    lines.map_while(name).collect()
}

impl Opening {
    /// `tool` is the key of the compiler in `command`.
    pub fn new(text: &str, command: Vec<OsString>, tool: CacheKey) -> Opening {
        Opening { text: text.to_owned(), key: tool.with_words(&command).with(text), command }
    }

    pub fn find(&self) -> Option<Precompiled> {
        let (folder, read) = BuildCache::of_the_user()?.locate(&self.key)?;
        Some(Precompiled { path: folder.join(HEADER), read })
    }

    /// Of the programs that are built side by side, one makes it and the others wait.
    pub fn find_or_make(&self, cancelled: &dyn Fn() -> bool) -> Option<Precompiled> {
        static TURNS: Mutex<BTreeMap<String, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
        let turn = TURNS.lock().ok()?.entry(self.key.name()).or_default().clone();
        let _alone = turn.lock().ok()?;
        self.find().or_else(|| self.make(cancelled).and_then(|()| self.find()))
    }

    fn make(&self, cancelled: &dyn Fn() -> bool) -> Option<()> {
        let store = BuildCache::of_the_user().filter(BuildCache::is_writable)?;
        let (started, folder) = (SystemTime::now(), tempfile::tempdir().ok()?);
        let (header, listing) = (folder.path().join(HEADER), folder.path().join("listing"));
        fs::create_dir(header.parent()?).ok()?;
        fs::write(&header, &self.text).ok()?;
        let made = header.with_extension("h.gch");
        let files = words!["-x", "c++-header", &header, "-o", made, "-MD", "-MF", &listing];
        let launch =
            run_tool([self.command.clone(), files].concat(), folder.path(), cancelled).ok()?;
        let mut read = listed_in(&listing).filter(|_| launch.end.is_success())?;
        read.retain(|file| *file != header);
        store.keep(&self.key, folder.path(), "header", read, started).ok()
    }
}

#[cfg(test)]
#[test]
fn the_opening_ends_where_a_header_could_mean_something_else() {
    let start = "/* a\n b */ #define _CRT_SECURE_NO_WARNINGS\n#include<map> // c\n# include \"testlib.h\"\n";
    for next in
        ["#define int long", "#pragma GCC optimize(3)", "#include \"mine.h\"", "#ifdef A", "int a;"]
    {
        let source = format!("{start}{next}\n#include <bits/stdc++.h>\n");
        assert_eq!(opening_headers(&source), ["map", "testlib.h"], "{next}");
    }
}
