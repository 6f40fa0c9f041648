//! The files that a compiler read, and those that it would have read had they been there.

use std::collections::BTreeSet;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::process::tool::Tool;

/// Lists the files that the first rule of a Makefile depends on. Gives `None` if it cannot be read,
/// or if the build depends on environment variables too.
pub(crate) fn listed_in(makefile: &Path) -> Option<Vec<PathBuf>> {
    let text = fs::read_to_string(makefile).ok().filter(|text| !text.contains("\n# env-dep:"))?;
    // A zero byte stands for an escaped space until the names are split.
    let joined = text.replace("\\\n", " ").replace("\\ ", "\0");
    let unescaped = joined.replace("\\#", "#").replace("$$", "$");
    let (_target, names) = unescaped.lines().next()?.split_once(": ")?;
    let paths = names.split_whitespace().map(|name| PathBuf::from(name.replace('\0', " ")));
    paths.map(|path| path.is_file().then_some(path)).collect()
}

/// Lists every path where a new header would change the build: each header that the user's files
/// name, in each folder that is searched. Gives `None` if a header's name comes from a macro.
pub(crate) fn where_headers_could_appear(
    read: &[PathBuf],
    compiler: &Tool,
    last: &[PathBuf],
) -> Option<Vec<PathBuf>> {
    let folders = include_folders(compiler, last);
    let is_the_systems =
        |file: &Path| file.starts_with("/usr/include") || file.starts_with("/usr/lib");
    let mut places = BTreeSet::new();
    for file in read.iter().filter(|file| !is_the_systems(file)) {
        let text = fs::read(file).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        let is_a_macro = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
        if text.split("__has_include(").skip(1).any(is_a_macro) {
            return None;
        }
        for (name, is_quoted) in text.lines().flat_map(headers_named) {
            let beside = file.parent().filter(|_| is_quoted);
            for folder in folders.iter().map(PathBuf::as_path).chain(beside) {
                places.extend([folder.join(name), folder.join(format!("{name}.gch"))]);
            }
        }
    }
    Some(places.into_iter().collect())
}

/// Lists the folders that may be searched for headers. Any word that is no flag may be one.
fn include_folders(compiler: &Tool, last: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = Vec::from(["/usr/local/include", "/usr/include"].map(PathBuf::from));
    folders.extend_from_slice(last);
    for word in &compiler.0[1..] {
        let flags = ["-I", "-iquote", "-isystem", "-idirafter"];
        folders.push(flags.iter().find_map(|flag| word.strip_prefix(flag)).unwrap_or(word).into());
    }
    for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"] {
        folders.extend(env::split_paths(&env::var_os(variable).unwrap_or_default()));
    }
    folders.retain(|folder| folder != Path::new("") && !folder.to_string_lossy().starts_with('-'));
    folders
}

/// Gives each name after `#include` or `__has_include`, and whether it is in quotes.
fn headers_named(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.split("include").skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches([' ', '\t', '(']);
        let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        Some((name, rest.starts_with('"')))
    })
}
