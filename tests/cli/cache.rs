//! Builds are kept, and a stale one is never run.

use crate::Place;

/// Replays the goal state, whose answer is 0, through a compiler that counts its builds.
const REPLAY: &str = "echo 123456780 | XDG_CACHE_HOME=$PWD/cache CC=\"./counting $FLAGS\" twinsolve replay puzzle - -- a.c";
const COUNTING: &str = "#!/bin/sh\ncase \"$*\" in *--version) cat version;; *-fsanitize*) false;; *) echo >> builds; cc \"$@\" && sh ./afterwards;; esac";

fn place() -> Place {
    let place = Place::new();
    let source = "#include <stdio.h>\n#include \"answer.h\"\n#if __has_include(\"debug.h\")\n#include \"debug.h\"\n#endif\n\
                  int main() { getchar(); printf(\"%d\", ANSWER); }";
    place.write("a.c", source).write("far away/answer.h", "#define ANSWER 0").write("version", "1");
    place.write("counting", COUNTING).write("afterwards", "").run("chmod +x counting");
    place
}

impl Place {
    /// Its exit code, and how many builds there have been.
    fn replay(&self, flags: &str) -> (i32, usize) {
        let ran = self.run(&format!("FLAGS=\"-I'far away' {flags}\"; {REPLAY}"));
        (ran.code, self.read("builds").lines().count())
    }
}

#[test]
fn only_a_change_of_content_builds_again() {
    let place = place();
    assert_eq!([place.replay(""), place.replay("")], [(0, 1); 2]);
    place.run("touch a.c far*/answer.h; echo > unrelated.h");
    assert_eq!(place.replay(""), (0, 1));

    // Its size and its time of modification stay.
    place.run("cd far*; cp -p answer.h old; sed s/0/1/ old > answer.h; touch -r old answer.h");
    assert_eq!(place.replay(""), (1, 2));
    assert_eq!(place.write("answer.h", "#define ANSWER 0").replay(""), (0, 3));
    assert_eq!(
        place.write("debug.h", "#undef ANSWER\n#define ANSWER OTHER").replay("-DOTHER=0"),
        (0, 4)
    );
    assert_eq!(place.replay("-DOTHER=1"), (1, 5));
    assert_eq!(place.write("version", "2").replay("-DOTHER=1"), (1, 6));
    place.run("sed -i s/ANSWER/0/ a.c");
    assert_eq!(place.replay("-DOTHER=1"), (0, 7));
}

#[test]
fn a_header_that_was_only_looked_for_counts_once_it_is_there() {
    let place = place();
    place.replay("");
    assert_eq!(place.write("debug.h", "#undef ANSWER\n#define ANSWER 1").replay(""), (1, 2));
}

#[test]
fn a_users_precompiled_header_counts_and_a_macro_for_a_name_keeps_nothing() {
    let place = place();
    place.replay("");
    assert_eq!(place.write("far away/answer.h.gch", "").replay("").1, 2);
    place.run("printf '\\n#define H \"h\"\\n#if __has_include(H)\\n#endif' >> a.c");
    assert_eq!([place.replay("").1, place.replay("").1], [3, 4]);
}

#[test]
fn a_header_that_changes_during_the_build_is_not_trusted() {
    let place = place();
    place.write("afterwards", "sleep 0.05; echo '#define ANSWER 1' > 'far away/answer.h'");
    assert_eq!([place.replay(""), place.replay("")], [(0, 1), (1, 2)]);
}

#[test]
fn a_damaged_or_unwritable_cache_only_costs_time() {
    let place = place();
    place.replay("");
    place.run("truncate -s 1000 cache/twinsolve/*/program").exits(0);
    assert_eq!([place.replay(""), place.replay("")], [(0, 2); 2]);
    place.run("truncate -s 10 cache/twinsolve/*/manifest.json").exits(0);
    assert_eq!(place.replay(""), (0, 3));
    place.run("rm -r cache; touch cache");
    assert_eq!([place.replay(""), place.replay("")], [(0, 4), (0, 5)]);
}

