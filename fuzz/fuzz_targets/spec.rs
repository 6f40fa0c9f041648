//! Parsing a spec, printing it, and generating and shrinking by it, on an example that the input edits.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let examples =
        Vec::from_iter(include_str!("../../src/format/spec/tests/examples.txt").split("---\n"));
    let text = twinsolve_fuzz::edited_example(&examples, data);
    twinsolve::internal::exercise_a_spec(&text, 2);
});
