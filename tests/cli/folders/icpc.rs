//! ICPC packages.

use super::{RIGHT, WRONG_FROM_7, c};
use crate::Place;

pub(super) fn package(settings: &str) -> Place {
    let place = Place::new();
    place
        .write("p/problem.yaml", settings)
        .write("p/submissions/accepted/a.c", c("printf(\"%d\", 2 * n);"));
    for (name, number) in [("sample/1", 1), ("secret/small", 3), ("secret/large/1", 50)] {
        place.write(&format!("p/data/{name}.in"), format!("{number}\n"));
        place.write(&format!("p/data/{name}.ans"), format!("{}\n", 2 * number));
    }
    place.script("right.sh", RIGHT).script("wrong.sh", WRONG_FROM_7);
    place
}

#[test]
fn accepted_solutions_agree_and_wrong_ones_are_caught() {
    let place = package("name: Double");
    place.write(
        "p/submissions/accepted/parts/main.c",
        format!("int twice(int);\n{}", c("printf(\"%d\", twice(n));")),
    );
    place.write("p/submissions/accepted/parts/a.c", "int twice(int n) { return 2 * n; }");
    place
        .write("p/submissions/accepted/b.hs", "")
        .write("p/submissions/accepted/c.py", "#!/usr/bin/python2");
    place.write("p/submissions/wrong_answer/w.c", c("printf(\"%d\", 2 * n % 100);"));
    place.write("p/submissions/run_time_error/r.c", c("abort();"));
    let ran = place
        .run("twinsolve check p")
        .exits(0)
        .prints("each of 2 right solutions agreed with the reference on 3 cases");
    ran.remarks("cannot build them: p/submissions/accepted/b.hs, p/submissions/accepted/c.py");
    place.run("twinsolve mutants p").exits(0).prints("caught 2 of 2").prints("crash");

    place
        .run("twinsolve check p ./wrong.sh")
        .exits(1)
        .prints("failed on case 3")
        .prints("p/corpus/failures/");
    place.run("twinsolve check p ./wrong.sh").exits(1).prints("failed on case 1");
    place.run("twinsolve check p ./right.sh").exits(0).prints("on 3 cases");
    assert_eq!(place.run("echo 4 | twinsolve solve p").exits(0).out, "8");
    place.run("twinsolve gen p").refuses("--generator");
}

#[test]
fn multi_pass_and_scored_problems_are_refused_by_name() {
    for (settings, name) in [
        ("validation: custom interactive", "is missing. Add --interactor"),
        ("validation: custom score", "scored problems"),
        ("type: scoring", "scored problems"),
        ("type: [pass-fail, multi-pass]", "multi-pass problems"),
        ("type: submit-answer", "submit-answer problems"),
    ] {
        package(settings).run("twinsolve check p ./right.sh").refuses(name);
    }
    package("")
        .write("p/data/secret/small.yaml", "args: [x]")
        .run("twinsolve check p cat")
        .refuses("arguments");
    package("validation: custom").run("twinsolve check p cat").refuses("Add --checker");
}

#[test]
fn the_default_validator_takes_the_flags_of_the_package_and_of_each_group() {
    let legacy = package("validator_flags: float_absolute_tolerance 1.5");
    legacy.run("twinsolve check p ./wrong.sh").exits(0);
    legacy.run("twinsolve check p ./wrong.sh --tolerance 1e-9").exits(1);
    package("validator_flags: sloppy")
        .run("twinsolve check p ./right.sh")
        .refuses("no flag sloppy");

    let place = package("problem_format_version: 2025-09");
    place.write(
        "p/data/secret/large/test_group.yaml",
        "output_validator_args: [float_tolerance, 0.02]",
    );
    place.write("p/data/sample/1.ans", "Two\n").script("two.sh", "./wrong.sh | sed s/^2$/tWO/");
    place.run("twinsolve check p ./two.sh").exits(0);
    place.write("p/data/sample/1.yaml", "output_validator_args: [case_sensitive]");
    place.run("twinsolve check p ./two.sh").exits(1).prints("fails a sample itself");
    place.run("twinsolve replay p p/corpus -- ./two.sh").exits(1);
}

#[test]
fn an_output_validator_keeps_its_own_convention() {
    let validator = "[ $(($(cat) / $4)) = $(cat $1) ] && [ -s $2 ] && exit 42\necho no > $3judgemessage.txt; exit 43";
    let legacy = package("validation: custom\nvalidator_flags: '2'");
    legacy
        .script("p/output_validators/v/build", "cp script run")
        .script("p/output_validators/v/script", validator);
    legacy.run("twinsolve check p ./wrong.sh").exits(0);
    legacy.run("twinsolve check p -- echo 0").exits(1).prints("The checker says: no");
    assert!(!legacy.path("p/output_validators/v/run").exists());

    let place = package("problem_format_version: 2025-09\nconstants:\n  code: {value: 42}");
    place
        .write("p/output_validator/v.c", c("return n > 0 ? {{code}} : 43;"))
        .run("twinsolve check p ./wrong.sh")
        .exits(0);
    place
        .write("p/output_validator/v.c", c("return 0;"))
        .run("twinsolve check p ./right.sh")
        .refuses("exit code 0");
}

