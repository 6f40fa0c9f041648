//! Both puzzle solvers against the literal port: on shallow states, and on a small share of deep and
//! unsolvable ones that the state itself determines.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
twinsolve_fuzz::differential_target!(
    twinsolve::Puzzle = twinsolve::internal::LITERAL_PUZZLE,
    |data| String::from_utf8_lossy(data).parse().is_ok_and(twinsolve::internal::port_can_afford)
);
