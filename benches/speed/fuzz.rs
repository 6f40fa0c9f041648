//! What `Twins::fuzz` adds to each input, beside a typed target that calls the same two functions.

use std::fmt::Debug;
use std::hint::black_box;

use arbitrary::{Arbitrary, Unstructured};
use divan::Bencher;
use twinsolve::internal::seeded;

/// Up to 64 bytes each, as most of a fuzzer's inputs are. Odd bytes keep a list going.
fn inputs() -> Vec<Vec<u8>> {
    seeded(1, 10_000, |bytes| {
        let len = bytes.int_in_range(0..=64).unwrap();
        Vec::from_iter(bytes.bytes(len).unwrap().iter().map(|byte| (byte % 128) | 1))
    })
}

fn bench<T, A>(bencher: Bencher<'_, '_>, target: &str, function: fn(&T) -> A)
where
    T: for<'a> Arbitrary<'a> + Debug,
    A: PartialEq + Debug,
{
    let (inputs, function) = (inputs(), black_box(function));
    let plain = |data: &Vec<u8>| {
        let input = T::arbitrary_take_rest(Unstructured::new(data)).unwrap();
        assert_eq!(function(&input), function(&input));
    };
    // A target builds its twins anew for each input.
    let ours = |data: &Vec<u8>| twinsolve::twins(function, function).fuzz(data);
    bencher.counter(inputs.len()).bench(|| match target {
        "plain" => inputs.iter().for_each(plain),
        _ => inputs.iter().for_each(ours),
    });
}

const TARGETS: [&str; 2] = ["plain", "twins"];

#[divan::bench(args = TARGETS)]
fn words(bencher: Bencher<'_, '_>, target: &str) {
    bench(bencher, target, |text: &String| text.split(char::is_numeric).count());
}

#[divan::bench(args = TARGETS)]
fn sort(bencher: Bencher<'_, '_>, target: &str) {
    bench(bencher, target, |list: &Vec<(u16, u8)>| {
        let mut list = list.clone();
        list.sort();
        list
    });
}
