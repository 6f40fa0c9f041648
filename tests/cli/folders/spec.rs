//! Folders whose legal inputs come from a statement or a spec.

use super::{CHECK, CHECK_AND_SHRINK, RIGHT, WRONG_FROM_7};
use crate::Place;

const STATEMENT: &str = "Constraints\n1 <= N <= 20\n\nInput\nN\n\nOutput\nPrint twice N.\n\n\
                         Sample Input 1\n3\n\nSample Output 1\n6\n";

/// No generator: a statement, a reference, and a right and a wrong program to check.
fn stated(statement: &str) -> Place {
    let place = Place::new();
    place.write("statement.txt", statement).script("correct.sh", RIGHT);
    place.script("mine.sh", RIGHT).script("wrong.sh", WRONG_FROM_7);
    place
}

fn with_the_constraint(sentence: &str) -> Place {
    stated(&STATEMENT.replace("<= 20\n", &format!("<= 20\n{sentence}\n")))
}

#[test]
fn a_statement_is_generator_validator_and_samples() {
    let place = stated(STATEMENT);
    place.script("strict.sh", "read n; [ $n -ge 1 ] && [ $n -le 20 ] && echo $((2 * n))");
    let passed =
        place.run(&format!("{CHECK} ./strict.sh")).exits(0).prints("1 sample").prints("drawn");
    assert!(!passed.out.contains("warning: there is no"));

    let failed = place.run(&format!("{CHECK_AND_SHRINK} ./wrong.sh --json")).exits(1).json();
    assert_eq!(failed["counterexample"]["input"], "7\n");
    place.run("twinsolve replay . -- ./wrong.sh").exits(1);
}

#[test]
fn an_open_line_makes_a_failure_a_question_until_the_user_finishes_it() {
    let place = with_the_constraint("N is no friend of seven.");
    let questioned = place.run(&format!("{CHECK_AND_SHRINK} ./wrong.sh")).exits(3);
    questioned.prints("\n7\n").prints("check it by eye against “N is no friend of seven”");
    assert!(!place.path("corpus").exists());
    place.run(&format!("{CHECK} ./mine.sh")).exits(0).prints("are unchecked");

    place.run("twinsolve init").exits(0).prints("1 open line");
    let finished = place.read("input.spec").replace("? N is no friend of seven.", "N % 7 != 0");
    place.write("input.spec", &finished).run("twinsolve init").refuses("never replaced");
    assert_eq!(place.read("input.spec"), finished);
    place
        .run(&format!("{CHECK_AND_SHRINK} ./wrong.sh"))
        .exits(1)
        .prints("\n8\n")
        .prints("1 sample");
}

#[test]
fn a_sample_that_does_not_fit_leaves_nothing_vouched_for() {
    with_the_constraint("N is even.")
        .run(&format!("{CHECK} ./wrong.sh"))
        .exits(3)
        .prints("sample 1 of statement.txt does not fit");

    let place = stated(STATEMENT);
    place.write("input.spec", "N\n5 <= N <= 20\n");
    place.run(&format!("{CHECK} ./mine.sh")).refuses("it breaks `5 <= N <= 20`, as N = 3");
    place.write("input.spec", "N\n1 <= N <= M\n");
    place.run(&format!("{CHECK} ./mine.sh")).refuses("input.spec: line 2, column 11");
}

#[test]
fn where_several_answers_are_right_a_difference_is_no_verdict() {
    let place = stated(&STATEMENT.replace("Print twice N.", "Print any even number."));
    place.script("other.sh", "echo 0").script("crash.sh", "read n; echo 6; [ $n = 3 ]");
    place
        .run(&format!("{CHECK} ./other.sh"))
        .exits(3)
        .prints("Print any even number")
        .prints("--checker none");
    place.run(&format!("{CHECK} ./mine.sh --reference ./other.sh")).exits(3);
    place.run(&format!("{CHECK} ./crash.sh")).exits(1).prints("crash");
    place.run(&format!("{CHECK} ./other.sh --checker none")).exits(1);
}

#[test]
fn a_stated_tolerance_is_used() {
    let place = stated(&STATEMENT.replace("twice N.", "twice N. The absolute error may be 1e-3."));
    place.script("near.sh", "read n; echo $((2 * n)).0001");
    place.run(&format!("{CHECK} ./near.sh")).exits(0);
    place.run(&format!("{CHECK} ./near.sh --tolerance 1e-9")).exits(1);
}

#[test]
fn a_spec_and_a_validator_each_have_a_veto() {
    let place = stated(STATEMENT);
    place.script("validator.sh", "read n; [ $n -lt 7 ] && [ $n -gt -9 ]");
    place.script("positive.sh", "read n; echo $((n >= 1 && n < 7 ? 2 * n : -1))");
    place.run(&format!("{CHECK} ./positive.sh")).exits(0).prints("drawn");

    place.script("gen.sh", "echo 2");
    place.run(&format!("{CHECK} ./positive.sh")).exits(0).prints("generated").prints("drawn");
    place.script("gen.sh", "echo 0");
    place
        .run(&format!("{CHECK} ./mine.sh"))
        .refuses("the generator printed an illegal input: it does not fit statement.txt");
    place.run(&format!("{CHECK} ./mine.sh --spec none")).exits(0);
}

#[test]
fn a_brute_force_is_trusted_only_on_values_like_the_samples() {
    let place = stated(&STATEMENT.replace("<= 20", "<= 1000"));
    place.script("brute.sh", "read n; echo $((n < 500 ? 2 * n : 0))");
    place
        .run(&format!("{CHECK} ./mine.sh --reference ./brute.sh"))
        .exits(3)
        .prints("is a brute force");
}

#[test]
fn gen_prints_from_a_spec_alone() {
    let place = Place::new();
    place.write("other.txt", "N\nP_1 ... P_N\nN = 2\nP_i: permutation\n");
    let printed =
        place.run("twinsolve gen . --spec other.txt --cases 20 --seed 1 | sort -u").exits(0);
    assert_eq!(printed.out, "\n1 2\n2\n2 1\n");

    place.script("correct.sh", "echo 1").script("wrong.sh", "read n; read first rest; echo $first");
    place
        .run(&format!("{CHECK_AND_SHRINK} ./wrong.sh --spec other.txt"))
        .exits(1)
        .prints("\n2\n2 1\n");
}

#[test]
fn samples_alone_are_edited_and_init_drafts_from_them() {
    let place = Place::new();
    place.write("sample1.in", "3\n5 9 2\n").write("sample1.out", "9\n");
    place.write("sample2.in", "4\n1 8 3 3\n").write("sample2.out", "8\n");
    place.script("correct.sh", "read n; tr ' ' '\\n' | sort -n | tail -n 1");
    place.script("second.sh", "read n; read first second rest; echo $second");
    place.script("copy.sh", "read n; tr ' ' '\\n' | sort -nr | head -n 1");
    place.run(&format!("{CHECK} ./second.sh")).exits(3).prints("editing another");
    place.run(&format!("{CHECK} ./copy.sh")).exits(0).prints("For a real search");

    place.write("statement.md", "## Input\nThe first line has n, and the second has n numbers.\n");
    place
        .run("twinsolve init")
        .exits(0)
        .remarks("statement.md is not used")
        .prints("N\nA_1 ... A_N\n")
        .prints("2 open lines");
}
