//! `check --watch`.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use super::{RIGHT, WRONG_FROM_7, c, doubling};

#[test]
fn each_save_is_checked_from_the_saved_failure_on() {
    let place = doubling();
    place.write("lib/extra.h", "#define EXTRA (n >= 7)\n");
    let source = |factor| {
        format!(
            "#include \"lib/extra.h\"\n{}",
            c(&format!("printf(\"%d\", {factor} * n + EXTRA);"))
        )
    };
    place.write("a.c", source("2"));
    let watch =
        "exec timeout -s INT 120 twinsolve check a.c --watch --json --seed 1 --cases 30 2> remarks";
    let mut child = place.command(watch).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();

    let first = next();
    assert!(first["counterexample"]["shrink_runs"].as_u64() > Some(0));
    place.write("a.c", source("(1 + 1)"));
    let again = next();
    assert_eq!([&again["cases"], &again["counterexample"]["shrink_runs"]], [1, 0]);
    assert_eq!(again["counterexample"]["path"], first["counterexample"]["path"]);

    place.write("a.c", "no C").run("for _ in $(seq 600); do grep -q 'compile error' remarks && exit; sleep 0.1; done; false").exits(0);
    place.script("brute.sh", WRONG_FROM_7).write("a.c", source("2"));
    assert_eq!(next()["verdict"], "agree");
    place.write("lib/extra.h", "#define EXTRA 0\n");
    assert_ne!(next()["verdict"], "agree");
    place.script("brute.sh", RIGHT);
    assert_eq!(next()["verdict"], "agree");

    place.run(&format!("kill -INT {}", child.id())).exits(0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_save_ends_the_check_that_is_under_way() {
    let place = doubling();
    place.script("mine.sh", "touch started; sleep 1000");
    let script = "timeout 60 twinsolve check mine.sh --watch --timeout 1h --cases 5 > printed & \
                  until [ -e started ]; do sleep 0.05; done; cp wrong.sh new; mv new mine.sh; \
                  until grep -q agree printed || ! kill -0 $!; do sleep 0.05; done; kill $!; wait; cat printed";
    let ran = place.write("gen.sh", "#!/bin/sh\necho 1").run(script).prints("mine.sh agreed");
    assert!(!ran.out.contains("interrupted"), "{}", ran.out);
}
