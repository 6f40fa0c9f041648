//! Exit 1 needs a case that is given or validated, and only such a case is saved.

use serde_json::Value;

use super::{CHECK, CHECK_AND_SHRINK, c};
use crate::Place;

/// Two values that are distinct by luck. The programs differ only where they are equal.
pub(super) fn distinct_by_luck() -> Place {
    let place = Place::new();
    place.write(
        "gen.c",
        c("srand(atoi(argv[1])); printf(\"%d \", rand()); printf(\"%d\\n\", rand());"),
    );
    place.script("brute.sh", "read a b; echo $((a < b))");
    place.script("mine.sh", "read a b; echo $((a <= b))");
    place
}

fn has_two_equal_values(input: &Value) -> bool {
    input.as_str().unwrap().trim().split_once(' ').is_some_and(|(a, b)| a == b)
}

#[test]
fn a_failure_that_only_steering_found_is_a_question_until_it_is_accepted() {
    let place = distinct_by_luck();
    let flags = "./mine.sh --corpus kept --junit r.xml --report r.html";
    let check = format!("{CHECK} {flags}");
    place.run(&check).exits(3).prints(": unconfirmed: ").prints("In doubt: ").prints("accept: ");
    assert!(place.read("r.xml").contains(r#"failures="0" errors="1""#));
    assert!(place.read("r.html").contains("In doubt"));

    let json = place.run(&format!("{CHECK_AND_SHRINK} {flags} --json")).exits(3).json();
    let found = &json["unconfirmed"];
    assert!(json["verdict"] == "unconfirmed" && json["counterexample"].is_null());
    assert_eq!(
        [&found["verdict"], &found["expected"], &found["actual"]],
        ["wrong-answer", "0", "1"]
    );
    assert!(has_two_equal_values(&found["input"]) && found["input"].as_str().unwrap().len() == 4);
    assert!(found["reason"].as_str().unwrap().contains("no validator"));
    place.run(found["reproduce"].as_str().unwrap()).exits(1);
    assert!(!place.path("kept").exists() && !place.path("corpus").exists());

    place.run(found["accept"].as_str().unwrap()).exits(1);
    assert_eq!(place.run("cat kept/failures/*.in").out, found["input"]);
    place.run(&check).exits(1).prints("failed on case 1 ");
}

#[test]
fn a_validator_or_the_users_word_settles_the_question() {
    let place = distinct_by_luck();
    let check = format!("{CHECK} ./mine.sh --no-save");
    place.run(&format!("{check} --trust-generator")).exits(1).prints("(steered)");
    place.script("validator.sh", "read a b; [ $a -ge 0 -a $b -ge 0 ]").run(&check).exits(1);
    place
        .script("validator.sh", "read a b; [ $a -ge 0 -a $b -ge 0 -a $a -ne $b ]")
        .run(&check)
        .exits(0);
}

#[test]
fn after_a_question_the_plain_seeds_go_on_and_shrinking_keeps_a_legal_case() {
    let place = distinct_by_luck();
    place.script("wrong.sh", "read a b; echo $(((a <= b) + 2 * (a % 40 == 39)))");
    let ran =
        place.run(&format!("{} ./wrong.sh --json", CHECK_AND_SHRINK.replace("30", "600"))).exits(1);
    let found = &ran.remarks("looking for one that is not").json()["counterexample"];
    assert_eq!(place.run("cat corpus/failures/*.in").out, found["input"]);
    place.run("twinsolve replay . -- ./mine.sh").exits(0);
    assert_eq!(found["unvalidated"].as_str().unwrap().len(), 4);
    place.run(found["unvalidated_reproduce"].as_str().unwrap()).exits(1);
}

#[test]
fn mutants_does_not_call_a_question_caught() {
    let place = distinct_by_luck();
    let ran = place.run("mv mine.sh wrong.sh; twinsolve mutants . --seed 1 --time 3s").exits(3);
    ran.prints("unconfirmed").prints("caught 0 of 1");
}

#[test]
fn a_validator_that_accepts_anything_vouches_for_nothing() {
    let place = distinct_by_luck();
    place.script("validator.sh", "read a b; [ \"$a\" != \"$b\" ] || echo illegal");
    place.run(&format!("{CHECK_AND_SHRINK} ./mine.sh")).exits(3).remarks("accepts any text");
}

#[test]
fn a_generator_with_a_constant_seed_vouches_for_its_one_case_only() {
    let place = super::doubling();
    let generator = |seeding| c(&format!("{seeding}; printf(\"%d\", rand() % 100);"));
    place
        .write("gen.c", generator("srand(42)"))
        .run("rm gen.sh; cc gen.c -o by_hand; ./by_hand > one");
    let check = format!("{CHECK} --no-save ./picky.sh");
    place.script("picky.sh", "read n; echo $((2 * n + (n != $(cat one))))");
    place
        .run(&format!("{CHECK_AND_SHRINK} --no-save ./picky.sh"))
        .exits(3)
        .prints("always prints one case");
    place.run(&format!("{check} --trust-generator")).exits(1);
    place.write("gen.c", generator("long time (); srand(time (0))")).run(&check).exits(1);

    place.script("picky.sh", "read n; echo $((2 * n + (n == $(cat one))))");
    place.write("gen.c", generator("srand(42)")).run(&check).exits(1).prints("failed on case 1 ");
}

#[test]
fn a_validator_that_only_prints_its_ruling_is_heard() {
    let place = distinct_by_luck();
    place.script(
        "validator.sh",
        "read a b; [ $b -ge 0 ] || exit 1; [ $a != $b ] && echo OK || echo INVALID",
    );
    place
        .run(&format!("{CHECK_AND_SHRINK} ./mine.sh"))
        .exits(3)
        .prints(r#"prints "INVALID" for this input"#);
}

#[test]
fn a_loose_file_with_no_answer_is_in_doubt_if_it_is_unlike_the_generators_cases() {
    let place = super::doubling();
    place.script("strict.sh", "n=$(cat); echo 0; [ \"$n\" -le 99 ]").script("brute.sh", "echo 0");
    place.write("b.in", "500").run(&format!("{CHECK} --no-save ./strict.sh")).exits(1);
    let check = format!("{CHECK_AND_SHRINK} --json ./strict.sh");
    for stray in ["hello", "3\n1 2 3"] {
        let json = place.write("b.in", stray).run(&check).exits(3).json();
        place.run(json["unconfirmed"]["reproduce"].as_str().unwrap()).exits(1);
    }
    assert!(!place.path("corpus").exists());
}
