//! From a seed to random choices, and to the bytes that a generator reads.

use std::hash::{BuildHasher, RandomState};

use arbitrary::Unstructured;
use rand::seq::IndexedRandom;
use rand::{Rng as _, SeedableRng};

pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Randomness that depends only on `seed` and `index`.
pub(crate) fn rng(seed: u64, index: u64) -> Rng {
    let base = Rng::seed_from_u64(seed).next_u64();
    Rng::seed_from_u64(base.wrapping_add(index))
}

pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    *items.choose(rng).expect("there is something to pick")
}

/// Each item comes after its weight.
pub(crate) fn pick_weighted<T: Copy>(items: &[(u32, T)], rng: &mut Rng) -> T {
    items.choose_weighted(rng, |(weight, _)| *weight).expect("some weight is positive").1
}

/// How many bytes a generator gets, unless it runs out of them.
const USUAL: usize = 4096;
const MOST_BYTES: usize = 1 << 22;
/// A generator that ran out gets this many times what it lacked, as zeros make the shortest items.
const MARGIN: usize = 4;

/// Runs `build` on bytes that depend only on `seed` and `index`.
pub fn with_bytes<T: PartialEq>(
    seed: u64,
    index: u64,
    build: impl Fn(&mut Unstructured<'_>) -> T,
) -> T {
    with_enough_bytes(seed, index, build).0
}

/// [`with_bytes`], and whether `build` had all the bytes that it asked for.
///
/// Past their end every choice is as if from zeros. So real zeros show how many more are wanted, and
/// change the result only of a generator that goes by the length, for which any number is enough.
pub(crate) fn with_enough_bytes<T: PartialEq>(
    seed: u64,
    index: u64,
    build: impl Fn(&mut Unstructured<'_>) -> T,
) -> (T, bool) {
    let run = |random: usize, len: usize| {
        let mut bytes = vec![0; len];
        rng(seed, index).fill_bytes(&mut bytes[..random]);
        // A generator's first choice takes each value in turn, so no kind of case is left to luck.
        bytes[0] = (rng(seed, index & !0xff).next_u64() as u8).wrapping_add(index as u8);
        let mut source = Unstructured::new(&bytes);
        (build(&mut source), len - source.len())
    };
    let (first, used) = run(USUAL, USUAL);
    if used < USUAL || run(USUAL, 2 * USUAL).0 != first {
        return (first, true);
    }
    let lacked = run(USUAL, MOST_BYTES).1.saturating_sub(USUAL);
    if lacked == 0 {
        return (first, true);
    }
    let len = (2 * USUAL + MARGIN * lacked).min(MOST_BYTES);
    let (second, used) = run(len, len);
    (second, used < len)
}

/// One result of `build` for each of `count` sets of seeded bytes.
pub fn seeded<T: PartialEq>(
    seed: u64,
    count: u64,
    build: impl Fn(&mut Unstructured<'_>) -> T,
) -> Vec<T> {
    (0..count).map(|index| with_bytes(seed, index, &build)).collect()
}

/// Below 2^53, so that it survives any JSON reader.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_first_byte_takes_every_value_and_the_rest_never_repeat() {
        let start = |seed, index| with_bytes(seed, index, |b| b.arbitrary::<(u8, u64)>().unwrap());
        let firsts: HashSet<u8> = (256..512).map(|index| start(9, index).0).collect();
        let rests: HashSet<u64> = (0..900).map(|n| start(n / 300, n % 300).1).collect();
        assert_eq!((firsts.len(), rests.len()), (256, 900));
        assert_eq!(start(9, 5), start(9, 5));
    }

    #[test]
    fn a_generator_gets_as_many_bytes_as_it_asks_for_up_to_a_limit() {
        let last_of = |count: usize| {
            with_enough_bytes(1, 0, |bytes| (0..count).map(|_| bytes.arbitrary::<u64>()).last())
        };
        for count in [512, 513, 100_000] {
            assert!(matches!(last_of(count), (Some(Ok(1..)), true)), "{count}");
        }
        assert_eq!(last_of(MOST_BYTES / 8 + 1), (Some(Ok(0)), false));
    }

    #[test]
    fn a_generator_that_takes_whatever_there_is_gets_the_usual_bytes() {
        let all = |bytes: &mut Unstructured<'_>| bytes.bytes(bytes.len()).unwrap().len();
        assert_eq!(with_enough_bytes(1, 0, all), (USUAL, true));
    }
}
