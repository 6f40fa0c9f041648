//! How one variable is drawn throughout one case.
//!
//! Uniform values almost never tie, touch a bound or overflow together. So in each case every variable
//! keeps to one habit, such as being tiny, or next to a value that came before.

use bytes::Bytes;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::interval::Interval;
use crate::draws::Bias;
use crate::engine::seed::{Rng, pick, pick_weighted};

#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// At most this far from zero, or from the legal value that is nearest to it.
    NearZero(u32),
    /// By this bias, counted from the low end.
    FromBelow(Bias),
    /// Among this many highest values.
    Top(u32),
    /// By this bias for its magnitude, with either sign.
    Signed(Bias),
    /// At or next to an earlier number of the case, or the sum or the product of two.
    NearAnother,
    NearASquareOrPower,
}

/// Each habit comes after its weight.
const HABITS: [(u32, Habit); 15] = [
    (2, Habit::NearZero(1)),
    (4, Habit::NearZero(3)),
    (4, Habit::NearZero(9)),
    (2, Habit::NearZero(30)),
    (1, Habit::NearZero(200)),
    (1, Habit::FromBelow(Bias::Below(1))),
    (1, Habit::FromBelow(Bias::SMALL)),
    (4, Habit::FromBelow(Bias::Uniform)),
    (1, Habit::FromBelow(Bias::EitherEnd)),
    (1, Habit::Top(1)),
    (2, Habit::Top(4)),
    (2, Habit::Signed(Bias::AnyMagnitude)),
    (1, Habit::Signed(Bias::Boundary)),
    (2, Habit::NearAnother),
    (1, Habit::NearASquareOrPower),
];

impl Habit {
    pub const UNIFORM: Habit = Habit::FromBelow(Bias::Uniform);

    pub fn any(rng: &mut Rng) -> Habit {
        pick_weighted(&HABITS, rng)
    }

    /// `earlier` are the numbers of the case so far. A value outside `allowed` is drawn again, uniformly.
    pub fn draw(self, allowed: Interval, earlier: &[i128], rng: &mut Rng) -> i128 {
        let Interval { low, high } = allowed;
        let (width, magnitude) = (high.abs_diff(low), allowed.abs().high.unsigned_abs());
        let sign = if high <= 0 || low < 0 && rng.random() { -1 } else { 1 };
        let offset = pick_weighted(&[(2, 0), (1, -1), (1, 1)], rng);
        let value = match self {
            Habit::NearZero(reach) => {
                let (centre, reach) = (0.clamp(low, high), i128::from(reach));
                rng.random_range(low.max(centre - reach)..=high.min(centre + reach))
            }
            Habit::FromBelow(bias) => low + bias.draw(width, rng) as i128,
            Habit::Top(count) => high - Bias::Below(count).draw(width, rng) as i128,
            Habit::Signed(bias) => sign * bias.draw(magnitude, rng) as i128,
            Habit::NearAnother => {
                let [first, second] = [(); 2].map(|()| earlier.choose(rng).copied().unwrap_or(0));
                let near = [(4, first), (1, first + second), (1, first.saturating_mul(second))];
                pick_weighted(&near, rng).saturating_add(offset)
            }
            Habit::NearASquareOrPower => {
                let target =
                    pick(&[Bias::AnyMagnitude, Bias::Uniform], rng).draw(magnitude, rng).max(1);
                let base = pick(&[2, 3, 10], rng);
                let powers = [target.isqrt().pow(2), u128::pow(base, target.ilog(base))];
                sign * pick(&powers, rng) as i128 + offset
            }
        };
        if allowed.contains(value) { value } else { rng.random_range(low..=high) }
    }
}

/// How one variable picks among a few letters or listed values, throughout one case.
pub(super) struct Preference {
    /// The place of each option, after its weight.
    weights: Vec<(u32, usize)>,
}

impl Preference {
    /// It takes them evenly, or only a few of them, or one far more than the others.
    pub fn among(count: usize, rng: &mut Rng) -> Preference {
        let mut options = Vec::from_iter(0..count);
        if rng.random() {
            options.shuffle(rng);
        } else if rng.random_ratio(1, 3) {
            options.reverse();
        }
        options.truncate(pick_weighted(&[(1, 1), (3, 2), (2, 3), (6, count)], rng));
        let favourite = pick_weighted(&[(3, 1), (2, 3), (1, 12)], rng);
        let weight = |(place, option)| (if place == 0 { favourite } else { 1 }, option);
        Preference { weights: options.into_iter().enumerate().map(weight).collect() }
    }

    pub fn pick(&self, rng: &mut Rng) -> usize {
        pick_weighted(&self.weights, rng)
    }
}

/// How the strings of one variable are made, throughout one case.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Random,
    /// Each letter is most likely the one before it.
    Runs,
    Periodic,
    Palindrome,
    Sorted,
    /// Part of an earlier string, with a letter or two changed.
    LikeAnother,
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
            ],
            rng,
        )
    }

    pub fn spell(
        self,
        len: usize,
        earlier: &[Bytes],
        letter: &dyn Fn(&mut Rng) -> u8,
        rng: &mut Rng,
    ) -> Vec<u8> {
        let mut word = Vec::from_iter((0..len).map(|_| letter(rng)));
        match self {
            Spelling::Random => {}
            Spelling::Runs => {
                (1..len).filter(|_| rng.random_ratio(2, 3)).for_each(|at| word[at] = word[at - 1])
            }
            Spelling::Periodic => {
                let period = rng.random_range(1..=4);
                (period..len).for_each(|at| word[at] = word[at - period]);
            }
            Spelling::Palindrome => (0..len / 2).for_each(|at| word[len - 1 - at] = word[at]),
            Spelling::Sorted => word.sort_unstable(),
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
