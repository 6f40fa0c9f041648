//! Sizes, odd bytes, odd names, and a package's own limits.

use super::{CHECK, CHECK_AND_SHRINK, RIGHT, c, doubling};
use crate::Place;

const LIMIT: u64 = 80 << 20;

/// The highest peak of memory in a log of a process's status.
#[cfg(target_os = "linux")]
fn peak_kilobytes(log: &str) -> usize {
    let peaks = log.lines().filter_map(|line| line.strip_prefix("VmHWM:"));
    peaks.map(|peak| peak.trim_end_matches("kB").trim().parse().unwrap()).max().unwrap()
}

#[test]
fn inputs_and_outputs_may_take_80_megabytes_and_no_more() {
    let place = Place::new();
    place.script("brute.sh", "cat").script("gen.sh", &format!("head -c {LIMIT} /dev/zero"));
    let check = "TMPDIR=. twinsolve check . --cases 1 --timeout 60s --shrink-time 1ms --no-save";
    place.run(&format!("{check} cat")).exits(0);

    place.write("1.in", "1");
    place.run(&format!("{check} -- yes")).exits(1).prints("printed more than 80 MB");
    place
        .run(&format!("{check} cat --reference yes"))
        .refuses("the reference yes failed: printed more than 80 MB");
    place
        .run("TMPDIR=. twinsolve gen . --generator yes")
        .refuses("the generator yes failed: printed more than 80 MB");
    place.run("twinsolve solve . /dev/zero").refuses("more than 80 MB is too large");
    for file in ["1.out", "2.in"] {
        std::fs::File::create(place.path(file)).unwrap().set_len(LIMIT + 1).unwrap();
        place
            .run(&format!("{check} cat; code=$?; rm {file}; exit $code"))
            .refuses(&format!("{file}: more than 80 MB"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_largest_case_and_not_their_number() {
    let place = Place::new();
    for number in 0..40 {
        std::fs::File::create(place.path(&format!("{number}.in")))
            .unwrap()
            .set_len((8 << 20) + number)
            .unwrap();
    }
    place.script("brute.sh", "cat").script("gen.sh", "echo $1; head -c 8000000 /dev/zero");
    place.script("mine.sh", "cat; grep VmHWM /proc/$PPID/status > tmp/peak").write("tmp/peak", "");
    place.run("twinsolve check . ./mine.sh --jobs 1 --cases 60 --timeout 60s").exits(0);
    let kilobytes = peak_kilobytes(&place.read("tmp/peak"));
    assert!(kilobytes < 12 * 8 * 1024, "{kilobytes}");
}

#[test]
fn any_bytes_reach_a_program_and_the_corpus_unchanged() {
    let place = Place::new();
    place.script("brute.sh", "cat").script("gen.sh", r"printf '\377\000\r\n\033[2J'");
    place.run(&format!("{CHECK} cat")).exits(0);
    let ran = place
        .run(&format!("{CHECK_AND_SHRINK} -- tr '\\377' '\\376'"))
        .exits(1)
        .prints(r"\u{1b}[2J");
    assert_eq!(place.read_named(&ran.out, "file:      "), b"\xff\0\r\n\x1b[2J");
    place.run("twinsolve replay . -- tr '\\377' '\\376'").exits(1);
    place.run("twinsolve gen . --seed 1 > 1.in; twinsolve solve . 1.in | cmp - 1.in").exits(0);
}

#[test]
fn long_text_is_cut_with_the_path_of_the_whole() {
    let place = Place::new();
    place.script("brute.sh", "cat").script("gen.sh", "seq 50000");
    let check = format!("TMPDIR=. {CHECK} --no-save --report r.html");
    let ran = place.run(&format!("{check} -- sed s/^25000/x/")).exits(1).prints("at line 25000");
    assert!(ran.out.len() < 4000 && place.read("r.html").len() < 12_000);
    let whole =
        |part| String::from_utf8(place.read_named(&ran.out, &format!("whole {part}: "))).unwrap();
    assert!(whole("input") == whole("expected") && whole("actual").contains("\n24999\nx\n"));
    assert!(place.read("r.html").contains("Whole actual"));
    place.run(ran.reproduce()).exits(1);
    let json = place.run(&format!("{check} --json -- sed s/^25000/x/")).json();
    assert_eq!(json["counterexample"]["input"], whole("input"));
}

#[test]
fn fixed_cases_may_be_saved_as_editors_save_them() {
    let place = doubling();
    place.write("plain", "4\n");
    place.script("validator.sh", "cmp - plain");
    let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    place
        .write("a.in", "4\r\n")
        .write("a.out", "8\r\n")
        .write("b.in", "\u{feff}4\n")
        .write("b.out", "\u{feff}8");
    place
        .write("c.in", "4")
        .write("d.in", utf_16("\u{feff}4\r\n"))
        .write("d.ans", utf_16("\u{feff}8\r\n"));
    place.run("twinsolve replay . -- ./mine.sh").exits(0).prints("on 4 cases");
}

#[test]
fn names_from_a_package_stay_text() {
    let place = Place::new();
    let folder = "-$(touch pwned)\x1b[1m<b>";
    place.write(&format!("{folder}/-`touch pwned`;<i>.in"), "8");
    place.write(&format!("{folder}/brute $(touch pwned).c"), c("printf(\"%d\", 2 * n);"));
    let ran = place.run("twinsolve check ./-* --no-save --report r.html -- echo 1").exits(1);
    assert!(![&ran.out, &ran.err, &place.read("r.html")].iter().any(|text| text.contains('\x1b')));
    assert!(!place.read("r.html").contains("<b>") && !place.read("r.html").contains("<i>"));
    place.run(ran.reproduce()).exits(1);
    assert_eq!(place.run("find . -name pwned").out, "");
}

#[test]
fn a_packages_own_limits_are_enforced() {
    let place = doubling();
    place
        .write("metadata.yaml", "timeLimitMs: 300\nmemoryLimitMb: 48")
        .write("1.in", "1")
        .write("1.out", "2");
    place.script("sleeps.sh", &format!("sleep 1; {RIGHT}"));
    place.run("twinsolve replay . -- ./sleeps.sh").exits(1).prints("still running after 300ms");
    place
        .run("twinsolve replay . --timeout 60s -- ./sleeps.sh")
        .exits(0)
        .prints("over the judge's limit of 0.3 s");

    place.write(
        "hog.c",
        c("volatile char *big = malloc(100 << 20); while (n < 99 << 20) big[n += 999] = 1; puts(\"2\");"),
    );
    place.run("twinsolve replay . --timeout 60s -- hog.c").exits(1).prints("used more than 48 MB");
    place
        .write("metadata.yaml", "timeLimitMs: soon")
        .run("twinsolve replay . -- cat")
        .refuses("timeLimitMs must be");
    place
        .write("metadata.yaml", "a: [")
        .run("twinsolve replay . -- cat")
        .refuses("metadata.yaml: ");
}

#[test]
fn a_generated_input_gets_its_final_newline() {
    let place = doubling();
    place.script("gen.sh", "printf $(($1 % 100))").script("strict.sh", "read n && echo $((2 * n))");
    place.script("singlegen.sh", "printf '5\\r\\n6'").write("corpus/failures/old.in", "7");
    place.run(&format!("{CHECK} ./strict.sh")).exits(0).prints("on 30 cases");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "is slow"]
fn shrinking_takes_at_most_20_times_the_input_in_memory() {
    const LEN: usize = 2_000_000;
    let digits = |between| {
        (0..LEN).map(|at| if at == LEN / 3 { "0" } else { "7" }).collect::<Vec<_>>().join(between)
    };
    let edges: String = (2..=LEN / 5).map(|vertex| format!("{} {vertex}\n", vertex / 2)).collect();
    let tree = format!("{}\n{edges}", LEN / 5);
    let (is_zero, has_edges) = ("n == 0", "++argc > 8");
    for (input, is_wrong) in [
        (format!("{LEN}\n{}\n", digits(" ")), is_zero),
        (format!("{LEN}\n{}\n", digits("\n")), is_zero),
        (tree, has_edges),
    ] {
        let place = Place::new();
        // A failing run logs the status of its parent, which is twinsolve.
        let peak = r#"char text[4096]; sprintf(text, "/proc/%d/status", getppid());
            fwrite(text, 1, fread(text, 1, sizeof text, fopen(text, "r")), fopen(getenv("LOG"), "a"));"#;
        let wrong = format!(
            "while (scanf(\"%d\", &n) > 0) if ({is_wrong}) {{ {peak} return !puts(\"1\"); }} puts(\"0\");"
        );
        place.write("big", &input).write("wrong.c", c(&wrong)).script("brute.sh", "echo 0");
        let replay = "twinsolve replay . big --shrink --no-save --json --shrink-time 2m --timeout 1m -- wrong.c";
        let json = place.run(&format!("LOG=$PWD/log {replay}")).exits(1).json();
        assert!(json["counterexample"]["unvalidated"].as_str().unwrap().len() < 50);
        let kilobytes = peak_kilobytes(&place.read("log"));
        assert!(
            kilobytes * 1024 < 20 * input.len() + (16 << 20),
            "{kilobytes} kB for {}",
            input.len()
        );
    }
}
