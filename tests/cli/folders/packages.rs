//! What the specifications of packages say, beyond their cases and their validators.

use serde_json::Value;

use super::icpc::package;
use super::{CHECK, GENERATOR, RIGHT, c};
use crate::Place;

const CURRENT: &str = "problem_format_version: 2025-09\n";

#[test]
fn submissions_yaml_files_solutions_and_names_their_entry_points() {
    let place = package(&format!("{CURRENT}limits: {{time_limit: 9}}"));
    let wrong = c("printf(\"%d\", 2 * n % 100);");
    for name in [
        "mine/w.c",
        "other/w.c",
        "accepted/-old.c",
        "accepted/x y.c",
        "accepted/pascal.c",
        "run_time_error/w.c",
    ] {
        place.write(&format!("p/submissions/{name}"), &wrong);
    }
    place
        .write("p/submissions/accepted/two/a.c", c("printf(\"%d\", 2 * n);"))
        .write("p/submissions/accepted/two/main.js", "");
    let settings =
        "mine: {required: [WA]}\n'*/pas*.{c,h}': {language: pascal}\naccepted/two: {language: c}";
    let ran = place
        .write("p/submissions/submissions.yaml", settings)
        .run("twinsolve check p")
        .exits(0)
        .prints("each of 2");
    ran.remarks("ignores such names: p/submissions/accepted/-old.c")
        .remarks("neither right nor wrong: p/submissions/other/w.c")
        .remarks("cannot build them: p/submissions/accepted/pascal.c");
    let ran = place.run("twinsolve mutants p --shrink-time 1ms").exits(0).prints("caught 2 of 2");
    assert_eq!(
        ran.prints("run_time_error/w.c fails p/data/secret/large/1.in, but")
            .out
            .matches(", but")
            .count(),
        1
    );
    place
        .write("p/submissions/submissions.yaml", "mine: {required: [OLE]}")
        .run("twinsolve check p")
        .refuses("required must list");
}

#[test]
fn constants_reach_a_groups_arguments_and_malformed_ones_are_refused() {
    let place = package(&format!("{CURRENT}constants: {{error: 0.5}}"));
    place.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: [float_tolerance, {{error}}]",
    );
    place.run("twinsolve check p ./wrong.sh").exits(0);
    place
        .write("p/problem.yaml", CURRENT)
        .run("twinsolve check p ./wrong.sh")
        .refuses("must be a list of plain words");
}

#[test]
fn programs_run_among_their_own_files_and_those_that_are_included() {
    let place = package(&format!("{CURRENT}constants: {{factor: 2}}"));
    place
        .write("p/input_validators/v/most.txt", "60")
        .script("p/input_validators/v/run", "read n; [ $n -le $(cat most.txt) ] && exit 42");
    place
        .write("p/include/c/factor.h", "#define FACTOR {{factor}}")
        .write("p/include/default/factor.h", "no C");
    place.write("p/include/c/zero.txt", "0").write("factor.h", "#define FACTOR 3");
    let body = "int zero = 1; fscanf(fopen(\"zero.txt\", \"r\"), \"%d\", &zero); printf(\"%d\", FACTOR * n + zero);";
    place
        .write("a.c", format!("#include \"factor.h\"\n{}", c(body)))
        .run("twinsolve replay p -- a.c")
        .exits(0);
}

#[test]
fn the_rules_for_a_submission_are_kept_or_refused_by_name() {
    let (right, writes) =
        (c("printf(\"%d\", 2 * n);"), c("fopen(\"log\", \"w\"); printf(\"%d\", 2 * n);"));
    let replay = |settings: &str, source: &str| {
        package(settings).write("a.c", source).run("twinsolve replay p -- a.c")
    };
    for (settings, source, cause) in [
        ("languages: [cpp, java]", &right, "only takes these languages"),
        ("limits: {code: 0.1}", &right, "bytes of code"),
        ("limits: {output: 999}", &right, "outputs of more than"),
        ("limits: {memroy: 64}", &right, "no limit called memroy"),
        ("type: sloppy", &right, "the type sloppy"),
        ("", &writes, "allow_file_writing"),
    ] {
        replay(&format!("{CURRENT}{settings}"), source).refuses(cause);
    }
    replay("problem_format_version: 2099-01", &right).refuses("version 2099-01");
    replay(&format!("{CURRENT}allow_file_writing: true"), &writes).exits(0);
    package("")
        .write("p/static_validator/v.py", "")
        .run("twinsolve check p")
        .refuses("a static validator");

    let chatters = c(
        "for (int i = 0; i < 1 << 11; i++) fprintf(stderr, \"%1024d\", i); printf(\"%d\", 2 * n);",
    );
    replay(&format!("{CURRENT}limits: {{output: 1}}"), &chatters)
        .exits(1)
        .prints("with its standard error");
}

