//! How an output is judged.

use super::{CHECK, CHECK_AND_SHRINK, RIGHT, doubling};

#[test]
fn a_checker_decides_and_says_why() {
    let place = doubling();
    place.script(
        "checker.sh",
        "[ $(($(cat $2) / 2)) = $(cat $1) ] && [ -s $3 ] || { echo not double >&2; exit 2; }",
    );
    place.run(&format!("{CHECK} ./wrong.sh")).exits(0);
    place.run(&format!("{CHECK} -- echo 999")).exits(1).prints("The checker says: not double");
    place
        .run(&format!("{CHECK} ./mine.sh --tolerance 1"))
        .exits(0)
        .remarks("--tolerance is not used");
}

#[test]
fn decimals_that_differ_in_their_last_digits_suggest_a_tolerance() {
    let place = doubling();
    place
        .script("brute.sh", "read n; echo ok; echo $n.3333333")
        .script("mine.sh", "read n; echo ok; echo $n.33333333");
    let ran = place.run(&format!("{CHECK} ./mine.sh --no-save")).exits(1);
    ran.prints("They first differ at line 2:").prints("add --tolerance 1e-6");
    place.run(&format!("{CHECK} ./mine.sh --tolerance 1e-6")).exits(0);
    place.run(&format!("{CHECK} ./mine.sh --tolerance 1e-12")).exits(1).prints("--tolerance 1e-12");
}

#[test]
fn a_special_judge_without_its_checker_gives_no_wrong_answer() {
    let place = doubling();
    place
        .write("metadata.yaml", "isSpecialJudge: true")
        .run(&format!("{CHECK} ./mine.sh"))
        .exits(0);
    place.run(&format!("TMPDIR=. {CHECK} ./wrong.sh")).refuses("both may be right. Add --checker");
}

#[test]
fn only_a_testcase_ac_problem_minds_a_leading_space() {
    let place = doubling();
    place.script("indented.sh", "read n; echo \" $((2 * n))\"");
    let check = format!("{CHECK} ./indented.sh");
    place.run(&check).exits(0);
    place.write("metadata.yaml", "").run(&check).exits(1).prints("Only the spacing differs");
}

#[test]
fn a_tolerance_lets_no_wrong_integer_pass() {
    doubling().run(&format!("{CHECK} ./wrong.sh --tolerance 0.5")).exits(1);
}

#[test]
fn one_answer_too_many_is_a_wrong_answer_and_a_label_is_debug_output() {
    let place = doubling();
    let check = format!("{CHECK} --no-save ./more.sh");
    let followed_by = |more| place.script("more.sh", &format!("{RIGHT}; echo {more}"));
    followed_by("$((2 * n))").run(&check).exits(1).prints("The last answer is printed again");
    followed_by("-1").run(&check).exits(1);
    followed_by("IMPOSSIBLE").run(&check).exits(1);
    // Telling debug output from an answer takes runs, which count as shrinking.
    followed_by("n=$n").run(&format!("{CHECK_AND_SHRINK} ./more.sh")).refuses("debug output");
}

#[test]
fn a_checker_that_accepts_anything_is_refused_and_can_be_declined() {
    let only_says_so = "case $(cat $2) in *[!0-9-]*|'') echo 'Traceback (most recent call last):' >&2; exit 1; esac
        cmp -s $2 $3 || echo wrong answer";
    for checker in ["echo the outputs differ", only_says_so] {
        let place = doubling();
        place.script("checker.sh", checker);
        for subject in ["./mine.sh", "./wrong.sh"] {
            place.run(&format!("{CHECK} {subject}")).refuses("accepts plainly wrong outputs");
        }
        place.run(&format!("{CHECK} ./mine.sh --checker none")).exits(0);
        let ran = place.run(&format!("{CHECK} ./wrong.sh --checker none")).exits(1);
        place.run(ran.reproduce()).exits(1);
    }
}

#[test]
fn a_checker_that_accepts_many_answers_is_not_refused() {
    let place = doubling();
    for any_other_number in ["[ $(cat $2) != $(cat $1) ]", "grep -q -x -e '-*[0-9][0-9]*' $2"] {
        place.script("checker.sh", any_other_number).script("gen.sh", "echo $(($1 % 99 + 1))");
        place.run(&format!("{CHECK} ./wrong.sh")).exits(0);
    }
}
