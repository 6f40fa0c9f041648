//! What follows a verdict, to show why the program failed.

use super::{BRIEFLY, c, doubling};

#[test]
fn standard_error_is_that_of_the_reported_case_and_stays_text() {
    let place = doubling();
    place
        .script("mine.sh", "read n; printf 'n=%s <b>\\033[2J' $n >&2; echo $((2 * n)) $((n >= 7))");
    place.script("brute.sh", "read n; echo $((2 * n)) 0");
    let ran = place.run(&format!("twinsolve check mine.sh {BRIEFLY} --report page.html")).exits(1);
    let (verdict, clue) = ran.out.split_once("\nIts standard error:\nn=").unwrap();
    let n = clue.strip_suffix(" <b>\\u{1b}[2J\n").unwrap();
    assert!(verdict.contains(&format!(":\n\n{n}\n")) && verdict.contains("reproduce: "));
    let page = place.read("page.html");
    assert!(
        page.contains(&format!("n={n} &lt;b&gt;"))
            && page.contains(" <mark>0</mark>")
            && page.contains(" <mark>1</mark>")
    );
}

#[test]
fn the_sanitizers_and_the_compiler_point_to_the_line() {
    for (body, clue) in [
        (
            "\nint big = n * 1000000000;\nprintf(\"%d\", big);",
            "line 6:\nint big = n * 1000000000;\nsigned integer overflow",
        ),
        (
            "int *a = calloc(2, 4);\nprintf(\"%d\", a[n / 4] + 9);",
            "line 6:\nprintf(\"%d\", a[n / 4] + 9); }\n",
        ),
        ("int sum;\nwhile (n--) sum += n;\nprintf(\"%d\", sum);", "uninitialized"),
    ] {
        let place = doubling();
        let ran = place.write("a.c", c(body)).run("echo 8 | twinsolve replay . - -- a.c").exits(1);
        assert!(ran.out.split_once("reproduce: ").unwrap().1.contains(clue), "{}", ran.out);
    }
}

#[test]
fn the_verdict_does_not_wait_for_the_sanitizers() {
    let place = doubling();
    place.write("a.c", c("puts(\"0\");"));
    place.script("compile", "case \"$*\" in *-fsanitize*) cp printed seen;; esac; exec cc \"$@\"");
    place.run("echo 8 | CC=$PWD/compile twinsolve replay . - -- a.c > printed").exits(1);
    assert!(place.read("seen").contains("reproduce: "));
}

#[test]
fn the_time_that_is_reported_includes_the_build() {
    let place = doubling();
    place
        .write("a.c", c("puts(\"16\");"))
        .script("compile", "case \"$*\" in *a.c*) sleep 0.5;; esac; exec cc \"$@\"");
    let json =
        place.run("echo 8 | CC=$PWD/compile twinsolve replay . - --json -- a.c").exits(0).json();
    assert!(json["seconds"].as_f64().unwrap() >= 0.5);
}
