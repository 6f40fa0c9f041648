//! How one place in a type is filled, throughout one case.

use rand::RngExt;

use super::bias::pick;
use crate::engine::seed::Rng;

/// How the numbers at one place are chosen.
#[derive(Clone, Copy)]
pub(super) enum Values {
    Small {
        count: u32,
        is_signed: bool,
    },
    Extreme,
    AnyMagnitude,
    AnyBits,
    /// In steps of up to this, from the one before.
    Climbing(i8),
    /// Any of these anew for each, or next to an earlier one.
    Mixed,
}

/// How often a value is one that came before.
#[derive(Clone, Copy)]
pub(super) enum Repeats {
    Never,
    /// It is the one before at this place, but for one in this many, after which it returns or not.
    Runs {
        length: u32,
        returns: bool,
    },
    /// It is any earlier one, once there are this many.
    Pool(usize),
}

#[derive(Clone)]
pub(super) struct Habit {
    pub values: Values,
    pub repeats: Repeats,
    /// Whether bytes and characters spell a text, in place of being `values`.
    pub is_text: bool,
    /// How likely each option is. Leaving some out lets the others build up a state.
    pub weights: Vec<u32>,
    pub previous: Option<u128>,
    /// How many more items the open collection gets, and how many in all.
    pub items: Option<(usize, usize)>,
}

impl Habit {
    /// For collections of up to `most` items.
    pub fn any(most: usize, rng: &mut Rng) -> Habit {
        let values = match rng.random_range(0..16) {
            0..5 => {
                let count = pick(&[2, 3, 4, 6, 10, 30, 100], rng);
                Values::Small { count, is_signed: rng.random() }
            }
            5..7 => Values::Extreme,
            7 | 8 => Values::AnyMagnitude,
            9 => Values::AnyBits,
            10 | 11 => Values::Climbing(pick(&[1, 1, 2, 9, -1, -3], rng)),
            _ => Values::Mixed,
        };
        let repeats = match rng.random_range(0..8) {
            0 | 1 => {
                let length = (most as u32 / pick(&[1, 1, 2, 4, 16], rng)).max(2);
                Repeats::Runs { length, returns: rng.random() }
            }
            2 => Repeats::Pool(pick(&[1, 2, 3, 5, 20], rng)),
            _ => Repeats::Never,
        };
        let is_text = rng.random_ratio(1, 3);
        Habit { values, repeats, is_text, weights: Vec::new(), previous: None, items: None }
    }
}
