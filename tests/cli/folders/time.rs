//! A time limit is overrun by one run at most. Each test counts runs, and reads no clock.

use super::{CHECK, RIGHT, doubling};
use crate::Place;

/// `helper` logs each run, and never ends.
fn with_hanging(helper: &str) -> Place {
    let place = doubling();
    place.script(helper, "echo >> runs; sleep 600").write("runs", "");
    place
}

#[test]
fn the_search_time_ends_a_helpers_run() {
    for helper in ["gen.sh", "brute.sh"] {
        let place = with_hanging(helper);
        place
            .run("twinsolve check . ./mine.sh --jobs 1 --time 1s --timeout 1h")
            .refuses("no case was judged");
        assert!(place.read("runs").len() <= 1, "{helper}");
    }
}

#[test]
fn a_subject_that_hangs_past_the_search_time_still_times_out() {
    let check = "twinsolve check . ./mine.sh --time 2s --timeout 2500ms --shrink-time 1ms";
    with_hanging("mine.sh").run(check).exits(1).prints(": timeout: ");
}

#[test]
fn a_generator_that_hangs_leaves_shrinking_its_time() {
    let place = with_hanging("gen.sh");
    place.script("validator.sh", "read n; [ $n -ge 0 -a $n -le 9999 ]");
    let replay = "echo 5000 | twinsolve replay . - --shrink --shrink-time 6s --timeout 1h --json -- ./wrong.sh";
    assert_eq!(
        place.run(replay).exits(1).json()["counterexample"]["input"].as_str().unwrap().len(),
        2
    );
    assert!(place.read("runs").len() <= 4);
}

#[test]
fn vetting_that_the_time_cuts_short_is_finished_before_a_verdict() {
    let place = doubling();
    place
        .script("brute.sh", "read n; [ $n -lt 100 ] || sleep 3; echo 1")
        .write("sample.in", "100")
        .write("sample.out", "200");
    let check = "twinsolve check . ./mine.sh --time 4s --timeout 1h";
    place.run(check).refuses("gets a sample wrong");
}

#[test]
fn a_slow_validator_is_waited_for_while_its_limit_is_looked_for() {
    let place = doubling();
    place.script(
        "validator.sh",
        "read n; [ $n -ge 0 -a $n -le 1000 ] && { [ $n -lt 200 ] || sleep 0.4; }",
    );
    place.script("correct.sh", RIGHT).script("edge.sh", "read n; echo $((2 * n + (n == 1000)))");
    let check = format!("rm brute.sh; {} ./edge.sh", CHECK.replace("30", "300"));
    place.run(&check).exits(1).prints("\n1000\n");
}
