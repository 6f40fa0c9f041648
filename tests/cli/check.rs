//! `check`, `replay` and `mutants` on the built-in solvers.

use crate::{Place, SAMPLE, run};

#[test]
fn a_pass_says_what_was_tried_and_claims_no_more() {
    let ran =
        run("twinsolve check --seed 1").exits(0).prints("puyo: agree").prints("puzzle: agree");
    assert!(!ran.prints("on 1000 cases").prints("depth 0-31, unsolvable").out.contains("correct"));
}

#[test]
fn json_has_the_promised_keys() {
    let place = Place::new();
    let both = place.run("twinsolve check --json --cases 5").exits(0).out;
    let both: Vec<serde_json::Value> =
        both.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (object, problem) in both.iter().zip(["puyo", "puzzle"]) {
        assert_eq!([&object["problem"], &object["verdict"]], [problem, "agree"]);
        assert!(object["cases"] == 5 && object["counterexample"].is_null());
        assert!(object["seed"].as_u64().unwrap() < 1 << 53);
    }
    assert_eq!(both.len(), 2);

    let failed = place
        .run("twinsolve check puyo --solver mutant:counts-groups --json --seed 1")
        .exits(1)
        .json();
    let found = &failed["counterexample"];
    assert_eq!(
        [&failed["verdict"], &found["expected"], &found["actual"]],
        ["wrong-answer", "1", "2"]
    );
    assert_eq!(found["input"], place.read(found["path"].as_str().unwrap()));
}

#[test]
fn nonsense_is_never_a_pass() {
    for (arguments, cause) in [
        ("check --cases 0", "at least 1"),
        ("check --time 0s", "from 1ms"),
        ("check --jobs 0", "from 1 to"),
        ("check --shard 3/2", "I from 1 to N"),
        ("check --shard 3/4 --cases 2 --seed 1", "no case to run"),
        ("check --solver nope", "puzzle has no solver nope"),
        ("check puyo --solver table", "puyo has no solver table"),
        ("check puyo --solver fast cat", "cannot be used with"),
        ("check puyo --corpus here --no-corpus", "cannot be used with"),
        ("check puyo --sanitize", "PROGRAM"),
        ("check puyo --memory 32 cat", "with its unit"),
        ("check puyo --junit no/such/folder.xml", "no/such/folder.xml"),
        ("check chess", "invalid value"),
        ("replay --no-corpus", "name a PATH"),
        ("replay --corpus .", "corpus is empty"),
        ("replay puyo examples", "no .in file"),
        ("gen puyo --cases 0", "at least 1"),
        ("verify --cases 5", "--literal"),
        ("verify puyo --literal", "for the puzzle"),
        ("verify puyo --solver mutant:pops-three", "does not run the kernel"),
        ("verify --literal --cases 2 --shard 3/3", "nothing to check"),
    ] {
        run(&format!("twinsolve {arguments}")).refuses(cause);
    }
}

#[test]
fn jobs_change_neither_the_first_failure_nor_the_counterexample() {
    let result = |jobs| {
        let flags = "--solver mutant:never-up --no-corpus --seed 1 --json";
        let json = run(&format!("twinsolve check puyo {flags} --jobs {jobs}")).exits(1).json();
        ["cases", "labels", "counterexample"].map(|key| json[key].clone())
    };
    assert_eq!(result(1), result(6));
}

#[test]
fn shards_together_give_a_program_exactly_the_cases_of_the_whole() {
    let place = Place::new();
    place.write(
        "log.sh",
        "case=$(tr -d '\\n'); echo $case >> $1; echo $case | twinsolve solve puyo",
    );
    let check = "twinsolve check puyo --seed 2 --cases 50";
    place.run(&format!("{check} sh log.sh whole")).exits(0);
    place
        .run(&format!("for i in 1 2 3; do {check} --shard $i/3 sh log.sh parts || exit; done"))
        .exits(0);
    assert_eq!(place.read("whole").lines().count(), 50);
    assert_eq!(place.run("sort whole").out, place.run("sort parts").out);
}

#[test]
fn a_find_is_replayed_shrunk_saved_and_reproduced() {
    let place = Place::new();
    place.write("it's a crash", SAMPLE);
    let replay = "twinsolve replay puyo \"it's a crash\" --json --solver mutant:keeps-visited";
    for flags in
        ["", "--shrink --no-save", "--shrink --no-corpus", "--shrink --corpus=-my\\ corpus"]
    {
        assert!(!place.path("corpus").exists() && !place.path("-my corpus").exists());
        let found =
            place.run(&format!("{replay} {flags}")).exits(1).json()["counterexample"].clone();
        let puyos = found["input"].as_str().unwrap().matches(char::is_alphabetic).count();
        assert_eq!(puyos, if flags.is_empty() { 12 } else { 8 });
        place
            .run(found["reproduce"].as_str().unwrap())
            .exits(1)
            .prints(found["input"].as_str().unwrap());
    }
    place.run("twinsolve replay --corpus=-my\\ corpus").exits(0);
}