#[test]
fn input_validators_get_their_flags_and_ctd_needs_checktestdata() {
    let place = package("");
    place.write("p/input_validators/most.c", c("return argc > 1 && n > atoi(argv[1]) ? 43 : 42;"));
    place.write("p/data/testdata.yaml", "input_validator_flags: '10'");
    place.run("twinsolve check p ./right.sh").refuses("large/1.in is an illegal input");
    place.write(
        "p/data/secret/large/testdata.yaml",
        "input_validator_flags: {name: most, flags: '50'}",
    );
    place.run("twinsolve check p ./right.sh --cases 50").exits(0);

    place.write("p/input_validators/format.ctd", "50").run("rm p/input_validators/most.c");
    let check = "twinsolve=$(command -v twinsolve); PATH=$PWD/bin $twinsolve check p ./right.sh";
    place.run(check).exits(0).remarks("checktestdata is not installed");
    place.script("bin/checktestdata", "read most < $1; read n; [ $n -lt $most ]");
    place
        .run(check)
        .refuses("large/1.in is an illegal input: the validator p/input_validators/format.ctd");
}

#[test]
fn the_time_limit_is_stated_or_follows_from_the_accepted_solutions() {
    let sleeps = format!("{RIGHT}; [ $n != 50 ] || sleep $1");
    let stated =
        package("problem_format_version: 2025-09\nlimits:\n  time_limit: 0.2\n  output: 1");
    stated
        .script("sleeps.sh", &sleeps)
        .run("twinsolve replay p -- ./sleeps.sh 9")
        .exits(1)
        .prints("after 200ms");
    stated.run("twinsolve replay p --timeout 60s -- yes").exits(1).prints("printed more than 1 MB");

    let place = package("limits:\n  time_multiplier: 20");
    place
        .script("sleeps.sh", &sleeps)
        .write("p/submissions/accepted/a.c", c("usleep(300000); printf(\"%d\", 2 * n);"));
    place.run("twinsolve replay p -- ./sleeps.sh 1.2").exits(0);
    place.write("p/problem.yaml", "limits:\n  time_multiplier: 0.01");
    place.run("twinsolve replay p -- ./sleeps.sh 9").exits(1).prints("after 1s");
    place
        .write("p/.timelimit", "0.1")
        .run("twinsolve replay p -- ./sleeps.sh 9")
        .exits(1)
        .prints("after 100ms");
}

#[test]
fn an_edit_keeps_the_flags_of_its_group() {
    let place = package("problem_format_version: 2025-09");
    place.write("p/input_validators/v.c", c("return n >= 1 && n <= 100 ? 42 : 43;"));
    place.write(
        "p/data/secret/large/test_group.yaml",
        "output_validator_args: [float_tolerance, 0.5]",
    );
    place.script("near.sh", "read n; [ $n -gt 90 ] && echo $((2 * n)).1 || echo $((2 * n))");
    let check = "twinsolve check p --seed 1 --cases 60 --no-save ./near.sh";
    place.run(check).exits(1).prints("(edited)");
    place.run(&format!("rm p/data/*/*.in; {check}")).exits(0).prints(" edited (");
}

/// It crashes beyond 100, which only the package's validators know to be illegal.
fn with_a_program_that_needs_legal_input() -> Place {
    let place = package("");
    place.script("right.sh", &format!("{RIGHT}; [ $n -le 100 ]"));
    place
}

#[test]
fn an_input_validator_accepts_by_42_alone() {
    let place = with_a_program_that_needs_legal_input();
    let check = "twinsolve check p --seed 1 --cases 60 ./right.sh";
    place.write("p/input_validators/v.c", c("return n >= 1 && n <= 100 ? 42 : 0;"));
    place.run(check).exits(0).prints(" edited (");
    place.write("p/input_validators/v.c", c("return 0;")).run(check).refuses("only exit code 42");
}

#[test]
fn a_validator_that_cannot_be_run_leaves_edits_unchecked() {
    for (name, content) in [("range.viva", "<n (n <= 100)>;"), ("range.c", "#include \"lost.h\"")] {
        let place = with_a_program_that_needs_legal_input();
        place.write(&format!("p/input_validators/{name}"), content);
        let check = "twinsolve check p --seed 1 --cases 60";
        place.run(&format!("{check} ./right.sh")).exits(0).remarks(name);
        place.write("p/input_validators/v.c", c("return n >= 1 && n <= 1000 ? 42 : 43;"));
        place.run(&format!("{check} ./right.sh")).exits(0).prints("on 3 cases");
        let found =
            &place.run(&format!("{check} --json ./wrong.sh")).exits(1).json()["counterexample"];
        assert_eq!([&found["input"], &found["unvalidated"]], ["50\n", "7\n"]);
    }
}

#[test]
fn a_new_case_is_judged_as_all_secret_cases_are() {
    let place = package("problem_format_version: 2025-09");
    place.write(
        "p/data/secret/large/test_group.yaml",
        "output_validator_args: [float_tolerance, 0.5]",
    );
    let replay = "echo 60 | twinsolve replay p - -- ./wrong.sh";
    place.run(replay).exits(1);
    place.run(&format!("rm p/data/secret/small.*; {replay}")).exits(0);
}
