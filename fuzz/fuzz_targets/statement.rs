//! Translating a statement, on an example that the input edits.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let examples = [
        include_str!("../../src/format/statement/tests/forms/markdown.md"),
        include_str!("../../src/format/statement/tests/forms/typed.txt"),
        include_str!("../../src/format/statement/tests/forms/page.html"),
        include_str!("../../src/format/statement/tests/forms/japanese.md"),
        include_str!("../../src/format/statement/tests/forms/copied.txt"),
    ];
    let text = twinsolve_fuzz::edited_example(&examples, data);
    twinsolve::internal::exercise_a_statement(&text);
});
