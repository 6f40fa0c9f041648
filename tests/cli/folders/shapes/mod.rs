//! A dozen problems of different shapes, and the input that each shrinks to, with `/` for a line's end.

use crate::{Place, repository};

/// `defines` go in front of each of the four programs.
pub(super) fn problem(name: &str, defines: &str) -> Place {
    let (place, source) =
        (Place::new(), repository().join(format!("tests/cli/folders/shapes/{name}.c")));
    for role in ["gen", "validator", "brute", "wrong"] {
        let code = format!("{defines}\n#define {}\n#include {source:?}\n", role.to_uppercase());
        place.write(&format!("{role}.c"), code);
    }
    place
}

macro_rules! shapes {
    ($($name:ident: $shrunk:literal,)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                let ran = problem(stringify!($name), "").run("twinsolve check . wrong.c --seed 1 --json");
                let found = &ran.exits(1).json()["counterexample"];
                assert_eq!(found["input"].as_str().unwrap().trim_end().replace('\n', "/"), $shrunk);
                assert!(found["unvalidated"].is_null());
            }
        )*
    };
}

shapes! {
    overflow: "1/1073741824",
    one_element: "1/1",
    tie: "2/1 1",
    tests: "2/1/2/1/1",
    queries: "4/1 1/1 1/2 1/3",
    grid: "2 2/#./.#",
    string: "3/bab",
    sentinel: "1 2/0 0",
    tree: "4/1 2/1 3/1 4",
    graph: "3 3/1 2/1 3/2 3",
    permutation: "3/2 3 1",
    ranges: "3 1/1 2 3/1 3",
}

/// A failure that follows no pattern leads the shrinker anywhere, and it is stopped at any moment.
#[test]
#[ignore = "is slow"]
fn whatever_is_reported_is_legal_and_fails_again() {
    for (seed, name) in NAMES.iter().enumerate() {
        let place = problem(name, "#define CHAOS");
        place
            .run("mkdir bin; for it in validator brute wrong; do cc $it.c -o bin/$it; done")
            .exits(0);
        // Every other problem goes without its validator.
        let validator = if seed % 2 == 0 { "--validator bin/validator" } else { "" };
        let check = format!(
            "rm validator.c; twinsolve check . --seed {seed} --shrink-time {}ms --json --reference bin/brute {validator} bin/wrong",
            20 + 25 * seed
        );
        let found = &place.run(&check).exits(1).json()["counterexample"];
        place.write("found", found["input"].as_str().unwrap());
        assert_eq!(place.read(found["path"].as_str().unwrap()), place.read("found"));
        place.run("bin/validator < found").exits(0);
        assert_ne!(
            place.run("bin/brute < found").out,
            place.run("bin/wrong < found").out,
            "{name}"
        );
    }
}

#[test]
fn one_large_test_shrinks_with_no_generator() {
    let place = problem("ranges", "");
    place.run("twinsolve gen . --seed 1 > big; rm gen.c").exits(0);
    let ran = place.run("twinsolve replay . big --shrink --json -- wrong.c").exits(1);
    assert_eq!(ran.json()["counterexample"]["input"], "3 1\n1 2 3\n1 3\n");
}

#[test]
fn with_no_validator_an_edit_is_shown_as_unchecked_and_is_not_saved() {
    let place = problem("permutation", "");
    let check = "twinsolve check . wrong.c --seed 1";
    let found =
        &place.run(&format!("rm validator.c; {check} --json")).exits(1).json()["counterexample"];
    assert!(found["input"].as_str().unwrap().starts_with("50\n"));
    assert_eq!([&found["unvalidated"], &found["unvalidated_expected"]], ["3\n2 3 1\n", "3"]);
    assert_eq!(place.run("cat corpus/failures/*.in").out, found["input"]);

    let heading = "Unchecked: this input of 8 bytes fails too";
    place
        .run(&format!("{check} --report r.html"))
        .prints(heading)
        .prints("reproduce: printf %b '3\\n");
    assert!(place.read("r.html").contains(heading));
}
