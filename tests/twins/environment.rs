//! Each test runs itself again, with the variables set.

use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use twinsolve::{Twins, twins};

const IS_CHILD: &str = "TWINSOLVE_TEST_VARIABLES";

#[track_caller]
fn with_variables(variables: &[(&str, &str)], test: impl FnOnce()) {
    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    let output = command.env(IS_CHILD, "").envs(variables.iter().copied()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("1 passed"), "{printed}");
}

fn right() -> Twins<'static, u8, u8> {
    twins(|&n| n, |&n| n)
}

#[test]
fn the_variables_replace_the_defaults_and_the_code_wins() {
    with_variables(
        &[("TWINSOLVE_SEED", "77"), ("TWINSOLVE_CASES", "1_200"), ("TWINSOLVE_TIME", "")],
        || {
            let run =
                |check: Twins<'_, u8, u8>| check.run().map(|it| (it.seed(), it.cases())).unwrap();
            assert_eq!(run(right()), (77, 1200));
            assert_eq!(run(right().seed(5).cases(9)), (5, 9));
            assert_eq!(run(right().time(Duration::ZERO).jobs(1)), (77, 1));

            let failure = twins(|&n: &u8| n.min(200), |&n| n).run().unwrap();
            let paste = format!("set TWINSOLVE_SEED=77 TWINSOLVE_CASES={}", failure.cases());
            assert!(failure.to_string().contains(&paste), "{failure}");
        },
    );
}

#[test]
fn a_time_removes_the_default_number_of_cases() {
    with_variables(&[("TWINSOLVE_TIME", "1ms")], || {
        let slow = |_: &u8| thread::sleep(Duration::from_millis(2));
        assert_eq!(twins(slow, slow).jobs(1).run().unwrap().cases(), 1);
    });
}

#[test]
fn a_variable_that_cannot_be_read_is_an_error() {
    with_variables(&[("TWINSOLVE_SEED", "0x1f"), ("TWINSOLVE_TIME", "soon")], || {
        let error = |check: Twins<'_, u8, u8>| check.run().unwrap_err().to_string();
        assert_eq!(error(right()), r#"TWINSOLVE_SEED must be a whole number, but it is "0x1f""#);
        assert!(error(right().seed(1)).starts_with("TWINSOLVE_TIME must be a time, such as"));
    });
}

#[test]
#[cfg(feature = "harness")]
fn a_check_reads_them_too() {
    use twinsolve::{Check, Puyo, Subject, puyo::Board};

    with_variables(&[("TWINSOLVE_SEED", "77"), ("TWINSOLVE_CASES", "40")], || {
        let outcome = Check::new(&Puyo, Subject::new("mine", Board::chains)).run().unwrap();
        assert_eq!((outcome.seed(), outcome.cases()), (77, 40));
    });
}