#[test]
fn runs_at_once_and_runs_that_are_killed_leave_it_sound() {
    let place = place();
    let replay = format!("FLAGS=\"-I'far away'\"; {REPLAY}");
    place.write("afterwards", "kill -9 $(ps -o ppid= -p $PPID)").run(&replay).exits(137);
    place.write("afterwards", "");
    let at_once = place.run(&format!("for _ in 1 2 3 4 5 6; do ({replay}) & done; wait"));
    assert_eq!(at_once.out.matches("puzzle: agree").count(), 6);
    let builds = place.read("builds").lines().count();
    assert_eq!(place.replay(""), (0, builds));
    assert_eq!(place.run("ls cache/twinsolve").out.lines().count(), 1);
}

#[test]
fn rust_is_built_again_when_a_module_changes() {
    let place = Place::new();
    let replay = "echo 123456780 | twinsolve replay puzzle - -- a.rs";
    place.write(
        "a.rs",
        "mod b; fn main() { std::io::stdin().lines().next(); print!(\"{}\", b::ANSWER) }",
    );
    place.write("b.rs", "pub const ANSWER: u8 = 0;").run(replay).exits(0);
    place.write("b.rs", "pub const ANSWER: u8 = 1;").run(replay).exits(1);
}

#[test]
fn the_opening_headers_are_precompiled_once_and_a_build_can_do_without() {
    let place = Place::new();
    // The real ones take many seconds to compile, and short ones go through the same steps.
    place.write("include/bits/stdc++.h", "#include <cstdio>\n");
    let testlib = |answer| {
        format!(
            "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\nint base = {answer};\n#endif\nint after;\n"
        )
    };
    place.write("compile", "echo \"$*\" >> calls; exec c++ -isystem include \"$@\"");
    let replay = |opening: &str, answer: u32| {
        place.write(
            "a.cpp",
            format!("{opening}\nint main() {{ getchar(); printf(\"%d\", base + {answer}); }}"),
        );
        let replay = "echo 123456780 | CXX='sh compile' XDG_CACHE_HOME=$PWD/cache twinsolve replay puzzle - --json -- a.cpp";
        let actual = place.run(&format!("rm -f calls; {replay}")).exits(1).json()["counterexample"]
            ["actual"]
            .clone();
        let calls = place.read("calls");
        (actual, ["c++-header", "opening.h -", "opening.h\n"].map(|sign| calls.contains(sign)))
    };
    let (made, used, plain) = ([true; 3], [false, false, true], [false; 3]);
    let library = "// By me.\n#include <bits/stdc++.h>\nint base;";
    assert_eq!([replay(library, 1), replay(library, 2)], [("1".into(), made), ("2".into(), used)]);
    assert_eq!(replay(&format!("#define A\n{library}"), 3), ("3".into(), plain));
    place.run("truncate -s -100K cache/twinsolve/*/header/*.gch").exits(0);
    assert_eq!(replay(library, 4).0, "4");

    let both = "#include <bits/stdc++.h>\n#include \"testlib.h\"";
    place.write("testlib.h", testlib(10));
    assert_eq!([replay(both, 1), replay(both, 2)], [("11".into(), made), ("12".into(), used)]);
    place.write("testlib.h", testlib(20));
    assert_eq!(replay(both, 2), ("22".into(), made));
}

#[test]
fn a_variable_that_the_compilers_script_reads_counts() {
    let place = place();
    place
        .write("counting", COUNTING.replace("cc \"$@\"", "cc $MORE \"$@\""))
        .write("far away/answer.h", "");
    let replay = |answer| {
        place.run(&format!("export MORE=-DANSWER={answer}; FLAGS=\"-I'far away'\"; {REPLAY}")).code
    };
    assert_eq!([replay(0), replay(1), replay(0)], [0, 1, 0]);
    assert_eq!(place.read("builds").lines().count(), 2);
}
