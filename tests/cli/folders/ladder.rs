//! The larger cases of a search, and what is judged on them.

use super::{RIGHT, c};
use crate::Place;

/// The problem is to count the pairs in a list.
const SPEC: &str = "N\nA_1 ... A_N\n1 <= N <= 100000\n1 <= A_i <= 10^9\n";
const PAIRS: &str = r#"printf("%lld", n * (n - 1LL) / 2);"#;
const VALIDATOR: &str = r#"long a; if (n < 1 || n > 100000) return 1;
    while (n--) if (scanf("%ld", &a) != 1 || a < 1 || a > 1000000000) return 1;
    return scanf("%ld", &a) == 1;"#;
/// The time hurries the search past a generator's counted seeds.
const HURRIED: &str =
    "twinsolve check . mine.c --seed 1 --time 8s --shrink-time 1ms --trust-generator";
/// So many cases are through every phase, whatever the machine's speed.
const THROUGH_THE_LADDER: &str = "twinsolve check . mine.c --seed 1 --cases 1180";

/// `mine.c` does this, and then answers rightly.
fn pairs(mine: &str) -> Place {
    let place = Place::new();
    place.write("input.spec", SPEC).write("sample.in", "3\n5 1 9\n").write("sample.out", "3\n");
    place.write("correct.c", c(PAIRS)).write("mine.c", c(&format!("{mine}; {PAIRS}")));
    place
}

