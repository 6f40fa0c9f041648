//! What the fuzz targets share.

use std::path::Path;
use std::{env, process};

use twinsolve::internal::Suite;
use twinsolve::{Error, Problem, Subject};

/// The solver named by `TWINSOLVE_SOLVER`, or else all the fast ones.
pub fn solvers<S: Suite>(suite: &S) -> Vec<Subject<'static, S>> {
    match env::var("TWINSOLVE_SOLVER") {
        Ok(name) if !name.is_empty() => vec![or_exit(suite.solver(&name))],
        _ => suite.fast_solvers(),
    }
}

/// Copies the corpus into the target's default folder, which is the one that libFuzzer may change.
pub fn copy_seeds<P: Problem>(problem: &P, target: &str) {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    or_exit(twinsolve::fuzz::copy_seeds(
        problem,
        &fuzz.join("../corpus"),
        &fuzz.join("corpus").join(target),
    ));
}

/// A fault of the set-up must not look like a finding.
fn or_exit<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        process::exit(2)
    })
}

/// Defines a target that checks solvers against `$suite`'s reference, on the inputs that `$wanted` accepts.
#[macro_export]
macro_rules! differential_target {
    ($type:ty = $suite:expr, $wanted:expr) => {
        static SOLVERS: std::sync::LazyLock<Vec<twinsolve::Subject<$type>>> =
            std::sync::LazyLock::new(|| $crate::solvers(&$suite));

        libfuzzer_sys::fuzz_target!(
            init: {
                std::sync::LazyLock::force(&SOLVERS);
                $crate::copy_seeds(&$suite, env!("CARGO_BIN_NAME"));
            },
            |data: &[u8]| if $wanted(data) {
                twinsolve::fuzz::check(&$suite, &SOLVERS, data)
            }
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            twinsolve::fuzz::mutate(&$suite, data, size, max_size, seed)
        });
        libfuzzer_sys::fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
            twinsolve::fuzz::crossover(&$suite, first, second, out, seed)
        });
    };
}

/// The `main` of a target that was not built by cargo-fuzz.
#[macro_export]
macro_rules! refuse_to_run_without_cargo_fuzz {
    () => {
        #[cfg(not(fuzzing))]
        fn main() -> Result<(), &'static str> {
            Err(concat!("run this with `cargo fuzz run ", env!("CARGO_BIN_NAME"), "`"))
        }
    };
}
