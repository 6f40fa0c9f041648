use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::parent_id;
use std::process::{self, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use twinsolve::{Verdict, twins};

use crate::fatal::{hang, overflow};
use crate::wrong_if;

fn has_two_large_items(list: &[u8]) -> bool {
    list.iter().filter(|&&item| item > 9).count() > 1
}

#[test]
fn an_abort_is_shrunk_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let aborts = |list: &Vec<u8>| {
        has_two_large_items(list) && {
            eprintln!("giving up");
            process::abort()
        }
    };
    let outcome = wrong_if(aborts).isolate().corpus(folder.path()).run().unwrap();
    assert_eq!((outcome.verdict(), outcome.input()), (Verdict::Crash, Some(&vec![10, 10])));
    assert!(outcome.to_string().contains("it aborted\ngiving up"), "{outcome}");
    assert_eq!(
        fs::read_to_string(outcome.path().unwrap().with_extension("out")).unwrap(),
        "false\n"
    );
}

#[test]
#[should_panic(expected = "100\n\nexpected: false\nactual:   no answer\nit overflowed its stack")]
fn a_stack_overflow_is_shrunk() {
    wrong_if(|&n: &u32| n > 99 && overflow()).isolate().assert();
}

#[test]
fn a_hang_is_shrunk() {
    let check = wrong_if(|&n: &u8| n > 2 && hang()).timeout(Duration::from_secs(1));
    let outcome = check.isolate().run().unwrap();
    assert_eq!((outcome.verdict(), outcome.input()), (Verdict::Timeout, Some(&3)));
}

#[test]
fn an_exit_is_no_pass() {
    let outcome = wrong_if(|&n: &u8| n > 2 && process::exit(0)).isolate().run().unwrap();
    assert!(outcome.input() == Some(&3) && outcome.to_string().contains("exit code 0"));
}

#[test]
fn all_else_is_as_it_is_without_a_child_however_many_checks_came_before() {
    for limit in [3, 200] {
        let wrong = move |text: &str| text.len().min(limit);
        let panics = move |text: &str| text.len() / usize::from(text.len() <= limit);
        let checks = [
            twins(wrong, str::len),
            twins(panics, str::len),
            twins(wrong, str::len).compare(|_, _, _| true),
        ];
        for check in checks {
            let check = check.examples(["ab"]).only(|text| !text.contains('a')).seed(1).cases(300);
            let check = check.shrink_time(Duration::from_secs(if limit == 3 { 60 } else { 0 }));
            let here = check.run().unwrap().to_string();
            assert_eq!(check.isolate().run().unwrap().to_string(), here);
        }
    }
}

#[test]
fn a_twin_may_use_threads_that_were_started_earlier() {
    static DOUBLER: LazyLock<mpsc::Sender<(u8, mpsc::Sender<u16>)>> = LazyLock::new(|| {
        let (requests, inbox) = mpsc::channel::<(u8, mpsc::Sender<u16>)>();
        thread::spawn(|| {
            inbox.into_iter().for_each(|(n, reply)| reply.send(2 * u16::from(n)).unwrap())
        });
        requests
    });
    let double = |&n: &u8| {
        let (reply, answer) = mpsc::channel();
        DOUBLER.send((n, reply)).unwrap();
        answer.recv().unwrap()
    };
    assert_eq!(double(&1), 2);
    twins(double, |&n| u16::from(n) << 1).isolate().cases(300).assert();
}

#[test]
fn a_slow_twin_that_ends_the_child_is_an_error() {
    let error =
        twins(|_: &u8| false, |&n| n == 3 && overflow()).isolate().seed(4).run().unwrap_err();
    let told = "the reference overflowed its stack on this case (seed 4):\n\n3\n";
    assert!(error.to_string().starts_with(told), "{error}");
}

#[test]
fn a_child_that_cannot_come_to_the_check_is_an_error() {
    let error = || wrong_if(|_: &u8| false).isolate().run().unwrap_err().to_string();
    if env::var_os("TWINSOLVE_CHILD_OF").is_none() {
        assert!(error().contains("must come to the same check"));
        assert!(thread::spawn(error).join().unwrap().contains("on the test's own thread"));
    } else {
        wrong_if(|_: &u8| true).isolate().assert();
    }
}

#[track_caller]
fn wait_until(is_so: &dyn Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(20));
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_child_that_hangs_does_not_outlive_a_parent_that_is_killed() {
    const NOTE: &str = "TWINSOLVE_TEST_NOTE";
    if let Some(note) = env::var_os(NOTE) {
        let hangs = |_: &u8| fs::write(&note, format!("{}\n", process::id())).is_ok() && hang();
        return twins(hangs, |_| false).isolate().jobs(1).assert();
    }
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("child");
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(NOTE, &note);
    let mut parent = command.stdout(Stdio::null()).spawn().unwrap();
    let child = || fs::read_to_string(&note).unwrap_or_default();
    wait_until(&|| child().ends_with('\n'));
    parent.kill().and_then(|()| parent.wait()).unwrap();
    wait_until(&|| {
        let state =
            Command::new("ps").args(["-o", "stat=", "-p", child().trim()]).output().unwrap();
        matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
    });
}

#[test]
fn what_a_twin_has_started_ends_with_it_and_its_standard_input_is_empty() {
    let name = format!(
        "sleep 1000.{}",
        env::var("TWINSOLVE_CHILD_OF").map_or(process::id(), |_| parent_id())
    );
    let starts = |_: &()| {
        drop(Command::new("sh").args(["-c", &format!("exec {name}")]).spawn());
        io::stdin().lines().count()
    };
    twins(starts, |()| 0).isolate().cases(1).assert();
    wait_until(&|| !Command::new("pgrep").args(["-f", &name]).output().unwrap().status.success());
}

#[test]
fn a_wrong_twin_that_only_some_children_set_up_is_found() {
    let is_wrong_here = RandomState::new().hash_one(()).is_multiple_of(2);
    let outcome = twins(|_: &u8| is_wrong_here, |_| false).isolate().cases(100_000).run().unwrap();
    assert!(outcome.input().is_some(), "{outcome}");
}

#[test]
fn a_twin_may_make_a_check_of_its_own() {
    let inner = |(): &()| wrong_if(|_: &u8| false).cases(1).run().is_ok();
    twins(inner, |()| true).isolate().cases(1).assert();
}
