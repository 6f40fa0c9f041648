//! The fast solvers against the literal ports, laws that need no oracle, and the corpus.
//!
//! `TWINSOLVE_SEED` and `TWINSOLVE_CASES` change the seed and the count. `TWINSOLVE_SOLVER` checks
//! one named solver in place of all the fast ones.

mod corpus;
mod decorate;
mod generators;
mod pasting;
mod puyo;
mod puzzle;

use std::{env, thread};

use quickcheck::{Gen, QuickCheck, TestResult, Testable};
use twinsolve::Subject;
use twinsolve::internal::{Notation, Solvers, disagreement};

fn setting(name: &str, default: u64) -> u64 {
    env::var(name)
        .map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

fn seed() -> u64 {
    setting("TWINSOLVE_SEED", 1)
}

fn cases() -> u64 {
    let cases = setting("TWINSOLVE_CASES", 2000);
    assert!(cases > 0, "TWINSOLVE_CASES must be at least 1");
    cases
}

/// Runs a property on `1 / share` of the cases. None may be discarded, so it cannot pass on none.
fn for_share(share: u64, property: impl Testable) {
    let cases = cases().div_ceil(share);
    let check = QuickCheck::new().tests(cases).max_tests(cases).min_tests_passed(cases);
    check.rng(Gen::from_size_and_seed(100, seed())).quickcheck(property);
}

fn for_all(property: impl Testable) {
    for_share(1, property);
}

/// quickcheck loses an input that does not shrink, and never shows its seed, so the message has both.
fn holds(law: bool, input: impl std::fmt::Debug) -> TestResult {
    if law {
        return TestResult::passed();
    }
    let test = thread::current().name().unwrap_or_default().to_owned();
    let settings = format!("TWINSOLVE_SEED={} TWINSOLVE_CASES={}", seed(), cases());
    TestResult::error(format!(
        "\n{input:?}\nreproduce: {settings} cargo test --test differential {test}"
    ))
}

fn solvers<G: Solvers + Notation>(game: &G) -> Vec<Subject<'static, G>> {
    game.solvers(env::var("TWINSOLVE_SOLVER").ok().as_deref()).unwrap()
}

fn agree<G: Solvers + Notation>(
    game: &G,
    solvers: &[Subject<'_, G>],
    case: &G::Case,
) -> TestResult {
    disagreement(game, solvers, case).map_or(TestResult::passed(), TestResult::error)
}

#[test]
#[should_panic(expected = "step 1")]
fn a_wrong_solver_fails_its_property_with_a_drawing() {
    fn property(board: twinsolve::puyo::Board) -> TestResult {
        agree(&twinsolve::Puyo, &[twinsolve::Puyo.solver("fault:seam").unwrap()], &board)
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).quickcheck(property as fn(_) -> _);
}
