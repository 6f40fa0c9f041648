//! What a program prints, and what files are called, stays text.

use crate::Place;

#[test]
fn markup_and_escapes_appear_as_plain_text_everywhere() {
    let place = Place::new();
    let nasty = r#"printf '<script>alert("x")</script>]]>\033[2J\302\233\000&amp;'"#;
    for (script, verdict) in
        [(nasty.to_owned(), "wrong-answer"), (format!("{nasty} >&2; exit 1"), "crash")]
    {
        place.write("<b>\x1b[1m.sh", script).write("<i>\x1b[1m.txt", "103425786");
        let replay = "twinsolve replay puzzle *.txt --report r.html --junit r.xml";
        let terminal = place.run(&format!("{replay} -- sh *.sh")).exits(1).prints(verdict);
        let terminal =
            terminal.prints(r#"<script>alert("x")</script>]]>\u{1b}[2J\u{9b}\u{0}&amp;"#);
        let json = place.run(&format!("{replay} --json -- sh *.sh")).exits(1);
        place
            .run(json.json()["counterexample"]["reproduce"].as_str().unwrap())
            .exits(1)
            .prints(verdict);

        let files = [place.read("r.html"), place.read("r.xml")];
        for file in &files {
            assert!(
                file.contains("&lt;script&gt;alert(")
                    && file.contains(r"\u{1b}[2J")
                    && file.contains("&amp;amp;")
            );
            assert!(["<script", "<b>", "<i>", "]]>"].iter().all(|markup| !file.contains(markup)));
        }
        for text in files.iter().chain([&terminal.out, &terminal.err, &json.out]) {
            assert!(
                !text.contains(|symbol: char| symbol.is_control() && symbol != '\n'),
                "{text:?}"
            );
        }
    }
    for command in [
        "solve puyo $'\\e[2J'",
        "check $'\\e[2J'",
        "check puyo $'\\e[2J'",
        "check --solver $'\\e[2J'",
    ] {
        assert!(!place.run(&format!("twinsolve {command}")).exits(2).err.contains('\x1b'));
    }
}

#[test]
fn the_page_stands_alone_and_junit_counts_the_failures() {
    let place = Place::new();
    place.run("twinsolve check --cases 40 --report r.html --junit r.xml").exits(0);
    assert!(place.read("r.xml").contains(r#"tests="2" failures="0""#));
    assert!(
        place.read("r.html").contains("Cases by chain")
            && place.read("r.html").contains("Cases by depth")
    );

    place
        .run("twinsolve check puyo --solver mutant:pops-three --report r.html --junit r.xml")
        .exits(1);
    let (page, junit) = (place.read("r.html"), place.read("r.xml"));
    assert!(
        junit.contains(r#"tests="1" failures="1""#)
            && junit.contains(r#"<failure type="wrong-answer""#)
    );
    assert!(
        page.contains("<svg")
            && page.contains("marked\"")
            && page.contains("twinsolve replay puyo")
    );
    assert!(["src=", "href=", "url("].iter().all(|link| !page.contains(link)));
}

#[test]
fn a_report_never_replaces_another_file_and_never_loses_a_failure() {
    let place = Place::new();
    place
        .write("mine.cpp", "int main() {}")
        .run("twinsolve check puyo --report mine.cpp")
        .refuses("no earlier report");
    assert_eq!(place.read("mine.cpp"), "int main() {}");
    place
        .write("mine.php", "<?php")
        .run("twinsolve check --report mine.php --no-such-flag")
        .exits(2);
    assert_eq!(place.read("mine.php"), "<?php");
    place.write("corpus/puzzle/bad.in", "1 2");
    place.run("twinsolve replay --solver mutant:wraps-rows --junit r.xml").exits(2);
    assert!(place.read("r.xml").contains("<failure"));
    place.run("twinsolve replay --junit r.xml").exits(2);
    assert!(
        place.read("r.xml").contains(r#"errors="1""#) && place.read("r.xml").contains("bad.in")
    );
}

#[test]
fn xml_and_html_of_others_are_not_replaced() {
    let place = Place::new();
    for (flag, content) in [("--junit", "<project/>"), ("--report", "<!doctype html><p>Mine")] {
        place.write("mine", content);
        place.run(&format!("twinsolve replay {flag} mine")).refuses("no earlier report");
        assert_eq!(place.read("mine"), content);
    }
}

fn holds_only_an_error(junit: &str) -> bool {
    junit.starts_with("<?xml")
        && junit.contains(r#"tests="1" failures="0" errors="1""#)
        && junit.ends_with("</testsuites>\n")
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_and_progress_unless_declined() {
    let on_terminal = |command: &str| {
        Place::new().run(&format!("TERM=xterm script -qec '{command}' /dev/null")).exits(0)
    };
    let trace = "echo RRRR.. | NO_COLOR= twinsolve solve puyo --trace";
    on_terminal(trace).prints("\x1b[31m[R]");
    assert!(
        !on_terminal(&trace.replace("NO_COLOR=", "NO_COLOR=1")).prints("[R]").out.contains('\x1b')
    );
    on_terminal("twinsolve check puyo --time 1s").prints("/s, ");
}

#[test]
fn no_error_at_start_up_leaves_an_older_pass_in_place() {
    let place = Place::new();
    for trouble in ["--solver nope", "--cases 0", "--no-such-flag", "--junit", "puyo missing.cpp"] {
        place.run("twinsolve replay --junit r.xml --report r.html").exits(0);
        assert!(place.read("r.xml").contains(r#"skipped="0" time=""#));
        place.run(&format!("twinsolve check --junit r.xml {trouble} --report=r.html")).exits(2);
        assert!(holds_only_an_error(&place.read("r.xml")), "{trouble}");
        assert!(place.read("r.html").contains("<title>twinsolve: error"), "{trouble}");
    }
    place.run("twinsolve replay --report r.html").exits(0);
    place.run("twinsolve replay --junit no/folder.xml --report r.html").exits(2);
    assert!(place.read("r.html").contains("<title>twinsolve: error"));
}
