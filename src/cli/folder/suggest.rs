//! The whole command that an error's remedy comes to.

use std::ffi::OsString;
use std::path::Path;

use crate::cli::reproduce::{launcher, word};
use crate::{process, text};

/// `check` with the flags that were `given`, and those of the `remedy` in place of any that they repeat.
pub(super) fn command(
    folder: &Path,
    program: &[OsString],
    given: &[String],
    remedy: &[String],
) -> String {
    let name = |flag: &'_ String| flag.split([' ', '=']).next().map(str::to_owned);
    let kept = given.iter().filter(|flag| !remedy.iter().any(|new| name(new) == name(flag)));
    let flags = String::from_iter(kept.chain(remedy).map(|flag| format!(" {flag}")));
    let launcher = launcher();
    match program {
        [source] if is_a_source_in(folder, source.as_ref()) => {
            format!("{launcher} check {}{flags}", word(source.as_ref()))
        }
        [] => format!("{launcher} check {}{flags}", word(folder)),
        _ => {
            let words = Vec::from_iter(program.iter().map(text::quoted));
            format!("{launcher} check {}{flags} -- {}", word(folder), words.join(" "))
        }
    }
}

fn is_a_source_in(folder: &Path, program: &Path) -> bool {
    process::language_of(program).is_some() && process::folder_of(program) == folder
}
