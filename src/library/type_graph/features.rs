//! How one place in a type is filled, throughout one case.

use rand::RngExt;

use crate::draws::Bias;
use crate::engine::seed::{Rng, pick, pick_weighted};

/// How the numbers at one place are chosen.
#[derive(Clone, Copy)]
pub(super) enum ValueStyle {
    Biased(Bias),
    /// In steps of up to this, from the one before.
    Climbing(i8),
    /// With a bias that is picked anew for each, or next to an earlier one.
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
pub(super) struct Features {
    pub values: ValueStyle,
    /// Whether small values may be negative.
    pub is_signed: bool,
    pub repeats: Repeats,
    /// Whether bytes and characters spell a text, in place of being `values`.
    pub is_text: bool,
    /// How likely each option is. Leaving some out lets the others build up a state.
    pub weights: Vec<u32>,
    pub previous: Option<u128>,
    /// How many more items the open collection gets, and how many in all.
    pub items: Option<(usize, usize)>,
}

impl Features {
    /// For collections of up to `most` items.
    pub fn any(most: usize, rng: &mut Rng) -> Features {
        let few = Bias::Below(pick(&[2, 3, 4, 6, 10, 30, 100], rng));
        let values = [
            (5, ValueStyle::Biased(few)),
            (2, ValueStyle::Biased(Bias::Boundary)),
            (2, ValueStyle::Biased(Bias::AnyMagnitude)),
            (1, ValueStyle::Biased(Bias::Uniform)),
            (2, ValueStyle::Climbing(pick(&[1, 1, 2, 9, -1, -3], rng))),
            (4, ValueStyle::Mixed),
        ];
        let runs_in_a_collection = pick(&[1, 1, 2, 4, 16], rng);
        let length = (most as u32 / runs_in_a_collection).max(2);
        let repeats = [
            (2, Repeats::Runs { length, returns: rng.random() }),
            (1, Repeats::Pool(pick(&[1, 2, 3, 5, 20], rng))),
            (5, Repeats::Never),
        ];
        Features {
            values: pick_weighted(&values, rng),
            is_signed: rng.random(),
            repeats: pick_weighted(&repeats, rng),
            is_text: rng.random_ratio(1, 3),
            weights: Vec::new(),
            previous: None,
            items: None,
        }
    }
}
