//! The shapes of strings.

use bytes::Bytes;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::engine::seed::{Rng, pick, pick_weighted};

/// How the strings of one variable are made, throughout one case.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Random,
    /// Each letter is most likely the one before it, so that runs are of any length up to a third of it.
    Runs,
    Periodic,
    Palindrome,
    Sorted,
    /// Part of an earlier string, with a letter or two changed.
    LikeAnother,
    /// Of the words in the programs' sources, each perhaps misspelt. With none, it is random.
    Quoted,
}

impl Spelling {
    pub fn any(rng: &mut Rng) -> Spelling {
        use Spelling::*;
        pick_weighted(
            &[
                (8, Random),
                (2, Runs),
                (1, Periodic),
                (1, Palindrome),
                (1, Sorted),
                (3, LikeAnother),
                (4, Quoted),
            ],
            rng,
        )
    }

    pub fn spell(
        self,
        len: usize,
        earlier: &[Bytes],
        quoted: &[&[u8]],
        letter: impl Fn(&mut Rng) -> u8,
        rng: &mut Rng,
    ) -> Vec<u8> {
        let mut word = Vec::from_iter((0..len).map(|_| letter(rng)));
        match self {
            Spelling::Random => {}
            Spelling::Runs => {
                let mean_length = pick(&[3, len.isqrt(), len / 3], rng).max(3) as u32;
                let repeats = (1..len).filter(|_| !rng.random_ratio(1, mean_length));
                repeats.for_each(|at| word[at] = word[at - 1]);
            }
            Spelling::Periodic => {
                let period = rng.random_range(1..=4);
                (period..len).for_each(|at| word[at] = word[at - period]);
            }
            Spelling::Palindrome => (0..len / 2).for_each(|at| word[len - 1 - at] = word[at]),
            Spelling::Sorted => word.sort_unstable(),
            Spelling::Quoted if quoted.is_empty() => {}
            Spelling::Quoted => {
                let mut at = rng.random_range(0..=1);
                while at < len {
                    let piece = misspelt(quoted.choose(rng).expect("there is one"), &letter, rng);
                    word[at..].iter_mut().zip(&piece).for_each(|(own, new)| *own = *new);
                    at += piece.len() + pick_weighted(&[(4, 0), (1, 1), (1, len / 4)], rng);
                }
            }
            Spelling::LikeAnother => {
                let Some(mut other) = earlier.choose(rng).map(|other| other.to_vec()) else {
                    return word;
                };
                match rng.random_range(0..6) {
                    0 => other.reverse(),
                    1 => other.shuffle(rng),
                    _ => {}
                }
                let shared = len.min(other.len());
                let (from, to) = (
                    rng.random_range(0..=other.len() - shared),
                    rng.random_range(0..=len - shared),
                );
                word[to..to + shared].copy_from_slice(&other[from..from + shared]);
                for _ in 0..rng.random_range(0..=2) {
                    word[rng.random_range(0..len)] = letter(rng);
                }
            }
        }
        word
    }
}

/// Half of the time as it is. Otherwise letters are changed, added, doubled, dropped or swapped.
fn misspelt(word: &[u8], letter: impl Fn(&mut Rng) -> u8, rng: &mut Rng) -> Vec<u8> {
    let mut word = word.to_vec();
    while word.len() > 1 && rng.random() {
        let at = rng.random_range(0..word.len());
        match rng.random_range(0..5) {
            0 => word[at] = letter(rng),
            1 => word.insert(at, letter(rng)),
            2 => word.insert(at, word[at]),
            3 => drop(word.remove(at)),
            _ => word.swap(at, at.saturating_sub(1)),
        }
    }
    word
}