#[test]
fn a_disagreement_in_process_shows_the_first_step_that_differs() {
    let ran =
        run("echo G.....  RRRR.. ....BB ...BB. | twinsolve replay puyo - --solver fault:seam")
            .exits(1);
    ran.prints("expected: 1\nactual:   1\nThey first differ at step 1: other cells pop.")
        .prints("step 1 differs");
}

#[test]
fn a_mistake_that_shows_on_one_or_two_states_is_named() {
    for (mutant, mistake) in [
        ("no-goal-test", "never tests whether the start is the goal"),
        ("zero-is-unvisited", "takes distance 0 for unvisited"),
        ("depth-limit", "gives up beyond 30 moves"),
    ] {
        let check =
            format!("twinsolve check puzzle --solver mutant:{mutant} --seed 1 --shrink-time 1ms");
        Place::new().run(&check).exits(1).prints(&format!("behaves like: {mistake}\n"));
    }
}

#[test]
fn mutants_are_scored_beside_uniform_input() {
    let lines = run("twinsolve mutants puyo --seed 1 --json").exits(0).out;
    let scores: Vec<serde_json::Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(scores.len() >= 25 && scores.iter().all(|score| score["cases"].is_u64()));
    let long = scores.iter().find(|score| score["mutant"] == "mutant:caps-chain").unwrap();
    assert!(long["uniform_cases"].is_null() && long["size"].as_u64() >= Some(52));
}

#[test]
fn help_version_and_completions_print() {
    run("twinsolve --version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    run("twinsolve check --help").exits(0).prints("unsandboxed").prints("Recipes:");
    run("source <(twinsolve completions bash) && complete -p twinsolve")
        .exits(0)
        .prints("_twinsolve");
}

#[test]
fn without_a_solver_every_back_end_runs_singly_and_in_a_batch() {
    for command in ["check puyo --cases 5", "replay puyo"] {
        let json = run(&format!("twinsolve {command} --json")).exits(0).json();
        let has = |name: String| json["subjects"].as_array().unwrap().contains(&name.into());
        let mut names = twinsolve::puyo::Backend::available().map(|backend| backend.name());
        assert!(names.all(|name| has(name.to_owned()) && has(format!("{name}-batch"))), "{json}");
    }
    assert_eq!(run("twinsolve replay puzzle --json").json()["subjects"][1], "reused");
}

#[test]
fn a_large_corpus_does_not_displace_generated_cases_in_silence() {
    let place = Place::new();
    // Unsolvable states, and no .out files.
    let deep = "twinsolve gen puzzle --batch --seed 1 --cases 40000 | sort -u > all";
    let keep = "twinsolve solve puzzle all --batch | paste - all | grep -e -1 | head -n 1450";
    let split = "while read _ state; do echo $state > corpus/puzzle/$state.in; done";
    place.run(&format!("mkdir -p corpus/puzzle; {deep}; {keep} | {split}")).exits(0);

    let ran = place
        .run("twinsolve check puzzle --json")
        .exits(0)
        .remarks("(and likewise 1449 more files)");
    let stored = place.run("twinsolve replay puzzle --json").json()["cases"].as_u64().unwrap();
    assert!(stored >= 1450 && ran.json()["cases"] == stored + 500);
    assert_eq!(ran.err.lines().count(), 1);
    let cut = "twinsolve check puzzle --cases 1000";
    place.run(cut).exits(0).prints("warning: the budget ended the run after 1000 of 14");
    assert!(
        place.run(&format!("{cut} --json")).remarks("warning: ").json()["warnings"][0].is_string()
    );
}

#[test]
fn shrinking_says_when_its_time_ran_out() {
    let check = "twinsolve check puyo --seed 1 --no-save";
    run(&format!("{check} --shrink-time 1ms -- sh -c 'sleep 0.01; echo 99'"))
        .exits(1)
        .prints("shrinking ran out of time after 1ms; --shrink-time");
    let ran = run(&format!("{check} --shrink-time 25s --solver mutant:pops-three")).exits(1);
    assert!(!ran.out.contains("ran out"));
}

#[test]
fn a_case_from_a_pipe_or_a_descriptor_is_reproduced_without_it() {
    let place = Place::new();
    place.write("case", "RRR...");
    for source in ["<(cat case)", "/dev/stdin < case", "/dev/fd/3 3< case"] {
        let replay = format!("twinsolve replay puyo {source} --solver mutant:pops-three");
        place.run(&replay).exits(1).prints("reproduce: echo RRR... | twinsolve replay puyo - ");
    }
}

#[test]
fn under_cargo_run_the_command_to_reproduce_builds_again() {
    let replay = "echo RRR... | CARGO_MANIFEST_DIR=$(pwd -P) twinsolve replay puyo - --solver mutant:pops-three";
    run(replay).exits(1).prints("| cargo run -");
}

#[test]
fn only_the_users_own_illegal_cases_are_noted_as_skipped() {
    let place = Place::new();
    let replay = "twinsolve replay puyo -- twinsolve solve puyo";
    assert_eq!(place.run(replay).exits(0).err, "");
    place.write("corpus/puyo/mine.in", format!("R{}", ".".repeat(71)));
    place.run(replay).exits(0).prints("warning: skipped 1 case that the judge would never send");
    place.run("twinsolve replay puyo corpus/puyo/mine.in -- cat").refuses("no case was judged");
}
