//! The twelve shapes of input, each as a folder of C programs.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Bug, Effort};

const SHAPES: [&str; 12] = [
    "overflow",
    "one_element",
    "tie",
    "tests",
    "queries",
    "grid",
    "string",
    "sentinel",
    "tree",
    "graph",
    "permutation",
    "ranges",
];
/// A folder with no generator gets this many of its cases as fixed ones.
const FIXED_CASES: &str = "3";

/// Each folder has a brute force, a wrong program, and these `helpers`.
pub fn bugs(helpers: &'static [&str]) -> Vec<Bug> {
    let bug = |shape| -> Bug { (shape, Box::new(move |seed| check(shape, helpers, seed))) };
    SHAPES.map(bug).into()
}

fn check(shape: &str, helpers: &[&str], seed: u64) -> Option<Effort> {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, seed) = (temporary.path(), &seed.to_string());
    let source = format!("{}/tests/cli/folders/shapes/{shape}.c", env!("CARGO_MANIFEST_DIR"));
    for role in ["gen", "brute", "wrong"].iter().chain(helpers) {
        let code = format!("#define {}\n#include {source:?}\n", role.to_uppercase());
        fs::write(folder.join(role).with_extension("c"), code).unwrap();
    }
    if !helpers.contains(&"gen") {
        twinsolve(folder, &["gen", ".", "--cases", FIXED_CASES, "--seed", seed, "--out", "."]);
        fs::remove_file(folder.join("gen.c")).unwrap();
    }

    let json = twinsolve(folder, &["check", ".", "wrong.c", "--seed", seed, "--json"]);
    let summary: Value = serde_json::from_slice(&json).unwrap();
    let found =
        ["counterexample", "unconfirmed"].iter().find_map(|key| summary[key].as_object())?;
    let smallest = found["unvalidated"].as_str().or(found["input"].as_str())?;
    Some(Effort {
        cases_to_find: summary["cases"].as_u64()?,
        runs_to_shrink: found["shrink_runs"].as_u64()?,
        final_size: smallest.len() as u64,
    })
}

fn twinsolve(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_twinsolve"));
    command.args(arguments).current_dir(folder).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let output = command.output().unwrap();
    assert_ne!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
