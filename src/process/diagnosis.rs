//! What the sanitizers and the compiler know of a mistake in C or C++, by the line of the user's own source.

use std::fs;

use super::builder::WARNINGS;
use super::pattern::regex;
use super::{Launch, Runnable};
use crate::text;

const MOST_WARNINGS: usize = 3;

/// The report of a sanitized run in a few lines, if it has one.
pub(crate) fn sanitizers_report(
    runnable: &Runnable,
    Launch { stderr, .. }: &Launch,
) -> Option<String> {
    let start =
        regex(r"(?m)^.*?(?:runtime error: |ERROR: AddressSanitizer: )([^\n]*)").captures(stderr)?;
    let report = &stderr[start.get(0)?.start()..];
    // A bad index into a container is an assertion of the library's, and then an abort.
    let assertion = regex(r"Assertion ['`].*' failed").find(stderr).map(|found| found.as_str());
    let cause = assertion.or(start[1].split(" on ").next()).unwrap_or_default();
    let source = runnable.source.as_ref()?;
    let place =
        source.innermost_line(report).map_or(String::new(), |line| source.quote(line) + "\n");
    Some(place + &text::excerpt(cause))
}

/// The warnings of a sanitized build, on variables that may be uninitialised and on a missing `return`.
pub(crate) fn compilers_warnings(runnable: &Runnable) -> Option<String> {
    let all = fs::read(runnable.build_folder.as_ref()?.path().join(WARNINGS)).ok()?;
    let (all, source) = (text::lossy(&all), runnable.source.as_ref()?);
    let is_wanted = regex(r"warning: (.*?) \[-W(?:[\w-]*uninitialized|return-type)\]");
    let (mut lines, mut warnings) = (all.lines(), Vec::new());
    while let Some(line) = lines.next() {
        let Some(warning) = is_wanted.captures(line) else { continue };
        // One that is in a library's header has a note on where the variable was declared.
        let notes = lines
            .clone()
            .take_while(|line| !line.contains("warning: "))
            .filter(|line| line.contains("note: "));
        let Some(number) =
            [line].into_iter().chain(notes).find_map(|line| source.innermost_line(line))
        else {
            continue;
        };
        let words = format!("{}\n{}", source.quote(number), text::excerpt(&warning[1]));
        if !warnings.contains(&words) && warnings.len() < MOST_WARNINGS {
            warnings.push(words);
        }
    }
    (!warnings.is_empty()).then(|| warnings.join("\n"))
}
