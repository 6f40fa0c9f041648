//! Ways to choose a draw other than uniformly.
//!
//! Uniform draws almost never repeat a value or touch the end of a range, and that is where bugs are.
//! So one case keeps to one bias for many draws in a row.

use rand::RngExt;

use super::boundaries;
use crate::engine::seed::{Rng, pick};

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Bias {
    Uniform,
    /// One of this many lowest values.
    Below(u32),
    Largest,
    /// The smallest or the largest.
    EitherEnd,
    /// Always this value.
    Constant(u64),
    /// At or next to one of the [`boundaries`].
    Boundary,
    /// As likely to have few digits as many.
    AnyMagnitude,
}

impl Bias {
    pub const SMALL: Bias = Bias::Below(4);

    /// A value from 0 to `largest`.
    pub fn draw(self, largest: u128, rng: &mut Rng) -> u128 {
        let value = match self {
            Bias::Uniform => rng.random_range(0..=largest),
            Bias::Below(count) => rng.random_range(0..count).into(),
            Bias::Largest => largest,
            Bias::EitherEnd => pick(&[0, largest], rng),
            Bias::Constant(value) => value.into(),
            Bias::Boundary => boundaries::at_or_near_a_boundary(largest, rng),
            Bias::AnyMagnitude => {
                let bits = rng.random_range(1..=largest.max(1).ilog2() + 1);
                rng.random::<u128>() >> (u128::BITS - bits)
            }
        };
        value.min(largest)
    }
}
