//! Warm runs change no verdict. The problem is to double a number, and the cases are 1 to 24 in order.

use serde_json::Value;

use crate::Place;

/// Each program is given `n` and `warm`, and logs the latter.
fn python(body: &str) -> (&'static str, String) {
    let log = "warm = b'-c' in open('/proc/self/cmdline', 'rb').read().split(b'\\0')\n\
               with open(os.environ['LOG'], 'a') as log: log.write('w' if warm else 'c')";
    ("a.py", format!("import os, sys, time\n{log}\nn = int(os.read(0, 9))\n{body}\n"))
}

fn java(body: &str) -> (&'static str, String) {
    let head = "import java.io.*; import java.util.*;\npublic class Main { static int runs;\n\
        public static void main(String[] words) throws Exception {\n\
        boolean warm = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();\n\
        try (Writer log = new FileWriter(System.getenv(\"LOG\"), true)) { log.write(warm ? 'w' : 'c'); }\n\
        Scanner in = new Scanner(System.in); int n = in.nextInt(); in.close();";
    ("Main.java", format!("{head}\n{body}\n}} }}"))
}

fn place((name, source): &(&str, String)) -> Place {
    let place = Place::new();
    place.write(name, source).run(
        "for n in $(seq 24); do echo $n > $((n + 10)).in; echo $((2 * n)) > $((n + 10)).out; done",
    );
    place
}

/// Runs the cases one at a time. Gives the summary, and how many runs were warm.
fn in_order(program: &(&str, String), flags: &str) -> (Value, usize) {
    let place = place(program);
    let check = "twinsolve check . --jobs 1 --cases 24 --json";
    let ran = place.run(&format!("LOG=$PWD/log {check} {flags} -- {}", program.0));
    (ran.json(), place.read("log").matches('w').count())
}

#[track_caller]
fn agrees_warm(program: (&str, String)) {
    let (summary, warm) = in_order(&program, "--timeout 20s");
    assert!(summary["verdict"] == "agree" && warm >= 20, "{warm} {summary}\n{}", program.1);
}

#[track_caller]
fn ends(program: (&str, String), flags: &str, verdict: &str, cases: u64) {
    let (summary, _) = in_order(&program, flags);
    assert!(summary["verdict"] == verdict && summary["cases"] == cases, "{summary}\n{}", program.1);
}

#[test]
#[ignore = "needs Python"]
fn python_starts_each_run_afresh_and_ends_it_as_the_interpreter_would() {
    for body in [
        "import builtins, math\nprint(2 * n + len([m for m in (builtins, math, sys) if hasattr(m, 'seen')]) + ('SEEN' in os.environ))\n\
         builtins.seen = math.seen = sys.seen = os.environ['SEEN'] = '1'",
        "print(2 * n); sys.exit()",
        "os.write(1, b'%d' % (2 * n)); os._exit(0)",
        "out = open(1, 'w'); out.write(str(2 * n))\ndef cycle(): return out",
        "import atexit; atexit.register(print, 2 * n)",
        "import threading; threading.Timer(0.002, print, [2 * n]).start()",
        "assert __name__ == '__main__' and sys.argv == [__file__] and not os.listdir()\nprint(2 * n, file=open('/dev/stdout', 'w'))",
    ] {
        agrees_warm(python(body));
    }
}

