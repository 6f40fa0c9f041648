//! Every back end, singly and in a batch, against the literal port at every step.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
twinsolve_fuzz::differential_target!(twinsolve::Puyo = twinsolve::Puyo, |_| true);
