//! The corpus that is built into the crate.

use include_dir::{Dir, include_dir};

use crate::Problem;

/// The repository's corpus, so that an installed copy has it: samples, edge cases, then failures.
pub(crate) fn shipped<P: Problem>(problem: &P) -> Vec<(String, P::Case)> {
    static CORPUS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus");
    let folders = [problem.name().to_owned(), format!("{}/failures", problem.name())];
    let mut cases = Vec::new();
    for file in folders.iter().filter_map(|name| CORPUS.get_dir(name)).flat_map(Dir::files) {
        // A bad file is reported when the corpus is loaded from disk, as the tests do.
        if let Some(name) = file.path().to_str().and_then(|path| path.strip_suffix(".in"))
            && let Some(Ok(case)) = file.contents_utf8().map(|text| problem.parse(text))
        {
            cases.push((name.to_owned(), case));
        }
    }
    cases.sort_by_key(|(name, _)| {
        (!name.contains("sample"), name.contains("failures"), name.clone())
    });
    cases
}
