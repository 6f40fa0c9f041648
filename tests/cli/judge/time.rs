//! Time is what a program would take on an idle machine, against its language's limit.

use super::{GOAL, java_main, on_goal};
use crate::Place;

/// Keeps the command that follows on one of the cores that the test may use.
#[cfg(target_os = "linux")]
const ON_ONE_CORE: &str = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')";

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_excused_on_any_thread_and_behind_a_script() {
    let source = "#include <pthread.h>\n#include <stdlib.h>\n#include <time.h>\n\
                  void *work(void *none) { while (clock() < CLOCKS_PER_SEC / 10); return none; }\n\
                  int main() { pthread_t other; pthread_create(&other, 0, work, 0); pthread_join(other, 0);\n\
                  return system(\"twinsolve solve puyo\"); }";
    let place = Place::new();
    place.write("thread.c", source).write("wrapper.sh", "./thread; true");
    place.run("cc -pthread thread.c -o thread").exits(0);
    for program in ["thread.c", "sh wrapper.sh"] {
        let flags = "--jobs 12 --cases 12 --seed 1 --no-corpus --timeout 500ms --json";
        let json = place.run(&format!("{ON_ONE_CORE} twinsolve check puyo {program} {flags}"));
        assert_eq!(json.exits(0).json()["cases"], 12);
    }
}

#[test]
fn work_on_any_thread_or_in_any_child_still_counts() {
    let spins = "#include <pthread.h>\nvoid *spin(void *none) { for (volatile int n;; n = 0); }\n\
                 int main() { pthread_t other; pthread_create(&other, 0, spin, 0); pthread_join(other, 0); }";
    on_goal("spins.c", spins, "--timeout 100ms").exits(1).prints("timeout");
    let forks = format!("{GOAL} --timeout 100ms -- sh -c 'while :; do cat /dev/null; done'");
    Place::new().run(&forks).exits(1).prints("timeout");
}

#[test]
fn a_pass_over_the_judges_time_warns() {
    let ran = Place::new().run(&format!("{GOAL} --timeout 60s -- sh -c 'sleep 1.5; echo 0'"));
    ran.exits(0).prints("warning: it took").prints("over the judge's limit of 1 s");
}

#[test]
#[ignore = "needs Python"]
fn python_has_the_judges_longer_limit() {
    let ran = Place::new()
        .write("slow.py", "import time\ntime.sleep(2.5)\nprint(0)")
        .warm_and_cold(&format!("{GOAL} {{}} -- slow.py"))
        .exits(0);
    assert!(
        !ran.prints("allows 5 s for Python")
            .prints("allows 96 MB for Python")
            .out
            .contains("warning")
    );
    Place::new().run(&format!("{GOAL} -- python3 -c 'print(0)'")).exits(0).prints("5 s for Python");
}

#[test]
#[ignore = "needs Java"]
fn java_has_the_puzzles_own_memory_limit() {
    let place = Place::new();
    place.write("Main.java", java_main("System.out.print(0);"));
    place
        .run(&format!("{GOAL} -- Main.java"))
        .exits(0)
        .prints("3 s for Java")
        .prints("256 MB for Java");
    place
        .run("echo R..... | twinsolve replay puyo - -- Main.java")
        .exits(0)
        .prints("528 MB for Java");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and Java"]
fn the_right_examples_agree_on_twelve_jobs_that_share_one_core() {
    let flags = "--jobs 12 --timeout 500ms --cases 48 --no-save";
    for words in ["puyo puyo_right.cpp", "puzzle puzzle_right.py", "puyo PuyoRight.java"] {
        let check = format!("{ON_ONE_CORE} twinsolve check {{}} {words} {flags}");
        Place::new().warm_and_cold(&format!("cd examples/solutions; {check}")).exits(0);
    }
}