#[test]
#[ignore = "is slow"]
fn an_overflow_that_needs_a_long_list_is_shrunk_by_size_and_shown_as_its_shape() {
    let place = pairs(r#"return printf("%d", (int)((unsigned)n * (n - 1)) / 2), 0"#);
    let shape = "\nN = 46342, all A_i equal to 1\n";
    let ran = place.run(THROUGH_THE_LADDER).exits(1).prints(shape).prints("file:      corpus/");
    assert!(ran.out.lines().count() < 20 && ran.out.len() < 1000, "{}", ran.out);

    place.write("validator.c", c(VALIDATOR)).run("rm -r input.spec corpus");
    let json = place.run(&format!("{THROUGH_THE_LADDER} --shrink-time 1ms --json")).exits(1).json();
    assert!(
        json["counterexample"]["shape"].as_str().unwrap().starts_with("N = 100000, "),
        "{json}"
    );
}

#[test]
fn a_pass_says_which_bounds_and_sizes_it_reached() {
    let place = pairs("");
    let reached = &place.run(&format!("{THROUGH_THE_LADDER} --json")).exits(0).json()["reached"];
    assert_eq!(reached["bounds_touched"].as_array().unwrap().len(), 4, "{reached}");
    assert_eq!([&reached["largest_answered_bytes"], &reached["largest_run_bytes"]], [1_100_007; 2]);
    let short = place.run("twinsolve check . mine.c --seed 1 --cases 60").exits(0);
    short.prints(" of 4 bounds of the spec, but not N = 100000").prints(" s of 2 s; ");
}

#[test]
fn a_validator_with_no_limit_on_a_count_makes_no_long_list_legal() {
    let place = pairs("if (n > 50) abort()");
    place.write("validator.c", c(&VALIDATOR.replace("n > 100000", "0"))).run("rm input.spec");
    let check = "twinsolve check . mine.c --seed 1 --cases 600";
    place.run(check).exits(3).prints("no limit on the size N, which is at most 3");
    place
        .write("mine.c", c(PAIRS))
        .run(check)
        .exits(0)
        .prints("all 3 bounds")
        .prints("no limit on");
}

#[test]
#[ignore = "is slow"]
fn beyond_a_brute_force_only_crashes_and_limits_are_judged() {
    let place = pairs("");
    let brute = format!(r#"if (n > 400) {{ system("echo >> $RUNS"); sleep(60); }} {PAIRS}"#);
    place.write("brute.c", c(&brute)).write("runs", "").run("rm correct.c");
    let check = format!("RUNS=$PWD/runs {THROUGH_THE_LADDER} --shrink-time 1ms");
    place.run(&check).exits(0).prints("largest case answered").prints("largest run 1.1 MB");
    // About 70 cases are too large for it.
    assert!(place.read("runs").len() < 40, "{}", place.read("runs").len());

    // A generator's large values do not show that it has room for a long list.
    place.write("gen.c", c(r#"puts("2\n999999999 1");"#));
    place.write("brute.c", c(&format!("n = n > 50000 ? 0 : n; {PAIRS}")));
    place
        .run("twinsolve check . mine.c --seed 1 --cases 3420 --shrink-time 1ms; echo $?; rm gen.c")
        .prints("brute force")
        .prints("\n3\n");

    place.write("brute.c", c(&format!("if (n > 400) abort(); {PAIRS}")));
    place.write("mine.c", c(&format!("if (n > 99999) abort(); {PAIRS}")));
    place.run(&check).exits(1).prints(": crash: ");
}

#[test]
fn with_no_reference_a_crash_is_found_saved_and_replayed() {
    let place = pairs("if (n > 200) abort()");
    let ran = place.run(&format!("rm correct.c; {THROUGH_THE_LADDER}")).exits(1).prints("\n201\n");
    place.run(ran.reproduce()).exits(1);
    place.write("mine.c", c(PAIRS));
    let passed = place.run("twinsolve check . mine.c --cases 30").exits(0).prints("1 saved");
    passed
        .prints("passed 30 cases, with no reference")
        .prints("no answer to a new case was checked");

    place.run("rm -r corpus sample.*; twinsolve check . mine.c").refuses("With --reference none");
    place
        .run("twinsolve check . mine.c --reference none --cases 9")
        .exits(0)
        .prints("no case answered");
}

#[test]
fn a_timeout_is_no_verdict_where_the_accepted_solution_is_near_the_limit_too() {
    let place = pairs("if (n > 20) sleep(60)");
    let check =
        "twinsolve check . mine.c --seed 1 --cases 40 --timeout 400ms --shrink-time 1ms --no-save";
    place.run(check).exits(1).prints(": timeout: ");
    for pause in ["usleep(300000)", "sleep(60)"] {
        place.write("correct.c", c(&format!("if (n > 20) {pause}; {PAIRS}")));
        place.run(check).exits(3).prints("correct.c is taken to be accepted");
    }
}

#[test]
#[ignore = "is slow"]
fn a_package_with_no_stated_limit_times_its_accepted_solutions_on_our_case() {
    let place = Place::new();
    let slow_on_20 = |seconds| format!("read n; [ $n = 20 ] && sleep {seconds}; echo $((2 * n))");
    place
        .write("p/problem.yaml", "limits:\n  time_multiplier: 2\n")
        .write("p/input.spec", "N\n19 <= N <= 20\n");
    place.write("p/data/sample/1.in", "19\n").write("p/data/sample/1.ans", "38\n");
    for (name, pause) in [("a.c", 0), ("b.c", 700_000)] {
        let code = format!(r#"if (n == 20) usleep({pause}); printf("%d", 2 * n);"#);
        place.write(&format!("p/submissions/accepted/{name}"), c(&code));
    }
    place.script("fair.sh", &slow_on_20("1.3")).script("slow.sh", &slow_on_20("60"));
    place.run("twinsolve check p ./fair.sh").exits(0).prints(" of 2 s");
    place.run("twinsolve check p ./slow.sh --shrink-time 1ms").exits(1).prints("after 2s");
}

#[test]
fn a_validator_that_is_set_aside_by_its_name_leaves_the_others_to_vouch() {
    let place = super::icpc::package("");
    place.write("p/input_validators/v.c", c("return n >= 0 && n <= 1000 ? 42 : 43;"));
    place.write("p/input_validators/old.ctd.off", "");
    place.script("edge.sh", "read n; echo $((2 * n + (n == 1000)))");
    place.run("twinsolve check p ./edge.sh --seed 1 --cases 99 --shrink-time 1ms").exits(1);
}

#[test]
fn a_crash_is_a_question_where_the_checker_rejects_the_references_answer_too() {
    let place = Place::new();
    place.write("input.spec", "N\n1 <= N <= 2\n").script("correct.sh", "echo 1");
    place.script("mine.sh", "read n; echo 1; [ $n = 1 ]");
    let check = "twinsolve check . ./mine.sh --seed 1 --no-save --shrink-time 1ms";
    place.script("checker.sh", "[ \"$(cat $2)\" = 1 ]").run(check).exits(1);
    place
        .script("checker.sh", "[ \"$(cat $2)\" = 1 ] && cmp -s $1 $2")
        .run(check)
        .exits(3)
        .prints("a promise");
}

#[test]
fn a_search_ends_once_every_legal_input_has_run() {
    let place = Place::new();
    place.write("input.spec", "N\n1 <= N <= 200\n").script("correct.sh", RIGHT);
    place.script("mine.sh", &format!("{RIGHT}; echo $n >> $SEEN"));
    let json = place.run("SEEN=$PWD/seen twinsolve check . ./mine.sh --json").exits(0).json();
    assert!(json["cases"].as_u64() < Some(300));
    assert_eq!(place.run("sort -u seen | wc -l").out, "200\n");
}

#[test]
fn steering_reaches_the_last_draw_of_a_long_case() {
    let place = pairs(
        r#"int a, b = 0, same = 0; while (scanf("%d", &a) == 1) same += a == b, b = a; if (same > 9000) abort()"#,
    );
    let generator = r#"srand(atoi(argv[1])); puts("10000"); for (n = 0; n < 10000; n++) printf("%d ", rand() % 1000000 + 1);"#;
    place.write("gen.c", c(generator)).run("rm input.spec");
    place.run(HURRIED).exits(1).prints("steered").prints(" equal to ");
}

#[test]
#[ignore = "needs Python"]
fn it_does_so_in_python_too() {
    let place = pairs(
        r#"int a, b = 0, rises = 0; while (scanf("%d", &a) == 1) rises += a == b + 1, b = a; if (rises > 4900) abort()"#,
    );
    place.write(
        "gen.py",
        "import random\nprint(5000)\nprint(*(random.randint(1, 10**9) for _ in range(5000)))\n",
    );
    place.run(&format!("rm input.spec; {HURRIED}")).exits(1).prints("steered");
}

#[test]
#[ignore = "needs Python"]
fn a_timeout_under_cpython_is_a_question_on_a_hard_case_of_a_statement() {
    let place = Place::new();
    let statement = "Time Limit: 1 sec\n\nConstraints\n1 <= N <= 10^9\n\nInput\nN\n\nOutput\nPrint twice N.\n\n\
                     Sample Input 1\n3\n\nSample Output 1\n6\n";
    place.write("statement.txt", statement).script("correct.sh", RIGHT);
    place.write(
        "mine.py",
        "import time\nn = int(input())\ntime.sleep(60 * (n > 999))\nprint(2 * n)\n",
    );
    let check = "twinsolve check . mine.py --seed 1 --time 3s --shrink-time 1ms --no-save";
    place.run(check).exits(3).prints("PyPy");
    place.run(&format!("{check} --timeout 1s")).exits(1);
}
