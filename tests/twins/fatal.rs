//! Each test runs itself again in a process that can be spared.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::thread;
use std::time::Duration;
use std::{env, fs};

use crate::wrong_if;

const IS_CHILD: &str = "TWINSOLVE_TEST_CHILD";

/// The exit code of `check` in a process of its own, which must print all of `parts`.
#[track_caller]
fn end_of(check: impl FnOnce(), parts: &[&str]) -> Option<i32> {
    if env::var_os(IS_CHILD).is_some() {
        check();
        process::exit(0);
    }
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -c 0; exec "$0" --exact "$1""#]);
    command.arg(env::current_exe().unwrap()).arg(thread::current().name().unwrap());
    let output = command.env(IS_CHILD, "").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(parts.iter().all(|part| printed.contains(part)), "{printed}");
    output.status.code()
}

/// The child cannot tidy up, so this is no temporary folder.
fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn hang() -> bool {
    loop {
        thread::park();
    }
}

pub fn overflow() -> bool {
    black_box(black_box(true) && black_box(overflow as fn() -> bool)())
}

#[test]
fn a_hang_names_the_seed_and_the_case_and_fails_the_test() {
    let check = wrong_if(|&n: &u8| n == 3 && hang()).timeout(Duration::from_secs(1));
    let told = "the subject gave no answer in 1s on this case (seed 1):\n\n3\n";
    assert_eq!(end_of(|| check.assert(), &[told]), Some(101));
}

#[test]
fn an_abort_names_the_seed_and_the_case() {
    let check = wrong_if(|&n: &u8| n == 3 && process::abort());
    let told = "the subject aborted on this case (seed 1):\n\n3\n";
    assert_eq!(end_of(|| check.assert(), &[told]), None);
}

#[test]
fn a_stack_overflow_names_the_seed_and_the_case_and_std_still_tells_it() {
    let check = wrong_if(|&n: &u8| n == 3 && overflow());
    let told = ["the subject overflowed its stack", "(seed 1):\n\n3\n", "has overflowed its stack"];
    assert_eq!(end_of(|| check.assert(), &told), None);
}

#[test]
#[cfg(feature = "harness")]
fn a_check_tells_the_same_with_the_judges_text() {
    use twinsolve::{Check, Puzzle, Subject, puzzle::State};

    let subject =
        Subject::new("mine", |state: &State| state.distance().filter(|&it| it > 0 || overflow()));
    let check = || Check::new(&Puzzle::default(), subject).seed(4).assert();
    assert_eq!(end_of(check, &["(seed 4):\n\n1 2 3\n4 5 6\n7 8 0\n"]), None);
}

#[test]
fn an_abort_outside_a_check_is_left_alone() {
    let check = || {
        wrong_if(|_: &u8| false).cases(1).assert();
        process::abort()
    };
    assert_eq!(end_of(check, &[]), None);
}

#[test]
fn a_failure_is_not_lost_when_shrinking_it_ends_the_process() {
    let folder = empty_folder("one-artifact");
    fs::write(folder.join("crash"), [77]).unwrap();
    let check = wrong_if(|&n: &u8| n == 77 || process::abort()).corpus(folder).jobs(1);
    let told = "That came while shrinking a wrong-answer on this case:\n\n77\n";
    assert_eq!(end_of(|| check.assert(), &[told]), None);
}

#[test]
fn a_panic_that_cannot_be_caught_keeps_its_message() {
    extern "C" fn cannot_unwind() -> bool {
        panic!()
    }
    let check = wrong_if(|_: &u8| cannot_unwind());
    assert_eq!(end_of(|| check.assert(), &["cannot unwind", "aborted on this case"]), None);
}

#[test]
fn a_type_that_waits_for_other_bytes_is_a_hang() {
    #[derive(Debug)]
    struct NotZero;

    impl<'a> arbitrary::Arbitrary<'a> for NotZero {
        fn arbitrary(source: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
            while source.arbitrary::<u8>()? == 0 {}
            Ok(NotZero)
        }
    }

    let check = wrong_if(|_: &NotZero| false).timeout(Duration::from_secs(1));
    let told = ["`Arbitrary` or `Debug` gave no answer", "every choice is zero"];
    assert_eq!(end_of(|| check.assert(), &told), Some(101));
}

#[track_caller]
fn is_saved_first(name: &str, is_wrong: fn(&u64) -> bool, verdict: &str) {
    let folder = empty_folder(name);
    let check = wrong_if(is_wrong).corpus(&folder).timeout(Duration::from_secs(1));
    let told = ["The case is saved in", "`.isolate()`", "TWINSOLVE_SEED=1"];
    assert_ne!(end_of(|| check.assert(), &told), Some(0));

    let outcome = wrong_if(|&n: &u64| n == u64::MAX).corpus(&folder).run().unwrap();
    let record = fs::read_to_string(outcome.path().unwrap().with_extension("json")).unwrap();
    assert!(outcome.cases() == 1 && record.contains(verdict), "{outcome}\n{record}");
}

#[test]
fn a_hang_is_saved_before_the_process_ends() {
    is_saved_first("hang", |&n| n == u64::MAX && hang(), "timeout");
}

#[test]
fn a_stack_overflow_is_saved_before_the_process_ends() {
    is_saved_first("overflow", |&n| n == u64::MAX && overflow(), "crash");
}

#[test]
fn a_pass_on_answers_that_are_all_alike_is_seen_though_the_test_passes() {
    let parse = |text: &str| text.strip_prefix("no generator spells this").map(str::len);
    let check = || twinsolve::twins(parse, parse).cases(600).assert();
    assert_eq!(end_of(check, &["fatal.rs", "every answer was None"]), Some(0));
}

#[test]
fn an_exit_with_code_0_is_saved_and_is_no_pass() {
    is_saved_first("exit", |&n| n == u64::MAX && process::exit(0), "crash");
}
