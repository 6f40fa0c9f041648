//! Saved failures, after the folder has changed.

use super::{CHECK, CHECK_AND_SHRINK, GENERATOR, RIGHT, c, doubling};
use crate::Place;

/// With a failure on a number from 7 up.
fn with_a_saved_failure() -> Place {
    let place = doubling();
    place.run(&format!("{CHECK} ./wrong.sh")).exits(1);
    place
}

/// The other problem is to double a number below 7, so `wrong.sh` is right for it.
const SMALL_NUMBERS: &str = "echo $(($1 % 7))";

#[test]
fn one_that_a_new_validator_rejects_is_skipped_and_named() {
    let place = with_a_saved_failure();
    place
        .script("gen.sh", SMALL_NUMBERS)
        .script("validator.sh", "read n; [ $n -ge 0 -a $n -lt 7 ]");
    let ran = place
        .run(&format!("{CHECK} ./wrong.sh"))
        .exits(0)
        .prints("skipped 1 case that the validator rejects");
    ran.remarks("the saved failure corpus/failures/");
}

#[test]
fn it_is_run_for_its_own_problem_and_not_for_another() {
    let place = with_a_saved_failure();
    place.script("B_brute.sh", &format!("# B\n{RIGHT}")).script("B_gen.sh", SMALL_NUMBERS);
    place.run("cp wrong.sh B.sh");
    let other = format!("{CHECK} --reference ./B_brute.sh --generator ./B_gen.sh ./B.sh");
    place.run(&other).exits(0).remarks("left out 1 saved failure");

    for own in ["./B.sh --reference ./brute.sh", "./wrong.sh --reference ./B_brute.sh"] {
        place.run(&format!("{CHECK} --no-save {own}")).exits(1).prints("failed on case 1 ");
    }
}

#[test]
fn it_is_only_a_question_once_the_files_hold_another_problem() {
    let place = with_a_saved_failure();
    place.script("brute.sh", &format!("# B\n{RIGHT}")).script("gen.sh", SMALL_NUMBERS);
    let check = format!("{CHECK} ./wrong.sh");
    let ran = place.run(&format!("{CHECK_AND_SHRINK} ./wrong.sh --json")).exits(3);
    place.run(ran.json()["unconfirmed"]["accept"].as_str().unwrap()).exits(1);
    place.run(&check).exits(1).prints("failed on case 1 ");
}

#[test]
fn with_no_record_the_references_answer_shows_whose_it_is() {
    let place = doubling();
    place.script("gen.sh", SMALL_NUMBERS).write("corpus/failures/a.in", "50\n");
    let check = format!("{CHECK} --no-save ./wrong.sh");
    place.write("corpus/failures/a.out", "100\n").run(&check).exits(1);
    place
        .write("corpus/failures/a.out", "2500\n")
        .run(&format!("{CHECK_AND_SHRINK} --no-save ./wrong.sh"))
        .exits(3);
    place.script("gen.sh", GENERATOR).run(&check).exits(1);
    place.script("gen.sh", SMALL_NUMBERS).script("brute.sh", &format!("{RIGHT}; [ $n -lt 7 ]"));
    place.run(&check).exits(0).remarks("a.in is among the cases that the reference cannot answer");
}

#[test]
fn it_keeps_the_flags_of_its_group() {
    let place = super::icpc::package("problem_format_version: 2025-09");
    place.write("p/input_validators/v.c", c("return n >= 1 && n <= atoi(argv[1]) ? 42 : 43;"));
    place.write("p/data/test_group.yaml", "input_validator_args: [5]");
    let large = "input_validator_args: [100]\noutput_validator_args: [float_tolerance, 0.5]";
    place.write("p/data/secret/large/test_group.yaml", large);
    place.script("far.sh", "read n; echo $((2 * n * (n < 7)))");
    place.run("twinsolve replay p --shrink -- ./far.sh").exits(1).prints("\n7\n");
    place.run("twinsolve replay p p/corpus -- ./wrong.sh").exits(0).prints("on 1 case ");
}

#[test]
fn it_stays_a_verdict_when_only_the_generator_changes_and_the_report_says_so() {
    let place = with_a_saved_failure();
    let check = format!("{CHECK} --no-save ./wrong.sh");
    assert!(!place.run(&check).exits(1).out.contains("has changed"));
    place.script("gen.sh", SMALL_NUMBERS).run(&check).exits(1).prints("the generator has changed");
}
