//! Real child processes that do everything wrong.

use std::thread::sleep;
use std::time::Duration;

use crate::{Place, Ran, run};

/// The goal state is its own smallest case, which keeps these runs short.
fn replay(place: &Place, script: &str, flags: &str) -> Ran {
    place.write("program.sh", script);
    place
        .run(&format!("echo 123456780 | twinsolve replay puzzle - --json {flags} -- sh program.sh"))
}

#[track_caller]
fn verdict(script: &str, flags: &str, expected: &str) -> String {
    let json = replay(&Place::new(), script, flags).exits(i32::from(expected != "agree")).json();
    assert_eq!(json["verdict"], expected, "{json}");
    json["counterexample"]["detail"].as_str().unwrap_or_default().to_owned()
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..6000).any(|_| {
        sleep(Duration::from_millis(20));
        holds()
    });
    assert!(held, "{what}");
}

/// Waits for the processes whose ids are in the file `pids` to be gone, or to await reaping.
fn assert_all_ended(place: &Place) {
    assert!(!place.read("pids").is_empty());
    eventually("a child outlived the run", || {
        let states = place.run("for pid in $(cat pids); do ps -o stat= -p $pid; done");
        assert_eq!(states.err, "");
        states.out.lines().all(|state| state.trim().starts_with('Z'))
    });
}

#[test]
fn a_hang_is_a_timeout_once_a_second_run_confirms_it() {
    let place = Place::new();
    let hangs = "grep -q '4 5 6' && echo $$ >> pids; trap '' TERM; exec sleep 600";
    replay(&place, hangs, "--timeout 300ms").exits(1).prints("\"timeout\"");
    assert_eq!(place.read("pids").lines().count(), 2);
    assert_all_ended(&place);
    let twice = "echo >> runs; [ $(wc -l < runs) -gt 2 ] || sleep 600; twinsolve solve puzzle";
    replay(&place, twice, "--timeout 500ms --shrink").exits(1).remarks("not shrunk");
    assert!(place.read("runs").len() < 9);
    verdict("exec >&- 2>&-; sleep 600", "--timeout 100ms", "timeout");
    verdict("[ -e slow ] || { : > slow; sleep 600; }; echo 0", "--timeout 1s", "agree");
}

#[test]
fn a_flood_is_cut_off() {
    verdict("yes", "--timeout 60s", "output-limit");
    verdict("yes >&2", "--timeout 100ms", "timeout");
    verdict("yes | head -c 30000000 >&2; echo 0", "--timeout 60s", "agree");
}

#[test]
fn a_program_that_never_reads_is_judged_on_what_it_prints() {
    verdict("echo 0", "", "agree");
    verdict("exec <&-; echo 5", "", "wrong-answer");
    replay(&Place::new(), "true", "").refuses("never read its standard input");
}

#[test]
fn children_that_hold_the_pipes_neither_delay_nor_outlive_the_run() {
    let place = Place::new();
    replay(
        &place,
        "for i in 1 2 3; do sleep 600 & echo $! >> pids; done; echo 0",
        "--timeout 300s",
    )
    .exits(0);
    replay(&place, "sleep 600 & echo $! >> pids; wait", "--timeout 200ms").exits(1);
    assert_all_ended(&place);
}

#[test]
fn a_program_that_answers_differently_each_time_is_reported_as_such() {
    let place = Place::new();
    let script = "[ -e failed ] || { : > failed; echo 9; exit; }; twinsolve solve puzzle";
    let ran =
        replay(&place, script, "--shrink").exits(1).remarks("does not answer the same each time");
    assert_eq!(ran.json()["counterexample"]["actual"], "9");
}

#[test]
fn a_crash_shows_its_cause_and_the_end_of_standard_error() {
    assert_eq!(verdict("kill -SEGV $$", "", "crash"), "signal 11 (SIGSEGV)");
    let detail = verdict("seq 100000 >&2; echo 0; exit 3", "--timeout 60s", "crash");
    assert!(
        detail.starts_with("exit code 3")
            && detail.ends_with("99999\n100000")
            && detail.len() < 300
    );
}

