//! The files that a program is built from and runs among. In a package, that may be a whole folder, with
//! constants filled in and with files that the package adds.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use super::Entry;
use super::layout::{Rules, is_part_of_a_package, with_constants};
use crate::engine::corpus::entries;
use crate::{Error, process};

const HEADERS: [&str; 3] = ["h", "hpp", "hh"];

/// Copies of the programs that cannot be built where they are. The user's files never change.
pub(super) struct Copies {
    constants: Vec<(String, String)>,
    folders: Mutex<Vec<TempDir>>,
}

pub(super) struct Sources {
    pub main: Main,
    /// The copy of the program's own folder, if it has one.
    folder: Option<PathBuf>,
}

pub(super) enum Main {
    /// A source or a command, and the other sources of its language.
    Source(PathBuf, Vec<PathBuf>),
    /// A folder with a `build` or a `run` script.
    Scripts(PathBuf),
}

impl Sources {
    /// `rules` are for a submission, and not for a helper.
    pub fn of(entry: &Entry, rules: Option<&Rules>, copies: &Copies) -> Result<Sources, Error> {
        let original = entry.path();
        let included_with = |source: &Path| rules?.included_with(process::language_of(source)?);
        // A word that is both a command and a folder here, such as `java`, is the command.
        let is_a_folder =
            original.is_dir() && entry.words.len() == 1 && original.components().count() > 1;
        if !is_a_folder && included_with(original).is_none() {
            let is_copied = !copies.constants.is_empty() && original.is_file();
            let main = if is_copied { copies.of(original)? } else { original.to_owned() };
            return Ok(Sources { main: Main::Source(main, Vec::new()), folder: None });
        }
        let copy = copies.of(original)?;
        let folder = if is_a_folder { copy } else { process::folder_of(&copy).to_owned() };
        if ["build", "run"].iter().any(|script| folder.join(script).is_file()) {
            return Ok(Sources { main: Main::Scripts(folder.clone()), folder: Some(folder) });
        }
        let own = likeliest_main(entry, sources_in(&folder, entry.build.language)?, None)?;
        if let Some(included) = included_with(&own) {
            copies.add(&included, &folder).map_err(|error| Error::in_file(&included, error))?;
        }
        let mut sources = sources_in(&folder, process::language_of(&own))?;
        let main = likeliest_main(entry, sources.clone(), Some(&own))?;
        sources.retain(|source| *source != main);
        Ok(Sources { main: Main::Source(main, sources), folder: Some(folder) })
    }

    /// "Working directory": it has the program's own files. Sources alone are of no use there, and would only
    /// keep the program from running warm. A `build` script may add to them.
    pub fn own_files(&self) -> Result<Vec<PathBuf>, Error> {
        let files = self.folder.as_deref().map_or(Ok(Vec::new()), entries)?;
        let is_code = |file: &PathBuf| {
            process::language_of(file).is_some()
                || HEADERS.iter().any(|kind| file.extension() == Some(kind.as_ref()))
        };
        Ok(if files.iter().all(is_code) { Vec::new() } else { files })
    }
}

fn sources_in(folder: &Path, language: Option<&str>) -> Result<Vec<PathBuf>, Error> {
    let mut sources = entries(folder)?;
    sources.retain(|path| {
        process::language_of(path).is_some_and(|own| language.is_none_or(|wanted| own == wanted))
    });
    Ok(sources)
}

/// The entry point that is stated, or else the format's default one, or else a source that has a `main`.
fn likeliest_main(
    entry: &Entry,
    sources: Vec<PathBuf>,
    otherwise: Option<&Path>,
) -> Result<PathBuf, Error> {
    let is_stated = |path: &PathBuf| {
        let names = [path.file_name(), path.file_stem()].into_iter().flatten();
        entry
            .build
            .entry_point
            .as_ref()
            .is_some_and(|stated| names.into_iter().any(|name| name == stated.as_str()))
    };
    let likeliness = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_ascii_lowercase();
        let has_main = fs::read_to_string(path)
            .is_ok_and(|text| text.contains("main(") || text.contains("__main__"));
        (
            !is_stated(path),
            stem != "__main__",
            stem != "main",
            !has_main,
            Some(&**path) != otherwise,
        )
    };
    let main = sources.iter().min_by_key(|path| likeliness(path)).cloned();
    let main = main.ok_or_else(|| {
        Error::in_file(entry.path(), "it has no source in a language that twinsolve builds")
    })?;
    // In Java it names a class, which need not have a file of its own.
    let is_a_script = matches!(process::language_of(&main), Some("Python" | "JavaScript"));
    match &entry.build.entry_point {
        Some(stated) if is_a_script && otherwise.is_some() && !is_stated(&main) => {
            Err(Error::in_file(entry.path(), format!("it does not have its entry point, {stated}")))
        }
        None if is_a_script
            && otherwise.is_none()
            && sources.len() > 1
            && matches!(likeliness(&main), (_, true, true, true, _)) =>
        {
            Err(Error::in_file(
                entry.path(),
                "nothing says which of its files to start from. Add __main__.py, or an entrypoint",
            ))
        }
        _ => Ok(main),
    }
}

impl Copies {
    pub fn new(constants: Vec<(String, String)>) -> Copies {
        Copies { constants, folders: Mutex::default() }
    }

    /// The path of a copy, alone in a folder, in which the package's constants are filled in.
    pub fn of(&self, original: &Path) -> Result<PathBuf, Error> {
        let fault = |error| Error::in_file(original, error);
        let folder = tempfile::tempdir().map_err(fault)?;
        let copy = std::path::absolute(folder.path())
            .map_err(fault)?
            .join(original.file_name().unwrap_or("program".as_ref()));
        self.add(original, &copy).map_err(fault)?;
        self.folders.lock().expect("nothing panics with this lock").push(folder);
        Ok(copy)
    }

    /// A file of the same name is replaced.
    fn add(&self, original: &Path, copy: &Path) -> io::Result<()> {
        if original.is_dir() {
            fs::create_dir_all(copy)?;
            return fs::read_dir(original)?.try_for_each(|entry| match entry?.path() {
                path if path.ends_with("__pycache__") || !is_part_of_a_package(&path) => Ok(()),
                path => self.add(&path, &copy.join(path.file_name().unwrap_or_default())),
            });
        }
        let _ = fs::remove_file(copy);
        match String::from_utf8(fs::read(original)?) {
            Ok(text) => fs::write(copy, with_constants(text, &self.constants))?,
            Err(binary) => fs::write(copy, binary.into_bytes())?,
        }
        fs::set_permissions(copy, original.metadata()?.permissions())
    }
}
