//! Plans that lead a generator program to its boundaries.
//!
//! A plan is written before the program runs, so nothing is known of its draws. But the first few are
//! mostly sizes and the rest mostly values, so each of the two parts gets a bias of its own.

use rand::RngExt;

use super::Bias::{self, Constant, EitherEnd, Largest, Uniform};
use super::Plan;
use crate::engine::seed::{Rng, pick};

/// Enough for a small case, and few enough that a loop which rejects them all soon ends. Past the end
/// of its plan, a program draws at random, unless it has a [`Tail`].
const PLANNED_DRAWS: usize = 4096;
const MOST_SIZES: usize = 4;
/// The shares of draws that a repeated steering may leave uniform, such as one that picks a mode.
const UNBIASED_SHARES: [f64; 3] = [0.0, 0.1, 0.4];

const SMALLEST: Bias = Bias::Below(1);
/// Modulo a power of ten this is the largest, for a generator that takes raw bits with `%`.
const ALL_NINES: u64 = 1_999_999_999;
const NINES: Bias = Constant(ALL_NINES);

/// The biases of one plan.
#[derive(Clone, Copy)]
pub(crate) struct Steering {
    sizes: Bias,
    /// With none, all values are the same random one.
    values: Option<Bias>,
}

const fn steering(sizes: Bias, values: Bias) -> Steering {
    Steering { sizes, values: Some(values) }
}

const fn equal_values(sizes: Bias) -> Steering {
    Steering { sizes, values: None }
}

/// A search takes these in turn.
pub(crate) const ALL: [Steering; 15] = [
    steering(SMALLEST, Uniform),
    steering(Bias::SMALL, Bias::SMALL),
    steering(SMALLEST, SMALLEST),
    steering(Bias::SMALL, Uniform),
    steering(Bias::SMALL, Largest),
    equal_values(Uniform),
    steering(Uniform, Bias::SMALL),
    steering(Bias::SMALL, EitherEnd),
    steering(Uniform, Largest),
    equal_values(Bias::SMALL),
    steering(Uniform, EitherEnd),
    steering(Uniform, SMALLEST),
    steering(Largest, Uniform),
    steering(Bias::SMALL, NINES),
    steering(Largest, Largest),
];

/// The first five, which make small cases.
pub(crate) const SMALL: &[Steering] = ALL.split_at(5).0;

/// These show how small a case and its values may be, and how large the values.
pub(crate) const EXTREMES: [Steering; 3] =
    [steering(SMALLEST, Uniform), steering(SMALLEST, SMALLEST), steering(Bias::SMALL, Largest)];

impl Steering {
    /// The hooks in the program take `u64::MAX` for the largest value under whatever bound it meets.
    pub fn plan(self, is_a_repeat: bool, rng: &mut Rng) -> Plan {
        let values = self.values.unwrap_or(Constant(rng.random_range(0..1 << 53)));
        let sizes = rng.random_range(1..=MOST_SIZES);
        let unbiased_share = if is_a_repeat { pick(&UNBIASED_SHARES, rng) } else { 0.0 };
        let draw = |at| {
            let bias = if at < sizes { self.sizes } else { values };
            let bias = if rng.random_bool(unbiased_share) { Uniform } else { bias };
            bias.draw(u64::MAX.into(), rng) as u64
        };
        (0..PLANNED_DRAWS).map(draw).collect()
    }
}

/// A plan, and a rule for all the draws after it.
#[derive(Clone, Default)]
pub(crate) struct Course {
    pub plan: Plan,
    pub tail: Option<Tail>,
}

/// The `n`th draw after a plan is the `n`th of `turns`, taken round and round, plus `n` times `step`,
/// plus a random number below `spread`. Like any planned draw, it is then taken modulo its bound.
#[derive(Clone, Copy)]
pub(crate) struct Tail {
    pub turns: [u64; 2],
    pub step: i64,
    pub spread: u64,
}

impl From<Plan> for Course {
    fn from(plan: Plan) -> Course {
        Course { plan, tail: None }
    }
}

impl Course {
    /// The `nth` of the shapes that a jury gives its lists: equal, falling, rising, least, greatest,
    /// alternating, few and random values. With no `size`, the sizes are as large as they may be.
    pub fn shaped(nth: u64, size: Option<u64>, rng: &mut Rng) -> Course {
        let tail = |turns, step, spread| Some(Tail { turns, step, spread });
        let (any, largest) = (rng.random_range(0..1 << 53), u64::MAX);
        let tails = [
            tail([any; 2], 0, 1),
            tail([ALL_NINES; 2], -1, 1),
            tail([0; 2], 1, 1),
            tail([0; 2], 0, 1),
            tail([largest; 2], 0, 1),
            tail([0, largest], 0, 1),
            tail([0; 2], 0, 3),
            None,
        ];
        let size = size.unwrap_or_else(|| pick(&[largest, ALL_NINES], rng));
        let plan = vec![size; rng.random_range(1..=MOST_SIZES)];
        Course { plan, tail: tails[(nth % tails.len() as u64) as usize] }
    }
}