#[test]
fn memory_is_limited_only_on_request() {
    let place = Place::new();
    let hog = "#include <stdio.h>\n#include <unistd.h>\nvolatile char big[200 << 20];\n\
               int main(int n, char **v) { for (unsigned i = 0; i < sizeof big; i += 4096) big[i] = 1;\n\
               if (n > 1) sleep(600); puts(\"0\"); }";
    place.write("hog.c", hog).run("cc hog.c -o hog").exits(0);
    let usage = replay(&place, "exec ./hog", "--timeout 60s").exits(0).json()["usage"].clone();
    assert!(
        usage["peak_memory_bytes"].as_u64() > Some(200 << 20)
            && usage["judge_memory_bytes"] == 32 << 20
    );
    replay(&place, "echo 0", "--memory 32MB").exits(0);
    replay(&place, "exec ./hog", "--memory 100MB --timeout 60s")
        .exits(1)
        .prints("\"memory-limit\"");
    if cfg!(target_os = "linux") {
        replay(&place, "./hog stay; true", "--memory 100MB --timeout 60s")
            .exits(1)
            .prints("\"memory-limit\"");
    }
}

fn interrupt_when_hung(place: &Place, signal: &str, script: &str) -> Ran {
    place.write("program.sh", script);
    let child = place
        .command("exec twinsolve check puyo --json --jobs 1 --timeout 600s sh program.sh")
        .spawn()
        .unwrap();
    eventually("the program never hung", || {
        place.path("pids").exists() && !place.read("pids").is_empty()
    });
    place.run(&format!("kill -{signal} {}", child.id())).exits(0);
    let ran = Ran::of(child).exits(130);
    assert_all_ended(place);
    ran
}

#[test]
fn ctrl_c_ends_the_children_and_keeps_the_best_counterexample() {
    let hang = "sleep 600 & echo $! >> pids; wait";
    for signal in ["INT", "TERM", "QUIT"] {
        assert_eq!(interrupt_when_hung(&Place::new(), signal, hang).remarks("interrupted").out, "");
    }

    let place = Place::new();
    let script = format!("[ $(tr -cd RGBPY | wc -c) -gt 0 ] || {{ {hang}; }}; echo 99");
    let found = interrupt_when_hung(&place, "INT", &script).json()["counterexample"].clone();
    assert!(found["input"].as_str().unwrap().matches(char::is_alphabetic).count() < 12, "{found}");
    assert_eq!(found["input"], place.read(found["path"].as_str().unwrap()));
}

#[test]
fn a_program_only_ever_gets_settled_boards_in_the_exact_format() {
    let place = Place::new();
    place.write("program.sh", "tee -a inputs | twinsolve solve puyo --solver mutant:exactly-four");
    place
        .run("twinsolve check puyo --jobs 1 --seed 1 sh program.sh")
        .exits(1)
        .prints("behaves like: pops only groups of exactly four");
    for input in
        place.read("inputs").as_bytes().chunks(12 * 7).map(|bytes| str::from_utf8(bytes).unwrap())
    {
        let board: twinsolve::puyo::Board = input.parse().unwrap();
        assert!(board.is_settled() && board.to_string() == input, "{input}");
    }
}

#[test]
fn debug_output_is_set_up_trouble_only_as_a_habit() {
    run("twinsolve check puyo -- sh -c 'tee in$$; twinsolve solve puyo in$$'")
        .refuses("debug output");
    run("twinsolve check puzzle -- sh -c 'echo answer: $(twinsolve solve puzzle)'")
        .refuses("debug output");
    verdict("twinsolve solve puzzle | sed 's/^0$/0 -1/'", "", "wrong-answer");
}

#[test]
fn all_of_a_long_output_is_judged_and_only_its_ends_are_shown() {
    let place = Place::new();
    let script = "printf '0%5000s1%5000s2' '' ''";
    let json = replay(&place, script, "").exits(1).json();
    assert_eq!(json["counterexample"]["actual"].as_str().unwrap().len(), 10_003);
    let shown = place.run("echo 123456780 | twinsolve replay puzzle - -- sh program.sh");
    assert!(shown.exits(1).prints("[…]").out.len() < 3000);
}

#[test]
fn a_crash_keeps_its_signal_while_it_shrinks() {
    let place = Place::new();
    place.write("program.sh", "[ $(tr -cd RGBPY | wc -c) -ge 3 ] && kill -SEGV $$; kill -FPE $$");
    let ran = place.run("twinsolve check puyo --seed 1 sh program.sh").exits(1);
    ran.prints("Smallest found: 3 puyos").prints("SIGSEGV");
}
