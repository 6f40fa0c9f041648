//! Generators whose draws are recorded and edited. Each prints some numbers below 1000 on one line, and
//! a line with a number from 900 up fails. No validator helps, and any such line is legal.

use super::c;
use crate::Place;

/// Has the heads of testlib's methods, and its habit of forbidding `rand`.
const TESTLIB: &str = "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n#include <cstdlib>
class random_t {
public:
    unsigned long long state;
    int next(int n) {
        return (int) next((long long) n);
    }
    long long next(long long n) {
        return ((state = state * 6364136223846793005ULL + 1) >> 20) % n;
    }
    double next() {
        return next(1LL << 40) / double(1LL << 40);
    }
} rnd;
int rand() throw() { abort(); }
#endif\n";

fn with_generator(name: &str, code: &str) -> Place {
    let place = Place::new();
    place.write(name, code).script("brute.sh", "echo 0");
    place.write(
        "wrong.c",
        c("do if (n >= 900) return !puts(\"1\"); while (scanf(\"%d\", &n) > 0); puts(\"0\");"),
    );
    place
}

/// `size` and `value` are expressions that draw.
fn cpp(head: &str, seeding: &str, size: &str, value: &str) -> String {
    format!(
        "{head}\n#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(int c, char **v) {{ {seeding};
         for (int n = 1 + {size}; n--;) printf(n ? \"%d \" : \"%d\\n\", (int)({value})); }}"
    )
}

fn python(seeding: &str, value: &str) -> String {
    format!(
        "import random, sys, time\n{seeding}\nprint(*[{value} for _ in range(r.randint(1, 500))])"
    )
}

/// Three digits and the line's end, from a first failure that no seed would make so short.
#[track_caller]
fn shrinks_through_draws(place: &Place, flags: &str) {
    let before = place.run("ls -R; cksum *.*").out;
    let json = place
        .run(&format!(
            "twinsolve check . wrong.c --seed 1 --no-save --json --trust-generator {flags}"
        ))
        .exits(1)
        .json();
    assert_eq!(json["counterexample"]["input"].as_str().unwrap().len(), 4, "{json}");
    assert!(!json["warnings"].to_string().contains("cannot be steered"));
    assert_eq!(place.run("ls -R; cksum *.*").out, before);
}

#[track_caller]
fn is_repeatable(place: &Place) {
    let cases = || place.run("twinsolve gen . --seed 1 --cases 2").exits(0).out;
    let first = cases();
    let lines: Vec<&str> = first.lines().filter(|line| !line.is_empty()).collect();
    assert!(first == cases() && lines[0] != lines[1]);
}

/// A reference that crashes leaves the input, and the command that printed it.
#[track_caller]
fn prints_as_by_hand(place: &Place, by_hand: &str) {
    let ran = place.run("TMPDIR=. twinsolve check . wrong.c --reference false --seed 1").exits(2);
    let command =
        ran.err.lines().find_map(|line| line.strip_prefix("The input came from: ")).unwrap();
    let seed = command.rsplit(' ').next().unwrap();
    place.run(&format!("{by_hand} {seed} | cmp - twinsolve-*.in")).exits(0);
}

#[test]
fn rand_from_the_seed_or_the_clock_or_nothing() {
    let of = |seeding| with_generator("gen.c", &cpp("", seeding, "rand() % 500", "rand() % 1000"));
    shrinks_through_draws(&of("srand(time(0))"), "");
    is_repeatable(&of("srand(time(0))"));
    is_repeatable(&of(""));
    prints_as_by_hand(&of("srand(atoi(v[1]))"), "cc gen.c && ./a.out");
}

#[test]
fn the_standard_engines() {
    let (size, value) =
        ("std::uniform_int_distribution<>(0, 499)(engine)", "wide() % 500 + engine() % 500");
    let of = |seed| {
        let seeding = format!("std::mt19937 engine({seed}); std::mt19937_64 wide(engine())");
        with_generator("gen.cpp", &cpp("#include <random>", &seeding, size, value))
    };
    shrinks_through_draws(&of("std::random_device{}()"), "");
    prints_as_by_hand(&of("atoi(v[1])"), "c++ gen.cpp && ./a.out");
}

#[test]
fn testlibs_rnd() {
    let code = cpp(
        "#include \"testlib.h\"",
        "rnd.state = atoi(v[1])",
        "rnd.next(500)",
        "rnd.next(500LL) + rnd.next() * 500",
    );
    let place = with_generator("gen.cpp", &code);
    shrinks_through_draws(place.write("testlib.h", TESTLIB), "");
    prints_as_by_hand(&place, "c++ gen.cpp && ./a.out");
}

#[test]
#[ignore = "needs Python"]
fn pythons_random() {
    let mixed =
        "r.randrange(300) + int(r.random() * 300) + r.getrandbits(8) + r.randrange(10**30) % 145";
    let of = |seeding, value| with_generator("gen.py", &python(seeding, value));
    for flags in ["", "--cold"] {
        shrinks_through_draws(&of("r = random", "r.randrange(1000)"), flags);
    }
    for seeding in ["r = random", "r = random.Random(time.time())", "r = random.SystemRandom()"] {
        is_repeatable(&of(seeding, mixed));
    }
    let place = of("r = random; r.seed(sys.argv[1])", mixed);
    prints_as_by_hand(&place, "python3 gen.py");
    is_repeatable(&of("r = random", "r.getrandbits(50000) % 1000"));
    // A command is hooked as a source is.
    place
        .run("twinsolve check . --generator 'python3 gen.py' --cases 5 -- echo 0")
        .exits(0)
        .prints("1 steered");
}

#[test]
fn the_hooks_leave_the_meaning_of_a_source_as_it_was() {
    let gnu = cpp(
        "#define _GNU_SOURCE\n#include <string.h>",
        "srand48(atoi(v[1]))",
        "*strchrnul(v[1], 'x')",
        "lrand48() % 9 + drand48() * 99",
    );
    prints_as_by_hand(&with_generator("gen.c", &gnu), "cc gen.c && ./a.out");
    let truncates = "#include <cstdio>\n#include <cstdlib>\nint main(int, char **v) { srand(atoi(v[1])); printf(\"%f\\n\", 1. * abs(rand() + .5)); }";
    prints_as_by_hand(&with_generator("gen.cpp", truncates), "c++ gen.cpp && ./a.out");
}

#[test]
fn a_loop_that_waits_for_another_value_ends() {
    let distinct = "({ int next; do next = rand() % 800; while (next == last); last = next; })";
    let place =
        with_generator("gen.c", &cpp("int last;", "srand(atoi(v[1]))", "rand() % 9", distinct));
    place.run("twinsolve check . wrong.c --seed 1 --cases 100").exits(0).prints("20 steered");
}

#[test]
#[ignore = "is slow"]
fn any_other_generator_falls_back_to_seeds_and_the_report_says_so() {
    let own = cpp("", "unsigned s = atoi(v[1])", "s % 5", "(s = s * 1103515245 + 12345) % 1000");
    let clashes = cpp("int twinsolve_rand;", "srand(atoi(v[1]))", "rand() % 5", "rand() % 1000");
    let twice = "srand(atoi(v[1])); rand(); rand(); srand(atoi(v[1]))";
    let starts_over = cpp("", twice, "rand() % 5", "rand() % 1000");
    let forks = cpp(
        "#include <unistd.h>",
        "if (!fork()) return !rand(); wait(0); srand(atoi(v[1]))",
        "rand() % 5",
        "rand() % 1000",
    );
    for code in [own, clashes, starts_over, forks] {
        let ran = with_generator("gen.c", &code).run("twinsolve check . wrong.c --seed 1").exits(1);
        ran.prints("the random draws of the generator gen.c cannot be steered")
            .prints("Smallest found: 4 bytes");
    }
}
