//! How far a reference is trusted.

use super::{CHECK, CHECK_AND_SHRINK, RIGHT, c, doubling};
use crate::Place;

/// The sum of a few values up to 20, where the validator allows 10^9.
fn sums(reference: &str, subject: &str) -> Place {
    let place = Place::new();
    let generator = "srand(atoi(argv[1])); printf(\"%d\\n\", n = 3 + rand() % 6);
        while (n--) printf(n ? \"%d \" : \"%d\\n\", 1 + rand() % 20);";
    let validator = "long x; if (n < 1) return 1;
        while (n--) if (scanf(\"%ld\", &x) < 1 || x < 1 || x > 1e9) return 1;
        return scanf(\"%ld\", &x) > 0;";
    let program = |answer| {
        c(&format!(
            "long x, sum = 0, most = 0; while (scanf(\"%ld\", &x) > 0) sum += x, most = x > most ? x : most;
             printf(\"%ld\", (long)({answer}));"
        ))
    };
    place.write("gen.c", c(generator)).write("validator.c", c(validator));
    place.write("brute.c", program(reference)).write("mine.c", program(subject));
    place
}

fn check() -> String {
    format!("{} mine.c", CHECK_AND_SHRINK.replace("30", "400"))
}

#[test]
#[ignore = "is slow"]
fn a_brute_force_that_is_wrong_on_large_values_convicts_nobody() {
    for (brute, right) in
        [("(int)sum", "sum"), ("(int)sum / n", "sum / n"), ("sum * (most <= 20)", "sum")]
    {
        let place = sums(brute, right);
        place.run(&check()).exits(3).prints("brute.c is a brute force");
        assert!(!place.path("corpus").exists());
    }
}

#[test]
#[ignore = "is slow"]
fn any_other_reference_is_trusted_on_every_legal_input() {
    let place = sums("sum", "sum * (most <= 500)");
    place.run(&check()).exits(3);
    place.run(&format!("mv brute.c A_Naive.c; {} --reference A_Naive.c", check())).exits(3);
    place.run(&format!("mv A_Naive.c correct.c; {}", check())).exits(1).prints("\n1\n501\n");
}

#[test]
fn usual_values_a_crash_or_an_overflow_that_shows_convict_the_subject() {
    for subject in ["sum + (n == 1)", "most > 500 ? abort(), 0 : sum", "(int)sum"] {
        sums("sum", subject).run(&check()).exits(1).prints("corpus/failures/");
    }
}

/// The reference never ends on `huge.in`.
fn with_a_huge_case() -> Place {
    let place = doubling();
    place
        .script("brute.sh", "read n; [ $n -lt 100 ] || sleep 600; echo $((2 * n))")
        .write("huge.in", "1000");
    place
}

#[test]
fn a_case_that_the_reference_is_too_slow_for_still_shows_a_crash_or_a_timeout() {
    for (fault, verdict) in [("exit 3", "crash"), ("sleep 600", "timeout")] {
        let place = with_a_huge_case();
        place.script("bad.sh", &format!("{RIGHT}; [ $n -lt 100 ] || {fault}"));
        let check = format!("{CHECK} --timeout 300ms --json");
        let json = place.run(&format!("{check} ./bad.sh")).exits(1).json();
        assert!(json["verdict"] == verdict && json["counterexample"]["expected"].is_null());
        assert_eq!(place.run("ls corpus/failures | cut -d . -f 2").out, "in\njson\n");
        let fixed = place.run(&format!("rm huge.in; {check} ./mine.sh")).exits(0);
        assert!(fixed.json()["skipped"] == 1 && !fixed.err.contains("no .out"));
    }
}

#[test]
fn a_timeout_is_no_verdict_where_an_accepted_solution_times_out_too() {
    let place = doubling();
    place.script("correct.sh", "read n; [ $n -ne 2 ] || sleep 600; echo $((2 * n))");
    place.script("gen.sh", "echo $(($1 % 3))");
    let check = "twinsolve check . --seed 1 --cases 5 --timeout 200ms --shrink-time 1ms ./mine.sh";
    place
        .run(&format!("rm brute.sh; cp correct.sh mine.sh; {check}"))
        .exits(3)
        .prints("on this input it too is over the limits");
}

#[test]
fn an_accepted_solution_gets_time_for_a_file_and_a_brute_force_for_a_seed() {
    let place = doubling();
    place.script("correct.sh", &format!("sleep 1; {RIGHT}")).write("named", "50");
    let replay = "twinsolve replay . named --timeout 300ms --reference ./correct.sh -- ./wrong.sh";
    place.run(replay).exits(1);
    place.script("brute.sh", &format!("sleep 2.5; {RIGHT}")).script("gen.sh", "echo 50");
    place.run("rm correct.sh; twinsolve check . --cases 1 --shrink-time 1ms ./wrong.sh").exits(1);
}
