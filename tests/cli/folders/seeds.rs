//! What a shell loop over the seeds 1 to 1,000 would catch, a default check catches.

use super::{CHECK, c, doubling};

#[test]
fn each_generator_gets_the_seeds_1_to_1000_and_the_low_ones_first() {
    let place = doubling();
    place
        .write("gen.c", c("printf(\"%s 0\", argv[1]);"))
        .write("gen2.c", c("printf(\"%s 1\", argv[1]);"));
    place.write("brute.c", c("puts(\"0\");")).run("rm *.sh");
    for (seed, generator, cases) in [(1, 0, "--cases 1"), (3, 1, "--cases 12"), (1000, 1, "")] {
        place.write(
            "mine.c",
            c(&format!("printf(\"%d\", n == {seed} && getchar() && getchar() == '{generator}');")),
        );
        let check = format!("twinsolve check . mine.c --no-save --shrink-time 1ms {cases}");
        place.run(&check).exits(1).prints(&format!("\n{seed} {generator}\n"));
    }
}

/// Wrong only on what seed 30 gives.
const WRONG_ON_30: &str = "read n; echo $((2 * n + (n == 30)))";

#[test]
fn edits_that_stall_do_not_starve_the_seeds() {
    let place = doubling();
    place
        .script("gen.sh", "[ $1 -lt 1000 ] && echo $1 || echo $((5000 + $1 % 99))")
        .script("rare.sh", WRONG_ON_30);
    place.script("validator.sh", "read n; [ $n -gt 0 -a $n -lt 9999 ]");
    place.script("brute.sh", "read n; [ $n -lt 1000 ] || sleep 600; echo $((2 * n))");
    let ran = place.run("twinsolve check . ./rare.sh --time 8s --timeout 1h --shrink-time 1ms");
    ran.exits(1).prints("as such cases had used half of the time");
}

#[test]
fn slow_fixed_cases_do_not_starve_the_seeds() {
    let place = doubling();
    place.script("rare.sh", "read n; [ $n -lt 1000 ] || sleep 0.5; echo $((2 * n + (n == 3)))");
    place.run("for n in $(seq 1000 1099); do echo $n > $n.in; done");
    let check = CHECK.replace("--cases 30", "--time 6s --jobs 1");
    place.run(&format!("{check} ./rare.sh")).exits(1);
}
