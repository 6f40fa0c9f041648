//! Builds a folder's programs.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use super::steering::Hooks;
use super::{Entry, Role};
use crate::Error;
use crate::engine::Cancelled;
use crate::engine::corpus::entries;
use crate::process::{self, BuildOptions, Runnable, testlib};

/// What a program is built with, beyond its own source.
#[derive(Clone, Copy)]
pub(super) enum Instrumentation<'a> {
    Nothing,
    Sanitizers,
    Hooks(&'a Hooks),
}

pub(super) struct ProgramBuilder {
    includes: Vec<PathBuf>,
    constants: Vec<(String, String)>,
    cold: bool,
    /// Copies of the programs that cannot be built where they are. The user's files never change.
    copies: Mutex<Vec<TempDir>>,
}

impl ProgramBuilder {
    pub fn new(
        includes: Vec<PathBuf>,
        constants: Vec<(String, String)>,
        cold: bool,
    ) -> ProgramBuilder {
        ProgramBuilder { includes, constants, cold, copies: Mutex::default() }
    }

    pub fn build(
        &self,
        entry: &Entry,
        role: Role,
        instrumentation: Instrumentation<'_>,
        cancelled: Cancelled<'_>,
    ) -> Result<Runnable, Error> {
        let original = entry.path();
        // A word that is both a command and a folder here, such as `java`, is the command.
        let is_folder =
            original.is_dir() && (entry.words.len() == 1 && original.components().count() > 1);
        let has_scripts =
            is_folder && ["build", "run"].iter().any(|script| original.join(script).is_file());
        let is_copied =
            has_scripts || !self.constants.is_empty() && (is_folder || original.is_file());
        let path = if is_copied { self.copy(original)? } else { original.to_owned() };

        let mut runnable = if has_scripts {
            Runnable::from_scripts(&path, cancelled)
                .map_err(|error| Error::in_file(original, error))?
        } else {
            let (main, companions) =
                if is_folder { sources_in(&path, original)? } else { (path, Vec::new()) };
            let includes = self.includes.iter().cloned().chain(testlib_above(original)).collect();
            let sanitize = matches!(instrumentation, Instrumentation::Sanitizers);
            let options = BuildOptions {
                sanitize,
                cold: self.cold,
                includes,
                preludes: Vec::new(),
                standard: entry.build.standard,
                // A helper is only slower without it.
                wants_pypy: entry.build.wants_pypy
                    && (role == Role::Subject || process::on_the_path("pypy3").is_some()),
                companions,
            };
            let words = [&[OsString::from(&main)], &entry.words[1..]].concat();
            // A generator whose names clash with the hooks' still runs, from seeds alone.
            let hooked = preludes(instrumentation, &main, &options).and_then(|preludes| {
                Runnable::new(&words, &BuildOptions { preludes, ..options.clone() }, cancelled).ok()
            });
            hooked.map_or_else(|| Runnable::new(&words, &options, cancelled), Ok)?
        };
        runnable.name = entry.to_string();
        Ok(runnable)
    }

    /// The path of a copy in which the package's constants are filled in.
    pub fn copy(&self, original: &Path) -> Result<PathBuf, Error> {
        let fault = |error| Error::in_file(original, error);
        let folder = tempfile::tempdir().map_err(fault)?;
        let copy = folder.path().join(original.file_name().unwrap_or("program".as_ref()));
        self.copy_into(original, &copy).map_err(fault)?;
        self.copies.lock().expect("nothing panics with this lock").push(folder);
        Ok(copy)
    }

    fn copy_into(&self, original: &Path, copy: &Path) -> io::Result<()> {
        if original.is_dir() {
            fs::create_dir(copy)?;
            return fs::read_dir(original)?.try_for_each(|entry| {
                let name = entry?.file_name();
                self.copy_into(&original.join(&name), &copy.join(name))
            });
        }
        let fill = |text: String, (name, value): &(String, String)| {
            text.replace(&format!("{{{{{name}}}}}"), value)
        };
        match String::from_utf8(fs::read(original)?) {
            Ok(text) => fs::write(copy, self.constants.iter().fold(text, fill))?,
            Err(binary) => fs::write(copy, binary.into_bytes())?,
        }
        fs::set_permissions(copy, original.metadata()?.permissions())
    }
}

/// The headers that hook a generator's draws, if it is in C or C++.
fn preludes(
    instrumentation: Instrumentation<'_>,
    main: &Path,
    options: &BuildOptions,
) -> Option<Vec<PathBuf>> {
    let (Instrumentation::Hooks(hooks), Some("C" | "C++")) =
        (instrumentation, process::language_of(main))
    else {
        return None;
    };
    let source = String::from_utf8_lossy(&fs::read(main).ok()?).into_owned();
    let testlib = testlib::included_by(main, &source, &options.includes);
    Some(vec![hooks.prelude(&source, testlib.as_deref()).ok()?])
}

/// The source to start from, and the others of its language.
fn sources_in(folder: &Path, shown_as: &Path) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let mut sources = entries(folder)?;
    sources.retain(|path| process::language_of(path).is_some());
    sources.sort_by_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_ascii_lowercase();
        let has_main = fs::read_to_string(path)
            .is_ok_and(|text| text.contains("main(") || text.contains("__main__"));
        (stem != "__main__", stem != "main", !has_main)
    });
    let Some((main, others)) = sources.split_first() else {
        return Err(Error::in_file(
            shown_as,
            "it has no source in a language that twinsolve builds",
        ));
    };
    let is_alike = |path: &&PathBuf| process::language_of(path) == process::language_of(main);
    Ok((main.clone(), others.iter().filter(is_alike).cloned().collect()))
}

/// The nearest folder at or above a program that has testlib, itself or in `third_party/testlib`.
fn testlib_above(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().or_else(|_| path::absolute(program)).ok()?;
    let mut places =
        program.ancestors().flat_map(|up| [up.to_owned(), up.join("third_party/testlib")]);
    places.find(|place| place.join(testlib::NAME).is_file())
}
