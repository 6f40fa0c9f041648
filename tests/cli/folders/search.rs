//! The cases beyond the seeds.

use super::shapes::problem;
use super::{CHECK, RIGHT, c, doubling};

#[test]
fn the_summary_has_each_source_and_any_number_of_jobs_gives_the_same() {
    let place = problem("one_element", "");
    let check = "cp brute.c mine.c; twinsolve check . mine.c --seed 1 --cases 100";
    let sources = |jobs| {
        place.run(&format!("{check} --json --jobs {jobs}")).exits(0).json()["sources"].clone()
    };
    let all = sources(1);
    assert_eq!(all, sources(3));
    let [generated, steered, edited] = [&all[0], &all[1], &all[2]];
    assert_eq!(
        [generated, steered, edited].map(|it| &it["name"]),
        ["generated", "steered", "edited"]
    );
    assert_eq!([&steered["cases"], &edited["smallest"]], [20, 4]);
    assert!(generated["smallest"].as_u64() > Some(150));
    let line = format!("20 steered ({}-{} bytes)", steered["smallest"], steered["largest"]);
    place.run(check).prints(&line);
}

#[test]
fn a_folder_with_no_generator_is_searched_by_edits_and_a_failure_is_announced() {
    let place = problem("overflow", "");
    place.write("sample.in", "3\n4 9 2\n").run("rm gen.c");
    let ran = place.run("twinsolve check . wrong.c --seed 1").exits(1);
    ran.prints(" (edited) in ")
        .prints("\n1\n1073741824\n")
        .remarks("wrong.c failed (wrong-answer); shrinking");
}

#[test]
fn a_reference_that_cannot_answer_an_edit_only_skips_it() {
    let place = doubling();
    place.script("validator.sh", "read n; [ $n -ge 0 -a $n -le 1000 ]");
    let check = format!("{} ./mine.sh", CHECK.replace("30", "60"));
    place.script("brute.sh", &format!("{RIGHT}; [ $n -lt 500 ]"));
    place.run(&check).exits(0).prints("that the reference cannot answer");
    place.script("brute.sh", &format!("{RIGHT}; [ $n -lt 500 ] || sleep 600"));
    place
        .run(&format!("{check} --timeout 1h"))
        .exits(0)
        .prints("that the reference is too slow for");
}

#[test]
fn a_validator_that_hangs_on_an_edit_has_shown_no_limit() {
    let place = doubling();
    place.script("validator.sh", "read n; [ $n -ge 0 -a $n -le 99 ] || sleep 600");
    place
        .run(&format!("timeout 50 {CHECK} ./mine.sh"))
        .exits(0)
        .prints(" edited (")
        .prints("did not reach all its limits");
}

#[test]
fn a_validator_that_reads_into_32_bits_or_has_no_limit_gets_no_absurd_number() {
    let place = doubling();
    place.write("mine.c", c("printf(\"%d\", 2 * n);"));
    for legal in ["n >= 0 && n <= 1000000", "n >= 0", "1"] {
        place.write("validator.c", c(&format!("return !({legal});")));
        place
            .run(&format!("{} mine.c --validator validator.c", CHECK.replace("30", "100")))
            .exits(0)
            .prints(" edited (");
    }
}

#[test]
fn a_reference_that_hangs_on_large_edits_leaves_time_to_shrink() {
    let place = doubling();
    let hangs = "read n; [ $n -lt 800 -o $n -gt 2999 ] || sleep 600; echo 0";
    place.script("brute.sh", hangs).script("validator.sh", "read n; [ $n -ge 2 -a $(wc -l) = $n ]");
    place.script("wrong.sh", "grep -c -x 1777 || true");
    let replay =
        "(echo 3000; seq 3000) | twinsolve replay . - --shrink --timeout 1h --json -- ./wrong.sh";
    let json = place.run(&format!("rm gen.sh; {replay}")).exits(1).json();
    assert!(json["counterexample"]["input"].as_str().unwrap().starts_with("2\n"), "{json}");
}
