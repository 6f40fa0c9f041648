//! Interactive problems. The program must guess the case's number, from 0 to 99, in seven tries.

use super::{BRIEFLY, GENERATOR, c};
use crate::{Place, Ran};

const INTERACTOR: &str = "read n < $1; for try in 1 2 3 4 5 6 7; do read guess || exit $NO; \
    [ \"$guess\" -eq $n ] && { echo yes; exit $YES; }; [ \"$guess\" -lt $n ] && echo more || echo less; done; \
    echo too many tries >&2; exit $NO";

fn bisection(top: u32) -> String {
    format!(
        "low=0 high={top}; while :; do guess=$(((low + high) / 2)); echo $guess; read reply; \
         case $reply in more) low=$((guess + 1));; less) high=$((guess - 1));; *) break;; esac; done"
    )
}

fn guessing() -> Place {
    let place = Place::new();
    place.script("interactor.sh", &format!("YES=0 NO=1; {INTERACTOR}")).script("gen.sh", GENERATOR);
    place.script("mine.sh", &bisection(99)).script("wrong.sh", &bisection(40));
    place
}

fn replay(place: &Place, body: &str) -> Ran {
    place.script("a.sh", body).run("echo 30 | twinsolve replay . - --timeout 20s -- ./a.sh")
}

#[test]
fn the_case_is_generated_shrunk_and_saved_with_no_reference() {
    let place = guessing();
    place
        .run(&format!("twinsolve check mine.sh {BRIEFLY}"))
        .exits(0)
        .remarks("interactor ./interactor.sh");
    place.write("input.spec", "N\n\n0 <= N <= 99\n");
    let ran = place.run("twinsolve check wrong.sh --seed 1 --report page.html").exits(1);
    let ran = ran
        .prints("\n41\n\nThe interactor says: too many tries\n")
        .prints(":\n> 20\n< more\n> 30\n");
    place.run(ran.reproduce()).exits(1);
    assert!(
        !ran.out.contains("expected:") && place.read("page.html").contains("&gt; 20\n&lt; more")
    );
    place
        .run("mv interactor.sh judge; twinsolve replay . --interactor ./judge -- ./mine.sh")
        .exits(0)
        .remarks("1 saved failure");
}

#[test]
fn whoever_fails_first_decides_the_verdict() {
    let place = guessing();
    for (program, verdict) in [
        ("exit 3", "crash"),
        ("echo 30; read reply; exit 3", "crash"),
        ("echo 1", "wrong-answer"),
        ("yes 1 | head -7; exit 3", "wrong-answer"),
        ("yes 1 | head -7; sleep 1000", "wrong-answer"),
    ] {
        replay(&place, program).exits(1).prints(&format!(": {verdict}: "));
    }
    let hangs = "echo 30 | twinsolve replay . - --timeout 200ms -- sh -c 'echo 30; sleep 1000'";
    place.run(hangs).exits(1).prints("still running");
}

#[test]
fn waiting_for_the_interactor_is_not_the_programs_time() {
    let place = guessing();
    place.script("interactor.sh", &format!("sleep 0.6; YES=0 NO=1; {INTERACTOR}"));
    place.run("echo 30 | twinsolve replay . - --timeout 300ms -- ./mine.sh").exits(0);
}

#[test]
fn if_both_wait_that_is_said_at_once_and_only_blamed_on_the_one_that_held_back() {
    let place = guessing();
    let replay = "echo 30 | timeout 100 twinsolve replay . - --timeout 1h --";
    place.write("a.c", c("").replace("int n = 0;", "int n = 0; puts(\"30\");"));
    place.run(&format!("{replay} a.c")).exits(1).prints("timeout").prints("Does the program flush");
    place.script("a.sh", "[ -n \"$PYTHONUNBUFFERED\" ] && echo 30; read reply");
    place
        .run(&format!("export PYTHONUNBUFFERED=1; {replay} ./a.sh"))
        .exits(1)
        .prints("Does the program flush");
    place
        .write("interactor.c", c("puts(\"more\"); scanf(\"%d\", &n); return 1;"))
        .run("rm interactor.sh");
    place.run(&format!("{replay} ./mine.sh")).refuses("the interactor printed \"more\"");
}

