use std::fs;
use std::path::{Path, PathBuf};

use twinsolve::Puyo;
use twinsolve::internal::{LITERAL_PUZZLE, Suite, disagreement};

fn inputs(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|e| e == "in")).collect();
    assert!(!inputs.is_empty(), "{} has no case", folder.display());
    inputs
}

fn replay<S: Suite>(suite: &S) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(suite.name());
    let mut planted = 0;
    for path in [inputs(&folder), inputs(&folder.join("failures"))].concat() {
        let name = path.display();
        let read = |extension| fs::read_to_string(path.with_extension(extension));
        let case =
            suite.parse(&read("in").unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"));
        let stored = read("out").unwrap_or_else(|error| panic!("{name} has no .out: {error}"));
        assert_eq!(
            stored.trim(),
            suite.reference(&case).unwrap().to_string(),
            "{name}: stale .out"
        );

        if let Some((solver, drawing)) = disagreement(suite, &suite.fast_solvers(), &case) {
            panic!(
                "{solver}\n\n{drawing}\n\nreproduce: cargo run -- replay {} {name} --solver {solver}",
                suite.name()
            );
        }

        let record: serde_json::Value =
            read("json").map_or(().into(), |json| serde_json::from_str(&json).unwrap());
        let subjects = record["failed"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|failed| failed["subject"].as_str().unwrap());
        for bug in subjects
            .filter(|subject| subject.starts_with("mutant:") || subject.starts_with("fault:"))
        {
            let still_fails = disagreement(suite, &[suite.solver(bug).unwrap()], &case).is_some();
            assert!(still_fails, "{bug} no longer fails {name}");
            planted += 1;
        }
    }
    assert!(planted > 0, "no saved failure names a mutant");
}

#[test]
fn real_solvers_pass_the_puyo_corpus_and_recorded_mutants_fail_it() {
    replay(&Puyo);
}

#[test]
fn real_solvers_pass_the_puzzle_corpus_and_recorded_mutants_fail_it() {
    replay(&LITERAL_PUZZLE);
}
