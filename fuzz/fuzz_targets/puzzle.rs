//! Both puzzle solvers against the distance table, with their paths replayed.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
twinsolve_fuzz::differential_target!(twinsolve::Puzzle = twinsolve::internal::TABLE_PUZZLE, |_| {
    true
});
