//! A checker with no reference beside it.

use super::{BRIEFLY, CHECK_AND_SHRINK, c, doubling};
use crate::{Place, Ran};

fn check(checker: &str, program: &str) -> (Place, Ran) {
    let place = doubling();
    place.script("checker.sh", checker).run("rm brute.sh");
    let ran = place.run(&format!("twinsolve check {program} {BRIEFLY}"));
    (place, ran)
}

const DOUBLE: &str = "read n < $1; read out < $2; test \"$out\" = $((2 * n))";

#[test]
fn it_passes_fails_and_shrinks() {
    assert!(
        !check(DOUBLE, "mine.sh")
            .1
            .exits(0)
            .prints("with no reference")
            .out
            .contains("no answer to")
    );
    let (place, ran) = check(DOUBLE, "wrong.sh");
    place.run(ran.exits(1).reproduce()).exits(1);
    place
        .script("validator.sh", "read n; test $n -ge 0 -a $n -lt 100")
        .script("gen.sh", "echo $(($1 % 50 + 50))");
    place.write("sample.in", "1").write("sample.out", "2");
    place.run(&format!("{CHECK_AND_SHRINK} --no-corpus ./wrong.sh")).exits(1).prints("\n7\n");
}

#[test]
fn one_that_cannot_judge_alone_gives_no_verdict() {
    check("read out < $2; read answer < $3; test \"$out\" = \"$answer\"", "mine.sh")
        .1
        .refuses("reads the file ANSWER");
    check("read n; read out; test \"$out\" = $((2 * n + 0))", "mine.sh")
        .1
        .exits(3)
        .prints("has accepted no output");
    check("true", "wrong.sh").1.refuses("accepts plainly wrong outputs");
}

#[test]
fn one_that_takes_no_paths_is_not_called_and_leaves_a_doubt() {
    let place = doubling();
    place.write("checker.c", c("return 1;").replace("int argc, char **argv", "void"));
    place
        .run(&format!("twinsolve check mine.sh {BRIEFLY}"))
        .exits(0)
        .remarks("not taken for a checker");
    place.run(&format!("twinsolve check wrong.sh {BRIEFLY}")).exits(3).prints("--checker none");
}
