//! Twenty generators that print legal inputs only because their draws are random.

use std::collections::HashSet;

use crate::{Place, repository};

/// What is true by luck, how a case is made, and the test of a legal one.
const PROBLEMS: [(&str, &str, &str); 20] = [
    ("distinct values", "LIST(2, 8, LARGE)", "ALL(i, 1, ALL(j, i + 1, v[i] != v[j]))"),
    ("a divisor that is not 0", "ROW(2, LARGE)", "v[1] != 0"),
    (
        "ranges that are not empty",
        r#"PUT("3\n"); FOR(i, 3) ROW(2, LARGE)"#,
        "ALL(i, 1, i % 2 || v[i] != v[i - 1])",
    ),
    (
        "a connected graph",
        r#"int ends[200], m = 0; FOR(b, 14) FOR(a, b) if (rand() % 10) ends[m++] = a, ends[m++] = b;
           PUT("14 %d\n", m / 2); FOR(i, m) PUT(i % 2 ? "%d\n" : "%d ", ends[i])"#,
        "is_connected()",
    ),
    (
        "three points not in line",
        "FOR(i, 3) ROW(2, SIGNED)",
        "(v[2] - v[0]) * (v[5] - v[1]) != (v[4] - v[0]) * (v[3] - v[1])",
    ),
    ("two points apart", "FOR(i, 2) ROW(2, DRAW(0, 99999))", "v[0] != v[2] || v[1] != v[3]"),
    ("an invertible matrix", "FOR(i, 2) ROW(2, SIGNED)", "v[0] * v[3] != v[1] * v[2]"),
    ("one largest value", "LIST(2, 9, LARGE)", "SUM(i, 1, n, ALL(j, 1, v[j] <= v[i])) == 1"),
    ("a sum that is not 0", "LIST(1, 9, LARGE)", "SUM(i, 1, n, v[i]) != 0"),
    ("a sum below a limit", "LIST(90, 99, DRAW(0, 999))", "SUM(i, 1, n, v[i]) <= 75000"),
    (
        "both letters",
        r#"PUT("50\n"); WORD(50, DRAW('a', 'b'))"#,
        "strchr(text, 'a') && strchr(text, 'b')",
    ),
    (
        "an open cell",
        r#"PUT("7\n"); FOR(i, 7) WORD(7, rand() % 2 ? '.' : '#')"#,
        "strchr(text, '.') != 0",
    ),
    (
        "two different words",
        r#"PUT("9\n"); FOR(i, 2) WORD(9, DRAW('a', 'z'))"#,
        "strncmp(text + 2, text + 12, 9)",
    ),
    ("values that are not all equal", "LIST(12, 20, DRAW(1, 9))", "!ALL(i, 2, v[i] == v[1])"),
    (
        "no majority",
        "LIST(30, 40, DRAW(1, 99))",
        "ALL(i, 1, 2 * SUM(j, 1, n, v[j] == v[i]) <= v[0])",
    ),
    ("a key that is absent", "ROW(1, LARGE) ROW(6, LARGE)", "ALL(i, 1, v[i] != v[0])"),
    ("a true quadratic", "ROW(3, LARGE)", "v[0] != 0 && v[1] * v[1] != 4 * v[0] * v[2]"),
    ("an unsorted list", "LIST(20, 30, DRAW(1, 999))", "!ALL(i, 2, v[i - 1] <= v[i])"),
    ("an odd value", "LIST(45, 60, DRAW(0, 99))", "!ALL(i, 1, v[i] % 2 == 0)"),
    ("values far apart", "ROW(2, LARGE)", "labs(v[0] - v[1]) > 3"),
];

/// With `gen.c`, `brute.c`, `right.c`, `wrong.c`, and a validator that takes a flag to be used.
/// Each holds all twenty problems, so that it is built once. The variable `PROBLEM` picks one.
fn folder() -> Place {
    let (mut generators, mut tests) = (String::new(), String::new());
    for (number, (_, generate, legal)) in PROBLEMS.iter().enumerate() {
        generators += &format!("if (problem == {number}) {{ {}; }} ", generate.replace('\n', " "));
        tests += &format!("problem == {number} ? ({legal}) : ");
    }
    let macros = format!("#define GENERATE {generators}\n#define LEGAL {tests} 0");
    let (place, header) = (Place::new(), repository().join("tests/cli/folders/luck/problem.h"));
    for role in ["gen", "brute", "right", "wrong", "validator"] {
        let code = format!("{macros}\n#define {}\n#include {header:?}\n", role.to_uppercase());
        place.write(&format!("{}.c", role.replace("validator", "strict")), code);
    }
    place
}

#[test]
#[ignore = "is slow"]
fn a_right_program_is_never_accused_and_nothing_is_saved() {
    let place = folder();
    for (number, (luck, ..)) in PROBLEMS.iter().enumerate() {
        let check = |seed| {
            format!(
                "PROBLEM={number} twinsolve check . right.c --seed {seed} --cases 80 --shrink-time 100ms"
            )
        };
        let codes = [1, 2, 3].map(|seed| place.run(&check(seed)).code);
        // Without a 3, steering never reached an illegal input, and this would show nothing.
        assert!(
            codes.contains(&3) && codes.iter().all(|code| [0, 3].contains(code)),
            "{luck}: {codes:?}"
        );
        assert!(!place.path("corpus").exists(), "{luck}");
    }
}

/// The program fails on one legal input in nine and on every illegal one, and shrinking stops at any moment.
#[test]
fn a_saved_case_is_always_given_or_validated() {
    let place = folder();
    place.run("cc strict.c -o strict.bin").exits(0);
    for (seed, (luck, ..)) in PROBLEMS.iter().enumerate() {
        let (has_validator, time) = (seed % 3 == 0, 50 + 20 * seed);
        let validator = if has_validator { "--validator strict.c" } else { "" };
        let check =
            format!("twinsolve check . wrong.c --seed {seed} --shrink-time {time}ms {validator}");
        place.run(&format!("PROBLEM={seed} GIVEN=$PWD/given {check}")).exits(1);

        let saved = place.run("cat corpus/failures/*.in").exits(0).out;
        let given = place.read("given");
        let is_given =
            HashSet::<&str>::from_iter(given.lines()).contains(&*saved.replace('\n', "/"));
        assert!(is_given || has_validator, "{luck}: {saved}");
        place.run(&format!("cat corpus/failures/*.in | PROBLEM={seed} ./strict.bin")).exits(0);
        place.run("rm -r corpus given").exits(0);
    }
}
