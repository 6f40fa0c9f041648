//! How one variable is drawn throughout one case.
//!
//! Uniform values almost never tie, touch a bound or overflow together. So in each case every variable
//! keeps to one habit, such as being tiny, or next to a value that came before.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::draws::Bias;
use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::spec::interval::Interval;

/// A long list takes its values from this many, unless they are uniform.
const PALETTE: usize = 1 << u8::BITS;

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
    /// At or next to a constant of the programs, with either sign. With none in range, near another.
    NearAConstant,
}

/// The numbers that a habit may go by.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    /// Those of the case so far.
    pub earlier: &'a [i128],
    /// In order.
    pub constants: &'a [i128],
}

/// Each habit comes after its weight.
const HABITS: [(u32, Habit); 16] = [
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
    (1, Habit::NearAConstant),
];

impl Habit {
    pub const UNIFORM: Habit = Habit::FromBelow(Bias::Uniform);

    pub fn any(rng: &mut Rng) -> Habit {
        pick_weighted(&HABITS, rng)
    }

    /// `count` values. The ends of `allowed` must fit in 64 bits.
    pub fn draw_many(
        self,
        count: usize,
        allowed: Interval,
        known: Known<'_>,
        rng: &mut Rng,
    ) -> Vec<i64> {
        let (low, high) = (allowed.low as i64, allowed.high as i64);
        if matches!(self, Habit::FromBelow(Bias::Uniform)) {
            return (0..count).map(|_| rng.random_range(low..=high)).collect();
        }
        let mut values =
            Vec::from_iter((0..count.min(PALETTE)).map(|_| self.draw(allowed, known, rng) as i64));
        values.reserve(count - values.len());
        (PALETTE..count).for_each(|_| values.push(values[usize::from(rng.random::<u8>())]));
        values
    }

    /// A value outside `allowed` is drawn again, uniformly.
    pub fn draw(self, allowed: Interval, known: Known<'_>, rng: &mut Rng) -> i128 {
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
                let [first, second] =
                    [(); 2].map(|()| known.earlier.choose(rng).copied().unwrap_or(0));
                let near = [(4, first), (1, first + second), (1, first.saturating_mul(second))];
                pick_weighted(&near, rng).saturating_add(offset)
            }
            Habit::NearAConstant => {
                let in_range = known.constants.partition_point(|it| it.unsigned_abs() <= magnitude);
                match known.constants[..in_range].choose(rng) {
                    Some(constant) => sign * constant + offset,
                    None => Habit::NearAnother.draw(allowed, known, rng),
                }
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
    /// The place of each option that it takes, as often as its weight.
    places: Vec<usize>,
}

impl Preference {
    /// It takes them evenly, or only a few of them, or one far more than the others.
    pub fn among(count: usize, rng: &mut Rng) -> Preference {
        let mut places = Vec::from_iter(0..count);
        if rng.random() {
            places.shuffle(rng);
        } else if rng.random_ratio(1, 3) {
            places.reverse();
        }
        places.truncate(pick_weighted(&[(1, 1), (3, 2), (2, 3), (6, count)], rng));
        let extra_weight = pick_weighted(&[(3, 0), (2, 2), (1, 11)], rng);
        places.extend(
            places.first().map(|&favourite| vec![favourite; extra_weight]).unwrap_or_default(),
        );
        Preference { places }
    }

    /// It takes these evenly.
    pub fn of(places: impl Iterator<Item = usize>) -> Preference {
        Preference { places: places.collect() }
    }

    pub fn pick(&self, rng: &mut Rng) -> usize {
        self.places[rng.random_range(0..self.places.len() as u32) as usize]
    }
}
