//! `format-1/` was written by the first release, but for one added `note`.

use serde_json::Value;
use twinsolve::puyo::Board;
use twinsolve::{Check, Puyo, Subject};

use crate::support::{Place, repository};

fn with_corpus() -> Place {
    let place = Place::new();
    let stored = repository().join("tests/released/format-1");
    assert!(place.command("cp -R \"$0\" corpus").arg(stored).status().unwrap().success());
    place
}

#[test]
fn format_1_opens_whole_and_without_a_note() {
    let place = with_corpus();
    for (problem, cases) in [("puyo", 4), ("puzzle", 3)] {
        let ran = place.run(&format!("twinsolve replay {problem} corpus --json")).exits(0);
        assert_eq!((&ran.json()["cases"], ran.err.as_str()), (&cases.into(), ""));
    }
    assert_eq!(place.run("twinsolve replay").exits(0).err, "");
}

#[test]
fn its_failures_run_first_in_the_library_too() {
    let place = with_corpus();
    let never_pops = Subject::new("never pops", |_: &Board| 99);
    let outcome = Check::new(&Puyo, never_pops).corpus(place.path("corpus")).run().unwrap();
    assert_eq!(outcome.cases(), 1);
    let ran = place.run("twinsolve check puyo --solver mutant:caps-chain --json --no-save");
    assert!(ran.exits(1).json()["cases"].as_u64() <= Some(2));
}

#[test]
fn a_save_adds_to_a_format_1_record_and_keeps_the_rest() {
    let place = with_corpus();
    let record = || -> Value {
        serde_json::from_str(&place.read("corpus/puzzle/failures/19bcfac55ed784d9.json")).unwrap()
    };
    let before = record();
    place.run("echo 123456780 | twinsolve replay puzzle - --shrink -- echo 7").exits(1);
    let after = record();
    assert_eq!([&after["format"], &after["note"]], [&before["format"], &before["note"]]);
    assert_eq!(after["failed"][0], before["failed"][0]);
    let added = r#"{"subject": "echo 7", "verdict": "wrong-answer",
                    "limits": {"timeout_ms": 2000, "memory_bytes": null}}"#;
    assert_eq!(after["failed"][1], serde_json::from_str::<Value>(added).unwrap());
}

/// `twins/` was written by the first release that had `twins`.
#[test]
fn the_failures_of_twins_still_read_as_they_were_saved() {
    type Input = (Vec<u16>, String);
    let stored = repository().join("tests/released/twins");
    let seen = std::sync::Mutex::new(Vec::new());
    let fast = |input: &Input| {
        seen.lock().unwrap().push(input.clone());
        input.0.len()
    };
    let outcome = twinsolve::twins(fast, |input| input.0.len()).corpus(stored).cases(1).run();
    assert!(!outcome.unwrap().to_string().contains("note"));
    assert_eq!(*seen.lock().unwrap(), [(vec![0, 300], "é".to_owned())]);
}

/// `folder/` was written by the first release, for the example problem.
#[test]
fn the_corpus_of_a_folder_opens_whole_and_its_failures_are_verdicts() {
    let place = Place::new();
    let stored = repository().join("tests/released/folder");
    assert!(place.command("cp -R \"$0\" corpus").arg(stored).status().unwrap().success());
    place
        .run("cp examples/problems/max-subarray/{brute,gen,wrong}.cpp .; cp brute.cpp right.cpp")
        .exits(0);
    let ran = place.run("twinsolve replay . --json -- right.cpp").exits(0);
    assert!(ran.json()["cases"] == 3 && !ran.err.contains("note"), "{ran:?}");
    place.run("twinsolve check . wrong.cpp --shrink-time 1ms").exits(1).prints("failed on case 1 ");
}
