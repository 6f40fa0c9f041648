//! The steps that the languages share when they build a source file.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use super::cache::{BuildCache, CacheKey};
use super::invocation::{End, Launch};
use super::source::SourceFile;
use super::tool::run_tool;
use crate::{Error, text};

/// Pairs a word in a compiler's error with advice on that error.
const HINTS: [(&str, &str); 7] = [
    (
        "boost/",
        "some judges have Boost, and this machine does not; install its headers, or pass --include DIR",
    ),
    (
        "atcoder/",
        "that is the AtCoder Library; pass --include DIR, with the folder that holds its atcoder folder",
    ),
    (
        "testlib.h",
        "twinsolve does not ship testlib.h; get it from github.com/MikeMirzayanov/testlib, and put it beside the source or pass --include DIR",
    ),
    ("scanf_s", "scanf_s is Visual Studio's own; judges have only scanf"),
    ("stdafx.h", "stdafx.h is Visual Studio's own; delete that #include"),
    ("pch.h", "pch.h is Visual Studio's own; delete that #include"),
    (
        "bits/stdc++.h",
        "only GCC has bits/stdc++.h; set CXX to a g++, or include the standard headers",
    ),
];
/// In the folder of a sanitized build: all that the compiler printed.
pub(super) const WARNINGS: &str = "sanitized/warnings";
const UTF_16: &str = "the file is in UTF-16; save it as UTF-8";

#[derive(Clone, Default)]
pub(crate) struct BuildOptions {
    /// Whether C and C++ get the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// Whether every run starts a new process, so that no server for warm runs is built.
    pub cold: bool,
    /// Folders that are searched for headers after the standard ones.
    pub includes: Vec<PathBuf>,
    /// Headers that C and C++ include before their first line.
    pub preludes: Vec<PathBuf>,
    /// The standard of C or C++ to try first, such as `gnu++14`.
    pub standard: Option<&'static str>,
    /// Whether Python is run by `pypy3`.
    pub wants_pypy: bool,
    /// The other sources of a program that has several.
    pub companions: Vec<PathBuf>,
}

/// Builds one source in a folder of its own.
pub(super) struct Builder<'a> {
    pub source: &'a SourceFile,
    pub options: &'a BuildOptions,
    pub folder: &'a Path,
    pub cancelled: &'a dyn Fn() -> bool,
    /// What the user should know of how it was built.
    pub notes: Vec<String>,
    /// The copy that the tools were given in place of the source.
    pub copy: Option<PathBuf>,
    /// The command of a server for warm runs.
    pub server: Option<Vec<OsString>>,
}

/// What a tool printed when it refused the source.
pub(super) struct Complaint {
    pub tool: String,
    pub text: String,
}

impl Builder<'_> {
    /// Gives the path of `name` in the build folder.
    pub fn made(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The source's path, in a form that no tool takes for a flag.
    pub fn source_path(&self) -> PathBuf {
        Path::new(".").join(&self.source.path)
    }

    pub fn companions(&self) -> Vec<OsString> {
        self.options.companions.iter().map(|path| Path::new(".").join(path).into()).collect()
    }

    /// Writes `content` to `name` in the build folder, to be built in place of the source.
    pub fn copy_as(&mut self, name: &str, content: &[u8]) -> Result<PathBuf, Error> {
        let copy = self.made(name);
        // It may be a link to one of the user's files, which must not be overwritten.
        let _ = fs::remove_file(&copy);
        fs::write(&copy, content).map_err(|error| Error::in_file(&copy, error))?;
        Ok(self.copy.insert(copy).clone())
    }

    /// Links the files beside the source into the build folder, so that the copy can import them.
    pub fn link_neighbours(&self, is_hidden: impl Fn(&Path) -> bool) {
        for neighbour in self.neighbours().filter(|path| !is_hidden(path)) {
            // If a link fails, the program reports a missing module.
            #[cfg(unix)]
            let _ = std::os::unix::fs::symlink(
                &neighbour,
                self.folder.join(neighbour.file_name().unwrap_or_default()),
            );
        }
    }

    /// Everything in the source's folder, by absolute path.
    pub fn neighbours(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let listing = path::absolute(self.source.folder()).and_then(fs::read_dir);
        listing.into_iter().flatten().flatten().map(|entry| entry.path())
    }

    /// Takes the file or folder `made` from the cache, or else calls `build`. That returns the files
    /// that the build read, or `None` if it cannot tell, and then the result is not cached.
    pub fn cached(
        &self,
        key: Option<CacheKey>,
        made: &str,
        build: impl FnOnce() -> Result<Option<Vec<PathBuf>>, Error>,
    ) -> Result<(), Error> {
        let Some((store, key)) = BuildCache::of_the_user().zip(key) else {
            return build().map(drop);
        };
        let started = SystemTime::now();
        if store.fetch(&key, self.folder).is_none()
            && let Some(read) = build()?
        {
            let _ = store.keep(&key, self.folder, made, read, started);
        }
        Ok(())
    }

    /// Runs a tool, and reports its failure as a compile error.
    pub fn step(&self, words: Vec<OsString>) -> Result<Launch, Error> {
        self.attempt(words)?.map_err(|complaint| self.compile_error(complaint))
    }

    /// Runs a tool. The outer error means that it could not run, and the inner one that it failed.
    pub fn attempt(&self, words: Vec<OsString>) -> Result<Result<Launch, Complaint>, Error> {
        let tool = text::quoted(&words[0]);
        let cause = match run_tool(words, self.folder, self.cancelled) {
            Ok(launch) if launch.end == End::SUCCESS => return Ok(Ok(launch)),
            Ok(Launch { end: End::Exited(_) | End::Signalled(_), stdout, stderr, .. }) => {
                return Ok(Err(Complaint { tool, text: stderr + &text::lossy(&stdout) }));
            }
            Ok(_) => format!("{tool} did not finish"),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("it needs {tool}, which is not installed or not on the PATH")
            }
            Err(error) => format!("cannot run {tool}: {error}"),
        };
        Err(self.error(cause))
    }

    pub fn compile_error(&self, Complaint { tool, text: mut complaint }: Complaint) -> Error {
        if let Some(copy) = &self.copy {
            complaint =
                complaint.replace(&*copy.to_string_lossy(), &self.source.path.to_string_lossy());
        }
        // Only the text after "error: " counts. A file name before it is only where the error is.
        let is_blamed = |word: &str| {
            complaint.lines().any(|line| {
                let parts = line.split_once("error: ").or(line.split_once("undefined"));
                parts.is_some_and(|(_, message)| message.contains(word))
            })
        };
        let hint = match self.source.bytes.contains(&0) {
            true => Some(UTF_16),
            false => HINTS.iter().find(|(word, _)| is_blamed(word)).map(|(_, hint)| *hint),
        };
        let hint = hint.map_or(String::new(), |hint| format!("\nhint: {hint}"));
        self.error(format!(
            "compile error from {tool}:\n{}{hint}",
            text::excerpt(complaint.trim_end())
        ))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.source.path, cause)
    }
}
