//! Each command takes a folder.

use serde_json::Value;

use super::{CHECK, CHECK_AND_SHRINK, RIGHT, doubling};
use crate::Place;

#[test]
fn a_failure_is_shrunk_saved_in_format_1_and_tried_first() {
    let place = doubling();
    let check = format!("{CHECK_AND_SHRINK} ./wrong.sh --json --junit r.xml --report r.html");
    let json = place.run(&check).exits(1).json();
    let found = &json["counterexample"];
    let (path, input) = (found["path"].as_str().unwrap(), found["input"].as_str().unwrap());
    assert!(path.starts_with("corpus/failures/") && place.read(path) == input && input.len() == 2);
    assert!(place.read(&path.replace(".in", ".json")).contains("\"format\": 1"));
    assert!(
        place.read("r.xml").contains("<failure")
            && place.read("r.html").contains("differ at line 1")
    );

    place.run(found["reproduce"].as_str().unwrap()).exits(1);
    let again = place.run(&format!("{CHECK} ./wrong.sh --json")).exits(1).json();
    assert_eq!(again["labels"], serde_json::json!({ "saved": 1 }));
    place.run("twinsolve replay . -- ./mine.sh").exits(0).prints("on 1 case ");
    place.run("twinsolve replay . corpus -- ./wrong.sh").exits(1);
    place.run("twinsolve replay . --no-corpus -- ./wrong.sh").refuses("no stored case");
    place.run(&format!("{CHECK} ./wrong.sh --corpus kept")).exits(1).prints("kept/failures/");
}

#[test]
fn cases_run_in_order_saved_samples_fixed_by_size_then_generated() {
    let place = doubling();
    place.script("logs.sh", &format!("{RIGHT}; echo $n >> log"));
    for (name, number) in [
        ("a", 30000),
        ("b", 400),
        ("sample", 2000000),
        ("corpus/c", 5000),
        ("corpus/failures/z", 100000000),
    ] {
        place.write(&format!("{name}.in"), format!("{number}\n"));
    }
    place.run(&format!("{CHECK} ./logs.sh --jobs 1")).exits(0);
    assert!(place.read("log").starts_with("100000000\n2000000\n400\n5000\n30000\n"));
}

#[test]
fn jobs_change_nothing_and_shards_add_up() {
    let place = doubling();
    let result = |jobs| {
        let json = place
            .run(&format!("{CHECK_AND_SHRINK} ./wrong.sh --no-save --json --jobs {jobs}"))
            .json();
        ["cases", "counterexample"].map(|key| json[key].clone())
    };
    assert_eq!(result(1), result(5));

    place.script("logs.sh", &format!("{RIGHT}; echo $n >> $1"));
    place.run(&format!(
        "{CHECK} ./logs.sh whole; for i in 1 2 3; do {CHECK} ./logs.sh parts --shard $i/3; done"
    ));
    assert_eq!(place.read("whole").lines().count(), 30);
    assert_eq!(place.run("sort whole").out, place.run("sort parts").out);
}

#[test]
fn replay_takes_any_input_and_shrinks_on_request() {
    let place = doubling();
    let ran = place.run("echo 50 | twinsolve replay . - --json -- ./wrong.sh").exits(1);
    assert_eq!(
        ran.json()["counterexample"]["reproduce"],
        r"printf %b '50\n' | twinsolve replay . - -- ./wrong.sh"
    );
    assert!(!place.path("corpus").exists());
    place
        .write("big", "5000\n")
        .run("twinsolve replay . big --shrink -- ./wrong.sh")
        .exits(1)
        .prints("bytes, from 5 bytes");
}

#[test]
fn solve_and_gen_use_the_reference_and_the_generator() {
    let place = doubling();
    assert_eq!(place.run("echo 21 | twinsolve solve .").exits(0).out, "42\n");
    let printed = place.run("twinsolve gen . --seed 3 --cases 3").exits(0).out;
    place.run("twinsolve gen . --seed 3 --cases 3 --out made").exits(0);
    assert_eq!(
        printed,
        [1, 2, 3].map(|number| place.read(&format!("made/3-000{number}.in"))).join("\n")
    );
    assert_eq!(place.run("twinsolve solve . made/3-0002.in").out, place.read("made/3-0002.out"));
    place.run("twinsolve replay . made -- ./mine.sh").exits(0).prints("on 3 cases");
}

#[test]
fn mutants_scores_the_known_wrong_solutions() {
    let place = doubling();
    place.script("rejected_wordy.sh", &format!("{RIGHT}; echo done"));
    let lines = place.run("twinsolve mutants . --seed 1 --json").exits(0).out;
    let scores: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&scores[0]["mutant"], &scores[1]["mutant"]], ["./rejected_wordy.sh", "./wrong.sh"]);
    assert!(scores.iter().all(|score| score["cases"].is_u64() && score["size"] == 2));

    place
        .run("rm gen.sh rejected*; echo 1 > 1.in; twinsolve mutants .")
        .exits(1)
        .prints("SURVIVED");
    place.run("rm wrong.sh; twinsolve mutants .").refuses("no known wrong solution");
}

#[test]
#[ignore = "needs Python"]
fn the_example_with_a_checker() {
    let check = "twinsolve check {} examples/problems/pair-sum --no-save --seed 1 --cases 40 --shrink-time 2s";
    Place::new().warm_and_cold(&format!("{check} examples/problems/pair-sum/right.py")).exits(0);
    Place::new()
        .warm_and_cold(&format!("{check} examples/problems/pair-sum/wrong.py"))
        .exits(1)
        .prints("The checker says");
}
