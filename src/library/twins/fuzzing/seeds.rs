//! The examples and the corpus, as a fuzzer's first inputs.

use std::fmt::Debug;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use super::check::failure_on_each_fresh;
use super::command_line::CommandLine;
use crate::engine::Listed;
use crate::library::twins::TwinsInput;
use crate::library::twins::example_cases::Examples;
use crate::library::twins::functions::Functions;
use crate::library::twins::input_type::InputType;
use crate::library::twins::stored::Loader;
use crate::library::type_graph::{Reading, Walk};
use crate::{Error, text};

pub(super) struct Seeds {
    pub walks: Vec<Walk>,
    /// The first among the cases that libFuzzer will not run as they are.
    pub failure: Option<String>,
}

/// Writes them to libFuzzer's folder.
pub(super) fn sow<T, A>(
    functions: &Functions<'_, T, A>,
    input_type: &InputType<'_>,
    corpus: Option<&Path>,
    command_line: &CommandLine,
) -> Result<Seeds, Error>
where
    T: TwinsInput + ?Sized,
    A: PartialEq + Debug,
{
    let (folder, graph) = (command_line.paths.first(), input_type.graph());
    let (mut seeds, mut notes) = (Seeds { walks: Vec::new(), failure: None }, Vec::new());
    let mut cases = Examples::of(functions, input_type, &mut notes)?.listed;
    if let Some(corpus) = corpus {
        // Stored answers are the test's business.
        cases.extend(
            Loader { input_type, is_answered_by: &|_, _| true }.folder(corpus, &mut notes)?,
        );
    }
    let from = corpus.map(|corpus| format!(" and {}", text::path(corpus))).unwrap_or_default();
    notes.push(format!("{} from the examples{from}", text::counted(cases.len(), "seed")));
    notes.iter().for_each(|note| eprintln!("twinsolve: {note}"));

    for Listed { case, name, .. } in cases {
        let seed = input_type.converted(&case, Reading::TakeRest);
        let is_the_same = seed.is_some() && case.example.is_none() && !graph.hides_fields;
        if seeds.failure.is_none() && !(is_the_same && command_line.runs_the_seeds()) {
            let explained = |failure| {
                format!("{failure}\n\nThat is {name}. The test runs it too, and shrinks it.")
            };
            seeds.failure =
                failure_on_each_fresh(functions, &|| functions.input(&case).ok()).map(explained);
        }
        let Some(seed) = seed else { continue };
        seeds.walks.extend(Walk::of(graph, &seed.bytes, Reading::TakeRest));
        if let Some(folder) = folder {
            let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&seed.bytes);
            let file = folder.join(format!("seed-{digest:016x}"));
            fs::write(&file, &seed.bytes).map_err(|error| Error::in_file(&file, error))?;
        }
    }
    Ok(seeds)
}

/// libFuzzer adds to its first folder, and minimising deletes from it.
pub(super) fn refuse_the_corpus(
    corpus: Option<&Path>,
    command_line: &CommandLine,
) -> Result<(), Error> {
    let Some(corpus) = corpus.and_then(|corpus| corpus.canonicalize().ok()) else { return Ok(()) };
    let is_inside = |path: &Path| {
        path.is_dir() && path.canonicalize().is_ok_and(|path| path.starts_with(&corpus))
    };
    if command_line.paths.iter().any(|path| is_inside(path)) {
        let cause = "the fuzzer adds and deletes files, so do not give it the twins' corpus. Its cases are seeds anyway";
        return Err(Error::in_file(&corpus, cause));
    }
    Ok(())
}
