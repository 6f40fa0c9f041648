//! Which file has which role.

use super::{CHECK, GENERATOR, RIGHT, c, doubling};
use crate::Place;

#[test]
fn roles_are_said_at_the_start() {
    let place = doubling();
    place
        .script("validator.sh", "true")
        .write("test/sample-1.in", "1")
        .write("test/sample-1.out", "2");
    let ran = place.run(&format!("{CHECK} ./mine.sh")).exits(0).prints("on 30 cases");
    let roles = "loose files\n  checked    ./mine.sh\n  reference  ./brute.sh\n  generator  ./gen.sh\n  \
                 validator  ./validator.sh\n  cases      1 sample\n";
    ran.remarks(roles);
}

#[test]
fn a_role_that_is_missing_or_ambiguous_shows_the_flag_to_add() {
    for (change, cause) in [
        ("rm brute.sh", "no reference solution: add a file such as brute.cpp, or --reference FILE"),
        ("rm gen.sh", "no generator: add a file such as gen.py, or --generator FILE"),
        ("cp brute.sh naive.sh", "Add --reference ./brute.sh or --reference ./naive.sh"),
        ("cp gen.sh checker1.sh; cp gen.sh checker2.sh", "Add --checker ./checker1.sh or"),
        (
            "touch checker.rb",
            "checker.rb is no executable, and in no language that twinsolve builds. Add --checker",
        ),
        ("mv brute.sh brute.cs; chmod -x brute.cs", "Add --reference COMMAND"),
    ] {
        doubling().run(&format!("{change}; {CHECK} ./mine.sh")).refuses(cause);
    }
    doubling().run(CHECK).refuses("Name the PROGRAM");
}

#[test]
fn a_program_is_never_its_own_reference() {
    let place = doubling();
    place
        .run(&format!("{CHECK} $PWD/brute.sh"))
        .refuses("cannot be its own reference. Add --reference");
    place.run(&format!("{CHECK} ./mine.sh --reference ././mine.sh")).refuses("its own reference");
    place
        .run(&format!("mv wrong.sh slow.sh; {CHECK} ./slow.sh"))
        .exits(1)
        .remarks("reference  ./brute.sh");
}

#[test]
fn flags_serve_an_empty_folder_and_no_shell_runs() {
    let place = Place::new();
    place
        .script("my ref", RIGHT)
        .script("tools/print", "echo \"$2\" >> seen; echo $((${1#s=} % 100)); test $# = 2");
    let flags = "--reference './my ref' --generator 'tools/print s={seed} \"$(touch pwned) *\"'";
    let ran = place.run(&format!(
        "mkdir empty; twinsolve check empty --seed 1 --shrink-time 1ms --json {flags} -- echo 1"
    ));
    place.run(ran.exits(1).json()["counterexample"]["reproduce"].as_str().unwrap()).exits(1);
    assert!(place.read("seen").starts_with("$(touch pwned) *\n") && !place.path("pwned").exists());
    place.run("twinsolve check empty cat --reference \"it's\"").refuses("a quote is not closed");
}

#[test]
fn generators_take_turns_with_seeds_below_2_to_the_31() {
    let place = doubling();
    for name in ["gen.sh", "generator2.sh"] {
        place.script(name, &format!("echo {name} $1 >> seeds; {GENERATOR}"));
    }
    place.run(&format!("{CHECK} ./mine.sh --jobs 1")).exits(0);
    let seeds = place.read("seeds");
    let mut turns: Vec<(&str, &str)> =
        seeds.lines().map(|line| line.split_once(' ').unwrap()).collect();
    // These find out how a generator is seeded.
    turns.retain(|turn| !turn.1.starts_with("12345678") && turn.1 != "317");
    assert_eq!(turns[..2], [("gen.sh", "1"), ("generator2.sh", "1")]);
    let round = &turns[..20];
    assert_eq!(round.iter().filter(|turn| turn.0 == "gen.sh").count(), 10);
    assert!(turns.iter().all(|turn| turn.1.parse::<i32>().unwrap() >= 0));
}

