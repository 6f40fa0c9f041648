//! The samples that people and their tools leave.

use super::{BRIEFLY, RIGHT, WRONG_FROM_7, doubling};
use crate::{Place, Ran};

fn without_helpers() -> Place {
    let place = Place::new();
    place.script("a.sh", WRONG_FROM_7).script("mine.sh", RIGHT);
    place
}

fn check(place: &Place, program: &str) -> Ran {
    place.run(&format!("twinsolve check {program} {BRIEFLY} --no-save"))
}

#[test]
fn each_layout_is_read() {
    for (input, answer) in [
        ("in1.txt", "ans1.txt"),
        ("in_12.txt", "out_12.txt"),
        ("input.txt", "output.txt"),
        ("Input2.txt", "Output2.txt"),
        ("sample_input_1.txt", "sample_output_1.txt"),
        ("a_1.in", "a_1.ans"),
        ("task.inp", "task.out"),
        ("test/sample-1.in", "test/sample-1.out"),
        ("tests/sample-1.in", "tests/sample-1.out"),
        ("tests/01", "tests/01.a"),
        ("samples/1.in", "samples/1.ans"),
        ("in/000.txt", "out/000.txt"),
        ("tests/in/a1.in", "tests/out/a1.out"),
        ("input/input00.txt", "output/output00.txt"),
    ] {
        let place = without_helpers();
        place.write(input, "8\r\n").write(answer, "16");
        place.run(check(&place, "a.sh").exits(1).prints(input).reproduce()).exits(1);
        check(&place, "mine.sh").exits(0);
    }
}

#[test]
fn cph_has_tests_and_limits_for_each_source() {
    let place = without_helpers();
    let problem =
        |tests| format!(r#"{{"timeLimit": 7000, "memoryLimit": 256, "tests": [{tests}]}}"#);
    place.write(".cph/.a.sh_0a.prob", problem(r#"{"input": "8", "output": "16"}"#));
    place.write(
        ".cph/.mine.sh_1b.prob",
        problem(r#"{"input": "1\r\n", "output": "2"}, {"input": "5", "output": ""}"#),
    );
    check(&place, "a.sh").exits(1).prints("test 1 of .cph/.a.sh_0a.prob");
    check(&place, "mine.sh").exits(0).prints("on 1 case").prints("the judge allows 7 s");
    check(place.write(".cph/.a.sh_0a.prob", "{\"tests\": [{"), "a.sh")
        .refuses(".a.sh_0a.prob: EOF");
}

#[test]
fn atcoder_tools_has_a_tolerance() {
    let place = without_helpers();
    place.write("in_1.txt", "1").write("out_1.txt", "2.0004");
    check(&place, "a.sh").exits(1);
    let judge = r#""judge": {"judge_type": "decimal", "error_type": "absolute", "diff": 1e-3}"#;
    place.write("metadata.json", format!(r#"{{"sample_in_pattern": "in_*.txt", {judge}}}"#));
    check(&place, "a.sh").exits(0);
}

#[test]
fn what_an_earlier_run_left_is_no_right_answer() {
    let place = doubling();
    place.write("input.txt", "8").write("output.txt", "17");
    check(&place, "mine.sh").exits(0).remarks("input.txt is left out");
    place.write("data.in", "8").write("data.out", "17");
    check(&place, "mine.sh").refuses("from data.out. If that is stale, delete it");
    place.write("loop.bat", "mine.exe <data.in >data.out\r\n");
    check(&place, "mine.sh")
        .exits(0)
        .remarks("data.out is not taken for a right answer, as loop.bat writes it");
    place
        .write("out/1.txt", "17")
        .write("in/1.txt", "8")
        .write("all.sh", "for f in in/*; do ./mine < $f > out/$(basename $f); done");
    place
        .write("sum.in", "8")
        .write("sum.out", "17")
        .write("old.c", "#define T \"sum\"\nfreopen(T \".out\", \"w\", stdout);");
    check(&place, "mine.sh").exits(0).remarks("likewise 2 more files");
    place.write("a.in", "8").run("cp /bin/true a.out").exits(0);
    check(&place, "mine.sh").exits(0);
}
