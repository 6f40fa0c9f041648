//! `fuzz` and the mutator of `fuzz_twins!`. `.ci/fuzz-twins` runs the whole target under libFuzzer.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use arbitrary::Arbitrary;
use twinsolve::internal::FuzzTarget;
use twinsolve::twins;

use crate::wrong_if;

#[track_caller]
fn panic_of(check: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(check)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_fuzzer_gets_a_panic_only_for_a_disagreement() {
    let check = wrong_if(|&n: &u8| n > 7).only(|&n| n != 9);
    [&[][..], &[7], &[9]].into_iter().for_each(|data| check.fuzz(data));
    let message = panic_of(|| check.fuzz(&[8]));
    assert!(
        message.starts_with("the fast twin: wrong-answer\n\n8\n\nexpected: false"),
        "{message}"
    );
    check.compare(|_, _, _| true).fuzz(&[8]);
    assert!(panic_of(|| wrong_if(|&n: &u8| 1 / n > 1).fuzz(&[0])).contains("crash\n\n0\n"));
}

#[test]
fn text_and_bytes_are_read_plainly() {
    assert!(panic_of(|| wrong_if(|it: &String| it == "rare").fuzz(b"rare")).contains(r#""rare""#));
    assert!(
        panic_of(|| twins(|it: &[u8]| it == [2, 4], |_| false).fuzz(&[2, 4])).contains("[2, 4]")
    );
}

#[test]
fn a_failure_that_does_not_come_again_is_still_one() {
    let is_first = AtomicBool::new(true);
    let check = twins(|_: &u8| is_first.swap(false, Relaxed), |_| false);
    assert!(panic_of(|| check.fuzz(&[1])).contains("but not when they got it again"));
}

#[test]
fn twins_that_change_their_input_each_have_their_own() {
    twins(|cell: &Cell<u8>| cell.take(), |cell| cell.take()).fuzz(&[5]);
}

/// What a fuzzer with no coverage and no mutations of its own makes of `data`, in so many turns.
fn mutations(target: &FuzzTarget, data: &[u8], turns: u32) -> Vec<Vec<u8>> {
    let mutation = |seed| {
        let mut buffer = [data, &[0; 4096]].concat();
        let size = target.mutate(&mut buffer, data.len(), 4096, seed)?;
        Some(buffer[..size].to_vec())
    };
    (0..turns).filter_map(mutation).collect()
}

#[test]
fn no_debug_text_is_made_for_an_input_that_passes() {
    static TEXTS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Arbitrary, Clone, PartialEq)]
    struct Counted(Vec<u8>);

    impl fmt::Debug for Counted {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            TEXTS.fetch_add(1, Relaxed);
            self.0.fmt(f)
        }
    }

    twins(Counted::clone, Counted::clone).fuzz(&[1, 2]);
    assert_eq!(TEXTS.load(Relaxed), 0);
    // Learning the type takes some, once.
    let target = FuzzTarget::new(twins(Counted::clone, Counted::clone));
    mutations(&target, &[1, 2], 100);
    TEXTS.store(0, Relaxed);
    mutations(&target, &[1, 2], 4000).iter().for_each(|data| target.check(data));
    assert_eq!(TEXTS.load(Relaxed), 0);
}

#[test]
fn the_mutator_edits_tokens_generates_and_leaves_turns_to_libfuzzer() {
    let target = FuzzTarget::new(wrong_if(|_: &(u8, String)| false));
    let all = mutations(&target, b"\x07port=80", 40_000);
    assert!(all.contains(&b"\x07port=65535".to_vec()));
    assert!(all.iter().any(|data| data[0] != 7 && data.len() > 500));
    assert!(all.len() < 20_000);

    let crossed = |seed| {
        let mut out = [0; 64];
        let size = target.crossover(b"\x07port=80", b"\x09host", &mut out, seed)?;
        Some(target.show(&out[..size]))
    };
    assert!((0..40_000).filter_map(crossed).any(|value| value.starts_with(r#"(7, "host=80")"#)));
}
