//! Source files as subjects.

use crate::{Place, run};

const GOAL: &str = "echo 123456780 | twinsolve replay puzzle -";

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
fn the_sanitizers_find_a_read_outside_an_array() {
    let place = Place::new();
    let source = "#include <stdio.h>\nint tiles[9], past = 9; volatile int sink;\n\
                  int main() { scanf(\"%d\", tiles); sink = tiles[past]; puts(\"0\"); }";
    place.write("lucky.c", source).run(&format!("{GOAL} -- lucky.c")).exits(0);
    place
        .run(&format!("{GOAL} --sanitize --timeout 30s -- lucky.c"))
        .exits(1)
        .prints("crash")
        .prints("index 9 out of bounds");
    place.run("twinsolve check puyo --sanitize cat").refuses("needs a C or C++ source file");
}

#[test]
fn trouble_with_the_set_up_is_named_and_is_no_verdict() {
    let place = Place::new();
    let reads_a_file = "#include <stdio.h>\nint main() {\n  freopen(\"input.txt\", \"r\", stdin);\n  puts(\"7\"); }";
    place.write("broken.c", "int main( {").write("file.c", reads_a_file).write("a.out", "");
    for (command, cause) in [
        ("twinsolve check puyo broken.c", "broken.c: compile error"),
        ("CC=no-such-cc twinsolve check puyo file.c", "needs no-such-cc, which is not installed"),
        ("twinsolve check puyo missing.cpp", "missing.cpp: "),
        ("twinsolve check puyo no-such-command", "command not found: no-such-command"),
        ("twinsolve check puyo a.out", "write ./a.out"),
        ("twinsolve check puyo ./a.out", "cannot run ./a.out"),
        ("twinsolve check puyo file.c", "reads a file instead. See file.c, line 3"),
        ("twinsolve check puyo cat input.txt", "something that it needs is missing"),
        ("twinsolve check puyo -- sh -c no-such-command", "something that it needs is missing"),
    ] {
        place.run(command).refuses(cause);
    }
    assert!(!place.path("corpus").exists());
}

#[test]
fn a_file_that_is_only_read_at_home_does_not_hide_a_crash() {
    let place = Place::new();
    place.write("early.c", "int main() {\n#ifndef ONLINE_JUDGE\nfreopen();\n#endif\nreturn 1; }");
    place.run(&format!("{GOAL} -- early.c")).exits(1).prints("crash");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let place = Place::new();
    place
        .run("twinsolve check puzzle examples/solutions/puzzle_right.py --cases 20 --timeout 30s")
        .exits(0);
    let wrong =
        place.run("twinsolve check puyo examples/solutions/puyo_wrong.py --seed 1").exits(1);
    wrong.prints("Smallest found: 8 puyos").prints("behaves like: counts each group as a chain");
    place.write("broken.py", "def (").run("twinsolve check puyo broken.py").refuses("SyntaxError");
    place
        .write("file.py", "import sys\nsys.stdin = open('in.txt')")
        .run("twinsolve check puyo file.py")
        .refuses("file.py, line 2");
}

#[test]
#[ignore = "needs Java"]
fn java_whatever_its_class_is_called() {
    let place = Place::new();
    place
        .run("twinsolve check puyo examples/solutions/PuyoRight.java --cases 20 --timeout 30s")
        .exits(0);
    let wrong = place
        .run("twinsolve check puzzle examples/solutions/PuzzleWrong.java --seed 1 --timeout 30s");
    wrong.exits(1).prints("Smallest found: depth 4");
    let main = "public static void main(String[] a) { System.out.print(0); }";
    for source in [
        format!("\u{feff}package boj.gold; public class P_1525 {{ {main} }}"),
        format!("class A {{}} class B {{ {main} }}"),
    ] {
        place
            .write("1525.java", source)
            .run(&format!("{GOAL} --timeout 30s -- 1525.java"))
            .exits(0);
    }
}
