//! The code that is put in front of a generator's own.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use regex_lite::Regex;
use tempfile::TempDir;

use crate::Error;

const HEADER: &str = include_str!("draws.h");

/// The methods of testlib's `rnd` that its others draw through: the pattern of each one's head, and
/// the hook that takes its name.
const TESTLIB_METHODS: [(&str, &str); 3] = [
    (
        r"(?m)^(\s*int\s+)next(\s*\(\s*int\s+n\s*\)\s*\{)",
        "int next(int n) { return (int) twinsolve_draw(n, twinsolve_whole([&] { return twinsolve_next(n); })); }",
    ),
    (
        r"(?m)^(\s*long\s+long\s+)next(\s*\(\s*long\s+long\s+n\s*\)\s*\{)",
        "long long next(long long n) { return (long long) twinsolve_draw(n, twinsolve_whole([&] { return twinsolve_next(n); })); }",
    ),
    (
        r"(?m)^(\s*double\s+)next(\s*\(\s*\)\s*\{)",
        "double next() { double all = 1ULL << 53; return twinsolve_draw(all, all * twinsolve_whole([&] { return twinsolve_next(); })) / all; }",
    ),
];

pub(crate) struct Hooks {
    folder: TempDir,
}

impl Hooks {
    pub fn new() -> Result<Hooks, Error> {
        let written = tempfile::tempdir().and_then(|folder| {
            fs::write(folder.path().join("sitecustomize.py"), include_str!("sitecustomize.py"))?;
            Ok(Hooks { folder })
        });
        written.map_err(|error| Error::new(format!("no temporary folder: {error}")))
    }

    /// What a generator in C or C++ must include before its `source`. The guard of a hooked copy of
    /// `testlib` then keeps the original out.
    pub fn prelude(&self, source: &str, testlib: Option<&str>) -> io::Result<PathBuf> {
        // A macro such as `_GNU_SOURCE` must still come before every header.
        let opening = source.lines().map(str::trim).take_while(|line| !line.starts_with("#i"));
        let features =
            opening.filter(|line| line.starts_with("#define _") && !line.ends_with('\\'));
        let mut text = features.fold(String::new(), |text, line| text + line + "\n") + HEADER;
        if let Some(testlib) = testlib {
            text += &hooked_testlib(testlib);
        }
        let mut prelude = tempfile::Builder::new().suffix(".h").tempfile_in(&self.folder)?;
        prelude.write_all(text.as_bytes())?;
        Ok(prelude.keep()?.1)
    }

    /// The `PYTHONPATH` under which any Python loads the hook.
    pub(super) fn python_path(&self) -> OsString {
        let mut path = self.folder.path().as_os_str().to_owned();
        env::var_os("PYTHONPATH")
            .iter()
            .for_each(|own| path.extend([":".as_ref(), own.as_os_str()]));
        path
    }
}

fn hooked_testlib(original: &str) -> String {
    // It has a `rand` of its own, to forbid it.
    let mut text = format!("#undef rand\n{original}");
    for (head, hook) in TESTLIB_METHODS {
        let head = Regex::new(head).expect("the patterns are valid");
        text = head.replace(&text, format!("{hook}\n${{1}}twinsolve_next${{2}}")).into_owned();
    }
    text
}
