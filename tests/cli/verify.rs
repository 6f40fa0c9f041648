//! `verify` must be able to fail. `.ci/run` runs the whole of it.

use crate::{Place, run};

#[test]
fn the_prover_finds_each_planted_fault_and_the_port_confirms_it() {
    for fault in ["top-row", "seam", "short-loop", "rare"] {
        let place = Place::new();
        let lines =
            place.run(&format!("twinsolve verify puyo --solver fault:{fault} --json")).exits(1).out;
        let last: serde_json::Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
        assert_eq!([&last["result"], &last["method"]], ["refuted", "sat"]);
        let found = &last["counterexample"];
        place
            .run(found["reproduce"].as_str().unwrap())
            .exits(1)
            .prints("They first differ at step")
            .prints("Smallest found");
    }
}

#[test]
#[ignore = "is slow"]
fn a_million_generated_cases_miss_the_rare_fault() {
    run("twinsolve check puyo --solver fault:rare --no-corpus --cases 1000000 --seed 1").exits(0);
}

#[test]
fn exhaustion_finds_a_solver_that_is_wrong_on_one_state() {
    run("twinsolve verify puzzle --solver mutant:no-goal-test")
        .exits(1)
        .prints("refuted")
        .prints("1 2 3\n4 5 6\n7 8 0");
}

#[test]
fn a_sample_or_a_shard_is_never_called_proved() {
    for flags in ["--literal --cases 15", "--shard 77/100 --solver portable", "puzzle --shard 2/50"]
    {
        assert!(
            !run(&format!("twinsolve verify {flags}"))
                .exits(0)
                .prints("passed")
                .out
                .contains("proved")
        );
    }
    run("twinsolve verify --literal --cases 15 --solver mutant:counts-states").exits(1);
}
