//! Finds the copy of testlib that a source includes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::decode;

pub(crate) const NAME: &str = "testlib.h";
const GUARD: &str = "#ifndef _TESTLIB_H_";

/// The text that may stand in for that copy, ahead of the source. It ends with the include guard, since
/// versions 0.9.18 to 0.9.21 have code after it, which the source's own `#include` still brings.
pub(crate) fn included_by(source: &Path, text: &str, includes: &[PathBuf]) -> Option<String> {
    text.lines().find(|line| line.trim_start().starts_with('#') && line.contains(NAME))?;
    let mut places = source.parent().into_iter().chain(includes.iter().map(PathBuf::as_path));
    let whole = places.find_map(|place| fs::read(place.join(NAME)).ok())?;
    Some(up_to_the_guards_end(&decode::text(&whole)))
}

pub(super) fn has_a_guard(text: &str) -> bool {
    text.contains(GUARD)
}

fn up_to_the_guards_end(text: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    for line in text.lines() {
        kept.extend([line, "\n"]);
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        if line.starts_with(GUARD) || depth > 0 && directive.starts_with("if") {
            depth += 1;
        } else if depth > 0 && directive.starts_with("endif") {
            depth -= 1;
            if depth == 0 {
                break;
            }
        }
    }
    kept
}

#[cfg(test)]
#[test]
fn code_after_the_guard_is_left_to_the_original() {
    let guarded = "// a\n#ifndef _TESTLIB_H_\n#  if A\n#  endif\nint a;\n#endif\n";
    assert_eq!(up_to_the_guards_end(&format!("{guarded}int b;\n#if B\n#endif\n")), guarded);
    assert_eq!(up_to_the_guards_end("#if A\n#endif\nint a;\n"), "#if A\n#endif\nint a;\n");
}
