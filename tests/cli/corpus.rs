//! The corpus is users' data.

use std::thread::sleep;
use std::time::Duration;

use crate::Place;

/// Fails on the goal state, which is saved within moments.
const FAILING: &str = "twinsolve check puzzle --solver mutant:no-goal-test --seed 1";

#[test]
fn the_counterexample_is_printed_when_it_cannot_be_saved() {
    // No folder can be made through a dangling link, even by root; and no file can grow past 0 bytes.
    for obstacle in ["ln -s missing/place corpus", "ulimit -f 0"] {
        let place = Place::new();
        let ran = place.run(&format!("{obstacle}; {FAILING}")).exits(1);
        ran.remarks("was not saved").prints("1 2 3\n4 5 6\n7 8 0").prints("echo 123/456/780 |");
        assert_eq!(place.run("find corpus -type f").out, "");
    }
}

#[test]
fn a_run_that_is_killed_leaves_a_corpus_that_opens() {
    let place = Place::new();
    // What a run leaves if it is killed at its first write.
    place.write("corpus/puzzle/failures/.tmpA1b2C3", "");
    assert_eq!(place.run("twinsolve replay puzzle").exits(0).err, "");
    for delay in 0..8 {
        let mut child = place.command(&format!("exec {FAILING}")).spawn().unwrap();
        sleep(Duration::from_millis(40 * delay));
        child.kill().unwrap();
        child.wait().unwrap();
        place.run("twinsolve replay puzzle").exits(0);
    }
    place.run(FAILING).exits(1).prints("corpus/puzzle/failures/");
}

#[test]
fn two_runs_at_once_are_both_recorded() {
    let place = Place::new();
    place.run(&format!(
        "{FAILING} & {} & wait",
        FAILING.replace("no-goal-test", "zero-is-unvisited")
    ));
    place
        .run("cat corpus/puzzle/failures/*.json")
        .prints("no-goal-test")
        .prints("zero-is-unvisited");
    assert_eq!(place.run("ls -A corpus/puzzle/failures").out.lines().count(), 3);
}

#[test]
fn a_missing_answer_a_stray_file_and_a_stale_answer_each_get_a_message() {
    let place = Place::new();
    place
        .write("corpus/puzzle/mine.in", "1 2 3\r\n4 5 6\r\n0 7 8")
        .write("corpus/puzzle/notes.txt", "");
    place
        .run("twinsolve replay")
        .exits(0)
        .remarks("mine.in: it has no .out")
        .remarks("notes.txt: ignored");
    place.run("twinsolve replay puyo --corpus corpus").refuses("corpus is empty");
    place.write("corpus/puzzle/mine.out", "7\n");
    for command in ["replay puzzle", "replay puzzle corpus/puzzle/mine.in", "check puzzle"] {
        place.run(&format!("twinsolve {command}")).refuses("mine.out: stale");
    }
    place
        .write("corpus/puyo/short.in", "RRRR..\nRRRR..\n")
        .run("twinsolve replay puyo")
        .refuses("short.in: 2 rows, not 12");
}
