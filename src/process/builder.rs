//! The steps that every language's recipe is made of.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use super::cache::{CacheKey, Store};
use super::invocation::{ALLOWANCE_OF_A_TOOL, End, Invocation, Launch};
use super::launch::launch;
use super::precompiled::BackgroundBuild;
use super::source::SourceFile;
use crate::{Error, decode, text};

/// A sign in a compiler's complaint, and what to do about it.
const HINTS: [(&str, &str); 5] = [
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
const UTF_16: &str = "the file is in UTF-16; save it as UTF-8";

#[derive(Clone, Default)]
pub(crate) struct BuildOptions {
    /// Whether C and C++ get the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// Whether every run is to start anew, so that no server is needed.
    pub cold: bool,
    /// Folders to look in for a header that is nowhere else.
    pub includes: Vec<PathBuf>,
    /// Headers that C and C++ include before their first line.
    pub preludes: Vec<PathBuf>,
    /// The standard of C or C++ to try first, such as `gnu++14`.
    pub standard: Option<&'static str>,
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
    pub background_build: Option<BackgroundBuild>,
}

/// A tool's refusal of the source.
pub(super) struct Complaint {
    pub tool: String,
    pub text: String,
}

impl Builder<'_> {
    /// The path of something to be made.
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

    /// Puts `content` in place of the source, under `name` and away from its neighbours.
    pub fn copy_as(&mut self, name: &str, content: &[u8]) -> Result<PathBuf, Error> {
        let copy = self.made(name);
        // It may be a link to a neighbour, which must not be written through.
        let _ = fs::remove_file(&copy);
        fs::write(&copy, content).map_err(|error| Error::in_file(&copy, error))?;
        Ok(self.copy.insert(copy).clone())
    }

    /// Lets the copy import the source's neighbours, but for those that `is_hidden`.
    pub fn link_neighbours(&self, is_hidden: impl Fn(&Path) -> bool) {
        for neighbour in self.neighbours().filter(|path| !is_hidden(path)) {
            // A neighbour that is missed shows as a missing module.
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

    /// Gets the file or folder `made` from the cache, or else from `build`. That gives the files that
    /// it depends on beyond the key, if it can tell.
    pub fn cached(
        &self,
        key: Option<CacheKey>,
        made: &str,
        build: impl FnOnce() -> Result<Option<Vec<PathBuf>>, Error>,
    ) -> Result<(), Error> {
        let Some((store, key)) = Store::of_the_user().zip(key) else { return build().map(drop) };
        let started = SystemTime::now();
        if store.fetch(&key, self.folder).is_none()
            && let Some(read) = build()?
        {
            let _ = store.keep(&key, self.folder, made, read, started);
        }
        Ok(())
    }

    /// Runs a tool, whose refusal is a compile error.
    pub fn step(&self, words: Vec<OsString>) -> Result<Launch, Error> {
        self.attempt(words)?.map_err(|complaint| self.compile_error(complaint))
    }

    /// Runs a tool in our own folder, where a version manager picks the version that the user expects.
    pub fn attempt(&self, words: Vec<OsString>) -> Result<Result<Launch, Complaint>, Error> {
        let tool = text::quoted(&words[0]);
        // A tool that is killed cannot clear up, so its temporary files go where we will.
        let environment = vec![("TMPDIR", self.folder.into()), ("GOTMPDIR", self.folder.into())];
        let invocation = Invocation { words, folder: None, environment };
        let cause = match launch(&invocation, b"", ALLOWANCE_OF_A_TOOL, self.cancelled) {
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
        // Before the word that blames it, a sign is only where the error is.
        let is_blamed = |sign: &str| {
            let blame = complaint
                .lines()
                .filter_map(|line| line.split_once("error: ").or(line.split_once("undefined")));
            blame.map(|(_, what)| what).any(|what| what.contains(sign))
        };
        let hint = match decode::is_utf_16(&self.source.bytes) {
            true => Some(UTF_16),
            false => HINTS.iter().find(|(sign, _)| is_blamed(sign)).map(|(_, hint)| *hint),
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