#[test]
#[ignore = "needs Java"]
fn java_starts_each_run_afresh_and_ends_it_as_the_machine_would() {
    for body in [
        "System.out.print(2 * n + runs++); System.out.close(); System.setOut(null); System.setIn(null);",
        "try { System.out.print(2 * n); System.exit(0); } finally { System.out.print(n); }",
        "new Thread(null, () -> System.out.print(2 * n), \"\", 1 << 26).start();",
        "new FileOutputStream(FileDescriptor.out).write((\"\" + 2 * n).getBytes());",
    ] {
        agrees_warm(java(body));
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn what_cannot_run_warm_runs_cold() {
    for program in [
        python("print(2 * n + len(os.listdir())); open('left', 'w')"),
        python("if warm: os.killpg(0, 9)\nprint(2 * n)"),
        java(
            "System.out.print(2 * n + Integer.getInteger(\"seen\", 0)); System.setProperty(\"seen\", \"1\");",
        ),
        java("System.out.print(2 * n); Runtime.getRuntime().halt(0);"),
        java("try (Writer out = new FileWriter(FileDescriptor.out)) { out.write(\"\" + 2 * n); }"),
    ] {
        ends(program, "--timeout 20s", "agree", 24);
    }
    for flags in ["--cold", "--memory 1GB"] {
        assert_eq!(in_order(&python("print(2 * n)"), flags).1, 0);
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn a_failure_counts_only_if_it_comes_cold() {
    for fault in ["n = 0", "exit(1)", "time.sleep(60)"] {
        ends(python(&format!("if warm and n > 9: {fault}\nprint(2 * n)")), "", "agree", 24);
    }
    for (fault, verdict) in
        [("n = 0", "wrong-answer"), ("n / 0", "crash"), ("time.sleep(60)", "timeout")]
    {
        ends(python(&format!("if n == 20: {fault}\nprint(2 * n)")), "--timeout 1s", verdict, 20);
    }
    for (fault, verdict) in [
        ("System.exit(3)", "crash"),
        ("runs = new long[Integer.MAX_VALUE].length", "crash"),
        ("for (;;)", "timeout"),
    ] {
        ends(
            java(&format!("if (n == 20) {fault};\nSystem.out.print(2 * n);")),
            "--timeout 1s",
            verdict,
            20,
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_references_answer_is_confirmed_cold_and_so_is_what_shrinking_reaches() {
    let place = place(&("brute.py", python("print(2 * n + (warm and n > 9))").1));
    let (name, wrong) = python("print(2 * n + (n > 20 or warm and n < 3))");
    place.write(name, wrong).write("validator.py", "assert 0 < int(input()) < 99").run("rm *.out");
    let ran = place.run("LOG=$PWD/log twinsolve check . a.py --jobs 1 --json").exits(1).json();
    assert_eq!(
        [&ran["counterexample"]["input"], &ran["counterexample"]["expected"]],
        ["21\n", "42"]
    );
}

#[test]
#[ignore = "needs Python"]
fn the_slowest_and_the_largest_run_are_measured_cold_and_held_to_the_limits() {
    let program =
        python("if n == 15: time.sleep(0.4)\nif n == 20: big = b'x' * (200 << 20)\nprint(2 * n)");
    let usage = &in_order(&program, "").0["usage"];
    assert!(
        usage["slowest_seconds"].as_f64() > Some(0.3)
            && usage["peak_memory_bytes"].as_u64() > Some(200 << 20)
    );
    let place = place(&program);
    place.write("metadata.yaml", "memoryLimitMb: 16");
    place
        .run("LOG=$PWD/log twinsolve replay . -- a.py")
        .exits(1)
        .prints("memory-limit: a.py failed on case 20");
}

#[test]
#[ignore = "needs Java"]
fn a_deep_stack_counts_against_a_packages_memory_after_a_slower_case_too() {
    let deep = "if (n == 5) Thread.sleep(600);\nif (n == 20) new Object() { int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; } }.down(9000000);";
    let place = place(&java(&format!("{deep}\nSystem.out.print(2 * n);")));
    place.write("metadata.yaml", "memoryLimitMb: 16");
    place
        .run("LOG=$PWD/log twinsolve replay . --timeout 20s -- Main.java")
        .prints("memory-limit: Main.java failed on case 20");
}

#[test]
#[ignore = "needs Python"]
fn a_run_that_sees_the_order_of_strings_or_objects_is_cold() {
    for seen in [
        "list({'a', 'b'})",
        "''.join(set('ab'))",
        "[*{(word, n) for word in 'ab'}]",
        "(set('ab') | {'c'}).pop()",
        "max(frozenset('ab'), key=len)",
        "list(dict(a=1, b=2).keys() - {n})",
        "list({object(), object()})",
        "str(set('ab'))",
        "hash('a')",
        "id(n)",
        "(lambda view: list(view & view))(dict(a=1, b=2).keys())",
        "sorted('ab', key=str.__hash__)",
    ] {
        let place = place(&python(&format!(
            "{seen}\nif warm: open(os.environ['LOG'] + '.seen', 'w')\nprint(2 * n)"
        )));
        place.run("unset PYTHONHASHSEED; LOG=$PWD/log twinsolve replay . -- a.py").exits(0);
        assert!(!place.path("log.seen").exists(), "{seen}");
    }
}

#[test]
#[ignore = "needs Python"]
fn sets_whose_order_is_fixed_or_unseen_stay_warm() {
    for body in [
        "assert sum(x for x in {n, 0} | set(range(1))) == n",
        "assert [len(cells) for cells in {frozenset([(n, y)]) for y in (1, 2)}] == [1, 1]",
        "words = set('ab'); words.add('c'); assert 'c' in words and len(words & {'a'}) == 1",
        "assert sorted(set('ba')) == ['a', 'b'] and max({'a', 'b'}) == 'b' and isinstance({1}, set)",
        "assert [key for key, _ in dict(a=1).items()] == ['a'] and hash((1, 2)) != 0",
    ] {
        agrees_warm(python(&format!("{body}\nprint(2 * n)")));
    }
}

#[test]
#[ignore = "needs Java"]
fn java_that_may_show_an_identity_hash_is_cold() {
    let with_keys = |key, value| {
        java(&format!(
            "Set<{key}> keys = new HashSet<>(); keys.add({value}); System.out.print(2 * n);"
        ))
    };
    assert_eq!(in_order(&with_keys("Thread.State", "Thread.State.NEW"), "--timeout 20s").1, 0);
    agrees_warm(with_keys("Integer", "n"));
}

#[test]
#[ignore = "needs Python"]
fn a_saved_failure_runs_cold() {
    let place = place(&python("print(2 * n)"));
    let replay = "LOG=$PWD/log twinsolve replay";
    place
        .run(&format!(
            "mkdir -p corpus/failures; mv *.in *.out corpus/failures; {replay} . -- a.py"
        ))
        .exits(0);
    assert_eq!(place.read("log"), "c".repeat(24));
}

#[test]
#[ignore = "needs Python and Java"]
fn no_server_outlives_twinsolve_even_in_a_run_that_hangs() {
    let hangs = [
        python(
            "if warm and n > 9: open(os.environ['LOG'] + '.hung', 'w'); time.sleep(60)\nprint(2 * n)",
        ),
        java(
            "if (warm && n > 9) { new File(System.getenv(\"LOG\") + \".hung\").createNewFile(); for (;;); }\nSystem.out.print(2 * n);",
        ),
    ];
    for (program, signal) in hangs.iter().flat_map(|it| [(it, "TERM"), (it, "KILL")]) {
        let script = format!(
            "LOG=$PWD/log TMPDIR=$PWD twinsolve replay . --timeout 20s -- {} & \
             for _ in $(seq 3000); do [ -e log.hung ] && break; sleep 0.01; done; [ -e log.hung ] || exit 2; \
             set -f; servers=\"/proc/$!/fd/[0-9]\"; pgrep -f $servers || exit 3; kill -{signal} $!; wait; \
             for _ in $(seq 1000); do pgrep -f $servers || exit 0; sleep 0.01; done; exit 4",
            program.0
        );
        place(program).run(&script).exits(0);
    }
}
