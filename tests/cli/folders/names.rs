//! `check PROGRAM` in the folders that people have, and what it says when they are unclear.

use super::{BRIEFLY, GENERATOR, RIGHT, WRONG_FROM_7, c, doubling};
use crate::{Place, Ran};

const TRIPLE: &str = "read n; echo $((3 * n))";
const DRAWS: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
                     int main(int n, char **argv) { srand(atoi(argv[1])); printf(\"%d\\n\", rand() % 100); }";

fn check(place: &Place, words: &str) -> Ran {
    place.run(&format!("twinsolve check {BRIEFLY} {words}"))
}

#[test]
fn a_program_is_checked_in_its_own_folder_with_helpers_by_position() {
    let place = doubling();
    place.run("mkdir a; mv *.sh a").exits(0);
    place
        .run(check(&place, "a/wrong.sh").exits(1).remarks("reference  a/brute.sh").reproduce())
        .exits(1);
    place.script("triple", TRIPLE).script("zero", "echo 0");
    check(&place, "a/mine.sh ./triple ./zero --no-corpus").exits(0).remarks("generator  ./zero\n");
    place.run(check(&place, "a/mine.sh ./triple").exits(1).reproduce()).exits(1);
    check(&place, "a/mine.sh ./triple ./zero 5").refuses("5 is one word too many");
    check(&place, "a/mine.sh ./triple --reference ./zero").refuses("given twice");
    check(&place, "missing.cpp").refuses("there is no such file");
}

#[test]
fn problems_that_share_a_folder_keep_their_own_helpers_cases_and_failures() {
    let place = Place::new();
    place
        .write("A.c", c("printf(\"%d\", 2 * n + (n == 3));"))
        .write("B.C", "int main() {}")
        .write("c.c", c("printf(\"%d\", 3 * n);"));
    place
        .script("A__Good.sh", RIGHT)
        .script("a-gen.sh", GENERATOR)
        .script("brute_B.sh", "exit 1")
        .script("genB.sh", "exit 1");
    place.write("B_1.in", "5").write("B_1.ans", "0").write("c_1.in", "3").write("c_1.ans", "9");
    check(&place, "A.c")
        .exits(1)
        .remarks("reference  ./A__Good.sh\n  generator  ./a-gen.sh\nA.c failed");
    check(&place, "c.c")
        .exits(0)
        .remarks("cases      1 sample\n")
        .remarks("left out 1 saved failure");
}

#[test]
fn the_usual_name_wins_and_std_is_the_last_resort() {
    let place = doubling();
    place.script("std.sh", TRIPLE).script("ac.sh", TRIPLE).write("data.c", DRAWS);
    check(&place, "mine.sh").exits(0).remarks("reference  ./brute.sh\n  generator  ./gen.sh\n");
    place.run("rm brute.sh gen.sh");
    check(&place, "std.sh").exits(0).remarks("reference  ./ac.sh\n  generator  data.c\n");
    check(&place, "ac.sh").exits(0).remarks("reference  ./std.sh\n");
}

#[test]
fn all_that_is_missing_is_named_at_once_with_a_command_that_works() {
    let place = Place::new();
    place
        .write("mine.c", c("printf(\"%d\", 2 * n + (n > 6));"))
        .write("other.c", c("printf(\"%d\", 2 * n);"))
        .write("my cases.c", DRAWS);
    let ran =
        check(&place, "mine.c").exits(2).remarks("no reference solution").remarks("no generator");
    place.run(&ran.remarks("do not tell their role: 'my cases.c', other.c").suggestion()).exits(1);

    // It is read, and never run.
    place.run("mv 'my cases.c' feed.c; cp other.c zzz.c");
    place.script("check.sh", "touch ran; ./feed 1 > in; ./mine < in > 1; ./zzz < in > 2; diff 1 2");
    check(&place, "mine.c")
        .exits(1)
        .remarks("reference  zzz.c\n  generator  feed.c\n")
        .remarks("check.sh is not taken for a checker, as it starts the program itself");
    assert!(!place.path("ran").exists());
}

#[test]
fn a_generator_gets_its_seed_on_standard_input_too() {
    let place = doubling();
    place.script("gen.sh", "read seed; echo $((seed % 100))");
    check(&place, "wrong.sh").exits(1);
}

#[test]
fn a_generator_that_is_called_wrongly_or_left_over_gets_a_command_that_works() {
    let with = |main: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **argv) {{ {main} }}"
        )
    };
    for (name, generator, hint) in [
        (
            "gen.c",
            "int top = atoi(argv[1]); srand(atoi(argv[2])); printf(\"%d\", rand() % top);",
            "'gen.c 10 {seed}'",
        ),
        (
            "gen.c",
            "int n = atoi(argv[1]); printf(\"%d\\n\", n); while (n--) puts(\"1\");",
            "takes its seed for a size",
        ),
        ("gen_old.c", "puts(\"1 +\");", "left over from another problem, add --generator ./gen.sh"),
        ("gen_old.c", "no C", "left over from another problem, add --generator ./gen.sh"),
    ] {
        let place = Place::new();
        place
            .script("brute.sh", RIGHT)
            .script("mine.sh", WRONG_FROM_7)
            .write(name, with(generator));
        if name != "gen.c" {
            place.script("gen.sh", GENERATOR);
        }
        let ran =
            place.run(&format!("mkdir left; TMPDIR=$PWD/left twinsolve check {BRIEFLY} mine.sh"));
        place.run(&ran.exits(2).remarks(hint).suggestion()).exits(1);
        assert_eq!(place.run("find left -type f -empty").out, "");
    }
}

