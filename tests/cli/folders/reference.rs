//! How far a reference is trusted.

use super::{CHECK, c};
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
    format!("{} mine.c", CHECK.replace("30", "400"))
}

#[test]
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
