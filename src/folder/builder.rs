//! Builds a folder's programs.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use super::layout::Rules;
use super::program_files::{Copies, Main, Sources};
use super::steering::Hooks;
use super::{Entry, Layout, Role};
use crate::Error;
use crate::engine::Cancelled;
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
    rules: Rules,
    cold: bool,
    pub copies: Copies,
}

impl ProgramBuilder {
    pub fn new(includes: Vec<PathBuf>, layout: &Layout, cold: bool) -> ProgramBuilder {
        ProgramBuilder {
            includes,
            rules: layout.rules.clone(),
            cold,
            copies: Copies::new(layout.constants.clone()),
        }
    }

    pub fn build(
        &self,
        entry: &Entry,
        role: Role,
        instrumentation: Instrumentation<'_>,
        cancelled: Cancelled<'_>,
    ) -> Result<Runnable, Error> {
        if role == Role::Subject {
            self.rules.admit(entry)?;
        }
        let is_a_submission = matches!(role, Role::Subject | Role::Reference);
        let sources = Sources::of(entry, is_a_submission.then_some(&self.rules), &self.copies)?;
        let mut runnable = match &sources.main {
            Main::Scripts(folder) => Runnable::from_scripts(folder, cancelled)
                .map_err(|error| Error::in_file(entry.path(), error))?,
            Main::Source(main, companions) => {
                let options = BuildOptions {
                    sanitize: matches!(instrumentation, Instrumentation::Sanitizers),
                    cold: self.cold,
                    includes: self
                        .includes
                        .iter()
                        .cloned()
                        .chain(testlib_above(entry.path()))
                        .collect(),
                    preludes: Vec::new(),
                    standard: entry.build.standard,
                    // A helper is only slower without it.
                    wants_pypy: entry.build.wants_pypy
                        && (role == Role::Subject || process::on_the_path("pypy3").is_some()),
                    companions: companions.clone(),
                };
                let words = [&[OsString::from(main)], &entry.words[1..]].concat();
                // A generator whose names clash with the hooks' still runs, from seeds alone.
                let hooked = preludes(instrumentation, main, &options).and_then(|preludes| {
                    Runnable::new(&words, &BuildOptions { preludes, ..options.clone() }, cancelled)
                        .ok()
                });
                hooked.map_or_else(|| Runnable::new(&words, &options, cancelled), Ok)?
            }
        };
        (runnable.name, runnable.own_files) = (entry.to_string(), sources.own_files()?);
        Ok(runnable)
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

/// The nearest folder at or above a program that has testlib, itself or in `third_party/testlib`.
fn testlib_above(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().or_else(|_| path::absolute(program)).ok()?;
    let mut places =
        program.ancestors().flat_map(|up| [up.to_owned(), up.join("third_party/testlib")]);
    places.find(|place| place.join(testlib::NAME).is_file())
}