#[test]
fn a_generator_that_floods_leaves_no_file() {
    let place = doubling();
    let ran =
        place.script("gen.sh", "yes").run("mkdir left; TMPDIR=$PWD/left twinsolve check mine.sh");
    ran.refuses("{seed}");
    assert_eq!(place.run("ls left").out, "");
}

#[test]
fn letter_case_only_counts_until_the_flag_that_is_suggested() {
    let place = doubling();
    place
        .script("brute.sh", "echo YES")
        .script("mine.sh", "echo Yes")
        .script("wrong.sh", "echo no");
    check(&place, "mine.sh").exits(1).prints("add --ignore-case");
    check(&place, "mine.sh --ignore-case").exits(0);
    assert!(check(&place, "wrong.sh --ignore-case").exits(1).reproduce().contains("--ignore-case"));
}

#[test]
fn a_program_that_passes_nothing_is_not_accused_by_what_may_be_another_problems() {
    let place = Place::new();
    place
        .write("A.c", c("printf(\"%d\", 2 * n + (n > 6));"))
        .write("B.c", c("printf(\"%d\", -1);"));
    place
        .write("test/sample-1.in", "1")
        .write("test/sample-1.out", "2")
        .write("test/2.in", "8")
        .write("test/2.out", "16");
    check(&place, "B.c").exits(3).prints("the cases may be another one's");
    check(&place, "A.c").exits(1);
    place.script("brute.sh", RIGHT).script("gen.sh", GENERATOR).run("rm -r test corpus");
    check(&place, "B.c").exits(3).prints("the generator may be another one's");
    check(&place, "A.c --no-save").exits(1);
    check(&place, "B.c --reference ./brute.sh").exits(1);
}

#[test]
fn a_stress_loop_gives_the_generator_its_arguments_and_may_have_a_judge_of_its_own() {
    let place = doubling();
    place.script("gen.sh", "echo $(($1 % ${2:-5}))");
    check(&place, "wrong.sh").exits(0);
    place.write("loop.sh", "./gen.sh $i 100 > in\n./wrong < in > 1\n./brute.sh < in > 2\n");
    check(&place, "wrong.sh --no-save").exits(1).remarks("generator  ./gen.sh '{seed}' 100");
    place
        .write("v.c", "int main(int c, char **argv) { return !argv[1]; }")
        .run("echo ./v in 1 2 >> loop.sh");
    check(&place, "wrong.sh").exits(3).prints("judges them with v.c");
}
