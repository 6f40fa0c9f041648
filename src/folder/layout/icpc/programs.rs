//! A package's "Programs": each is one file, or one folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::listing::listing;
use crate::engine::corpus::entries;
use crate::folder::layout::contents::Layout;
use crate::folder::{Entry, Role};
use crate::{Error, process, text};

const NO_PROGRAM: [&str; 6] = ["h", "hpp", "md", "txt", "yaml", "bak"];

/// Those that twinsolve can build. The others are added to the layout's unusable ones.
pub(super) fn in_folder(
    layout: &mut Layout,
    role: Role,
    folder: &Path,
) -> Result<Vec<Entry>, Error> {
    let paths = listing(layout, folder)?.into_iter().filter(|path| is_a_program(path));
    let (usable, others): (Vec<_>, Vec<_>) = paths.partition(|path| can_be_built(path));
    layout.unusable.extend(others.into_iter().map(|path| (role, path)));
    Ok(usable.iter().map(|path| Entry::at(path)).collect())
}

pub(super) fn is_a_program(path: &Path) -> bool {
    // As `a.cpp.old` is.
    let is_set_aside =
        path.is_file() && !is_a_source(path) && is_a_source(&path.with_extension(""));
    let extension = path.extension().unwrap_or_default();
    !path.ends_with("__pycache__")
        && !is_set_aside
        && !NO_PROGRAM.iter().any(|known| extension == *known)
}

pub(super) fn can_be_built(path: &Path) -> bool {
    let is_a_script = |file: &PathBuf| file.ends_with("build") || file.ends_with("run");
    match entries(path) {
        Ok(files) => files.iter().any(|file| is_a_source(file) || is_a_script(file)),
        Err(_) => is_a_source(path) && !is_python_2(path),
    }
}

/// Packages of the drafts have their one output validator in a folder inside `output_validator`.
pub(super) fn innermost(folder: PathBuf) -> Result<PathBuf, Error> {
    Ok(match &entries(&folder)?[..] {
        [only] if only.is_dir() => only.clone(),
        _ => folder,
    })
}

fn is_a_source(path: &Path) -> bool {
    path.extension() == Some("ctd".as_ref()) || process::language_of(path).is_some()
}

/// `legacy.md`, "Programs".
fn is_python_2(path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| {
        let first = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        first.starts_with(b"#!") && text::lossy(first).contains("python2")
    })
}