#[test]
fn an_interactors_own_fault_is_no_verdict() {
    let traceback =
        "read guess; printf 'Traceback (most recent call last):\\nKeyError: 1\\n' >&2; exit 1";
    for (interactor, cause) in [
        ("read guess; exit 3", "exit code 3"),
        ("read guess; kill -SEGV $$", "SIGSEGV"),
        ("exit 1", "had not yet read anything"),
        (traceback, "KeyError"),
        ("read guess; printf 'ReferenceError: x\\n    at a.js:1\\n' >&2; exit 1", "ReferenceError"),
        ("read guess; echo yes", "accepts silence and nonsense"),
    ] {
        replay(guessing().script("interactor.sh", interactor), &bisection(99)).refuses(cause);
    }
    let place = guessing();
    place
        .script("interactor.sh", &format!("YES=0 NO=255; {INTERACTOR}"))
        .write("input.spec", "N\n\n0 <= N <= 99\n");
    place.run(&format!("rm gen.sh; twinsolve check wrong.sh {BRIEFLY}")).refuses("exit code 255");
    replay(guessing().script("checker.sh", "true"), "true").refuses("--checker none");
}

#[test]
fn ten_megabytes_each_way_neither_deadlock_nor_fill_memory() {
    const SEND: &str = "yes 123456789 | head -c 10000000";
    const RECEIVE: &str = "[ $(head -c 10000000 | wc -c) = 10000000 ]";
    let peak = "grep VmHWM /proc/$PPID/status >&2; exit 1";
    // In the first, both write all before either reads.
    for program in [format!("{SEND}; {RECEIVE}"), "head -c 10000000".to_owned()] {
        let place = guessing();
        replay(place.script("interactor.sh", &format!("{SEND}; {RECEIVE}")), &program).exits(0);
        place.script("interactor.sh", &format!("{SEND}; {RECEIVE}; {peak}"));
        let ran = replay(&place, &program).exits(1).prints("more lines]");
        let kilobytes = ran.out.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        assert!(kilobytes.parse::<u32>().unwrap() < 100_000 && ran.out.len() < 4000, "{}", ran.out);
    }
}

#[test]
fn no_process_outlives_an_interrupted_run() {
    let place = guessing();
    let stays = "sleep 1000 & echo $$ $! >> log/pids; wait";
    place.script("interactor.sh", stays).script("mine.sh", stays).write("log/pids", "");
    let script = "set -m; twinsolve check mine.sh --jobs 1 --timeout 1h & \
                  until [ $(wc -l < log/pids) = 2 ]; do sleep 0.05; done; kill -INT $!; wait $!";
    place.run(script).exits(130);
    assert_eq!(place.run("sleep 0.2; ps -o stat= -p \"$(xargs < log/pids)\" | grep -v Z").out, "");
}

#[test]
fn a_package_keeps_its_own_convention() {
    let place = guessing();
    place.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 9}",
    );
    place.script(
        "p/output_validator/v/run",
        &format!("YES=42 NO=43; echo $4 > $3judgemessage.txt; {INTERACTOR}"),
    );
    place.write("p/data/secret/test_group.yaml", "output_validator_args: [hello]");
    place.write("p/data/secret/1.in", "77").write("p/data/secret/1.ans", "");
    place.run("twinsolve check p ./mine.sh").exits(0);
    place
        .run("twinsolve check p ./wrong.sh --no-save --shrink-time 1ms")
        .exits(1)
        .prints("The interactor says: hello");
    place.run("twinsolve solve p p/data/secret/1.in").refuses("no answer to print");

    // Its validator allows 100, which the accepted solution cannot guess either.
    let guesses = "int low = 0, high = 99; char reply[9]; for (;;) { n = (low + high) / 2; printf(\"%d\\n\", n); fflush(stdout); \
                   if (scanf(\"%s\", reply) < 1 || *reply == 'y') break; if (*reply == 'm') low = n + 1; else high = n - 1; }";
    place.write("p/submissions/accepted/a.c", c(guesses).replacen("scanf(\"%d\", &n);", "", 1));
    place.write("p/input_validators/v.c", c("return n >= 0 && n <= 100 ? 42 : 43;"));
    place
        .run("twinsolve check p ./mine.sh --seed 1 --cases 60 --shrink-time 1ms")
        .exits(3)
        .prints("does not pass this case either");
}

#[test]
fn a_program_that_floods_a_slow_interactor_is_not_waited_for() {
    let place = guessing();
    place.script("interactor.sh", "while read guess; do sleep 0.01; done; exit 1");
    place.script("a.sh", "yes 1 | head -100000; exit 3");
    place
        .run("echo 1 | timeout 60 twinsolve replay . - --timeout 1h -- ./a.sh")
        .exits(1)
        .prints("crash");
}