#[test]
fn flags_for_one_kind_of_problem_are_refused_for_the_other() {
    for (command, cause) in [
        ("check puyo --reference cat", "--reference cat is for a problem in a folder"),
        ("gen puzzle --tolerance 0.1", "is for a problem in a folder"),
        ("check . --solver fast", "--solver is for puyo and puzzle"),
        ("solve . --trace", "not for a folder"),
        ("gen . --batch", "not for a folder"),
        ("gen mine.sh", "the current folder is `.`"),
        ("check . cat --tolerance nan", "such as 1e-6"),
        ("check . cat --include nowhere", "--include needs a folder"),
    ] {
        doubling().run(&format!("twinsolve {command}")).refuses(cause);
    }
}

#[test]
fn a_testcase_ac_problem_checks_its_other_right_solutions() {
    let place = Place::new();
    place.write(
        "metadata.yaml",
        "title: \"$(x)\"\ntimeLimitMs: 9000\nmemoryLimitMb: 64\ncodes:\n  correct_b.cpp: cpp14",
    );
    place
        .script("correct_a.sh", RIGHT)
        .script("generator_1.sh", GENERATOR)
        .script("singlegen_1.sh", "echo 500");
    place
        .write("singlegen_1.sh.out", "1000")
        .write("testcase_1.txt", "3")
        .write("sample.in.txt", "4")
        .write("sample.out.txt", "8");
    place
        .run(CHECK)
        .exits(0)
        .prints("it is the only right solution")
        .remarks("1 sample, 2 other fixed cases");

    place.write("correct_b.cpp", c("printf(\"%d\", 2 * n * (__cplusplus == 201402));"));
    place.write("correct_c.cpp", c("printf(\"%d\", 2 * n * (__cplusplus > 202002));"));
    let ran = place.run(CHECK).exits(0).prints("each of 2 right solutions agreed");
    ran.prints("allows 9 s").prints("allows 64 MB").remarks("reference  ./correct_a.sh");

    place.script("correct_d.sh", "read n; echo $((2 * n % 1000))");
    let json = place.run(&format!("rm *.cpp; {CHECK} --json")).exits(1).json();
    assert_eq!([&json["subject"], &json["counterexample"]["input"]], ["./correct_d.sh", "500\n"]);
}

#[test]
fn testlib_is_found_above_the_source_or_by_a_flag() {
    let place = Place::new();
    let generator = "#include \"testlib.h\"\nint main(int n, char **words) { puts(words[1]); }";
    place.write("a/b/gen.c", generator).write("elsewhere/testlib.h", "#include <stdio.h>");
    place.run("twinsolve gen a/b").refuses("put it beside the source or pass --include DIR");
    place.run("twinsolve gen a/b --include elsewhere").exits(0);
    place.run("mkdir third_party; mv elsewhere third_party/testlib; twinsolve gen a/b").exits(0);
    place.run("mv third_party/testlib/testlib.h a; cd a/b; twinsolve gen .").exits(0);
}

#[test]
fn only_what_is_plainly_a_case_is_run() {
    let place = doubling();
    for name in
        ["MANIFEST.in", "Makefile.in", "config.h.in", "setup.py.in", "a.in.swp", "testcases.md"]
    {
        place.write(name, "include *");
    }
    place.write("scratch.in", "").write("pair.in", "\r\n").write("pair.out", "");
    let replay = "twinsolve replay . -- ./wrong.sh";
    place.run(replay).refuses("no stored case");
    place
        .run(&format!("{CHECK} ./mine.sh"))
        .exits(0)
        .remarks("named as build files: ./MANIFEST.in");

    place.run("rm brute.sh");
    for (input, answer) in [("1.IN", "1.OUT"), ("2.In", "2.ans"), ("a.in.3b", "a.out.3b")] {
        place.write(input, "50").write(answer, "100");
        place.run(&format!("{replay}; code=$?; rm {input}; exit $code")).exits(1).prints(input);
    }
}

#[test]
fn an_old_build_or_a_longer_word_is_no_second_helper() {
    let place = doubling();
    place.write("gen.c", c("puts(\"1\");")).write("old.c", c("abort();"));
    place.script("general_notes.sh", "exit 1");
    let ran =
        place.run(&format!("cc old.c -o gen.bin && cp gen.bin generator && {CHECK} ./mine.sh"));
    ran.exits(0).remarks("generator  gen.c, ./gen.sh\n");
}
