//! Which of a package's files its judge sees.

use std::path::{Path, PathBuf};

use crate::engine::corpus::entries;
use crate::folder::layout::contents::Layout;
use crate::folder::layout::names::name;
use crate::{Error, text};

/// "General requirements": a judge behaves as if a file with any other name were not there.
pub(in crate::folder) fn is_part_of_a_package(path: &Path) -> bool {
    let name = name(path);
    !name.starts_with(['.', '-'])
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}

/// What a judge sees in one of the package's folders. Any other file gets a note.
pub(super) fn listing(layout: &mut Layout, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (seen, ignored): (Vec<_>, Vec<_>) =
        entries(folder)?.into_iter().partition(|path| is_part_of_a_package(path));
    let names = Vec::from_iter(ignored.iter().map(|path| text::short_path(path)));
    if !names.is_empty() {
        layout.notes.push(format!(
            "left out, as the format ignores such names: {}",
            text::excerpt(&names.join(", "))
        ));
    }
    Ok(seen)
}
