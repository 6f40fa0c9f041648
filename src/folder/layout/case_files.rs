//! Which loose files are cases. A right program may do anything on a file that is none.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::names::{name, starts};
use crate::engine::corpus::{self, entries};
use crate::folder::fixed::{Fixed, Kind};
use crate::{Error, process};

/// Build tools keep their templates and lists in `.in` files too. Those start with one of these,
const BUILD_FILES: [&str; 8] = [
    "manifest",
    "makefile",
    "gnumakefile",
    "configure",
    "cmakelists",
    "doxyfile",
    "requirements",
    "dev-requirements",
];
/// or have one of these before the `.in`.
const TEMPLATE_KINDS: &str =
    "h hpp hh pc cmake toml cfg ini conf json yaml yml xml md rst sh mk target plist";
/// A larger file is not read to see whether it is blank.
const LARGEST_BLANK: u64 = 4096;

/// The cases that are directly in `folder`.
pub(crate) fn cases_in(folder: &Path) -> Result<Vec<Fixed>, Error> {
    let mut cases = Vec::new();
    for path in entries(folder)?.into_iter().filter(|path| path.is_file()) {
        if is_named_as_a_case(&path) && is_plainly_a_case(&path) {
            let is_sample = starts(&path, &["sample", "example"]);
            let kind = if is_sample { Kind::Sample } else { Kind::Other };
            let answer = answer_beside(&path);
            cases.push(Fixed::in_file(path, answer, kind)?);
        }
    }
    Ok(cases)
}

/// The other files there that have such a name.
pub(super) fn look_alikes_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = entries(folder)?;
    files.retain(|path| path.is_file() && is_named_as_a_case(path) && !is_plainly_a_case(path));
    Ok(files)
}

/// The file that is named as `input` is, but for `ans` or `out` in place of its `in`.
pub(crate) fn answer_beside(input: &Path) -> Option<PathBuf> {
    let name = name(input);
    let parts: Vec<&str> = name.split('.').collect();
    let place = parts
        .iter()
        .rposition(|part| ["in", "inp"].contains(&&*part.to_lowercase()))
        .filter(|&at| at > 0)?;
    let beside = |answer| match place + 1 == parts.len() {
        true => input.with_extension(answer),
        false => input
            .with_file_name([&parts[..place], &[answer], &parts[place + 1..]].concat().join(".")),
    };
    ["ans", "exp", "out", "ANS", "OUT", "Ans", "Out"]
        .map(beside)
        .into_iter()
        .find(|path| path.is_file() && !is_a_build(path))
}

pub(super) fn is_named_as_a_case(path: &Path) -> bool {
    let name = name(path).to_lowercase();
    let extensions: Vec<&str> = name.split('.').skip(1).collect();
    match extensions[..] {
        [.., "in" | "inp"] | [.., "in", "txt"] => true,
        // Some contests number their tests last, as in `task.in.3a`.
        [.., "in", number] => number.starts_with(|first: char| first.is_ascii_digit()),
        [] | ["txt"] => name.starts_with("testcase") && !is_a_program(path),
        _ => false,
    }
}

fn is_plainly_a_case(path: &Path) -> bool {
    corpus::is_failure(path)
        || answer_beside(path).is_some_and(|answer| !is_blank(&answer))
        || !is_blank(path) && !is_a_build_file(path)
}

/// Every file on a Windows drive is executable, so a `.txt` is none.
fn is_a_program(path: &Path) -> bool {
    path.extension().is_none() && process::is_executable(path)
}

/// `a.out` is no answer to `a.in`, if a compiler made it.
fn is_a_build(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && [*b"\x7fELF", *b"\xcf\xfa\xed\xfe"].contains(&start)
}

fn is_a_build_file(path: &Path) -> bool {
    let made = path.with_extension("");
    let kind = made.extension().unwrap_or_default();
    starts(path, &BUILD_FILES)
        || process::language_of(&made).is_some()
        || TEMPLATE_KINDS.split(' ').any(|known| kind.eq_ignore_ascii_case(known))
}

pub(super) fn is_blank(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|file| file.len() <= LARGEST_BLANK);
    let has_only_space = |text: String| text.trim_start_matches('\u{feff}').trim().is_empty();
    is_small && fs::read_to_string(path).is_ok_and(has_only_space)
}