#[test]
fn exit_code_43_rejects_whatever_the_checker_says() {
    let place = package(CURRENT);
    place.script(
        "p/output_validator/run",
        "[ $(cat) = $(cat $2) ] && exit 42; echo 'no such file' >&2; exit 43",
    );
    place.run("twinsolve replay p -- ./wrong.sh").exits(1).prints("no such file");
}

#[test]
fn a_time_limit_is_a_multiple_of_the_resolution() {
    let place = package(&format!("{CURRENT}limits: {{time_resolution: 0.3}}"));
    place.run("twinsolve replay p -- sleep 9").exits(1).prints("after 300ms");
}

#[test]
fn mutants_leaves_a_test_for_each_solution_that_the_tests_let_through() {
    let place = package("limits: {time_limit: 9}");
    place.write("p/input.spec", "N\n\n1 <= N <= 60\n");
    place.write("p/submissions/wrong_answer/seen.c", c("puts(\"2\");"));
    place.write("p/submissions/wrong_answer/unseen.c", c("printf(\"%d\", 2 * n + (n > 55));"));
    let lines = place.run("twinsolve mutants p --seed 1 --json").exits(0).out;
    let tests = Vec::from_iter(
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["tests"].take()),
    );
    assert_eq!([&tests[0]["let_it_through"], &tests[1]["let_it_through"]], [false, true]);
    assert!(tests[0]["new_test"].is_null() && tests[0]["bounds_missed"].to_string().contains("60"));
    let new_test = tests[1]["new_test"].as_str().unwrap();
    assert_eq!(
        [place.read(new_test), place.read(&new_test.replace(".in", ".ans"))],
        ["56\n", "112"]
    );

    let ran = place
        .run("twinsolve mutants p --seed 1")
        .exits(0)
        .prints("PASSES")
        .prints("let 1 of 2 through");
    ran.prints(&format!("Add {new_test}")).prints("No test reaches: ");
    place
        .run("mv p/missing-tests/* p/data/secret; twinsolve mutants p --shrink-time 1ms")
        .exits(0)
        .prints("let 0 of 2");

    place.write("p/submissions/wrong_answer/seen.c", c("puts(\"0\"); return n == 50;"));
    place
        .run("twinsolve mutants p --shrink-time 1ms")
        .exits(0)
        .prints("seen.c fails p/data/sample/1.in, but");
    place
        .write("p/data/secret/small.ans", "7")
        .run("twinsolve mutants p")
        .refuses("gets a fixed case wrong");
}

#[test]
fn testcase_ac_has_default_limits_small_seeds_and_more_time_only_under_boj() {
    let place = Place::new();
    place
        .script("correct_a.sh", RIGHT)
        .script("generator.sh", &format!("[ $1 -lt 1000000000 ] && {GENERATOR}"));
    place.script("python3", RIGHT).script("pypy3", RIGHT);
    place.run(&format!("{CHECK} ./python3")).exits(0).prints("8 s").prints("544 MB");
    place.run(&format!("{CHECK} ./pypy3")).exits(0).prints("640 MB");
    let under_koi = format!("mkdir -p koi/1; cp *.sh python3 koi/1; cd koi/1; {CHECK} ./python3");
    place.run(&under_koi).exits(0).prints("allows 2 s").prints("allows 256 MB");

    place.write("correct_b.c", "no C").write("metadata.yaml", "codes: {correct_b.c: csharp}");
    place.run(CHECK).exits(0).remarks("cannot build them: ./correct_b.c");
}

#[test]
#[ignore = "needs Python"]
fn a_folder_of_scripts_starts_from_its_entry_point_and_is_not_guessed_at() {
    let place = package(CURRENT);
    place.write("p/submissions/accepted/two/lib.py", "two = 2");
    place.write("p/submissions/accepted/two/solve.py", "import lib\nprint(lib.two * int(input()))");
    place.run("twinsolve replay p").exits(0).prints("nothing says which of its files");
    place.write("p/submissions/submissions.yaml", "accepted/two: {entrypoint: solve.py}");
    place.run("twinsolve replay p").exits(0).prints("each of 2");
    place.write("p/submissions/submissions.yaml", "accepted/two:\n  entrypoint:\u{a0}solve.py");
    place.run("twinsolve replay p").refuses("must hold keys and their values");
}
