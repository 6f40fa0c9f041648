//! Source files as subjects.

use super::{GOAL, c_main, on_goal};
use crate::{Place, run};

#[test]
fn a_right_cpp_solution_passes_and_shows_what_it_used() {
    let ran = run("twinsolve check puyo examples/solutions/puyo_right.cpp --cases 300").exits(0);
    ran.prints("agreed with the reference on 300 cases").prints("(the judge allows 256 MB)");
}

#[test]
fn c_and_rust_are_built_as_the_judge_builds_them() {
    let place = Place::new();
    let local =
        "#ifndef ONLINE_JUDGE\n#error\n#endif\n#include <stdio.h>\nint main() { printf(\"0\"); }";
    place.write("-my solution.c", local).write("1525 번.rs", "fn main() { println!(\"0\") }");
    place.run(&format!("{GOAL} -- '-my solution.c'")).exits(0);
    place.run(&format!("{GOAL} -- '1525 번.rs'")).exits(0);
}

#[test]
fn cpp_builds_under_any_standard_from_17_to_23() {
    let only_17 = "int concept = 0; printf(\"%d\", concept);";
    let from_20 = "static_assert(__cplusplus > 201703, \"too old\"); puts(\"0\");";
    let from_23 = "static_assert(__cplusplus > 202002); puts(\"0\");";
    for body in [only_17, from_20, from_23] {
        on_goal("new.cpp", c_main(body), "").exits(0);
    }
    let ran = on_goal("typo.cpp", c_main(&format!("{from_20}\ntypo;")), "");
    assert!(!ran.exits(2).remarks("typo").err.contains("too old"));
}

#[test]
fn old_c_builds_under_a_compiler_that_refuses_it_by_default() {
    let place = Place::new();
    place.write("old.c", "main() { puts(\"0\"); return 0; }");
    let strict = "cc -Werror=implicit-function-declaration -Werror=implicit-int \"$@\"";
    place
        .write("strict-cc", strict)
        .run(&format!("export CC='sh strict-cc'; {GOAL} -- old.c"))
        .exits(0);
}

#[test]
fn the_users_flags_win() {
    let place = Place::new();
    let body = "#ifdef __OPTIMIZE__\nreturn 1;\n#endif\nprintf(\"%ld\", __cplusplus - 202002);";
    place.write("a.cpp", c_main(body));
    place.run(&format!("export CXX='c++ -std=c++20 -O0'; {GOAL} -- a.cpp")).exits(0);
    place.write("a.rs", "fn main() { if let Some(n) = Some(0) && n == 0 { print!(\"0\") } }");
    place.run(&format!("export RUSTC='rustc --edition=2024'; {GOAL} -- a.rs")).exits(0);
}

#[test]
fn a_source_takes_arguments_which_may_name_files() {
    let place = Place::new();
    place
        .write("echo.c", c_main("printf(\"%c\", fgetc(fopen(argv[2], argv[1])));"))
        .write("zero", "0");
    place.run(&format!("{GOAL} -- echo.c r zero")).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let place = Place::new();
    place
        .warm_and_cold(
            "twinsolve check {} puzzle examples/solutions/puzzle_right.py --cases 20 --timeout 30s",
        )
        .exits(0);
    let wrong = place
        .warm_and_cold(
            "twinsolve check {} --no-save puyo examples/solutions/puyo_wrong.py --seed 1",
        )
        .exits(1);
    wrong.prints("Smallest found: 8 puyos").prints("behaves like: counts each group as a chain");
    place.write("asserts.py", "assert False\nprint(0)");
    place.on_goal("export PYTHON='python3 -O'; ", "-- asserts.py").exits(0);

    let two_crashes =
        "import sys\nn = sum(map(str.isalpha, sys.stdin.read()))\n1 // n\n[0][n > 3]\n[][n]";
    let ran = place
        .write("crashes.py", two_crashes)
        .warm_and_cold("twinsolve check {} puyo crashes.py --shrink-time 15s");
    ran.exits(1).prints("IndexError").prints("Smallest found: 4 puyos");
}

#[test]
#[ignore = "needs Java"]
fn java_whatever_its_class_is_called() {
    let place = Place::new();
    place
        .warm_and_cold(
            "twinsolve check {} puyo examples/solutions/PuyoRight.java --cases 20 --timeout 30s",
        )
        .exits(0);
    let wrong = place
        .warm_and_cold("twinsolve check {} --no-save puzzle examples/solutions/PuzzleWrong.java --seed 1 --timeout 30s");
    wrong.exits(1).prints("Smallest found: depth 4");
    let main = "public static void main(String[] a) { System.out.print(0); }";
    for source in [
        format!("\u{feff}package boj.gold; public class P_1525 {{ {main} }}"),
        format!("class A {{}} class B {{ {main} }}"),
    ] {
        place.write("1525.java", source).on_goal("", "--timeout 30s -- 1525.java").exits(0);
    }
}

/// Checks a program that counts the tiles out of place, which is right on the goal and a move from it.
fn is_right_near_the_goal_only(name: &str, source: &str) {
    let place = Place::new();
    place.write(name, source).write("near/a.in", "123456780").write("near/b.in", "123456708");
    place.run(&format!("twinsolve replay puzzle near -- {name}")).exits(0);
    let far = format!("echo 867254301 | twinsolve replay puzzle - -- {name}");
    place.run(&far).exits(1).prints("expected: 31\nactual:   7");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let count = "console.log(text.trim().split(/\\s+/).filter((tile, at) => tile > 0 && tile != at + 1).length)";
    is_right_near_the_goal_only(
        "a.js",
        &format!("const text = require('fs').readFileSync('/dev/stdin') + '';\n{count}"),
    );
    is_right_near_the_goal_only(
        "b.js",
        &format!("import fs from 'fs';\nconst text = fs.readFileSync(0) + '';\n{count}"),
    );

    let place = Place::new();
    place.write("package.json", r#"{"type": "module"}"#);
    place.write(
        "deep.js",
        "require('fs'); const down = n => n && 0 + down(n - 1); console.log(down(200000))",
    );
    place.run(&format!("{GOAL} -- deep.js")).exits(0).prints("5 s for JavaScript");
}

#[test]
#[ignore = "needs Go, which CI does not install"]
fn optional_go() {
    let source = "package main\nimport \"fmt\"\nfunc main() { count := 0\n\
                  for at := 1; at <= 9; at++ { var tile int; fmt.Scan(&tile); if tile > 0 && tile != at { count++ } }\n\
                  fmt.Println(count) }";
    is_right_near_the_goal_only("a_test.go", source);
}

#[test]
#[ignore = "needs Kotlin, which CI does not install"]
fn optional_kotlin() {
    let source = "fun main() = println(System.`in`.reader().readText().trim().split(Regex(\"\\\\s+\"))\n\
                  .map(String::toInt).filterIndexed { at, tile -> tile > 0 && tile != at + 1 }.size)";
    is_right_near_the_goal_only("1525.kt", source);
}
